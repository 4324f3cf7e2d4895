import type { ControlKind } from "../../record/description.js";
import { elementBox, isFloating } from "../dom/geometry.js";
import { cachedRead } from "../dom/read-cache.js";
import { cleanSpaces } from "../dom/text.js";
import { closest, descendants, selfAndAncestors } from "../dom/tree.js";
import { EDITOR, hiddenReason, visiblePart } from "../dom/visibility.js";
import { DIALOG, elementRole, FIELD, hasControlRole, isControl } from "./naming.js";
import { hasClass } from "./pieces.js";
import { isStateWord } from "./rules/names.js";

export const TOGGLE = "input:is([type=checkbox], [type=radio]), [role=checkbox], [role=radio], [role=switch]";
/** A date or a time whose parts take the keys one by one. */
export const SEGMENTED = "[role=group]:has([role=spinbutton][contenteditable])";
/** Whatever holds a value, and so is named by words outside it. */
export const INPUT = `${FIELD}, ${TOGGLE}, ${SEGMENTED}, [role=combobox], [role=textbox], [role=slider], [role=spinbutton], [aria-haspopup=listbox]`;
export const MENU = "[role=menu], .dropdown-menu";

const KIND_BY_ROLE: Record<string, ControlKind> = {
  button: "button",
  link: "link",
  textbox: "field",
  searchbox: "field",
  spinbutton: "field",
  combobox: "list",
  listbox: "list",
  slider: "slider",
  checkbox: "checkbox",
  radio: "radio",
  switch: "switch",
  tab: "tab",
  option: "option",
  menuitem: "menuItem",
  menuitemradio: "menuItem",
  menuitemcheckbox: "menuItem",
};

/** A drawn list makes its input transparent while it shows a value. */
export function isShownInput(input: Element): boolean {
  return (
    !hiddenReason(visiblePart(input)) || (input.matches("input[role=combobox]") && input.checkVisibility())
  );
}

/** The inputs in an element that a reader sees. Libraries keep a hidden one beside the one that they draw. */
export function inputsIn(element: Element): Element[] {
  const inputs = descendants(element).filter(
    (each) => each.matches(INPUT) && !each.matches("[aria-hidden=true]") && isShownInput(each),
  );
  return inputs.filter((each) => !inputs.some((outer) => outer !== each && outer.contains(each)));
}

/** The control that an element stands for: itself, the one that it is a part or the label of, or its only input. */
export const findControl = cachedRead((element: Element): Element => {
  if (element.matches(INPUT)) return element;
  const near = selfAndAncestors(element).slice(0, 5);
  const owner = near.find((each) => hasControlRole(each) || each.matches("label"));
  if (owner instanceof HTMLLabelElement) return owner.control ?? inputsIn(owner)[0] ?? element;
  // A tree item holds its whole branch.
  if (owner && (owner === element || elementBox(owner).height <= 120)) return owner;
  const isContainer = element.matches(
    `${DIALOG}, form, main, header, nav, tr, li, th, body, [role=row], [role=columnheader]`,
  );
  const editor = closest(element, EDITOR);
  if (isContainer || element.querySelectorAll("*").length > (editor ? 5000 : 80)) return element;
  const isList = (each: Element): boolean =>
    hasClass(each, /select/i) &&
    elementBox(each).height <= 64 &&
    !!each.querySelector("input[role=combobox]");
  const [input, other] = inputsIn(editor ?? near.find(isList) ?? element);
  if (!input || other) return element;
  const fills = editor || elementBox(element).height <= Math.max(120, elementBox(input).height + 80);
  return fills && element.querySelectorAll("a, button").length <= 2 ? input : element;
});

function isInMenu(control: Element): boolean {
  if (closest(control, MENU)) return true;
  const popup = selfAndAncestors(control)
    .slice(1, 7)
    .find((each) => getComputedStyle(each).position === "absolute");
  return !!popup && hasClass(popup, /dropdown|context-?menu|submenu/i) && !popup.querySelector(FIELD);
}

