import { basename, resolve as resolvePath } from "node:path";
import { inLocale } from "../../manifest/edition.js";
import type { StepOf } from "../../manifest/schema/step.js";
import { advice, closest } from "../../manifest/suggest.js";
import { writeTarget } from "../../report/text.js";
import { aimAt, locate, matches } from "../locating.js";
import type { FieldFacts } from "../page/fields.js";
import { ownTarget, reach, resolve } from "../resolve.js";
import { failStep, type Turn } from "../scene.js";
import { sight } from "../sighting.js";
import { factsOf, openField, unsuitable } from "./fields.js";
import { approach, clickOn } from "./pointer.js";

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

export async function select(turn: Turn, step: StepOf<"select">): Promise<void> {
  const option = turn.secrets.expand(inLocale(step.option, turn.edition));
  const { field } = await openField(turn, "list");
  if (!field) return selectByClicking(turn, option);
  const { view, time } = turn;
  const choice = await time.until(
    () => view.call(field.frame, "optionsOf", field.id, option),
    ({ index }) => index >= 0,
  );
  if (choice.index < 0) noSuchOption(option, choice.options);
  await turn.act(field);
  turn.record.value = await view.call(field.frame, "choose", field.id, choice.index);
}

/** A list that the app draws itself. */
async function selectByClicking(turn: Turn, option: string): Promise<void> {
  await clickOn(turn, await reach(turn, ownTarget(turn)));
  const targets = ["option", "menuitemradio", "menuitem"].map((role) => ({ role, name: option }));
  const look = async (): Promise<number> =>
    (await Promise.all(targets.map((each) => matches(turn.view, each)))).findIndex(
      ({ length }) => length > 0,
    );
  const target = targets[await turn.time.until(look, (index) => index >= 0)];
  if (!target) {
    const { elements } = await turn.eyes.screen(turn.view);
    const options = elements.filter(({ role }) => /^(option|menuitem)/.test(role)).map(({ label }) => label);
    if (options.length === 0) unsuitable(turn, "a list");
    noSuchOption(option, options);
  }
  turn.record.value = option;
  await clickOn(turn, await reach(turn, { slot: ["option"], target }));
}

export async function toggle(turn: Turn, { action }: StepOf<"check" | "uncheck">): Promise<void> {
  const found = await approach(turn);
  const facts =
    (await factsOf(turn, found, "toggle")) ?? unsuitable(turn, "a checkbox, a radio button or a switch");
  const checked = action === "check";
  if (facts.checked === checked) return;
  const box = { ...found, id: facts.id };
  const aim = await aimAt(turn.view, box, true);
  await clickOn(turn, { ...box, point: "point" in aim ? aim.point : found.point });
  const isDone = (now: FieldFacts | undefined): boolean => !now?.connected || now.checked === checked;
  const look = (): Promise<FieldFacts | undefined> => factsOf(turn, box, "toggle").catch(() => undefined);
  if (isDone(await look()) || isDone(await turn.time.until(look, isDone))) return;
  failStep(
    "ACTION_FAILED",
    `${writeTarget(ownTarget(turn).target)} was clicked, and is still ${checked ? "un" : ""}checked.`,
  );
}

export async function upload(turn: Turn, { file }: StepOf<"upload">): Promise<void> {
  const path = resolvePath(turn.project.root, file);
  const own = ownTarget(turn);
  const { view } = turn;
  turn.record.value = basename(path);
  // The real input is usually hidden behind a button.
  await turn.time.settle([own.target]);
  const [named = []] = await locate(view, [own.target]);
  const hidden =
    named.length === 1 && named[0]?.state === "hidden" && (await factsOf(turn, named[0], "file"))
      ? named[0]
      : undefined;
  const found = hidden ?? (await resolve(turn, own));
  const input = await factsOf(turn, found, "file");
  await sight(turn, [{ ...own, found }]);
  if (input) {
    await turn.act(found);
    const handle = await found.frame.evaluateHandle(
      (id): Element => Reflect.get(globalThis, Symbol.for("manualwright")).elementOf(id),
      input.id,
    );
    return handle.setInputFiles(path);
  }
  const asked = view.page.waitForEvent("filechooser", { timeout: 3000 }).catch(() => undefined);
  await clickOn(turn, await reach(turn, own));
  await turn.time.tick(50);
  await ((await asked) ?? unsuitable(turn, "a file field, or a button that opens a file chooser")).setFiles(
    path,
  );
}
