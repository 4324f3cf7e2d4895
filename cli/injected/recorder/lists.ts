import { elementBox, isFloating } from "../dom/geometry.js";
import { visibleText } from "../dom/text.js";
import { closest, containsDeep, queryAll, selfAndAncestors } from "../dom/tree.js";
import { isShowing } from "../dom/visibility.js";
import { controlKind, findControl, INPUT } from "../labels/kinds.js";
import { accessibleName, hasControlRole, readLabel } from "../labels/naming.js";
import { renderedLines } from "./field-text.js";
import type { Subject } from "./messages.js";
import { eventElement, flush, onUser } from "./page/events.js";
import { recordReveals } from "./reveals.js";
import { addStep, fieldId, lastStep, type SentStep, trailingSteps } from "./steps.js";
import { describe, isLarge } from "./subject.js";

const LIST = ":is([role=combobox], [aria-haspopup=listbox]):not(select)";
const OPTION = "[role=option]:not(option)";
const HIGHLIGHTED =
  "[data-highlighted], [data-focus], [class*=focus i], [class*=active i], [class*=highlight i], [class*=hover i]";

/** The list that the user is working, as it was before it opened. */
interface UsedList {
  element: Element;
  subject?: Subject;
  /** The options that showed before, and so are not its own. */
  others: Set<Element>;
  chosen: string[];
  several?: boolean;
}

let used: UsedList | undefined;

/** The list with its arrow, its tags and its frame. */
function widgetOf(list: Element): Element {
  const isOwn = (each: Element): boolean =>
    each !== document.body &&
    elementBox(each).height <= Math.max(80, elementBox(list).height) &&
    [...each.querySelectorAll(INPUT)].every(
      (input) =>
        containsDeep(list, input) || containsDeep(input, list) || input.matches("[aria-hidden=true]"),
    );
  return selfAndAncestors(list).slice(0, 5).findLast(isOwn) ?? list;
}

/** The list that the app draws at this element. */
export function listAt(element: Element): Element | undefined {
  if (closest(element, `${OPTION}, [role=listbox]`)) return undefined;
  const control = findControl(element);
  return selfAndAncestors(control)
    .slice(0, 3)
    .find((each) => each.matches(LIST));
}

function shownOptions(): Element[] {
  return queryAll(OPTION).filter(isShowing);
}

/** Options in a dialog or in the page itself are not those of the plain button that showed them. */
function isOwnOption(option: Element): boolean {
  if (!used || used.others.has(option) || !used.element.isConnected) return false;
  return (
    used.element.matches(`${LIST}, input`) ||
    (!!popupAround(option) && !closest(option, "[aria-modal=true], :modal"))
  );
}

export function isListOpen(): boolean {
  return !!used && (used.element.matches(`${LIST}[aria-expanded=true]`) || shownOptions().some(isOwnOption));
}

/** Call for what the user presses or types in, since any control may open a list. Gives a list's subject. */
export function noteListUse(element: Element, subject?: Subject): Subject | undefined {
  const list = listAt(element);
  const continues =
    used?.element === (list ?? element) || (!list && used?.element.matches(LIST) && isInWidget(element));
  // A search field inside an open list belongs to it.
  const searches = !list && element.matches("input") && isListOpen() && popupAround(element);
  if (!continues && !searches) {
    const own = list && (list !== element || !subject) ? describe(list) : subject;
    const others = new Set(list?.matches("[aria-expanded=true]") ? [] : shownOptions());
    used = { element: list ?? element, subject: own, others, chosen: [] };
  }
  return used?.element === element ? used.subject : undefined;
}

function isInWidget(element: Element): boolean {
  return !!used && containsDeep(widgetOf(used.element), element) && !closest(element, OPTION);
}

/** The last steps that only opened this list or searched in it. */
export function stepsOnList(list: Element): SentStep[] {
  if (!list.matches(LIST))
    return trailingSteps(({ element, action }) => element === list && action !== "select").slice(-1);
  const opens = (element: Element): boolean =>
    containsDeep(list, element) ||
    (containsDeep(widgetOf(list), element) &&
      !/clear|remove|delete|close/i.test(`${element.getAttribute("class")} ${accessibleName(element)}`));
  return trailingSteps(
    (step) => !!step.element && /^(click|fill)$/.test(step.action) && opens(step.element) && !isInPopup(step),
  );
}

/** A list may hold its popup, and the entries there may be links or checkboxes in place of options. */
function isInPopup(step: SentStep | undefined): boolean {
  const popup = step?.element && step.action !== "fill" ? popupAround(step.element) : undefined;
  return !!popup && !!used && containsDeep(widgetOf(used.element), popup);
}

function popupAround(element: Element): Element | undefined {
  return selfAndAncestors(element)
    .slice(0, 10)
    .find((each) => isFloating(each) && !!used && !containsDeep(each, used.element));
}