/** `aria-expanded` is also on buttons that open a menu or a drawer, which a reader does not expand. */
function isExpander(control: Element): boolean {
  const opensPopup = control.matches(
    "[aria-haspopup]:not([aria-haspopup=false]), [data-bs-toggle=dropdown], [data-toggle=dropdown]",
  );
  if (opensPopup || !control.matches("summary, [aria-expanded]")) return false;
  if (control.matches("summary"))
    return !control.nextElementSibling || !isFloating(control.nextElementSibling);
  const near = selfAndAncestors(control).slice(0, 3);
  if (near.some((each) => hasClass(each, /navbar-toggler/))) return false;
  if (near.some((each) => each.matches("h2, h3, h4, h5, h6") || hasClass(each, /accordion|collaps/i)))
    return true;
  const panel = document.getElementById(control.getAttribute("aria-controls") ?? "");
  return (
    !!panel && !isFloating(panel) && !panel.matches(`${MENU}, ${DIALOG}, nav, [role=listbox], [popover]`)
  );
}

function isDrawnAsSwitch(control: Element): boolean {
  const near = [...selfAndAncestors(control).slice(0, 3), control.nextElementSibling ?? control];
  return near.some((each) => hasClass(each, /switch(?!er|base)|(^|\s)toggle(\s|$)/i));
}

/** Tabs that are links to pages have no role, and only their class says what they look like. */
function isDrawnAsTab(control: Element): boolean {
  if (control.matches(".nav-tabs > li > a, .nav-tabs > .nav-link")) return true;
  const isTab = (each: Element | null): boolean => !!each && hasClass(each, /(^|[\s_-])tab(\s|$)/i);
  return isTab(control) && [control.previousElementSibling, control.nextElementSibling].some(isTab);
}

export const controlKind = cachedRead((control: Element): ControlKind => {
  if (control.matches(SEGMENTED)) return "field";
  if (closest(control, EDITOR) || control.matches("[contenteditable]:not([contenteditable=false])"))
    return "editor";
  if (control.matches("[aria-haspopup=listbox]:not(input)")) return "list";
  const kind = KIND_BY_ROLE[elementRole(control)] ?? "item";
  if (kind === "checkbox") return isDrawnAsSwitch(control) ? "switch" : kind;
  if (kind === "tab" && control.matches("[aria-expanded]:not([aria-selected])") && isExpander(control))
    return "expander";
  if (kind !== "button" && kind !== "link" && kind !== "item") return kind;
  if (isExpander(control)) return "expander";
  if (isDrawnAsTab(control) && !control.matches("[aria-expanded], [aria-haspopup]")) return "tab";
  const isOption = (each: Element): boolean => hasClass(each, /select\S*[-_](option|item)\b/i);
  if (kind === "item" && selfAndAncestors(control).slice(0, 3).some(isOption)) return "option";
  if (isInMenu(control) && (kind !== "item" || selfAndAncestors(control).slice(0, 3).some(isControl)))
    return "menuItem";
  if (!control.matches("[aria-pressed]")) return kind;
  return isStateWord(cleanSpaces(control.textContent)) &&
    !/^(yes|no)$/i.test(cleanSpaces(control.textContent))
    ? "switch"
    : "toggleButton";
});

/** Undefined for a control that does not say. */
export function isOn(control: Element, kind: ControlKind): boolean | undefined {
  if (kind === "switch" && control.matches("[aria-pressed]")) return control.matches("[aria-pressed=true]");
  if (kind === "expander") return control.matches("[aria-expanded=true], details[open] > summary");
  if (
    !control.matches(`${TOGGLE}`) ||
    control.matches(":indeterminate:not([type=radio]), [aria-checked=mixed]")
  )
    return undefined;
  return control.matches("input, [aria-checked]")
    ? control.matches(":checked, [aria-checked=true]")
    : undefined;
}
