import { basename, resolve as resolvePath } from "node:path";
import type { FieldState } from "../../injected/input/fields.js";
import { inLocale } from "../../manifest/edition.js";
import type { StepOf } from "../../manifest/schema/step.js";
import { advice, closest } from "../../manifest/suggest.js";
import { writeTarget } from "../../report/text.js";
import { failStep, type StepContext } from "../session/context.js";
import { findClickPoint, findMatches, locate } from "../targets/locate.js";
import { recordTargets } from "../targets/record-targets.js";
import { ownTarget, resolve, resolveClickable } from "../targets/resolve.js";
import { failUnsuitable, readField, resolveField } from "./fields.js";
import { clickOn, locateClickable } from "./pointer.js";

function noSuchOption(option: string, options: string[]): never {
  // Another number is another choice, and no slip.
  const digits = (text: string): string => text.replace(/\D/g, "");
  const suggestion = closest(
    option,
    options.filter((each) => digits(each) === digits(option)),
  );
  failStep(
    "OPTION_NOT_FOUND",
    `The list has no option ${JSON.stringify(option)}. ${advice(suggestion, options)}`,
    ["option"],
    { suggestion },
  );
}

export async function select(context: StepContext, step: StepOf<"select">): Promise<void> {
  const option = context.secrets.expand(inLocale(step.option, context.edition));
  const { field } = await resolveField(context, "list");
  if (!field) return selectByClicking(context, option);
  const { bridge, time } = context;
  const choice = await time.until(
    () => bridge.call(field.frame, "optionsOf", field.id, option),
    ({ index }) => index >= 0,
  );
  if (choice.index < 0) noSuchOption(option, choice.options);
  await context.act(field);
  context.record.value = await bridge.call(field.frame, "choose", field.id, choice.index);
}

/** A list that the app draws itself. */
async function selectByClicking(context: StepContext, option: string): Promise<void> {
  await clickOn(context, await resolveClickable(context, ownTarget(context)));
  const targets = ["option", "menuitemradio", "menuitem"].map((role) => ({ role, name: option }));
  const look = async (): Promise<number> =>
    (await Promise.all(targets.map((each) => findMatches(context.bridge, each)))).findIndex(
      ({ length }) => length > 0,
    );
  const target = targets[await context.time.until(look, (index) => index >= 0)];
  if (!target) {
    const { elements } = await context.inspector.screen(context.bridge);
    const options = elements.filter(({ role }) => /^(option|menuitem)/.test(role)).map(({ label }) => label);
    if (options.length === 0) failUnsuitable(context, "a list");
    noSuchOption(option, options);
  }
  context.record.value = option;
  await clickOn(context, await resolveClickable(context, { slot: ["option"], target }));
}

export async function toggle(context: StepContext, { action }: StepOf<"check" | "uncheck">): Promise<void> {
  const found = await locateClickable(context);
  const facts =
    (await readField(context, found, "toggle")) ??
    failUnsuitable(context, "a checkbox, a radio button or a switch");
  const checked = action === "check";
  if (facts.checked === checked) return;
  const box = { ...found, id: facts.id };
  const aim = await findClickPoint(context.bridge, box, true);
  await clickOn(context, { ...box, point: "point" in aim ? aim.point : found.point });
  const isDone = (now: FieldState | undefined): boolean => !now?.connected || now.checked === checked;
  const look = (): Promise<FieldState | undefined> =>
    readField(context, box, "toggle").catch(() => undefined);
  if (isDone(await look()) || isDone(await context.time.until(look, isDone))) return;
  failStep(
    "ACTION_FAILED",
    `${writeTarget(ownTarget(context).target)} was clicked, and is still ${checked ? "un" : ""}checked.`,
  );
}

export async function upload(context: StepContext, { file }: StepOf<"upload">): Promise<void> {
  const path = resolvePath(context.project.root, file);
  const own = ownTarget(context);
  const { bridge } = context;
  context.record.value = basename(path);
  // The real input is usually hidden behind a button.
  await context.time.settle([own.target]);
  const [named = []] = await locate(bridge, [own.target]);
  const hidden =
    named.length === 1 && named[0]?.state === "hidden" && (await readField(context, named[0], "file"))
      ? named[0]
      : undefined;
  const found = hidden ?? (await resolve(context, own));
  const input = await readField(context, found, "file");
  await recordTargets(context, [{ ...own, found }]);
  if (input) {
    await context.act(found);
    const handle = await found.frame.evaluateHandle(
      (id): Element => Reflect.get(globalThis, Symbol.for("manualwright")).elementOf(id),
      input.id,
    );
    return handle.setInputFiles(path);
  }
  const asked = bridge.page.waitForEvent("filechooser", { timeout: 3000 }).catch(() => undefined);
  await clickOn(context, await resolveClickable(context, own));
  await context.time.tick(50);
  await (
    (await asked) ?? failUnsuitable(context, "a file field, or a button that opens a file chooser")
  ).setFiles(path);
}
