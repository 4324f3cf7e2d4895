import { diffControls } from "../record/compare/screen-diff.js";
import { type LockControl, type LockStep, toLockControl } from "../record/lock.js";
import type { Control, StepRecord } from "../record/record.js";
import { isListEntry } from "../repair/evidence/surroundings.js";

export interface PicturedChanges {
  renamed: [before: LockControl, after: LockControl][];
  left: LockControl[];
  appeared: LockControl[];
  /** Rows, entries or counters differ. That changes the picture, and is no change to the app. */
  otherData: boolean;
}

/** What changed among the controls in a picture, less what a reader would not call a change to the app. */
export function comparePictured(old: LockStep, now: StepRecord): PicturedChanges {
  const live = now.shot?.controls ?? [];
  const [before, after] = [old.shot?.controls ?? [], live.map(toLockControl)];
  const diff = diffControls(before, after);
  const isData = dataTest(before, after, live);
  const [wasOnScreen, isOnScreen] = [
    old.screen?.controls ?? [],
    (now.screen?.controls ?? []).map(toLockControl),
  ];
  const hasLabel = (controls: LockControl[], { label, item }: LockControl): number =>
    controls.filter((each) => each.label === label && each.item === item).length;
  const isHidden = (control: LockControl): boolean => control.label.includes("[redacted]");
  // With a redaction added since the lock, an old label may be the secret.
  const newSecret = diff.appeared.some(isHidden) || diff.renamed.some(([, to]) => isHidden(to));
  // A control that moved in or out of the picture, or gained a wrapper, or was plain text before, was always there.
  const isNew = (control: LockControl): boolean =>
    hasLabel([...before, ...wasOnScreen], control) === 0 &&
    !old.screen?.headings.includes(control.label) &&
    !old.screen?.testIds.includes(control.testid ?? "");
  const isGone = (control: LockControl): boolean =>
    hasLabel([...after, ...isOnScreen], control) === 0 && !now.screen?.testIds.includes(control.testid ?? "");
  const isNamed = (control: LockControl): boolean =>
    control.label !== "" && !isHidden(control) && !isData(control);
  const isCounter = ([from, to]: [LockControl, LockControl]): boolean =>
    withoutNumbers(from.label) === withoutNumbers(to.label);
  return {
    renamed: diff.renamed.filter((pair) => !isCounter(pair) && pair.every(isNamed)),
    left: newSecret ? [] : diff.left.filter((control) => isNamed(control) && isGone(control)),
    // Where a secret has left, what stands there now may be that secret, not yet learnt.
    appeared: diff.left.some(isHidden)
      ? []
      : diff.appeared.filter((control) => isNamed(control) && isNew(control)),
    otherData:
      diff.renamed.some(isCounter) || [...diff.left, ...diff.appeared, ...diff.renamed.flat()].some(isData),
  };
}

function withoutNumbers(label: string): string {
  return label.replace(/[([]?\d+[)\]+]?/g, "").trim();
}

/** A control is data when its label is only a number, or its whole row came or went, in a list of entries. */
function dataTest(
  before: LockControl[],
  after: LockControl[],
  live: Control[],
): (control: LockControl) => boolean {
  const entries = after.filter((_, index) => live[index] && isListEntry(live[index].fingerprint));
  const inRows = (control: LockControl): boolean =>
    [...before, ...after].some(
      ({ role, label, item }) =>
        item !== undefined && item !== control.item && role === control.role && label === control.label,
    );
  return (control) => {
    if (control.label !== "" && !/\p{L}/u.test(control.label) && /\d/.test(control.label)) return true;
    if (control.item === undefined) return control.role === "option";
    const rowStayed = [before, after].every((controls) => controls.some(({ item }) => item === control.item));
    const row = [...before, ...after].filter(({ item }) => item === control.item);
    // The lock has no regions for a control that left, so the entries that stayed speak for it.
    const isEntry = (each: LockControl): boolean =>
      entries.includes(each) ||
      (before.includes(each) &&
        each.label.includes(each.item ?? "") &&
        entries.some(({ role }) => role === each.role));
    return !rowStayed && row.some((each) => inRows(each) || isEntry(each));
  };
}
