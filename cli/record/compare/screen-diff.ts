import { diffArrays } from "diff";
import type { LockControl } from "../lock-entry.js";

/** Whether two elements, one from each screen, are the same element. */
export type Matcher<Element> = (before: Element, after: Element) => boolean;

export interface ScreenDiff<Element> {
  /** The elements that are on both screens. */
  kept: [before: Element, after: Element][];
  left: Element[];
  appeared: Element[];
}

/** Compares two screens. Each matcher pairs the elements that the earlier ones left unpaired. Order is ignored. */
export function diffElements<Element>(
  before: Element[],
  after: Element[],
  matchers: Matcher<Element>[],
): ScreenDiff<Element> {
  const kept: [Element, Element][] = [];
  const appeared = [...after];
  let left = before;
  for (const matches of matchers) {
    left = left.filter((old) => {
      const index = appeared.findIndex((now) => matches(old, now));
      if (index >= 0) kept.push([old, appeared.splice(index, 1)[0] as Element]);
      return index < 0;
    });
  }
  return { kept, left, appeared };
}

const sameRoleAndLabel: Matcher<LockControl> = (a, b) => a.label === b.label && a.role === b.role;

/** Strongest first. A control that kept its words is the same to a reader, whatever became of its test id. */
export const controlMatchers: Matcher<LockControl>[] = [
  (a, b) => sameRoleAndLabel(a, b) && a.testid === b.testid && a.item === b.item,
  (a, b) => sameRoleAndLabel(a, b) && a.testid === b.testid,
  sameRoleAndLabel,
  (a, b) => a.testid !== undefined && a.testid === b.testid && a.item === b.item,
  (a, b) => a.label !== "" && a.label === b.label,
];

/** As `diffElements`, and a control that stands where another of its role stood counts as renamed. */
export function diffControls(
  before: LockControl[],
  after: LockControl[],
): ScreenDiff<LockControl> & { renamed: [before: LockControl, after: LockControl][] } {
  const diff = diffElements(before, after, controlMatchers);
  const replaced = findReplacements(before, after, diff);
  const kept = [...diff.kept, ...replaced];
  const paired = new Set(replaced.flat());
  return {
    kept,
    renamed: kept.filter(([old, now]) => old.label !== now.label),
    left: diff.left.filter((control) => !paired.has(control)),
    appeared: diff.appeared.filter((control) => !paired.has(control)),
  };
}

/** Stretches in which controls went and as many came, between neighbours that stayed. */
function findReplacements(before: LockControl[], after: LockControl[], diff: ScreenDiff<LockControl>) {
  const pairs = new Map(diff.kept);
  const parts = diffArrays(before, after, { comparator: (old, now) => pairs.get(old) === now });
  return parts.flatMap((part, index): [LockControl, LockControl][] => {
    const next = parts[index + 1];
    if (!part.removed || !next?.added) return [];
    const went = part.value.filter((control) => diff.left.includes(control));
    const came = next.value.filter((control) => diff.appeared.includes(control));
    if (went.length !== came.length) return [];
    return went.flatMap((old, position) => {
      const now = came[position];
      const otherId = old.testid !== undefined && now?.testid !== undefined && old.testid !== now.testid;
      return now?.role === old.role && !otherId ? [[old, now]] : [];
    });
  });
}
