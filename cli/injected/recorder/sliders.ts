import { elementBox } from "../dom/geometry.js";
import { descendants, selfAndAncestors } from "../dom/tree.js";
import type { Subject } from "./messages.js";
import { eventElement, later, onUser } from "./page/events.js";
import { onMutations } from "./page/reactions.js";
import { addStep, fieldId, lastStep } from "./steps.js";
import { describe } from "./subject.js";

export const SLIDER = "input[type=range], [role=slider]";
/** Time for an app to show a slider's last value. */
const REDRAW = 200;

/** The handles that the user is moving. */
let held = new Map<Element, { subject: Subject; value: string }>();

function readValue(slider: Element): string {
  return slider instanceof HTMLInputElement ? slider.value : (slider.getAttribute("aria-valuenow") ?? "");
}

/** The handles of the slider whose track or handle this element is. */
export function slidersAt(hit: Element): Element[] {
  for (const each of selfAndAncestors(hit).slice(0, 4)) {
    if (each.matches(SLIDER)) return [each];
    const { width, height } = elementBox(each);
    if (Math.min(width, height) > 60 || each.matches("button, a, input, label")) break;
    const inside = descendants(each);
    if (
      inside.some(
        (other) =>
          other.matches(`:is(button, a, input):not(${SLIDER}, [type=hidden])`) && other.checkVisibility(),
      )
    )
      break;
    const handles = inside.filter((other) => other.matches(SLIDER));
    if (handles.length > 0) return handles;
  }
  return [];
}

/** Call before a slider moves. Gives what to call once the user has let go. */
export function watchSliders(handles: Element[]): () => void {
  const own = new Map(
    handles.map((handle) => [handle, { subject: describeSlider(handle), value: readValue(handle) }]),
  );
  held = own;
  const conclude = (): void => {
    if (held === own) recordMoves();
    own.clear();
  };
  return () => later(conclude, REDRAW);
}

function describeSlider(slider: Element): Subject {
  const last = lastStep();
  return (last?.element === slider && last.subject) || describe(slider);
}

function record(element: Element, subject: Subject): void {
  addStep({ action: "fill", text: readValue(element) }, { element, subject }, { field: fieldId(element) });
}

function recordMoves(): void {
  for (const [element, last] of held) {
    if (readValue(element) !== last.value) record(element, last.subject);
    last.value = readValue(element);
  }
}

export function recordSliders(): void {
  onUser("input", (event) => {
    const element = eventElement(event);
    if (element.matches(SLIDER)) record(element, held.get(element)?.subject ?? describeSlider(element));
  });
  onMutations(recordMoves);
}
