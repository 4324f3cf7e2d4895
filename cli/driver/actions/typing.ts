import { holdsText, keptOldText, significant } from "../../injected/input/text-match.js";
import { inLocale } from "../../manifest/edition.js";
import type { StepOf } from "../../manifest/schema/step.js";
import { namedBy } from "../../manifest/targets.js";
import { writeTarget } from "../../report/text.js";
import type { StepContext } from "../session/context.js";
import { ownTarget, resolveClickable } from "../targets/resolve.js";
import { type Field, failUnsuitable, type LocatedField, locateField, rereadField } from "./fields.js";
import type { ActionHandler } from "./handler.js";
import { clickOn } from "./pointer.js";
import { readSlider, type Slider, setSlider, sliderFault } from "./slider.js";

/** Page time that a fresh page gets to hydrate before the first text is typed. */
const HYDRATION = 1500;

interface LocatedText extends Partial<LocatedField> {
  text: string;
  /** How many writes had been sent before the first key. */
  writes: number;
}

async function locateText(context: StepContext, step: StepOf<"fill" | "type">): Promise<LocatedText> {
  const { time, secrets } = context;
  const text = secrets.expand(inLocale(step.text, context.edition));
  context.record.value = text;
  if (time.untouched) {
    await time.settle();
    time.restart(HYDRATION);
  }
  try {
    const located = namedBy(step) ? await locateField(context, "text") : await time.settle();
    if (located?.field?.password) secrets.add(text);
    return { targets: [], ...located, text, writes: context.network.guard.writes.length };
  } catch (thrown) {
    // An error about a password field that is not there must not quote the password either.
    if (/password|passwd|passphrase/i.test(JSON.stringify(ownTarget(context).target))) secrets.add(text);
    throw thrown;
  }
}

export const fill: ActionHandler<"fill", LocatedText & { slider?: Slider }> = {
  async locate(context, step) {
    const located = await locateText(context, step);
    const { element, field } = located;
    // A slider that has a text field beside it is set through that.
    const slider =
      element && (!field || field.picker) ? await readSlider(context, field ?? element) : undefined;
    return { ...located, slider };
  },

  async perform(context, _step, { field: first, element, slider, text }, attempt) {
    if (slider && element)
      return setSlider(context, element, (await readSlider(context, slider)) ?? slider, text);
    const located = first ?? failUnsuitable(context, "a text field or a slider");
    const field = attempt === 0 ? located : ((await rereadField(context, located)) ?? located);
    await context.act({ ...field, box: element?.box });
    await (attempt === 0 && !field.segmented
      ? insertText(context, field, text)
      : retypeText(context, field, text));
    if (field.picker || !/\d{4}/.test(text) || !/^\w+\W+\w+\W+\d/.test(text)) return;
    await context.time.tick(50);
    await context.bridge.call(field.frame, "commitDate", field.id);
  },

  async verify(context, _step, located, attempt) {
    const { field, slider, text } = located;
    if (slider) return sliderFault(context, slider, text);
    const now = field && (await rereadField(context, field));
    if (!now) return undefined;
    // A prefix that the app keeps in the field is still there after a retry. Then only a second copy is wrong.
    if (keptOldText(now.value, text, attempt === 0 ? field.value : text))
      return `${writeTarget(ownTarget(context).target)} kept its old text beside the new one. Add a step that empties it first.`;
    const fault = await textFault(context, now, located);
    if (fault) return fault;
    context.entered.keep(context, field, now);
    await context.bridge.call(now.frame, "watchLeaving", now.id, field.value);
    return undefined;
  },

  // The second retry is for a page that hydrates late, and throws the text away more than once.
  retries: 2,
};

export const type: ActionHandler<"type", LocatedText> = {
  locate: locateText,

  async perform(context, _step, { element, field, text }) {
    const { bridge } = context;
    if (element && !field) await clickOn(context, await resolveClickable(context, ownTarget(context)));
    await context.act(element);
    if (field) await bridge.call(field.frame, "focus", field.id, "end");
    await typeKeys(context, text);
    await context.redactor.learnSecrets(bridge);
  },

  async verify(context, _step, located) {
    const { field, text } = located;
    // Enter and Tab may send the text or move on, and a terminal may not echo it.
    const now = field && !field.keysOnly && /^[^\n\t]+$/.test(text) && (await rereadField(context, field));
    return now ? textFault(context, now, located) : undefined;
  },
};