/** The option of the open list that a press on this element chooses. */
export function optionAt(hit: Element): Element | undefined {
  if (!used || closest(hit, "[aria-disabled=true]")) return undefined;
  const option = closest(hit, OPTION);
  if (option) return isOwnOption(option) && !used.element.matches(OPTION) ? option : undefined;
  if (!used.element.matches(LIST) || !popupAround(hit) || closest(hit, "table, [role=grid]"))
    return undefined;
  if (!isListOpen() || listAt(hit) || isInWidget(hit)) return undefined;
  const line = selfAndAncestors(hit).slice(0, 4);
  const block = line.find((each) => getComputedStyle(each).display !== "inline") ?? hit;
  if (line.some(hasControlRole) || visibleText(block) === "" || elementBox(block).height > 80)
    return undefined;
  return controlKind(hit) === "option" || closest(hit, "li, [role=listbox]") ? block : undefined;
}

/** Whether keys at this element go to the open list. */
export function isInOpenList(focused: Element): boolean {
  return (
    isListOpen() &&
    (isInWidget(focused) ||
      !!popupAround(focused) ||
      !!closest(focused, "[role=listbox]") ||
      focused === document.body)
  );
}

/** The option that Enter would choose. */
export function activeOption(focused: Element): Element | undefined {
  const id = focused.getAttribute("aria-activedescendant");
  const pointed = id ? (focused.getRootNode() as Document).getElementById(id) : undefined;
  if (pointed) return pointed.matches(`${OPTION}, li`) ? pointed : undefined;
  const own = shownOptions().filter(isOwnOption);
  const only = (selector: string): Element | undefined => {
    const found = own.filter((each) => each.matches(selector));
    return found.length === 1 ? found[0] : undefined;
  };
  return own.find((each) => containsDeep(each, focused)) ?? only(HIGHLIGHTED) ?? only("[aria-selected=true]");
}

function takesSeveral(list: Element, option: Element): boolean {
  const near = [...selfAndAncestors(list).slice(0, 5), ...selfAndAncestors(option).slice(0, 6)];
  return (
    near.some((each) => each.matches("[aria-multiselectable=true], [class*=-multiple], [class*=is-multi]")) ||
    !!option.querySelector("input[type=checkbox]")
  );
}

export function optionLabel(option: Element): string {
  // A list may keep options for screen readers beside the drawn ones, with the value as their text.
  return (isShowing(option) && readLabel(option)) || accessibleName(option) || visibleText(option);
}

/** Opening the list, searching in it and choosing become one step. */
export function recordChoice(option: Element, label = optionLabel(option)): void {
  if (!used) return;
  const { element } = used;
  used.subject ??= describe(element);
  const several = takesSeveral(element, option);
  used.several = several;
  const wasChosen = several && option.matches("[aria-selected=true], [aria-checked=true], :has(:checked)");
  if (wasChosen && !used.chosen.includes(label)) {
    recordReveals(option);
    addStep({ action: "click" }, { element: option, subject: describe(option) });
    return;
  }
  const others = several ? used.chosen.filter((each) => each !== label) : [];
  used.chosen = several && used.chosen.includes(label) ? others : [...others, label];
  // An option with a second line cannot be found by typing all of its words, so the search stays a step.
  const keepsSearch = renderedLines(option).includes("\n");
  const replaces = stepsOnList(element).flatMap(({ key, action }) =>
    keepsSearch && action === "fill" ? [] : key,
  );
  recordSelect(element, used.subject, used.chosen, replaces);
  if (!several) used = undefined;
}

export function recordSelect(
  element: Element,
  subject: Subject,
  labels: string[],
  replaces?: string[],
): void {
  const [first = "", second] = labels;
  const does = { action: "select", option: second === undefined ? first : labels } as const;
  addStep(does, { element, subject }, { field: fieldId(element), replaces });
}

/**
 * Records that the user closes the open list. With no choice made, neither opening nor closing is a step. Only a list
 * of several choices is still open after its `select`.
 */
export function recordClosing(): void {
  if (!used) return;
  const opening = stepsOnList(used.element);
  const cancels = opening.length > 0 && opening.every(({ action }) => action === "click");
  const replaces = cancels ? opening.map(({ key }) => key) : undefined;
  const last = lastStep();
  const staysOpen = opening.length > 0 || (used.several && last?.element === used.element) || isInPopup(last);
  if (staysOpen) addStep({ action: "press", key: "Escape" }, {}, { replaces, cancels });
}

/** Whether a press here is outside the open list, or on the control that opened it, and so only closes it. */
export function closesList(hit: Element): boolean {
  const [option] = shownOptions().filter(isOwnOption);
  if (!used || !option) return false;
  const popup = popupAround(option) ?? closest(option, "[role=listbox]") ?? option;
  return isLarge(hit) || !containsDeep(popup, hit);
}

export function recordNativeLists(): void {
  let last: { list: Element; subject: Subject } | undefined;
  onUser("input", (event) => {
    const list = eventElement(event);
    if (!(list instanceof HTMLSelectElement)) return;
    flush();
    if (last?.list !== list || lastStep()?.element !== list) last = { list, subject: describe(list) };
    recordReveals(list);
    const labels = [...list.selectedOptions].map(({ label, value }) => label || value);
    recordSelect(list, last.subject, labels);
  });
}
