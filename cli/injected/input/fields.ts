import { normalizeText } from "../../record/normalize-text.js";
import { age } from "../clock/timers.js";
import { descendantsOf, elementOf, idOf } from "../dom/tree.js";
import { findField, isDisabled, isPassword, shownValue } from "../labels/naming.js";

const KINDS = {
  text: "input:not([type=hidden], [type=checkbox], [type=radio], [type=file], [type=button], [type=submit], [type=reset], [type=image]), textarea, [contenteditable]:not([contenteditable=false])",
  list: "select",
  toggle: "input:is([type=checkbox], [type=radio]), [aria-checked], [aria-pressed]",
  file: "input[type=file]",
  any: undefined,
};
export type FieldKind = keyof typeof KINDS;

export interface FieldState {
  id: number;
  value: string;
  /** For a list: the values behind the chosen labels. */
  code?: string;
  toggles: boolean;
  checked: boolean;
  password: boolean;
  locked: boolean;
  connected: boolean;
  /** The document is new enough to be hydrating still. */
  young: boolean;
}

export function field(id: number, kind: FieldKind): FieldState | undefined {
  const found = findField(elementOf(id), KINDS[kind]);
  if (!found) return undefined;
  return {
    id: idOf(found),
    value: shownValue(found) ?? "",
    code: found instanceof HTMLSelectElement ? found.value : undefined,
    toggles: found.matches(KINDS.toggle),
    checked: found.matches(":checked, [aria-checked=true], [aria-pressed=true]"),
    password: isPassword(found),
    connected: found.isConnected,
    young: age() < 10_000,
    locked: isDisabled(found) || found.matches("[readonly]"),
  };
}

export function dispatchChange(element: Element): void {
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Focuses an element or the control that it wraps, with its text selected or the caret after it. */
export function focus(id: number, caret?: "all" | "end"): void {
  const outer = elementOf(id) as HTMLElement;
  const takes = (each: Element): boolean =>
    (each as HTMLElement).tabIndex >= 0 || (each as HTMLElement).isContentEditable;
  const element = ([outer, ...descendantsOf(outer)].find(takes) ?? outer) as HTMLElement;
  element.focus({ preventScroll: true });
  if (!caret) return;
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) element.select();
  else getSelection()?.selectAllChildren(element);
  if (caret === "end") getSelection()?.modify("move", "forward", "documentboundary");
}

/** Sets a field that takes no typing, such as a date. False for a field that does. */
export function setPicked(id: number, text: string): boolean {
  const element = elementOf(id);
  if (!(element instanceof HTMLInputElement) || !/date|time|month|week|color|range/.test(element.type))
    return false;
  // React keeps a setter of its own on the element, and ignores a change that came through it.
  Reflect.set(HTMLInputElement.prototype, "value", text, element);
  dispatchChange(element);
  return true;
}

/** The options that can be chosen, and the index of the one with that label or, failing that, value. */
export function optionsOf(id: number, wanted: string): { index: number; options: string[] } {
  const options = [...(elementOf(id) as HTMLSelectElement).options].filter(
    (option) => !option.matches(":disabled"),
  );
  const option =
    options.find(({ label }) => normalizeText(label) === normalizeText(wanted)) ??
    options.find(({ value }) => value === wanted);
  return { index: option?.index ?? -1, options: options.map(({ label }) => label) };
}

export function choose(id: number, index: number): string {
  const list = elementOf(id) as HTMLSelectElement;
  list.selectedIndex = index;
  dispatchChange(list);
  return shownValue(list) ?? "";
}
