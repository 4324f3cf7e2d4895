import type { Pair } from "./identity.js";
import { isEntry, isField, rowOf, sameDialog, samePlace, twinsOf, wasNeighbour } from "./surroundings.js";
import { placeIn, type Scene, slotOf } from "./view.js";
import { finishesForm, rewording, sameWords } from "./wording.js";

export const OTHER_KIND = "it is another kind of element";

const KINDS = [
  ["button", "link", "menuitem", "tab", "treeitem", "option"],
  ["textbox", "searchbox", "spinbutton", "combobox"],
  ["checkbox", "switch", "menuitemcheckbox"],
  ["radio", "menuitemradio", "tab", "option"],
  ["status", "alert"],
  ["dialog", "alertdialog"],
];

/** The statements that hold. */
export function holding(statements: Record<string, boolean>): string[] {
  return Object.keys(statements).filter((statement) => statements[statement]);
}

/** What shows that a candidate is not the old element. Any one of them rules it out. */
export function objectionsTo(pair: Pair): string[] {
  return [...otherElement(pair), ...otherContext(pair), ...otherMeaning(pair)];
}

function sameKind({ old, now, wording, anchors }: Pair): boolean {
  const [before, after] = [old.element.role, now.element.role];
  // Words inside a control stand for that control.
  const roles = [before, old.view.controls[slotOf(old)]?.role ?? before];
  const akin = (kind: string[]): boolean => kind.includes(after) && roles.some((role) => kind.includes(role));
  if (before === after || KINDS.some(akin)) return true;
  // A plain element may have become a real control, and a field may have lost the wrapper that named it.
  const plain = before === "generic" || after === "generic";
  const field = KINDS[1]?.includes(after) === true && before === "generic";
  return (
    plain &&
    (anchors.length > 0 || (wording === "same" && (field || (slotOf(old) >= 0 && placeIn(now) >= 0))))
  );
}

function otherElement(pair: Pair): string[] {
  const { old, now, opening, anchors, wording, close } = pair;
  const differs = (name: string): boolean => {
    const [before, after] = [old.element.attributes[name], now.element.attributes[name]];
    return before !== undefined && after !== undefined && before !== after;
  };
  const retested =
    [old, now].every(({ element }) => element.testid) && old.element.testid !== now.element.testid;

  const renamed =
    (old.element.testid !== undefined && old.element.testid !== now.element.testid) ||
    differs("id") ||
    differs("name");
  const opens = ({ element: { attributes } }: Scene): boolean =>
    "aria-haspopup" in attributes || "aria-expanded" in attributes;
  const reworded = wording !== "same" && wording !== "synonym";
  return holding({
    [OTHER_KIND]: !sameKind(pair) || (differs("type") && old.element.tag === "input" && reworded),
    "it was already on the screen beside the old element": wasNeighbour(old, now, rowOf(now) ?? opening?.row),
    "only one of the two opens a menu or a panel":
      opens(old) !== opens(now) && reworded && anchors.length === 0,
    "it leads to another address": differs("href"),
    "it holds another value": differs("value") && wording !== "same",
    "both its identifier and its label differ":
      renamed && (isField(old) ? reworded : !close) && anchors.length === 0,
    "its test id names another deed":
      retested &&
      old.element.label === "" &&
      rewording(old.element.testid ?? "", now.element.testid ?? "") === "contrary",
  });
}

function otherContext({ old, now, opening, anchors, wording }: Pair): string[] {
  const [row, newRow] = [rowOf(old), rowOf(now) ?? opening?.row];
  const anchored = anchors.length > 0;
  const leftRow = row !== undefined && newRow === undefined && now.element.item !== row;
  const listed = old.view.controls.some((each) => each.item !== row && each.label === old.element.label);
  return holding({
    "it is in another row":
      (row !== undefined && newRow !== undefined && !sameWords(row, newRow)) ||
      (leftRow && (listed || !anchored)) ||
      (row === undefined && newRow !== undefined && old.element.item !== newRow && !anchored),
    "it is in another dialog":
      !sameDialog(old, now) && !(anchored && wording === "same" && !bothDialogs(old, now)),
    "it stands after other words":
      !anchored && old.element.term !== undefined && old.element.term !== now.element.term && !opening,
    // The lock does not know what the other tabs held, and a change of tab may drop what was entered.
    "it finishes the form of another tab":
      opening?.tab === true && !opening.fresh && finishesForm(old.element.label),
    "it is on another page": old.view.route !== now.view.route && !anchored && !opening,
    "the old element had twins, and it is not where that one was":
      old.element.label !== "" && twinsOf(old).length > 0 && !anchored && !samePlace(old, now),
  });
}

function bothDialogs(old: Scene, now: Scene): boolean {
  return old.view.dialog !== undefined && now.view.dialog !== undefined;
}

function otherMeaning({ old, now, use, anchors, wording }: Pair): string[] {
  if (wording === "same") return [];
  const { label, item } = old.element;
  const count = ({ view }: Scene): number =>
    view.controls.filter((each) => each.label === label && (!rowOf(old) || each.item === item)).length;
  const numbers = ({ element }: Scene): string => element.label.replace(/\D+/g, " ").trim();
  return holding({
    "its label names another deed": wording === "contrary" && (slotOf(old) >= 0 || anchors.length === 0),
    "the step checks the words, and they differ": use === "check" && slotOf(old) < 0,
    "it is another entry of the list":
      (isEntry(old) || old.picked === true) && wording !== "synonym" && anchors.length === 0,
    "its label has another number": numbers(old) !== numbers(now) && anchors.length === 0,
    "the old label is still on the screen":
      anchors.length === 0 && count(old) > 0 && count(now) >= count(old),
  });
}