/** All at once, as a paste would. */
async function insertText({ bridge }: StepContext, field: Field, text: string): Promise<void> {
  const { keyboard } = bridge.page;
  await bridge.call(field.frame, "focus", field.id, "all");
  if (field.picker) return bridge.call(field.frame, "setPicked", field.id, text);
  // An editor keeps its text outside the focused element, and learns of "select all" only from the keys.
  if (field.multiline) await keyboard.press("ControlOrMeta+a");
  if (text === "") return keyboard.press("Delete");
  // Code editors indent and close brackets in what is typed, but not in what is pasted.
  if (field.keysOnly && (await bridge.call(field.frame, "paste", field.id, text))) return;
  await keyboard.insertText(text);
  // Lists that filter on `keyup` hear nothing of inserted text. 229 is the code that input methods send.
  const key = [...text].at(-1) ?? "";
  const windowsVirtualKeyCode = /[a-z\d]/i.test(key) ? key.toUpperCase().charCodeAt(0) : 229;
  await bridge.cdp.send("Input.dispatchKeyEvent", { type: "keyUp", key, windowsVirtualKeyCode });
}

/** Key by key, as a person does in a field that reads keys, such as a mask or a date. */
async function retypeText(context: StepContext, field: Field, text: string): Promise<void> {
  const { bridge } = context;
  const { keyboard } = bridge.page;
  await bridge.call(field.frame, "blur", field.id);
  await bridge.call(field.frame, "focus", field.id);
  // Masks place the caret a moment after they get the focus.
  await context.time.tick(50);
  if (field.picker || field.segmented) {
    // The browser moves on to the next part of a date once a part has all of its digits.
    return typeKeys(context, text.replace(/\d+/g, (part) => part.padStart(2, "0")).replace(/[^\dap]/gi, ""));
  }
  await keyboard.press("ControlOrMeta+a");
  await keyboard.press("Backspace");
  await context.time.tick(20);
  // In a single line, Enter would send the form.
  await typeKeys(context, field.multiline ? text : text.replace(/\n/g, " "));
}

async function typeKeys({ bridge, time }: StepContext, text: string): Promise<void> {
  for (const letter of text) {
    await bridge.page.keyboard.type(letter);
    await time.tick(20);
  }
}

async function textFault(
  context: StepContext,
  now: Field,
  { text, writes }: LocatedText,
): Promise<string | undefined> {
  const name = writeTarget(ownTarget(context).target);
  const cut =
    now.maxLength !== undefined && now.value.length === now.maxLength && text.length > now.maxLength;
  if (!(cut && text.startsWith(now.value)) && !now.keysOnly && holdsText(now.value, text)) return undefined;
  // A scanner's or a chat's field sends its text and empties itself.
  if (now.value === "" && context.network.guard.writes.length > writes) return undefined;
  if (await showsNearby(context, now, text)) return undefined;
  if (cut) return `${name} takes ${now.maxLength} characters, and the text has ${text.length}. Shorten it.`;
  // A part of a secret is not recognised as one.
  const shown =
    now.password || context.secrets.shownIn(text)
      ? "something else"
      : JSON.stringify(now.value.slice(0, 200));
  const advice = now.picker
    ? "Check its form (a date is 2026-01-15)."
    : "Check what the field accepts, or wait for the page with `waitFor` first.";
  return `${name} did not take the text: ${now.value === "" ? "the page throws away the text each time it is typed" : `it shows ${shown}`}. ${advice}`;
}

/** Editors, chips and the boxes of a one-time code show the text around the field that took it. */
async function showsNearby({ bridge }: StepContext, field: Field, text: string): Promise<boolean> {
  const lines = text.split("\n").map(significant).filter(Boolean);
  if (!field.multiline && !significant(text).includes(significant(field.value))) return false;
  const around = await bridge.call(field.frame, "textAround", field.id);
  // An editor draws only the lines in view, and may not draw them in the document at all.
  if (field.keysOnly && around === undefined) return true;
  const wanted = field.keysOnly || (field.multiline && lines.length > 20) ? lines.slice(-1) : lines;
  return (
    (wanted.length > 0 || field.keysOnly) && wanted.every((line) => significant(around ?? "").includes(line))
  );
}
