import { isDeepStrictEqual } from "node:util";
import { diffArrays } from "diff";
import { definitionFor, typesText } from "../../manifest/actions/index.js";
import { type Edition, inLocale } from "../../manifest/edition.js";
import type { Chapter, Path } from "../../manifest/project.js";
import type { LockEntry } from "../lock-entry.js";
import type { Fingerprint } from "../record.js";

export interface LabelChange {
  /** The step's number now. */
  step: number;
  /** Its place in the chapter's `plan` now. */
  index: number;
  slot: Path;
  from: string;
  to: string;
}

interface Mention {
  step: number;
  index: number;
  slot: Path;
  /** The action, and which of its keys names the element. */
  use: string;
  label: string;
  printed?: string[];
  fingerprint?: Fingerprint;
  target?: object;
  /** The labels of the controls on its screen. */
  controls: string[];
  /** A generated sentence names it, so the reader meets only its printed words. */
  inSentence: boolean;
}

type Pair = [before: Mention, after: Mention];
type MentionMatcher = (before: Mention, after: Mention) => boolean;

/**
 * The labels that the app shows differently. Steps that the author added, removed or moved do not count,
 * nor do those of a chapter that the author has sent to another address.
 * Nor does a label that now holds a secret, since its old text may be that secret.
 */
export function changedLabels(
  before: LockEntry,
  after: LockEntry,
  job?: { chapter: Chapter; edition: Edition },
): LabelChange[] {
  if (before.addresses && after.addresses && before.addresses !== after.addresses) return [];
  const entered = job ? listEntered(job.chapter, job.edition) : [];
  return pair(listMentions(before), listMentions(after)).flatMap(([old, now]) => {
    const holdsSecret = JSON.stringify([now.label, now.printed, now.fingerprint?.item]).includes(
      "[redacted]",
    );
    const change = holdsSecret ? undefined : changedWords(old, now);
    // The app shows what the chapter typed, so an edit of that is no change to the app.
    if (entered.some((value) => change?.to.includes(value) && !change.from.includes(value))) return [];
    return change && !isRetargeted(old, now)
      ? { step: now.step, index: now.index, slot: now.slot, ...change }
      : [];
  });
}

function listEntered({ plan }: Chapter, edition: Edition): string[] {
  return plan.flatMap(({ step }) => {
    const value = typesText(step) ? inLocale(step.text, edition).trim() : "";
    return value.length > 2 ? value : [];
  });
}

/** The author has pointed the step at another element, rather than followed a control that was renamed. */
function isRetargeted(old: Mention, now: Mention): boolean {
  if (isDeepStrictEqual(old.target, now.target)) return false;
  const followed =
    old.controls.includes(old.label) &&
    !now.controls.includes(old.label) &&
    !old.controls.includes(now.label);
  return !followed;
}

/** Printed words are compared only when both locks have them. A count beside a name is not among them. */
function changedWords(old: Mention, now: Mention): { from: string; to: string } | undefined {
  const ofLabel = old.label === now.label ? undefined : { from: old.label, to: now.label };
  if (!old.printed || !now.printed) return ofLabel;
  const [[oldName = "", ...oldPlaces], [name = "", ...places]] = [old.printed, now.printed];
  if (oldName !== name) return { from: oldName, to: name };
  if (oldPlaces.join() === places.join()) return now.inSentence && name !== "" ? undefined : ofLabel;
  const path = (around: string[]): string => [...around, name].filter(Boolean).join(" > ");
  const sameDepth = oldPlaces.length === places.length;
  const at = places.findIndex((place, index) => place !== oldPlaces[index]);
  return sameDepth
    ? { from: oldPlaces[at] ?? "", to: places[at] ?? "" }
    : { from: path(oldPlaces), to: path(places) };
}

function listMentions({ steps }: LockEntry): Mention[] {
  return steps.flatMap(({ number: step, action, snapshots, question, screen }, index) => {
    const asked = question === undefined ? [] : [{ slot: ["dialog"], label: question }];
    // What is redacted or hidden is not there for the reader, and a clip's label is all the text inside it.
    const read = snapshots.filter(
      ({ slot }) => !["manual", "redact", "hide", "clip"].includes(String(slot[0])),
    );
    return [...read, ...asked].map((snapshot) => ({
      ...snapshot,
      step,
      index,
      controls: screen?.controls.map(({ label }) => label) ?? [],
      inSentence: definitionFor({ action })?.sentence !== undefined,
      use: `${action} ${snapshot.slot[0] ?? ""}`,
    }));
  });
}

/** By position if the steps are of the same kinds as before, unless moving them finds more unchanged labels. */
function pair(before: Mention[], after: Mention[]): Pair[] {
  const moved = align(before, after, [sameName, sameBuild, sameLabel]);
  if (!sameUses(before, after)) return moved;
  const unchanged = (pairs: Pair[]): number => pairs.filter(([old, now]) => sameLabel(old, now)).length;
  const inPlace = zip(before, after);
  return unchanged(moved) > unchanged(inPlace) ? moved : inPlace;
}

/** Pairs by the strongest matcher, then what lies between those pairs by the next. */
function align(before: Mention[], after: Mention[], [matches, ...weaker]: MentionMatcher[]): Pair[] {
  if (!matches) return sameUses(before, after) ? zip(before, after) : [];
  const [olds, nows] = [[...before], [...after]];
  const pairs: Pair[] = [];
  const gap: [Mention[], Mention[]] = [[], []];
  const closeGap = (): number => pairs.push(...align(gap[0].splice(0), gap[1].splice(0), weaker));
  const comparator: MentionMatcher = (old, now) => old.use === now.use && matches(old, now);
  for (const { removed, added, count } of diffArrays(before, after, { comparator })) {
    if (removed) gap[0].push(...olds.splice(0, count));
    else if (added) gap[1].push(...nows.splice(0, count));
    else {
      closeGap();
      pairs.push(...zip(olds.splice(0, count), nows.splice(0, count)));
    }
  }
  closeGap();
  return pairs;
}

function sameName(before: Mention, after: Mention): boolean {
  const [old, now] = [before.fingerprint?.testid, after.fingerprint?.testid];
  return old === undefined ? sameLabel(before, after) && sameBuild(before, after) : old === now;
}

function sameLabel(before: Mention, after: Mention): boolean {
  return before.label === after.label;
}

function sameBuild(before: Mention, after: Mention): boolean {
  const build = ({ fingerprint }: Mention): string => {
    const { tag, role, testid, classes, attributes } = fingerprint ?? {};
    return JSON.stringify([tag, role, testid, classes, attributes?.id, attributes?.name, attributes?.href]);
  };
  return build(before) === build(after);
}

function sameUses(before: Mention[], after: Mention[]): boolean {
  return before.length === after.length && before.every(({ use }, index) => use === after[index]?.use);
}

function zip(before: Mention[], after: Mention[]): Pair[] {
  return before.flatMap((old, index): Pair[] => (after[index] ? [[old, after[index]]] : []));
}
