import { visibleText } from "../dom/text.js";
import { idToElement } from "../dom/tree.js";
import { replacedText } from "./text-match.js";

/** Whichever comes first after a field is left finds the field's own handlers done, and the next control's not begun. */
const NEXT_INPUT = ["click", "keyup", "beforeinput", "submit"];

interface Watch {
  listeners: AbortController;
  stopSending?: boolean;
  replacement?: string;
}

const watches = new Map<number, Watch>();

function sendsForm({ target }: Event, form: HTMLFormElement | null): boolean {
  const button = target instanceof Element ? target.closest<HTMLButtonElement>("button, input") : null;
  return !!form && button?.type === "submit" && button.form === form;
}

/**
 * Apps correct a value when its field is left, which the click that sends the form does too. By the end of that step
 * the form may be gone or reset, so the value is noted in between.
 */
export function watchLeaving(id: number, before: string): void {
  const field = idToElement(id);
  watches.get(id)?.listeners.abort();
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
  const watch: Watch = { listeners: new AbortController() };
  watches.set(id, watch);
  const options = { capture: true, signal: watch.listeners.signal };
  const entered = field.value;
  const words = (): string => (field.form ? visibleText(field.form) : "");
  let wordsBefore: string | undefined;
  const onLeave = ({ target }: Event): void => {
    // A stepper's button changes the value as it is pressed, before the field is left.
    if (target === field && field.value === entered) wordsBefore ??= words();
  };
  const onNextInput = (event: Event): void => {
    if (wordsBefore === undefined) return;
    watch.listeners.abort();
    // A field that empties itself has mostly handed its text on, to a chip or a request.
    if (field.value === "" && !(sendsForm(event, field.form) && words() === wordsBefore)) return;
    if (!replacedText(field.value, entered, before)) return;
    watch.replacement = field.value;
    if (!watch.stopSending) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const root = field.getRootNode();
  for (const type of ["change", "blur"]) root.addEventListener(type, onLeave, options);
  for (const type of NEXT_INPUT) addEventListener(type, onNextInput, options);
}

/**
 * What the app has put in a watched field in place of the entered value. With `stopSending`, the next input does not
 * reach the app if that happens: it could load another page, and the finding would be lost with this one.
 */
export function replacedValue(id: number, stopSending: boolean): string | undefined {
  const watch = watches.get(id);
  if (watch) watch.stopSending = stopSending;
  return watch?.replacement;
}
