import type { LockControl } from "../../record/lock.js";
import type { Fingerprint } from "../../record/record.js";
import { alike, placeIn, type Scene, slotOf } from "./view.js";
import { rewording, sameWords, soundsOpening, wordsOf } from "./wording.js";

type Ancestor = Fingerprint["ancestors"][number];

const ROWS = ["row", "listitem", "article", "treeitem"];
const BARS = ["banner", "contentinfo", "navigation", "toolbar", "main"];

/** The name of the row that an element belongs to. Forms and toolbars repeat their boxes too, and are not rows. */
export function rowOf({ element, view }: Scene): string | undefined {
  const { item, label } = element;
  if (item === undefined || sameWords(item, label)) return undefined;
  const repeated = view.controls.some((each) => each.item !== item && alike(each, element));
  return repeated || within(element, ROWS) ? item : undefined;
}

/** Named by the data that it stands for, as a file in a list is and an item of a menu is not. */
export function isEntry({ element }: Scene): boolean {
  const named =
    element.role === "option" ||
    (within(element, ROWS) && element.label.includes(element.item ?? element.label));
  return named && !within(element, ["navigation", "menu", "tablist", "toolbar", "banner"]);
}

function within(element: Fingerprint, roles: string[]): boolean {
  return [element, ...element.ancestors].some(({ role }) => roles.includes(role));
}

/** Controls that looked just like this one, in the same row. */
export function twinsOf(scene: Scene): LockControl[] {
  const own = placeIn(scene);
  return scene.view.controls.filter((each, index) => index !== own && twins(each, scene.element));
}

function twins(one: LockControl, other: LockControl): boolean {
  return one.role === other.role && one.label === other.label && one.item === other.item;
}

/** Whether the candidate was on the screen already, beside the old element. In a menu, its `row` is its opener's. */
export function wasNeighbour(old: Scene, now: Scene, row = rowOf(now)): boolean {
  const { testid, label } = now.element;
  const own = slotOf(old);
  const others = old.view.controls.filter((_, index) => index !== own);
  if (testid !== undefined && testid !== old.element.testid) {
    if (old.view.testIds.includes(testid) || others.some((each) => each.testid === testid)) return true;
  }
  // Controls without words are told apart by what they are made of, which the lock keeps for targets only.
  if (slotOf(now) < 0 || (label === "" && old.element.label === "")) return false;
  const like = (each: LockControl): boolean =>
    each.label === label && (row === undefined || each.item === row);
  const before = others.filter(like).length;
  if (before === 0) return false;
  const identified = testid !== undefined && testid === old.element.testid && label === old.element.label;
  return !identified && now.view.controls.filter(like).length <= before;
}

export function sameDialog(old: Scene, now: Scene): boolean {
  const [before, after] = [old.view.dialog, now.view.dialog];
  if (before === undefined || after === undefined) return before === after;
  const [id, newId] = [old, now].map(
    ({ element }) => [element, ...element.ancestors].find(({ role }) => role.endsWith("dialog"))?.testid,
  );
  const wording = rewording(before, after);
  return (
    wording === "same" ||
    wording === "synonym" ||
    (id !== undefined && id === newId && wording !== "contrary")
  );
}

function sameHeading(old: Scene, now: Scene): boolean {
  const [before = "", after = ""] = [old.element.heading, now.element.heading];
  // A heading that is the element's own label, or its dialog's, is renamed along with it.
  return ["same", "synonym"].includes(rewording(before, after));
}

/** The same heading above it, and the same regions around it. Either may have lost or changed its test id. */
export function samePlace(old: Scene, now: Scene): boolean {
  const regions = ({ element }: Scene): Ancestor[] =>
    element.ancestors.filter(({ role }) => role !== "generic");
  const [before, after] = [regions(old), regions(now)];
  // The list of ancestors is cut short, so a wrapper with a test id can push the outermost off its end.
  const enclosed = before.slice(0, after.length).every(({ role }, index) => role === after[index]?.role);
  const neither = (before.length === 0) === (after.length === 0);
  return enclosed && neither && sameHeading(old, now) && !inOtherRegion(old, now);
}

/** In a region that stood beside its own, or one of another name. */
function inOtherRegion(old: Scene, now: Scene): boolean {
  const [own] = old.element.ancestors;
  const [region] = now.element.ancestors;
  if (!own || !region || (own.testid !== undefined && own.testid === region.testid)) return false;
  if (region.testid !== undefined && old.view.testIds.includes(region.testid)) return true;
  if (own.testid !== undefined && now.view.testIds.includes(own.testid)) return true;
  const name = ({ label }: Ancestor, { element }: Scene): string => label.replace(element.label, "");
  return (
    ["group", "region", "form"].includes(region.role) &&
    !["same", "synonym", "longer"].includes(rewording(name(own, old), name(region, now)))
  );
}

/** Moved, but not into a part of the page that is about something else. */
export function sameSubject(old: Scene, now: Scene): boolean {
  const region = now.element.ancestors.find(({ role }) => role !== "generic");
  return (
    sameHeading(old, now) || (region !== undefined && region.role !== "main" && BARS.includes(region.role))
  );
}

/** The words that say what an element's part of the app is about. */
export function contextOf({ element, view }: Scene): string {
  return [view.dialog, element.heading, view.route].join(" ");
}

/** A field of one word, such as "Amount", means what the group around it says. `opener` names the outermost one. */
export function inOtherSense(old: Scene, now: Scene, opener = ""): boolean {
  const groups = ({ element }: Scene): string[] =>
    element.ancestors.filter(({ role }) => role === "group").map(({ label }) => label);
  const known = wordsOf([contextOf(old), old.element.label, ...groups(old), "general basic"].join(" "));
  const telling = (name: string): boolean =>
    !soundsOpening(name) && wordsOf(name).some((word) => !known.includes(word));
  return isField(old) && !/\s/.test(old.element.label) && [opener, ...groups(now)].some(telling);
}

export function isField({ element: { tag, role } }: Scene): boolean {
  return ["input", "select", "textarea"].includes(tag) && role !== "button";
}

/** Between the same two controls as before, with nothing else new between them. */
export function sameSlot(old: Scene, now: Scene): boolean {
  const [before, after] = [slotOf(old), slotOf(now)];
  if (before < 0 || after < 0) return false;
  const sides = [-1, 1].map((side) => [old.view.controls[before + side], now.view.controls[after + side]]);
  const kept = sides.map(([one, other]) => (one && other ? alike(one, other) : one === other));
  // The control beside it may have been renamed in the same release, which leaves their number as it was.
  return kept.every(Boolean) || (kept.some(Boolean) && old.view.controls.length === now.view.controls.length);
}
