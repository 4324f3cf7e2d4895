import { visibleText } from "../dom/text.js";
import { closest, descendants, elementToId, idToElement, queryAll, selfAndAncestors } from "../dom/tree.js";
import { hiddenReason } from "../dom/visibility.js";
import { SEGMENTED } from "../labels/kinds.js";
import { findField, isDisabled, isPassword, readLabel, shownValue } from "../labels/naming.js";
import { ROW } from "../targets/fingerprint.js";

const KINDS = {
  text: "input:not([type=hidden], [type=checkbox], [type=radio], [type=file], [type=button], [type=submit], [type=reset], [type=image]), textarea, [contenteditable]:not([contenteditable=false]), .native-edit-context",
  list: "select, input[list]",
  toggle: "input:is([type=checkbox], [type=radio]), [aria-checked], [aria-pressed]",
  file: "input[type=file]",
  any: undefined,
};
export type FieldKind = keyof typeof KINDS;

export interface FieldState {
  id: number;
  kind: FieldKind;
  /** Tells a field that the app has drawn again from another one in its place. */
  identity: string;
  /** The tabs that are open. One field may hold another value under each. */
  tabs: string;
  value: string;
  /** For a list: the values behind the chosen labels. */
  code?: string;
  toggles: boolean;
  checked: boolean;
  password: boolean;
  locked: boolean;
  connected: boolean;
  maxLength?: number;
  multiline: boolean;
  /** A date, a colour or a slider, which takes no inserted text. */
  picker: boolean;
  /** A date that the app draws as parts, which take digits one by one. */
  segmented: boolean;
  /** It only receives the keys of an editor, whose text is drawn elsewhere. */
  keysOnly: boolean;
  /** A search box or a filter, whose text is no part of a form. */
  searches: boolean;
  /** A list that shows its prompt, such as "Choose…". */
  prompting: boolean;
}

export function field(id: number, kind: FieldKind): FieldState | undefined {
  const found =
    findField(idToElement(id), KINDS[kind]) ??
    (kind === "text" ? findField(idToElement(id), SEGMENTED) : undefined);
  if (!found || (kind === "list" && found instanceof HTMLInputElement && !found.list)) return undefined;
  return {
    id: elementToId(found),
    kind,
    identity: JSON.stringify([
      location.pathname,
      found.getAttribute("name"),
      readLabel(found),
      closest(found, ROW)?.textContent,
    ]),
    tabs: queryAll("[role=tab][aria-selected=true]")
      .map(({ textContent }) => textContent?.replace(/[^\p{L}]/gu, ""))
      .join(),
    value: shownValue(found) ?? "",
    code: found instanceof HTMLSelectElement ? found.value : undefined,
    toggles: found.matches(KINDS.toggle),
    checked: found.matches(":checked, [aria-checked=true], [aria-pressed=true]"),
    password: isPassword(found),
    connected: found.isConnected,
    maxLength: Number(found.getAttribute("maxlength")) || undefined,
    multiline: !(found instanceof HTMLInputElement || found instanceof HTMLSelectElement),
    picker: found instanceof HTMLInputElement && /date|time|month|week|color|range/.test(found.type),
    segmented: found.matches(SEGMENTED),
    keysOnly: takesKeysOnly(found),
    searches: found.matches(
      "[type=search], [role=searchbox], [role=combobox], [placeholder*=search i], [placeholder*=filter i]",
    ),
    prompting: Reflect.get(found, "value") === "" || Reflect.get(found, "selectedIndex") === 0,
    locked: isDisabled(found) || found.matches("[readonly]"),
  };
}

function takesKeysOnly(element: Element): boolean {
  if (Reflect.get(element, "editContext")) return true;
  if (!(element instanceof HTMLTextAreaElement)) return false;
  const { width, height } = element.getBoundingClientRect();
  const cramped = Math.min(width, element.parentElement?.getBoundingClientRect().width || width) < 24;
  return cramped || height < 4 || hiddenReason(element) !== undefined;
}

/** The words and the values of fields around a field. Undefined where they are drawn on a canvas. */
export function textAround(id: number): string | undefined {
  const widget = selfAndAncestors(idToElement(id))
    .slice(1, 5)
    .findLast((each, index) => index === 0 || (each !== document.body && each !== document.documentElement));
  if (!widget) return "";
  if (widget.querySelector("canvas") && visibleText(widget) === "") return undefined;
  const values = [...widget.querySelectorAll("input")].map(({ value }) => value);
  const typed = shownValue(idToElement(id)) ?? "";
  const words = visibleText(widget);
  // Chips stand before the text that is still being typed.
  return `${words}\n${values.join("")}\n${visibleText(idToElement(id).parentElement ?? widget)}${typed}`;
}

/** Offers text as the clipboard would. False when the page leaves pasting to the browser. */
export function paste(id: number, text: string): boolean {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const event = new ClipboardEvent("paste", {
    clipboardData,
    bubbles: true,
    cancelable: true,
    composed: true,
  });
  return !idToElement(id).dispatchEvent(event);
}

/** A date picker takes a typed date, and closes its calendar, only when the focus leaves. */
export function commitDate(id: number): void {
  const element = idToElement(id);
  const isPicker = selfAndAncestors(element)
    .slice(0, 4)
    .some((each) => /date|picker|calendar/i.test(each.getAttribute("class") ?? ""));
  if (isPicker && element instanceof HTMLInputElement) element.blur();
}

/** A date field starts at its first part only when it gets the focus anew. */
export function blur(id: number): void {
  const element = idToElement(id);
  if (element instanceof HTMLInputElement && /date|time|month|week/.test(element.type)) element.blur();
}

export function dispatchChange(element: Element): void {
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Focuses an element or the control that it wraps, with its text selected or the caret after it. */
export function focus(id: number, caret?: "all" | "end"): void {
  const outer = idToElement(id) as HTMLElement;
  const isFocusable = (each: Element): boolean =>
    (each as HTMLElement).tabIndex >= 0 || (each as HTMLElement).isContentEditable;
  const firstPart = outer.matches(SEGMENTED) ? outer.querySelector("[role=spinbutton]") : null;
  const element = (firstPart ?? [outer, ...descendants(outer)].find(isFocusable) ?? outer) as HTMLElement;
  element.focus({ preventScroll: true });
  if (!caret) return;
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) element.select();
  else getSelection()?.selectAllChildren(element);
  if (caret === "end") getSelection()?.modify("move", "forward", "documentboundary");
}

/** Sets a field that takes no inserted text, such as a date. */
export function setPicked(id: number, text: string): void {
  const element = idToElement(id);
  // React keeps a setter of its own on the element, and ignores a change that came through it.
  Reflect.set(HTMLInputElement.prototype, "value", text, element);
  dispatchChange(element);
}
