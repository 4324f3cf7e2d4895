import { diffArrays } from "diff";
import type { LockControl } from "../record/lock.js";

export interface ControlChanges {
  renamed: [before: LockControl, after: LockControl][];
  left: LockControl[];
  appeared: LockControl[];
}

type Likeness = (before: LockControl, after: LockControl) => boolean;

const sameWords: Likeness = (a, b) => a.label === b.label && a.role === b.role;

/** From sure to weak. A control that kept its words is the same to a reader, whatever became of its test id. */
const likenesses: Likeness[] = [
  (a, b) => sameWords(a, b) && a.testid === b.testid && a.item === b.item,
  (a, b) => sameWords(a, b) && a.testid === b.testid,
  sameWords,
  (a, b) => a.testid !== undefined && a.testid === b.testid && a.item === b.item,
  (a, b) => a.label !== "" && a.label === b.label,
];

/** Stretches in which controls went and as many came, between neighbours that stayed. */
function replacements(before: LockControl[], after: LockControl[], pairs: Map<LockControl, LockControl>) {
  const taken = new Set(pairs.values());
  const parts = diffArrays(before, after, { comparator: (old, now) => pairs.get(old) === now });
  return parts.flatMap((part, index): ControlChanges["renamed"] => {
    const next = parts[index + 1];
    if (!part.removed || !next?.added) return [];
    const went = part.value.filter((control) => !pairs.has(control));
    const came = next.value.filter((control) => !taken.has(control));
    if (went.length !== came.length) return [];
    return went.flatMap((old, position) => {
      const now = came[position];
      const another = old.testid !== undefined && now?.testid !== undefined && old.testid !== now.testid;
      return now?.role === old.role && !another ? [[old, now]] : [];
    });
  });
}

/** Tells controls that were renamed from those that came or went. Their order alone is no change. */
export function compareControls(before: LockControl[], after: LockControl[]): ControlChanges {
  const pairs = new Map<LockControl, LockControl>();
  const fresh = new Set(after);
  const pair = (old: LockControl, now: LockControl) => pairs.set(old, now) && fresh.delete(now);
  for (const alike of likenesses) {
    for (const old of before.filter((control) => !pairs.has(control))) {
      const now = [...fresh].find((control) => alike(old, control));
      if (now) pair(old, now);
    }
  }
  for (const [old, now] of replacements(before, after, pairs)) pair(old, now);
  return {
    renamed: [...pairs].filter(([old, now]) => old.label !== now.label),
    left: before.filter((control) => !pairs.has(control)),
    appeared: [...fresh],
  };
}
