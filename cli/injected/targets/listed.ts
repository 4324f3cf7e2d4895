import { normalizeText } from "../../record/normalize-text.js";
import { elementBox, isFloating } from "../dom/geometry.js";
import { cachedRead } from "../dom/read-cache.js";
import { descendants, renderedParent, selfAndAncestors } from "../dom/tree.js";
import { EDITOR } from "../dom/visibility.js";
import { findControl, INPUT, inputsIn, SEGMENTED } from "../labels/kinds.js";
import { getTestId, hasControlRole, isControl } from "../labels/naming.js";
import type { DomSnapshot } from "./dom-snapshot.js";

const ROW_OR_HEADER = "tbody > tr, [role=row], [role=columnheader], [aria-sort]";
const ENTRY_CLASS = /(^|[\s_-])(option|item|row|entry|card)(\s|$)/i;
const LONGEST_ENTRY = 200;

function hasTwin(element: Element): boolean {
  return [element.previousElementSibling, element.nextElementSibling].some(
    (other) =>
      other?.localName === element.localName &&
      (other.classList[0] === element.classList[0] || element.matches("li")),
  );
}

const isInPopup = cachedRead((element: Element): boolean =>
  selfAndAncestors(element)
    .slice(1, 6)
    .some((each) => isFloating(each) && elementBox(each).width < 0.6 * innerWidth),
);

/** One of a run of options, menu entries or rows that the app gave no role. */
function isPlainEntry(element: Element, dom: DomSnapshot): boolean {
  if (!hasTwin(element) || element.matches("td, th, p, label, svg *")) return false;
  const { cursor, display } = getComputedStyle(element);
  if (display === "inline" || elementBox(element).height > 160) return false;
  const offered =
    element.matches("li") ||
    cursor === "pointer" ||
    ENTRY_CLASS.test(element.getAttribute("class") ?? "") ||
    isInPopup(element);
  const text = offered ? dom.text(element) : "";
  if (text === "" || text.length > LONGEST_ENTRY) return false;
  // A row of a form, a line of an editor, a list's value or a frame around one link is not what the reader picks.
  const fields = [...element.querySelectorAll(INPUT)].filter((each) => dom.role(each) !== "checkbox");
  if (fields.length > 0 || element.querySelector(ROW_OR_HEADER) || element.closest(EDITOR)) return false;
  if (
    !element.matches("li") &&
    element.parentElement?.querySelector(":scope > * > [role=combobox]") &&
    !isInPopup(element)
  )
    return false;
  const controls = descendants(element).filter((each) => isControl(each) || each.matches("label"));
  return normalizeText(controls.map(dom.text).join("")).length < normalizeText(text).length;
}

/** Rows, column headers, options and menu entries: what a reader clicks or points at without its being a control. */
export function isEntry(element: Element, dom: DomSnapshot, listed: Set<Element>): boolean {
  if (element.matches(SEGMENTED)) return true;
  if (element.matches(ROW_OR_HEADER))
    return dom.text(element) !== "" && !element.querySelector("[role=columnheader]");
  if (!isPlainEntry(element, dom)) return false;
  const isOwner = (each: Element): boolean =>
    hasControlRole(each) || each.matches(`label, ${ROW_OR_HEADER}`) || (listed.has(each) && hasTwin(each));
  return !selfAndAncestors(element).slice(1).some(isOwner);
}

/** A frame or a drawn part of a control that is listed itself. It counts as a control only by its pointer. */
export function isPartOfControl(element: Element, dom: DomSnapshot): boolean {
  if (
    getTestId(element) === undefined &&
    renderedParent(element)?.closest(SEGMENTED) &&
    element.matches("[role=spinbutton]")
  )
    return true;
  if (getTestId(element) !== undefined || hasControlRole(element) || !isControl(element)) return false;
  if (findControl(element) !== element || renderedParent(element)?.matches("[role=columnheader] *"))
    return true;
  const [inner, other] = [...element.querySelectorAll("[role], a, button")].filter(hasControlRole);
  if (inner && !other && dom.text(inner) === dom.text(element)) return true;
  const parent = renderedParent(element);
  return (
    !!parent && dom.text(parent) === "" && inputsIn(parent).some((input) => dom.role(input) === "switch")
  );
}
