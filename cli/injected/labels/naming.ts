import { computeAccessibleName, getRole } from "dom-accessibility-api";
import { cachedRead } from "../dom/read-cache.js";
import { cleanSpaces, visibleText } from "../dom/text.js";
import { closest, descendants, renderedParent, selfAndAncestors, tiedLabels } from "../dom/tree.js";
import { hiddenReason, visiblePart } from "../dom/visibility.js";
import { settings } from "../settings.js";

export const FIELD =
  "input:not([type=hidden], [type=button], [type=submit], [type=reset], [type=image]), select, textarea, [contenteditable]:not([contenteditable=false])";
export const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading]";
export const DIALOG = "dialog, [role=dialog], [role=alertdialog]";

const CONTROL_ROLES =
  /^(button|link|textbox|searchbox|combobox|checkbox|radio|switch|slider|spinbutton|tab|option|treeitem|menuitem\w*)$/;
const LONGEST_LABEL = 120;

export function getTestId(element: Element): string | undefined {
  return element.getAttribute(settings.testIdAttribute) ?? undefined;
}

/** Most of a document's elements, whose role needs no working out. */
const PLAIN_TAGS = new Set(["div", "span", "i", "svg", "g", "path", "circle", "rect"]);

export const elementRole = cachedRead((element: Element): string => {
  if (!element.hasAttribute("role")) {
    if (PLAIN_TAGS.has(element.localName) && !element.hasAttribute("contenteditable")) return "generic";
    if (element.matches("input[type=file], summary")) return "button";
    if (element.matches("[contenteditable]:not([contenteditable=false])")) return "textbox";
  }
  return getRole(element) ?? (element.matches(FIELD) ? "textbox" : "generic");
});

/**
 * The name of a displayed control that has only an `aria-label` or only a text. The general algorithm searches the
 * document for each control's labels, which takes seconds in a long table.
 */
function plainName(element: Element): string | undefined {
  const isPlain =
    element.matches(":is(button, a[href], input):not([role], [aria-labelledby], [aria-hidden], [hidden])") &&
    element.checkVisibility({ visibilityProperty: true });
  if (!isPlain) return undefined;
  if (element.hasAttribute("aria-label")) return element.getAttribute("aria-label") ?? undefined;
  const hasOnlyText =
    element.childElementCount === 0 &&
    !element.hasAttribute("aria-owns") &&
    tiedLabels(element).length === 0 &&
    ["::before", "::after"].every((pseudo) => getComputedStyle(element, pseudo).content === "none");
  return hasOnlyText ? element.textContent : undefined;
}

export const accessibleName = cachedRead(
  (element: Element): string =>
    cleanSpaces(plainName(element)) ||
    cleanSpaces(computeAccessibleName(element, { computedStyleSupportsPseudoElements: true })),
);

export function hasControlRole(element: Element): boolean {
  const role = elementRole(element);
  return (
    CONTROL_ROLES.test(role) ||
    ((role !== "generic" || element.hasAttribute("role")) && element.matches(FIELD))
  );
}

const readCursor = cachedRead((element: Element): string => getComputedStyle(element).cursor);

/** Many apps make a control of a plain element, which only its pointer or a handler gives away. */
export const isControl = cachedRead((element: Element): boolean => {
  if (hasControlRole(element)) return true;
  const parent = renderedParent(element);
  const cursor = readCursor(element);
  const hasActionCursor =
    /pointer|move|grab|crosshair/.test(cursor) && parent && readCursor(parent) !== cursor;
  if (!hasActionCursor && !element.matches("[onclick], [draggable=true]")) return false;
  if (element.matches("html, body, label")) return false;
  return !selfAndAncestors(element).some(
    (ancestor) => ancestor.localName === "label" || hasControlRole(ancestor),
  );
});

/** The field that an element is, labels, or alone wraps. */
export function findField(element: Element, kind = FIELD): Element | undefined {
  if (element.matches(kind)) return element;
  if (element instanceof HTMLLabelElement && element.control?.matches(kind)) return element.control;
  const inside = descendants(element).filter((each) => each.matches(kind));
  const shown = inside.filter((each) => !hiddenReason(visiblePart(each)));
  const fields = shown.length > 0 ? shown : inside;
  return fields.length === 1 ? fields[0] : undefined;
}

/** The field that an element stands for: a form or a dialog that happens to hold one field stands for none. */
export const wrappedField = cachedRead((element: Element): Element | undefined => {
  if (element.matches(FIELD)) return element;
  if (
    element.matches(`${DIALOG}, form, main, header, nav, tr, li, body, [role=toolbar]`) ||
    (element.childElementCount > 0 && element.querySelectorAll("a, button").length > 2) ||
    element.getBoundingClientRect().height > 160
  )
    return;
  return hasControlRole(element) && elementRole(element) !== "combobox" ? undefined : findField(element);
});

/** Icons drawn with ligatures and text for screen readers are not words on the screen. */
const isDecoration = cachedRead((element: Element): boolean => {
  if (
    element.matches("[aria-hidden=true], [role=tooltip], [class*=material-icons], [class*=material-symbols]")
  )
    return true;
  const { width, height } = element.getBoundingClientRect();
  return (
    element.matches(`${FIELD}, [data-manualwright-hidden]`) ||
    (width <= 1 && height <= 1 && getComputedStyle(element).display !== "contents")
  );
});

