import type { Comparison } from "./score.js";
import { controlIndex, type ElementOnScreen, ownerIndex, trueStatements } from "./screen.js";
import {
  hasTwins,
  inOtherDialog,
  inOtherGroup,
  inOtherSection,
  inSamePlace,
  isField,
  isListEntry,
  rowName,
  wasNeighbour,
} from "./surroundings.js";
import { finishesForm, namesHarm, rewording, sameWords } from "./wording.js";

export const OTHER_KIND = "it is another kind of element";

/** A control may change its role within one of these lists and be the same control. */
const RELATED_ROLES = [
  ["button", "link", "menuitem", "tab", "treeitem", "option"],
  ["textbox", "searchbox", "spinbutton", "combobox"],
  ["checkbox", "switch", "menuitemcheckbox", "menuitem", "button"],
  ["radio", "menuitemradio", "menuitem", "tab", "option"],
  ["status", "alert"],
  ["dialog", "alertdialog"],
];

function differs({ old, now }: Comparison, attribute: string): boolean {
  const [before, after] = [old.element.attributes[attribute], now.element.attributes[attribute]];
  return before !== undefined && after !== undefined && before !== after;
}

function isSameKind(comparison: Comparison): boolean {
  const { old, now, wording, sameIds, renamedId, sameSense } = comparison;
  const [before, after] = [old.element.role, now.element.role];
  if (differs(comparison, "type") && old.element.tag === "input" && !sameSense) return false;
  // Words inside a control stand for that control.
  const roles = [before, old.screen.controls[ownerIndex(old)]?.role ?? before];
  const isRelated = (list: string[]): boolean =>
    list.includes(after) && roles.some((role) => list.includes(role));
  if (before === after || RELATED_ROLES.some(isRelated)) return true;
  // A plain element may have become a real control, and a field may have lost the wrapper that named it.
  const operable = controlIndex(now) >= 0 && (ownerIndex(old) >= 0 || isField(now) || old.use === "act");
  const plain = [before, after].some((role) => role === "generic" || role === "presentation");
  return (
    plain &&
    (sameIds.length > 0 || renamedId || (wording === "same" && (operable || now.stillMatches === true)))
  );
}

/** A new router may write `/#/mail` as `/mail`. */
function pagePath({ screen }: ElementOnScreen): string {
  return screen.route.replace(/\/#!?(?=\/)/, "").replace(/\/$/, "");
}

function isInOtherRow({ old, now, sameIds }: Comparison): boolean {
  const [row, newRow] = [rowName(old), rowName(now) ?? now.opener?.row];
  if (row !== undefined && newRow !== undefined) return !sameWords(row, newRow);
  if (row === undefined) return newRow !== undefined && old.element.item !== newRow && sameIds.length === 0;
  const inEveryRow = old.screen.controls.some(
    ({ item, label }) => item !== row && label === old.element.label,
  );
  return now.element.item !== row && (inEveryRow || sameIds.length === 0);
}

/** What shows that a candidate is not the old element. Any one of them rules it out. */
export function findVetoes(comparison: Comparison): string[] {
  const { old, now, wording, sameIds, renamedId, otherId, sameSense } = comparison;
  const { label, item, term, testid } = old.element;
  const [identified, reworded, control] = [sameIds.length > 0, wording !== "same", ownerIndex(old) >= 0];
  const { text, name, hasText, nth } = old.target;
  const known = identified || (renamedId && !control);
  const bearers = ({ screen }: ElementOnScreen): number =>
    screen.controls.filter((each) => each.label === label && (!rowName(old) || each.item === item)).length;
  const numbers = ({ element }: ElementOnScreen): string => element.label.replace(/\D+/g, " ").trim();
  const hasWantedWords = hasText !== undefined && now.element.label.includes(hasText);
  return trueStatements({
    [OTHER_KIND]: !isSameKind(comparison),
    "it was already on the screen beside the old element": wasNeighbour(
      old,
      now,
      rowName(now) ?? now.opener?.row,
    ),
    "it is in another row": isInOtherRow(comparison) && !(hasWantedWords && old.target.within === undefined),
    "it is in another dialog":
      inOtherDialog(old, now) && !(identified && !reworded && !sameIds.includes("test id")),
    "it stands after other words":
      !identified && !now.opener && term !== undefined && term !== now.element.term,
    // The lock does not know what the other tabs held, and a change of tab may drop what was entered.
    "it finishes the form of another tab":
      now.opener?.isTab === true && !now.opener.isNew && finishesForm(label),
    "its label names another action": wording === "contrary" && (control || !known) && !hasWantedWords,
    "its test id names another action":
      label === "" && !identified && rewording(testid ?? "", now.element.testid ?? "") === "contrary",
    "it holds another value": reworded && differs(comparison, "value"),
    "both its identifier and its label differ":
      otherId && !identified && label !== "" && !sameSense && !hasWantedWords,
    "the step checks the words, and they differ":
      old.use === "check" &&
      !control &&
      reworded &&
      !hasWantedWords &&
      ((text ?? name) !== undefined || !known),
    "it is another entry of the list":
      (isListEntry(old.element) || (hasText ?? nth) !== undefined) &&
      !sameSense &&
      !identified &&
      !hasWantedWords,
    "its label has another number":
      reworded && !known && !sameSense && !hasWantedWords && numbers(old) !== numbers(now),
    "the old label is still on the screen":
      reworded && !identified && label !== "" && bearers(old) > 0 && bearers(now) >= bearers(old),
  });
}

/** What keeps a candidate without the old identifier from being sure, so that its effect has to show it right. */
export function findDoubts(comparison: Comparison): string[] {
  const { old, now, wording, renamedId, otherId, ownClass, wordless } = comparison;
  const [was, is] = [old.element, now.element];
  const reworded = wording !== "same";
  const isBox = is.role === "generic" && controlIndex(now) < 0;
  const sameBox = was.tag === is.tag && (was.classes.join() === is.classes.join() || is.testid !== undefined);
  return trueStatements({
    "it is in another section": inOtherSection(old, now),
    "it is on another page": pagePath(old) !== pagePath(now) && !now.opener && !inSamePlace(old, now),
    "only one of the two is in a dialog":
      reworded && (old.screen.dialog === undefined) !== (now.screen.dialog === undefined),
    "it leads to another address":
      differs(comparison, "href") && ![was, is].some(({ attributes }) => attributes.href === "#"),
    "its group gives the word another sense": inOtherGroup(old, now, now.opener?.label),
    "the old element had twins, and it is not where that one was":
      !wordless && hasTwins(old) && !inSamePlace(old, now),
    "it may have been behind that control all along":
      now.opener !== undefined && (!now.opener.isNew || otherId || reworded),
    "its identifier changed along with its label": otherId && reworded,
    "its new label names a harm": reworded && namesHarm(is.label),
    "it has neither words nor the old identifier":
      was.label === "" &&
      !renamedId &&
      !comparison.namedByCode &&
      (old.use === "act" || !ownClass || (otherId && !sameBox)),
    // A box has the same words as the box around it and the one inside it.
    "it may be a box around or inside the old one":
      isBox && !sameBox && !renamedId && !ownClass && !now.stillMatches,
  });
}
