import { inLocale } from "../../manifest/edition.js";
import type { StepOf } from "../../manifest/schema/step.js";
import { namedBy } from "../../manifest/targets.js";
import { writeTarget } from "../../report/text.js";
import { matches } from "../locating.js";
import type { FieldFacts } from "../page/fields.js";
import { ownTarget, reach, resolve } from "../resolve.js";
import { failStep, type Turn } from "../scene.js";
import { sight } from "../sighting.js";
import type { Ref } from "../view.js";
import { factsOf, openField, unsuitable } from "./fields.js";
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

function textToType(turn: Turn, step: StepOf<"fill" | "type">): string {
  const text = turn.secrets.expand(inLocale(step.text, turn.edition));
  turn.record.value = text;
  return text;
}

/** The field to type in. An error about a password field that is not there must not quote the password either. */
async function fieldFor(turn: Turn, text: string): ReturnType<typeof openField> {
  try {
    const opened = await openField(turn, "text");
    if (opened.field?.password) turn.secrets.add(text);
    return opened;
  } catch (thrown) {
    if (/password|passwd|passphrase/i.test(JSON.stringify(ownTarget(turn).target))) turn.secrets.add(text);
    throw thrown;
  }
}

async function enter(turn: Turn, field: Ref, text: string): Promise<void> {
  const { view } = turn;
  await view.call(field.frame, "focus", field.id, "all");
  if (await view.call(field.frame, "setPicked", field.id, text)) return;
  await (text === "" ? view.page.keyboard.press("Delete") : view.page.keyboard.insertText(text));
}

export async function fill(turn: Turn, step: StepOf<"fill">): Promise<void> {
  const text = textToType(turn, step);
  const { target } = ownTarget(turn);
  await hydrated(turn);
  const { field = unsuitable(turn, "a text field") } = await fieldFor(turn, text);
  await turn.act(field);
  await enter(turn, field, text);
  const valueNow = async (): Promise<(Ref & FieldFacts) | undefined> => {
    const [found] = await matches(turn.view, target);
    const facts = found && (await factsOf(turn, found, "text"));
    return facts && { ...facts, frame: found.frame };
  };
  if (text === field.value || text === "") return;
  const typed = await factsOf(turn, field, "text").catch(() => undefined);
  if (typed?.value === field.value && !(await turn.time.tick(50)).changed) {
    failStep(
      "ACTION_FAILED",
      `${writeTarget(target)} did not take the text. Check its form (a date is 2026-01-15), or use \`type\`, which presses each key.`,
    );
  }
  if (typed?.value === field.value || !field.young) return;
  turn.scene.retype = async () => {
    const now = await valueNow();
    if (now?.value !== field.value || !now.young) return false;
    await turn.time.begin(now);
    await enter(turn, now, text);
    return true;
  };
}

async function hydrated({ time }: Turn): Promise<void> {
  if (!time.untouched) return;
  await time.settle();
  time.restart(HYDRATION);
}

export async function type(turn: Turn, step: StepOf<"type">): Promise<void> {
  const text = textToType(turn, step);
  const { view } = turn;
  await hydrated(turn);
  if (namedBy(step)) {
    const { found, field } = await fieldFor(turn, text);
    if (!field) await clickOn(turn, await reach(turn, ownTarget(turn)));
    await turn.act(found);
    if (field) await view.call(field.frame, "focus", field.id, "end");
  } else {
    await turn.time.settle();
    await sight(turn, []);
    await turn.act();
  }
  for (const letter of text) {
    await view.page.keyboard.type(letter);
    await turn.time.tick(20);
  }
  await turn.redactor.learn(view);
}

export async function press(turn: Turn, step: StepOf<"press">): Promise<void> {
  const own = ownTarget(turn);
  const found = namedBy(step) && (await resolve(turn, own));
  await turn.time.settle();
  await sight(turn, found ? [{ ...own, found }] : []);
  await turn.act(found);
  if (found) await turn.view.call(found.frame, "focus", found.id);
  const { view } = turn;
  const keys = step.key
    .split(/\s*\+\s*(?=.)/)
    .map(
      (key) =>
        KEY_NAMES[key.toLowerCase()] ??
        (key.length > 1 ? key.replace(/^./, (first) => first.toUpperCase()) : key),
    );
  await view.page.keyboard.press(keys.join("+")).catch((thrown: Error) => {
    if (/Unknown key/.test(thrown.message)) {
      failStep(
        "ACTION_FAILED",
        `${JSON.stringify(step.key)} is not a key. Keys are written like Enter, Escape, ArrowDown and Control+s.`,
        ["key"],
      );
    }
    if (view === turn.views.main || !view.page.isClosed()) throw thrown;
  });
}
