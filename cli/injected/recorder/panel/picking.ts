import { visibleText } from "../../dom/text.js";
import { selfAndAncestors } from "../../dom/tree.js";
import { findControl } from "../../labels/kinds.js";
import { findField, getTestId, shownValue } from "../../labels/naming.js";
import type { PickPurpose } from "../messages.js";
import { send } from "../page/channel.js";
import { eventElement, intercept } from "../page/events.js";
import { controlAt, describe } from "../subject.js";

const PRESS_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "contextmenu"];

let purpose: PickPurpose | undefined;
/** The press that picked goes on until its click. */
let pressing = false;
let outline: Animation | undefined;
let onChange = (): void => {};

export function pickingFor(): PickPurpose | undefined {
  return purpose;
}

export function setPicking(next: PickPurpose | undefined): void {
  purpose = next;
  outline?.cancel();
  onChange();
}

/** An annotation rings a whole control. A redaction takes the words under the pointer. */
function elementFor(hit: Element): Element {
  const near = selfAndAncestors(hit).slice(0, 2).find(getTestId);
  if (purpose === "redact") return near && visibleText(near) === visibleText(hit) ? near : hit;
  const control = controlAt(hit);
  return control ? findControl(control) : (near ?? hit);
}

function pick(chosen: PickPurpose, element: Element): void {
  const field = element.matches("input, textarea") ? findField(element) : undefined;
  const text = chosen === "redact" ? ((field ? shownValue(field) : visibleText(element)) ?? "") : "";
  const parts = [text, ...[...element.querySelectorAll("*")].slice(0, 40).map((each) => visibleText(each))];
  const subject = describe(element, [], text ? parts.filter(Boolean) : []);
  setPicking(undefined);
  send({ kind: "picked", purpose: chosen, subject, text });
}

function takes(event: Event): boolean {
  if (!event.isTrusted) return false;
  if (event.type === "pointerdown") pressing = purpose !== undefined;
  if (event.type === "pointerover") {
    outline?.cancel();
    // An animation needs no style sheet, and changes nothing that the app can observe.
    const frame = { outline: "2px solid #d6336c", outlineOffset: "1px", cursor: "crosshair" };
    if (purpose) outline = elementFor(eventElement(event)).animate([frame, frame], { fill: "forwards" });
    return false;
  }
  if (event instanceof KeyboardEvent) {
    pressing = false;
    if (!purpose || event.key !== "Escape") return false;
    setPicking(undefined);
    send({ kind: "pick" });
  } else if (!pressing) return false;
  else if (event.type === "pointerdown" && purpose) pick(purpose, elementFor(eventElement(event)));
  // Cancelling `pointerdown` would not keep the focus from moving, and cancelling `mousedown` does.
  if (event.type !== "pointerdown") event.preventDefault();
  event.stopImmediatePropagation();
  return true;
}

/** After Annotate or Redact, the next click in any frame picks an element, and does not reach the app. */
export function installPicking(changed: () => void): void {
  onChange = changed;
  intercept([...PRESS_EVENTS, "pointerover", "keydown"], takes);
}
