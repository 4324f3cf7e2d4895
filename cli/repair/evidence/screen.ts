import { diffArrays } from "diff";
import type { LocalTarget } from "../../manifest/targets.js";
import type { LockControl, LockScreen } from "../../record/lock.js";
import type { Fingerprint } from "../../record/record.js";
import { splitWords, toMeanings, without } from "./vocabulary.js";
import { keepsSense, rewording, sameWords } from "./wording.js";

/** A screen as the lock holds it, so that the last good run and the present can be compared. */
export interface ScreenState extends LockScreen {
  route: string;
}

export interface ElementOnScreen {
  element: Fingerprint;
  screen: ScreenState;
  /** What a reader calls it, where that is known. A field may have such a name and no label. */
  name?: string;
  /** The control whose click revealed it. `isNew`: that was not on the screen at the last good run. */
  opener?: { label: string; isTab: boolean; isNew: boolean; row?: string };
}

/** What a step does with an element: operates it, points at it, checks it, or keeps it out of a picture. */
export type Use = "act" | "show" | "check" | "conceal";

/** An element as a step named it at the last good run. */
export interface LockedElement extends ElementOnScreen {
  target: LocalTarget;
  use: Use;
  /** How many elements the target matched. */
  count: number;
}

export function hasSameMarkup(old: Fingerprint, now: Fingerprint): boolean {
  return old.tag === now.tag && old.classes.toSorted().join() === now.classes.toSorted().join();
}

export function hasPopup({ attributes }: Fingerprint): boolean {
  return (attributes["aria-haspopup"] ?? "false") !== "false";
}

export function isIdentical(one: LockControl, other: LockControl): boolean {
  return (
    one.role === other.role &&
    one.label === other.label &&
    one.testid === other.testid &&
    one.item === other.item
  );
}

/** Whether two controls may be one control in two releases: a change keeps the test id, or the sense of the label. */
export function isSameControl(one: LockControl, other: LockControl): boolean {
  if (one.testid !== undefined && one.testid === other.testid) return true;
  if (one.label === "" || other.label === "") return one.label === other.label && one.role === other.role;
  return keepsSense(rewording(one.label, other.label));
}

/** Where an element stands among the controls of its screen; -1 when it is not a control. */
export function controlIndex({ element, screen }: ElementOnScreen): number {
  return screen.controls.findIndex((each) => isIdentical(each, element));
}

/** As `controlIndex`, but the wrapper of a field, or the text inside a button, stands for that control. */
export function ownerIndex(located: ElementOnScreen): number {
  const { role, label, item } = located.element;
  const own = controlIndex(located);
  if (own >= 0 || !["generic", "combobox"].includes(role) || label === "") return own;
  const { controls } = located.screen;
  const inRow = controls.findIndex((each) => sameWords(each.label, label) && each.item === item);
  return inRow >= 0 ? inRow : controls.findIndex((each) => each.label === label);
}

/**
 * Lines up the controls of two screens, as a diff does lines. For each new control, gives 1 if it stands in the stretch
 * that the old element did, and 2 if that stretch is as long as it was and the control has the old element's place in it.
 */
export function findSlots(old: ElementOnScreen, now: ScreenState): number[] {
  const own = old.screen.controls[ownerIndex(old)];
  const read = (control: LockControl) => ({
    testid: control.testid,
    words: toMeanings(splitWords(control.label)),
    // The lock does not say which of several twins it was.
    isOwn: own !== undefined && isIdentical(control, own),
  });
  const [before, after] = [old.screen.controls.map(read), now.controls.map(read)];
  const parts = diffArrays(before, after, {
    comparator: (one, other) =>
      !one.isOwn &&
      ((one.testid !== undefined && one.testid === other.testid) ||
        (one.words.length * other.words.length > 0 &&
          without(one.words, other.words).length * without(other.words, one.words).length === 0)),
  });
  const single = before.filter(({ isOwn }) => isOwn).length === 1;
  return parts.flatMap(({ added, removed, value }, index) => {
    const went = added && parts[index - 1]?.removed ? (parts[index - 1]?.value ?? []) : [];
    const place = went.findIndex(({ isOwn }) => isOwn);
    const exact = single && went.length === value.length;
    return removed ? [] : value.map((_, at) => (place < 0 ? 0 : exact && at === place ? 2 : 1));
  });
}
