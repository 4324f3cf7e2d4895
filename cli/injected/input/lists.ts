import { normalizeText } from "../../record/normalize-text.js";
import { visibleText } from "../dom/text.js";
import { closest, idToElement, selfAndAncestors } from "../dom/tree.js";
import { hiddenReason, isShowing } from "../dom/visibility.js";
import { elementRole, shownValue } from "../labels/naming.js";
import { dispatchChange, setPicked } from "./fields.js";

export const POPUP = "[role=listbox], [role=menu]";

type NativeList = HTMLSelectElement | HTMLInputElement;

export function nativeOptions(list: NativeList): HTMLOptionElement[] {
  return [...((list instanceof HTMLSelectElement ? list : list.list)?.options ?? [])];
}

/** The options that can be chosen, and the index of the one with that label or, failing that, value. */
export function findOption(
  id: number,
  wanted: string,
): { index: number; options: string[]; multiple: boolean; suggests: boolean } {
  const list = idToElement(id) as NativeList;
  const all = nativeOptions(list);
  const options = all.filter((option) => !option.matches(":disabled"));
  const option =
    options.find(({ label }) => normalizeText(label) === normalizeText(wanted)) ??
    options.find(({ value }) => value === wanted);
  const suggests = list instanceof HTMLInputElement;
  return {
    index: option ? all.indexOf(option) : -1,
    options: options.map(({ label, value }) => (suggests ? value : label)),
    multiple: !suggests && list.multiple,
    suggests,
  };
}

/** Chooses these options and no others, and gives what the list then shows of each. */
export function choose(id: number, indexes: number[]): string[] {
  const list = idToElement(id) as NativeList;
  const options = nativeOptions(list);
  const chosen = options.filter((_, index) => indexes.includes(index));
  if (list instanceof HTMLInputElement) {
    list.focus({ preventScroll: true });
    setPicked(id, chosen[0]?.value ?? "");
    return chosen.map(({ value }) => value);
  }
  list.selectedIndex = -1;
  for (const option of chosen) option.selected = true;
  dispatchChange(list);
  return chosen.map(({ label }) => label);
}

export interface OptionState {
  /** Absent when the option does not say, or has left the screen. */
  chosen?: boolean;
  /** A click on it when it is chosen takes the choice away. */
  toggles: boolean;
  /** An item of a menu, which acts and keeps no choice. */
  command: boolean;
}

export function optionState(id: number): OptionState {
  const words = idToElement(id);
  // The words of an option without a role may lie deep inside it.
  const option = closest(words, "[role=option], [role^=menuitem], [aria-selected]:not([role])") ?? words;
  const box = option.querySelector<HTMLInputElement>("input[type=checkbox]");
  const said = option.getAttribute("aria-checked") ?? box?.checked ?? option.getAttribute("aria-selected");
  return {
    chosen: said === null || !isShowing(option) ? undefined : String(said) === "true",
    toggles:
      !!box || elementRole(option) === "menuitemcheckbox" || !!closest(option, "[aria-multiselectable=true]"),
    command: elementRole(option).startsWith("menuitem") && elementRole(option) !== "menuitemcheckbox",
  };
}

/** Of a list that the app draws: whether it is open, and what it shows when closed, unless it has left the screen. */
export function listState(id: number): { expanded: boolean; shown?: string; chips?: string[] } {
  const list = idToElement(id);
  const expanded = list.matches("[aria-expanded=true], :has([aria-expanded=true])");
  // The field of a searchable list is empty, and its choice stands beside it.
  const isOwn = (each: Element): boolean =>
    each !== document.body && each.querySelectorAll("input:not([type=hidden])").length <= 1;
  const widget = list.matches("input") ? (selfAndAncestors(list).slice(0, 4).findLast(isOwn) ?? list) : list;
  if (!widget.isConnected || hiddenReason(widget)) return { expanded };
  const values = [widget, ...widget.querySelectorAll("input")]
    .filter((each) => each.matches("input"))
    .map(shownValue);
  const isChip = (each: Element): boolean =>
    each !== widget &&
    !closest(each, POPUP) &&
    !!each.querySelector("svg, button, [role=button]") &&
    !each.querySelector("input");
  return {
    expanded,
    // Each choice of several stands in a box with a button that takes it away.
    chips: [...widget.querySelectorAll("[class*=tag i], [class*=chip i], [class*=multi i], [class*=item i]")]
      .filter(isChip)
      .map((each) => visibleText(each)),
    shown: [visibleText(widget, { skip: (each) => each.matches(`${POPUP}, [aria-live]`) }), ...values].join(
      " ",
    ),
  };
}
