import type { FieldState } from "../../injected/input/fields.js";
import { inLocale } from "../../manifest/edition.js";
import type { StepOf } from "../../manifest/schema/step.js";
import { namedBy } from "../../manifest/targets.js";
import { writeTarget } from "../../report/text.js";
import { failStep, type StepContext } from "../session/context.js";
import { findMatches } from "../targets/locate.js";
import { recordTargets } from "../targets/record-targets.js";
import { ownTarget, resolve, resolveClickable } from "../targets/resolve.js";
import type { ElementRef } from "../window/page-bridge.js";
import { failUnsuitable, readField, resolveField } from "./fields.js";
import { clickOn } from "./pointer.js";

/** Page time that a fresh page gets to hydrate before the first text is typed. */
const HYDRATION = 1500;

const KEY_NAMES: Record<string, string> = {
  ctrl: "Control",
  cmd: "Meta",
  esc: "Escape",
  return: "Enter",
  del: "Delete",
  ...Object.fromEntries(["Up", "Down", "Left", "Right"].map((way) => [way.toLowerCase(), `Arrow${way}`])),
};

function textToType(context: StepContext, step: StepOf<"fill" | "type">): string {
  const text = context.secrets.expand(inLocale(step.text, context.edition));
  context.record.value = text;
  return text;
}

/** The field to type in. An error about a password field that is not there must not quote the password either. */
async function fieldFor(context: StepContext, text: string): ReturnType<typeof resolveField> {
  try {
    const opened = await resolveField(context, "text");
    if (opened.field?.password) context.secrets.add(text);
    return opened;
  } catch (thrown) {
    if (/password|passwd|passphrase/i.test(JSON.stringify(ownTarget(context).target)))
      context.secrets.add(text);
    throw thrown;
  }
}

async function enter(context: StepContext, field: ElementRef, text: string): Promise<void> {
  const { bridge } = context;
  await bridge.call(field.frame, "focus", field.id, "all");
  if (await bridge.call(field.frame, "setPicked", field.id, text)) return;
  await (text === "" ? bridge.page.keyboard.press("Delete") : bridge.page.keyboard.insertText(text));
}

export async function fill(context: StepContext, step: StepOf<"fill">): Promise<void> {
  const text = textToType(context, step);
  const { target } = ownTarget(context);
  await hydrated(context);
  const { field = failUnsuitable(context, "a text field") } = await fieldFor(context, text);
  await context.act(field);
  await enter(context, field, text);
  const valueNow = async (): Promise<(ElementRef & FieldState) | undefined> => {
    const [found] = await findMatches(context.bridge, target);
    const facts = found && (await readField(context, found, "text"));
    return facts && { ...facts, frame: found.frame };
  };
  if (text === field.value || text === "") return;
  const typed = await readField(context, field, "text").catch(() => undefined);
  if (typed?.value === field.value && !(await context.time.tick(50)).changed) {
    failStep(
      "ACTION_FAILED",
      `${writeTarget(target)} did not take the text. Check its form (a date is 2026-01-15), or use \`type\`, which presses each key.`,
    );
  }
  if (typed?.value === field.value || !field.young) return;
  context.session.retype = async () => {
    const now = await valueNow();
    if (now?.value !== field.value || !now.young) return false;
    await context.time.begin(now);
    await enter(context, now, text);
    return true;
  };
}

async function hydrated({ time }: StepContext): Promise<void> {
  if (!time.untouched) return;
  await time.settle();
  time.restart(HYDRATION);
}

export async function type(context: StepContext, step: StepOf<"type">): Promise<void> {
  const text = textToType(context, step);
  const { bridge } = context;
  await hydrated(context);
  if (namedBy(step)) {
    const { found, field } = await fieldFor(context, text);
    if (!field) await clickOn(context, await resolveClickable(context, ownTarget(context)));
    await context.act(found);
    if (field) await bridge.call(field.frame, "focus", field.id, "end");
  } else {
    await context.time.settle();
    await recordTargets(context, []);
    await context.act();
  }
  for (const letter of text) {
    await bridge.page.keyboard.type(letter);
    await context.time.tick(20);
  }
  await context.redactor.learnSecrets(bridge);
}

export async function press(context: StepContext, step: StepOf<"press">): Promise<void> {
  const own = ownTarget(context);
  const found = namedBy(step) && (await resolve(context, own));
  await context.time.settle();
  await recordTargets(context, found ? [{ ...own, found }] : []);
  await context.act(found);
  if (found) await context.bridge.call(found.frame, "focus", found.id);
  const { bridge } = context;
  const keys = step.key
    .split(/\s*\+\s*(?=.)/)
    .map(
      (key) =>
        KEY_NAMES[key.toLowerCase()] ??
        (key.length > 1 ? key.replace(/^./, (first) => first.toUpperCase()) : key),
    );
  await bridge.page.keyboard.press(keys.join("+")).catch((thrown: Error) => {
    if (/Unknown key/.test(thrown.message)) {
      failStep(
        "ACTION_FAILED",
        `${JSON.stringify(step.key)} is not a key. Keys are written like Enter, Escape, ArrowDown and Control+s.`,
        ["key"],
      );
    }
    if (bridge === context.pages.main || !bridge.page.isClosed()) throw thrown;
  });
}
