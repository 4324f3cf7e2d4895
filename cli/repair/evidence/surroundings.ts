import type { LockControl } from "../../record/lock.js";
import type { Fingerprint } from "../../record/record.js";
import { controlIndex, type ElementOnScreen, isSameControl, ownerIndex } from "./screen.js";
import { overlap, rewording, sameWords, soundsLikeMenu, splitWords } from "./wording.js";

const ROWS = ["row", "listitem", "article", "treeitem"];
const BARS = ["banner", "contentinfo", "navigation", "toolbar"];

function isWithin(element: Fingerprint, roles: string[]): boolean {
  return [element, ...element.ancestors].some(({ role }) => roles.includes(role));
}

function nearestRegion({ element }: ElementOnScreen): string {
  return element.ancestors.find(({ role }) => !["generic", "presentation"].includes(role))?.role ?? "";
}

function isSameTitle(before: string, after: string): boolean {
  const wording = rewording(before, after);
  return (
    ["same", "synonym", "longer"].includes(wording) || (wording === "variant" && overlap(before, after) > 0.7)
  );
}

export function isField({ element: { tag, role } }: ElementOnScreen): boolean {
  return ["input", "select", "textarea"].includes(tag) && role !== "button";
}

/** The name of the row that an element belongs to. Forms and toolbars repeat their boxes too, and are not rows. */
export function rowName({ element, screen }: ElementOnScreen): string | undefined {
  const { item, label, testid, role, ancestors, attributes } = element;
  // An entry of a toolbar that shows no text takes its `item` from the menu that it hides.
  const row = ancestors.find((each) => ROWS.includes(each.role));
  if (item === undefined || sameWords(item, label) || row?.label === "") return undefined;
  const isTwin = (each: LockControl): boolean =>
    (testid !== undefined && each.testid === testid) ||
    (each.role === role && each.label === label && (label !== "" || !attributes.id));
  return isWithin(element, ROWS) || screen.controls.some((each) => each.item !== item && isTwin(each))
    ? item
    : undefined;
}

/** Named by the data that it stands for, as a file in a list is and an item of a menu is not. */
export function isListEntry(element: Fingerprint): boolean {
  const named =
    element.role === "option" ||
    (isWithin(element, ROWS) && element.item !== undefined && element.label.includes(element.item));
  return named && !isWithin(element, ["navigation", "menu", "tablist", "toolbar", "banner"]);
}

/** Whether other controls looked just like it, in the same row. One right beside it may be its own wrapper. */
export function hasTwins(located: ElementOnScreen): boolean {
  const { role, label, item } = located.element;
  const own = controlIndex(located);
  return located.screen.controls.some(
    (each, index) =>
      Math.abs(index - own) > 1 && each.role === role && each.label === label && each.item === item,
  );
}

/** Whether the candidate was on the screen already, beside the old element. In a menu, its `row` is its opener's. */
export function wasNeighbour(old: ElementOnScreen, now: ElementOnScreen, row = rowName(now)): boolean {
  const { testid, label, role } = now.element;
  const own = ownerIndex(old);
  const others = old.screen.controls.filter((_, index) => index !== own);
  if (testid !== undefined && testid !== old.element.testid) {
    if (old.screen.testIds.includes(testid) || others.some((each) => each.testid === testid)) return true;
  }
  // Controls without words are told apart by their classes, which the lock keeps for targets only.
  if (ownerIndex(now) < 0 || (label === "" && old.element.label === "")) return false;
  const renamed = label !== old.element.label;
  const isLike = (each: LockControl): boolean =>
    sameWords(each.label, label) &&
    (renamed || each.role === role) &&
    (row === undefined || each.item === row);
  const before = others.filter(isLike).length;
  const identified = testid !== undefined && testid === old.element.testid && !renamed;
  return before > 0 && !identified && now.screen.controls.filter(isLike).length <= before;
}

