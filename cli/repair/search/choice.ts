import type { ElementInfo } from "../../record/record.js";
import { type Evidence, type Opening, sameBuild, type Use, weigh } from "../evidence/identity.js";
import { isCaptionHeir, standsIn, weighConcealed } from "../evidence/secrecy.js";
import { wasNeighbour } from "../evidence/surroundings.js";
import { placeIn, type Scene, sceneOf, type View } from "../evidence/view.js";

/** The element to find again. */
export interface Sought {
  old: Scene;
  use: Use;
  /** How many elements its target matched. */
  count: number;
}

export interface Candidate {
  seen: ElementInfo;
  evidence: Evidence;
}

export interface Choice {
  /** What the old element has become; empty when there is no clear answer. */
  picks: Candidate[];
  /** Best first. */
  candidates: Candidate[];
}

export function isConcealed({ old, use }: Sought): boolean {
  return use === "conceal" || (placeIn(old) < 0 && old.element.label === "[redacted]");
}

export function sameElement(one: ElementInfo, other: ElementInfo): boolean {
  return JSON.stringify([one.target, one.box]) === JSON.stringify([other.target, other.box]);
}

export function choose(sought: Sought, pool: ElementInfo[], view: View, opening?: Opening): Choice {
  const { old, use, count } = sought;
  const alone = isConcealed(sought) && lookalikes(old, pool, view) === count;
  const weighed = pool.map((seen) => {
    const now = sceneOf(seen, view);
    return {
      seen,
      evidence: isConcealed(sought) ? weighConcealed(old, now, alone) : weigh(old, now, use, opening),
    };
  });
  if (isConcealed(sought)) preferSameCaption(old, weighed);
  const candidates = ranked(weighed);
  const [best] = candidates;
  if (!best || best.evidence.grade === "no") return { picks: [], candidates };
  const equals = candidates.filter((each) => strength(each) === strength(best));
  if (equals.length <= count) return { picks: equals, candidates };
  for (const { evidence } of equals) evidence.objections.push("another candidate fits just as well");
  return { picks: [], candidates };
}

/** While something stands after the words that the secret did, an identifier on anything else has changed hands. */
function preferSameCaption(old: Scene, candidates: Candidate[]): void {
  const heirs = candidates.filter(({ seen }) => isCaptionHeir(old, seen.fingerprint));
  const others = heirs.length > 0 ? candidates.filter((each) => !heirs.includes(each)) : [];
  for (const { evidence } of others.filter((each) => each.evidence.grade !== "no")) {
    evidence.grade = "no";
    evidence.objections.push("it stands after other words");
  }
}

function lookalikes(old: Scene, pool: ElementInfo[], view: View): number {
  const wordless = ({ element }: Scene): Scene["element"] => ({ ...element, label: "" });
  return pool
    .map((seen) => sceneOf(seen, view))
    .filter((now) => sameBuild(old.element, now.element) && standsIn(old, now))
    .filter((now) => !wasNeighbour({ ...old, element: wordless(old) }, { view, element: wordless(now) }))
    .length;
}

export function ranked(candidates: Candidate[]): Candidate[] {
  return candidates.toSorted((a, b) => strength(b) - strength(a) || likeness(b) - likeness(a));
}

/** Only these differences may decide between two candidates. A control's order and style may not. */
function strength({ seen, evidence: { grade, anchors, placed, built } }: Candidate): number {
  if (grade === "no") return 0;
  // Of boxes nested around the same words: one built like the old with a test id, the control itself, then the rest.
  const layer = seen.control ? 2 : Number(built) * (seen.testid === undefined ? 1 : 3);
  return (grade === "sure" ? 200 : 100) + anchors.length * 8 + Number(placed) * 4 + layer;
}

/** Orders the rejected ones for the reader. */
function likeness({ evidence: { reasons, objections, wording, anchors } }: Candidate): number {
  const words = { same: 4, synonym: 3, longer: 2, variant: 2, contrary: 1, unrelated: 0 }[wording];
  return words + anchors.length * 2 + reasons.length - objections.length / 2;
}
