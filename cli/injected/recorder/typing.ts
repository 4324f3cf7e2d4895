import { real } from "../clock/real.js";
import { afterNew } from "../dom/patch.js";
import { queryAll } from "../dom/tree.js";
import { hiddenReason } from "../dom/visibility.js";
import { editorAround, readText, textFieldAt } from "./field-text.js";
import { noteListUse, stepsOnList } from "./lists.js";
import type { Subject, UserAction } from "./messages.js";
import { send } from "./page/channel.js";
import { eventElement, flush, guarded, later, onUser } from "./page/events.js";
import { causedWrite } from "./page/reactions.js";
import { holdsPassword } from "./passwords.js";
import { recordReveals } from "./reveals.js";
import { addStep, fieldId, lastStep, reviseStep } from "./steps.js";
import { describe } from "./subject.js";

/** Time for a mask or an editor to redraw its text after a key. */
const REDRAW = 40;
const EDITOR_REDRAW = 200;
const FORMATTING = "b, strong, i, em, u, a, img, li, table, h1, h2, h3";

interface Typing {
  field: Element;
  subject: Subject;
  password: boolean;
  before?: string;
  /** The field has formatted text, which `fill` would lose. */
  formatted: boolean;
  text?: string;
  key?: string;
}

let typing: Typing | undefined;
/** Chromium also fires `focusout` at a field that the app removes. */
let leftByUser = false;

/** The same for all keys in one field, until another step comes or the app empties the field. */
function typingIn(field: Element, before: string | undefined): Typing {
  const emptied = before === "" && !!typing?.text;
  if (typing?.field === field && !emptied && (!typing.key || lastStep()?.key === typing.key)) return typing;
  flush();
  const password = holdsPassword(field);
  const subject = noteListUse(field) ?? describe(field, [], password ? [readText(field)] : []);
  const formatted = !editorAround(field) && !!field.querySelector(FORMATTING);
  typing = { field, subject, password, before, formatted };
  return typing;
}

function toAction({ before, formatted }: Typing, text: string): UserAction {
  return formatted && before && text.length > before.length && text.startsWith(before)
    ? { action: "type", text: text.slice(before.length) }
    : { action: "fill", text };
}

function record(current: Typing, text: string): void {
  const { field, subject, password, before } = current;
  if (text === (current.text ?? (text === "" || current.formatted ? before : undefined))) return;
  if (password) send({ kind: "password", field: fieldId(field), text });
  if (current.key === undefined) recordReveals(field);
  current.text = text;
  const replaces = stepsOnList(field).flatMap(({ key, action }) => (action === "click" ? key : []));
  const details = { key: current.key, field: fieldId(field), before, password, replaces };
  current.key = addStep(toAction(current, text), { element: field, subject }, details);
}

/** Names the field now, since selecting all of its text may redraw it. */
export function beginTyping(field: Element): void {
  typingIn(field, readText(field));
}

/** Call before an edit. Masks and editors make the change themselves, and fire no `input` event. */
export function expectEdit(field: Element, deletes: boolean): void {
  const before = readText(field);
  const current = typingIn(field, before);
  later(() => {
    const text = readText(field);
    // A field that the app has emptied has sent its text, or made a tag of it.
    if (field.isConnected && text !== before && (text !== "" || deletes)) record(current, text);
  }, REDRAW);
  if (editorAround(field))
    real.setTimeout(() => guarded(() => rereadEditor(current, deletes)), EDITOR_REDRAW);
}

function rereadEditor(current: Typing, deletes: boolean): void {
  const { field, key } = current;
  const text = readText(field);
  if (typing !== current || !field.isConnected || hiddenReason(editorAround(field) ?? field)) return;
  if (text === (current.text ?? current.before) || (text === "" && !deletes)) return;
  if (key === undefined || lastStep()?.key === key) record(current, text);
  else reviseStep(key, toAction(current, text));
}

/** The field as the last step named it, if that step typed in it. */
export function describeField(field: Element): Subject {
  return typing?.field === field && lastStep()?.key === typing.key ? typing.subject : describe(field);
}

/** `fill` leaves the focus in its field, so a step must move it where the app acts only then. */
function recordLeaving(event: Event): void {
  const { field, key } = typing ?? {};
  if (!field || textFieldAt(eventElement(event)) !== field || lastStep()?.key !== key) return;
  const disabled = queryAll("button:disabled, input[type=submit]:disabled");
  later(() => {
    const acted =
      causedWrite(event) || disabled.some((each) => each.isConnected && !each.matches(":disabled"));
    if (lastStep()?.key === key && (acted || !field.checkVisibility()))
      addStep({ action: "press", key: "Tab" });
  });
}

export function recordTyping(): void {
  for (const type of ["beforeinput", "paste", "cut"] as const)
    onUser(type, (event) => {
      const field = textFieldAt(eventElement(event));
      const deletes = type === "cut" || /^(delete|history)/.test(Reflect.get(event, "inputType") ?? "");
      leftByUser = false;
      if (field) expectEdit(field, deletes);
    });
  onUser("input", (event) => {
    const field = textFieldAt(eventElement(event));
    if (field && !editorAround(field)) record(typingIn(field, undefined), readText(field));
  });
  // An editor with an `EditContext` gets its text there, and no `input` event is fired.
  if ("EditContext" in window)
    afterNew("EditContext", (context: EventTarget & { attachedElements(): Element[] }) =>
      context.addEventListener("textupdate", ({ isTrusted }) => {
        const [field] = context.attachedElements();
        if (field && isTrusted) guarded(() => expectEdit(field, false));
      }),
    );
  onUser("pointerdown", () => {
    leftByUser = true;
  });
  onUser("keydown", ({ key }) => {
    leftByUser = key === "Tab";
  });
  for (const type of ["change", "focusout"] as const)
    onUser(type, (event) => leftByUser && recordLeaving(event));
}