/** Both are in a dialog, and neither its title, its test id nor its controls show it to be the same one. */
export function inOtherDialog(old: ElementOnScreen, now: ElementOnScreen): boolean {
  const [before, after] = [old.screen.dialog, now.screen.dialog];
  if (!before || !after || isSameTitle(before, after)) return false;
  const [id, newId] = [old, now].map(
    ({ element }) => [element, ...element.ancestors].find(({ role }) => role.endsWith("dialog"))?.testid,
  );
  const worded = old.screen.controls.filter(({ label }) => label !== "");
  const kept = worded.filter((each) => now.screen.controls.some((other) => isSameControl(each, other)));
  const recognised =
    (id !== undefined && id === newId) || (kept.length > 3 && kept.length * 3 > worded.length * 2);
  return !recognised || rewording(before, after) === "contrary";
}

/** Both are directly under the title of the same dialog, which need not be a heading in both releases. */
function underSameDialogTitle(old: ElementOnScreen, now: ElementOnScreen): boolean {
  const isUnderTitle = ({ element: { heading = "", ancestors }, screen }: ElementOnScreen): boolean =>
    ancestors.some(({ role }) => role.endsWith("dialog")) &&
    (heading === screen.dialog || !screen.headings.includes(heading));
  return [old, now].every(isUnderTitle) && !inOtherDialog(old, now);
}

/** Under the same heading, and in the same kind of region. */
export function inSamePlace(old: ElementOnScreen, now: ElementOnScreen): boolean {
  const [own, region] = [old.element.ancestors[0]?.testid, now.element.ancestors[0]?.testid];
  const movedNextDoor =
    own !== region && (old.screen.testIds.includes(region ?? "") || now.screen.testIds.includes(own ?? ""));
  if (underSameDialogTitle(old, now)) return !movedNextDoor;
  return (
    isSameTitle(old.element.heading ?? "", now.element.heading ?? "") &&
    nearestRegion(old) === nearestRegion(now) &&
    !movedNextDoor
  );
}

/** Under another heading than the old element, which is no mere rewording since one of the two screens has both. */
export function inOtherSection(old: ElementOnScreen, now: ElementOnScreen): boolean {
  const [before = "", after = ""] = [old.element.heading, now.element.heading];
  const both = now.screen.headings.includes(before) || old.screen.headings.includes(after);
  return (
    both &&
    !isSameTitle(before, after) &&
    !BARS.includes(nearestRegion(now)) &&
    !underSameDialogTitle(old, now)
  );
}

/** The words that say what an element's part of the app is about. */
export function contextWords({ element, screen }: ElementOnScreen): string {
  return [screen.dialog, element.heading, screen.route].join(" ");
}

/** A field of one word, such as "Amount", means what the group around it says. `opener` names the outermost group. */
export function inOtherGroup(old: ElementOnScreen, now: ElementOnScreen, opener = ""): boolean {
  const groups = ({ element }: ElementOnScreen): string[] =>
    element.ancestors.filter(({ role }) => role === "group").map(({ label }) => label);
  const known = splitWords([contextWords(old), old.element.label, ...groups(old), "general basic"].join(" "));
  const isNew = (name: string): boolean =>
    !soundsLikeMenu(name) && splitWords(name).some((word) => !known.includes(word));
  return isField(old) && !/\s/.test(old.element.label) && [opener, ...groups(now)].some(isNew);
}

/** On how many sides, of two, it has the control that the old element had. */
export function countSameNeighbours(old: ElementOnScreen, now: ElementOnScreen): number {
  const [before, after] = [ownerIndex(old), ownerIndex(now)];
  if (before < 0 || after < 0) return 0;
  const kept = [-1, 1].filter((side) => {
    const [one, other] = [old.screen.controls[before + side], now.screen.controls[after + side]];
    // One icon without a test id cannot be told from another.
    return one && other ? isSameControl(one, other) && (one.label || one.testid) : one === other;
  });
  // The control beside it may have been renamed in the same release, which leaves their number as it was.
  return kept.length > 0 && old.screen.controls.length === now.screen.controls.length ? 2 : kept.length;
}
