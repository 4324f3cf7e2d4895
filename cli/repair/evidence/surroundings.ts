import type { LockControl } from "../../record/lock.js";
import type { Fingerprint } from "../../record/record.js";
import {
  controlIndex,
  type ElementOnScreen,
  isSameControl,
  type LockedElement,
  ownerIndex,
  type ScreenState,
} from "./screen.js";
import { soundsLikeMenu, splitWords } from "./vocabulary.js";
import { isAlike, overlap, rewording, sameWords } from "./wording.js";

const ROWS = ["row", "listitem", "article", "treeitem"];
const BARS = ["banner", "contentinfo", "navigation", "toolbar"];

function isWithin(element: Fingerprint, roles: string[]): boolean {
  return [element, ...element.ancestors].some(({ role }) => roles.includes(role));
}

function nearestRegion({ element }: ElementOnScreen): string {
  return element.ancestors.find(({ role }) => !["generic", "presentation"].includes(role))?.role ?? "";
}

function isSameTitle(before: string, after: string): boolean {
  return isAlike(before, after) || (rewording(before, after) === "variant" && overlap(before, after) > 0.7);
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

/** Whether it is in what the target's `within` names: by its test id, or by the words of its row. */
export function inScope({ target: { within } }: LockedElement, { ancestors }: Fingerprint): boolean {
  const words = within?.hasText ?? within?.name;
  if (words === undefined)
    return within?.testid !== undefined && ancestors.some(({ testid }) => testid === within.testid);
  return ` ${ancestors.find(({ role }) => ROWS.includes(role))?.label} `.includes(` ${words} `);
}

/** In a `rebuilt` page, rows may have come or gone as mere layout, or begin with other words. */
export function inOtherRow(
  old: ElementOnScreen,
  now: ElementOnScreen,
  identified: boolean,
  rebuilt: boolean,
): boolean {
  const [row, newRow] = [rowName(old), rowName(now) ?? now.opener?.row];
  const { item, heading = "", ancestors } = now.element;
  const text = rebuilt ? ancestors.find(({ role }) => ROWS.includes(role))?.label : "";
  const stillNamed =
    row !== undefined &&
    ((sameWords(row, heading) && newRow === undefined) || ` ${text} `.includes(` ${row} `));
  if (stillNamed && !now.screen.controls.some((each) => each.item === row)) return false;
  if (row !== undefined && newRow !== undefined) return !sameWords(row, newRow);
  const inEveryRow = ({ element, screen }: ElementOnScreen): boolean =>
    screen.controls.some((each) => each.item !== element.item && each.label === element.label);
  if (row === undefined)
    return (
      newRow !== undefined && old.element.item !== newRow && !identified && (!rebuilt || inEveryRow(now))
    );
  return item !== row && (inEveryRow(old) || !(identified || rebuilt));
}

/** Whether as many controls bear the old label as did, so that a control with other words is another one. */
export function keptItsBearers(old: ElementOnScreen, now: ElementOnScreen): boolean {
  const { label, item } = old.element;
  const [before = 0, after = 0] = [old, now].map(
    ({ screen }) =>
      screen.controls.filter((each) => each.label === label && (!rowName(old) || each.item === item)).length,
  );
  return label !== "" && before > 0 && after >= before;
}

/** A new router may write `/#/mail/*` as `/mail/k3x9`. */
export function isSamePage(one: ScreenState, other: ScreenState): boolean {
  const [a = [], b = []] = [one, other].map(({ route }) =>
    route.split("/").filter((part) => !/^(#!?)?$/.test(part)),
  );
  return (
    a.length === b.length &&
    a.every(
      (part, at) =>
        part === b[at] ||
        (/[*\d]/.test(part) && /[*\d]/.test(b[at] ?? "") && `${part}${b[at]}`.includes("*")),
    )
  );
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

/** Whether the candidate was on the screen already, beside the old element. */
export function wasNeighbour(old: ElementOnScreen, now: ElementOnScreen): boolean {
  const row = rowName(now) ?? now.opener?.row;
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
    (id !== undefined && id === newId) || (kept.length > 3 && kept.length * 2 > worded.length);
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
    // A menu's items stand under the heading that its button does, which may be above that of their section.
    !(now.opener?.isNew && !now.opener.isTab && (after === "" || old.screen.headings[0] === after)) &&
    !underSameDialogTitle(old, now)
  );
}

/** A field of one word, such as "Amount", means what the group around it says. */
export function inOtherGroup(old: ElementOnScreen, now: ElementOnScreen): boolean {
  const groups = ({ element }: ElementOnScreen): string[] =>
    element.ancestors.filter(({ role }) => role === "group").map(({ label }) => label);
  const known = splitWords(
    [
      old.screen.dialog,
      old.element.heading,
      old.screen.route,
      old.element.label,
      ...groups(old),
      "general basic",
    ].join(" "),
  );
  const isNew = (name: string): boolean =>
    !soundsLikeMenu(name) && splitWords(name).some((word) => !known.includes(word));
  return (
    isField(old) && !/\s/.test(old.element.label) && [now.opener?.label ?? "", ...groups(now)].some(isNew)
  );
}