const wordsCache = cachedRead<void, Map<Element, string>>(() => new Map());

function visibleWords(element: Element): string {
  return visibleText(element, { skip: isDecoration, cache: wordsCache() });
}

export function fieldLabels(field: Element): string[] {
  const root = field.getRootNode() as Document | ShadowRoot;
  const pointed = (field.getAttribute("aria-labelledby") ?? "")
    .split(/\s+/)
    .map((id) => root.getElementById?.(id));
  const labels = tiedLabels(field).map(visibleWords);
  const joined = pointed.map((label) => (label && label !== field ? visibleWords(label) : "")).join(" ");
  return [...labels, joined, field.getAttribute("aria-label")].map(cleanSpaces).filter(Boolean);
}

/** The words beside a field that nobody tied a label to. */
function wordsBeside(field: Element): string {
  const own = selfAndAncestors(field)
    .slice(1, 4)
    .filter((box) => box.querySelectorAll(FIELD).length === 1 && !box.querySelector(`${HEADING}, button`));
  return own.map(visibleWords).find((words) => words !== "" && words.length <= 40) ?? "";
}

function fieldLabel(field: Element): string {
  const label =
    fieldLabels(field)[0] ||
    cleanSpaces(field.getAttribute("placeholder")) ||
    accessibleName(field) ||
    wordsBeside(field);
  return label.replace(/\s*[*:：]+$/, "");
}

/** More than a sign or an initial. The first test spares most pages the compiling of the second. */
function isWord(text: string): boolean {
  return /[a-z].*[a-z]/i.test(text) || /\p{L}.*\p{L}|\p{Ideographic}/u.test(text);
}

function fullLabel(element: Element): string {
  const field = wrappedField(element);
  const ofField = field && fieldLabel(field);
  if (ofField || field === element) return ofField ?? "";
  const hint = (): string =>
    cleanSpaces(
      element.getAttribute("title") ?? element.querySelector("[aria-label]")?.getAttribute("aria-label"),
    );
  if (hasControlRole(element) && elementRole(element) !== "combobox") {
    const words = visibleWords(element);
    return isWord(words) ? words : accessibleName(element) || words || hint();
  }
  // A title bar that names a dialog may hold nothing but its close button, so the words on screen come first.
  const named = element.matches(DIALOG)
    ? fieldLabels(element)[0]
    : element.matches("[aria-label], [aria-labelledby], img, fieldset, table, iframe") &&
      accessibleName(element);
  if (named) return named;
  const heading = descendants(element).find((each) => each.matches(HEADING) && !hiddenReason(each));
  return visibleWords(heading ?? element) || visibleText(element) || hint();
}

/** What a reader would call an element: the words on it, or else its accessible name. */
export function readLabel(element: Element): string {
  const label = fullLabel(element);
  if (label.length <= LONGEST_LABEL) return label;
  // Cutting a secret in two would leave a half that nothing recognises.
  return `${[...settings.withoutSecrets(label)].slice(0, LONGEST_LABEL - 1).join("")}…`;
}

export function isPassword(field: Element): boolean {
  return field.matches("input[type=password], input[autocomplete$=-password]");
}

export function shownValue(field: Element): string | undefined {
  if (field instanceof HTMLSelectElement)
    return [...field.selectedOptions].map(({ label }) => label).join(", ");
  if (field.matches("[type=checkbox], [type=radio]")) return undefined;
  if (field instanceof HTMLInputElement && field.files)
    return [...field.files].map(({ name }) => name).join(", ");
  return field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement
    ? field.value
    : visibleText(field);
}

export function isDisabled(element: Element): boolean {
  const field = wrappedField(element) ?? element;
  return (
    field.matches(":disabled") || !!closest(element, ":is(button, option):disabled, [aria-disabled=true]")
  );
}

const STATES = {
  checked: "input:checked, [aria-checked=true]",
  selected: "option:checked, [aria-selected=true]",
  pressed: "[aria-pressed=true]",
  current: "[aria-current]:not([aria-current=false])",
  expanded: "[aria-expanded=true], details[open] > summary",
  collapsed: "[aria-expanded=false], details:not([open]) > summary",
  required: "[required], [aria-required=true]",
  readonly: "[readonly], [aria-readonly=true]",
  invalid: "[aria-invalid=true]",
  busy: "[aria-busy=true]",
};

export function readStates(element: Element): string[] {
  const field = wrappedField(element) ?? element;
  const states = Object.entries(STATES).filter(
    ([, selector]) => element.matches(selector) || field.matches(selector),
  );
  return [...(isDisabled(element) ? ["disabled"] : []), ...states.map(([state]) => state)];
}

/** An element in a few words, for a message. */
export function describeElement(element: Element): string {
  const known = closest(element, DIALOG) ?? element;
  const testid = getTestId(known);
  const kind = elementRole(known) === "generic" ? `<${known.localName}>` : `the ${elementRole(known)}`;
  const mark = testid
    ? `testid ${testid}`
    : known.id
      ? `#${known.id}`
      : known.classList[0] && `.${known.classList[0]}`;
  const label = readLabel(known);
  return [kind, label && JSON.stringify(label), mark && `(${mark})`].filter(Boolean).join(" ");
}
