import { visibleText } from "../dom/text.js";
import { elementOf } from "../dom/tree.js";

/** Whichever comes first after a field is left finds the field's own handlers done, and the next control's not begun. */
const NEXT_INPUT = ["click", "keyup", "beforeinput", "submit"];

const left = new Map<number, string>();
const watches = new Map<number, AbortController>();

function sendsForm({ target }: Event, form: HTMLFormElement | null): boolean {
  const button = target instanceof Element ? target.closest<HTMLButtonElement>("button, input") : null;
  return !!form && button?.type === "submit" && button.form === form;
}

/**
 * Apps correct a value when its field is left, which the click that sends the form does too. By the end of that step
 * the form may be gone or reset, so the value is noted in between.
 */
export function watchLeaving(id: number): void {
  const field = elementOf(id);
  watches.get(id)?.abort();
  left.delete(id);
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
  const watch = new AbortController();
  watches.set(id, watch);
  const options = { capture: true, signal: watch.signal };
  const entered = field.value;
  const words = (): string => (field.form ? visibleText(field.form) : "");
  let wordsBefore: string | undefined;
  const onLeave = ({ target }: Event): void => {
    // A stepper's button changes the value as it is pressed, before the field is left.
    if (target === field && field.value === entered) wordsBefore ??= words();
  };
  const onNextInput = (event: Event): void => {
    if (wordsBefore === undefined) return;
    watch.abort();
    // A field that empties itself has mostly handed its text on, to a chip or a request.
    if (field.value !== "" || (sendsForm(event, field.form) && words() === wordsBefore))
      left.set(id, field.value);
  };
  const root = field.getRootNode();
  for (const type of ["change", "blur"]) root.addEventListener(type, onLeave, options);
  for (const type of NEXT_INPUT) addEventListener(type, onNextInput, options);
}

/** What a watched field held once it had been left. */
export function valueAfterLeaving(id: number): string | undefined {
  return left.get(id);
}
