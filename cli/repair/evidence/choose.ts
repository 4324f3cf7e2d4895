import type { LocalTarget } from "../../manifest/targets.js";
import { area, intersection } from "../../record/boxes.js";
import type { ElementInfo } from "../../record/record.js";
import { stableFingerprint } from "../../record/stable.js";
import { type FoundElement, readLabels } from "./comparison.js";
import { matchCode } from "./identifiers.js";
import { isConcealed, scoreConcealed } from "./redaction.js";
import { type Evidence, scoreCandidate } from "./score.js";
import { type ElementOnScreen, findSlots, isIdentical, type LockedElement, ownerIndex } from "./screen.js";
import { inScope, rowName, wasNeighbour } from "./surroundings.js";
import { closeness, sameWords } from "./wording.js";

export interface Candidate {
  info: ElementInfo;
  evidence: Evidence;
  /** The control to click first, when it is behind one. */
  opener?: LocalTarget;
}

export interface Pool extends Pick<ElementOnScreen, "screen" | "opener"> {
  /** The screen's controls come first, in its order. */
  elements: ElementInfo[];
  /** Those that the old target still matches. */
  matching?: ElementInfo[];
}

export const ROLELESS = /^(generic|presentation|none)$/;
const RANK = { sure: 2, likely: 1, no: 0 };

/** `picks` is what the old element has become, and is empty when there is no clear answer. `candidates` has the best first. */
export function choose(old: LockedElement, pool: Pool): { picks: Candidate[]; candidates: Candidate[] } {
  const { elements } = pool;
  const found = survey(old, pool);
  const scores = isConcealed(old) ? scoreConcealed(old, found) : found.map((now) => scoreCandidate(old, now));
  const candidates = rank(elements.map((info, index) => ({ info, evidence: scores[index] as Evidence })));
  const [first] = candidates;
  if (!first || first.evidence.grade === "no") return { picks: [], candidates };
  // A step that named a control by its words means the control, and not the wrapper that has them too.
  const isControlOfFirst = ({ info, evidence }: Candidate): boolean =>
    evidence.grade === first.evidence.grade &&
    info.control &&
    !ROLELESS.test(info.role) &&
    isOneThing(info, first.info);
  const best = (old.name !== undefined && candidates.find(isControlOfFirst)) || first;
  const equals = candidates.filter((each) => each === best || isRival(old, best, each));
  if (equals.length <= old.count) return { picks: equals, candidates };
  for (const { evidence } of equals) evidence.objections.push("another candidate fits just as well");
  return { picks: [], candidates };
}

/** The candidates, each with what only the whole screen tells of it. */
function survey(old: LockedElement, { elements, screen, matching = [], opener }: Pool): FoundElement[] {
  const pool = elements.map(({ fingerprint, target }) => ({
    element: stableFingerprint(fingerprint),
    name: target.name,
    screen,
    opener,
  }));
  const [slots, codes] = [findSlots(old, screen), matchCode(old, pool)];
  const controls = elements.filter(({ control }) => control);
  const others = old.screen.controls.filter((_, index) => index !== ownerIndex(old));
  const changed = others.filter(
    (each) => !screen.controls.some((now) => isIdentical(each, { ...now, item: each.item })),
  );
  const gone = changed.filter((each) => !screen.controls.some(({ label }) => sameWords(label, each.label)));
  const close = pool.map((now, at) =>
    elements[at]?.control && !wasNeighbour(old, now) ? closeness(...readLabels(old, now)) : 0,
  );
  const inRow = rowName(old) !== undefined;
  return pool.map((now, index) => {
    const info = elements[index] as ElementInfo;
    const isShared = (has: (at: number) => unknown): boolean =>
      elements.some(
        (other, at) =>
          has(at) &&
          !isNested(info, other) &&
          (!inRow || other.fingerprint.item === info.fingerprint.item) &&
          inScope(old, other.fingerprint) === inScope(old, info.fingerprint),
      );
    const { code, classes = [] } = codes[index] ?? {};
    const own = close[index] || 1;
    return {
      ...now,
      // A menu that was always there may name anything after the same thing.
      code: opener && !opener.isNew ? undefined : code,
      ownClass: classes.some((name) => !isShared((at) => codes[at]?.classes.includes(name))),
      slot: slots[info.control ? controls.indexOf(info) : ownerIndex(now)],
      changed,
      stillMatches: matching.includes(info),
      contested:
        isShared((at) => (close[at] ?? 0) >= own) ||
        gone.some(({ label }) => label !== old.element.label && closeness(label, now.element.label) >= own),
    };
  });
}

export function rank(candidates: Candidate[]): Candidate[] {
  const weight = ({ info, evidence }: Candidate): number =>
    RANK[evidence.grade] * 100 + evidence.points + Number(info.control) / 2 - evidence.objections.length / 10;
  return candidates.toSorted((a, b) => weight(b) - weight(a));
}

/** Whether `other` fits too nearly as well as `best` for us to choose. */
function isRival(old: LockedElement, best: Candidate, other: Candidate): boolean {
  if (other.evidence.grade !== best.evidence.grade) return false;
  const lead = best.evidence.points - other.evidence.points;
  const firmLead = best.evidence.firmPoints - other.evidence.firmPoints;
  if (isConcealed(old)) return lead === 0;
  if (isOneThing(best.info, other.info)) return false;
  const byLayout = (old.use !== "act" || old.element.label === "") && lead >= 2;
  return !byLayout && (lead < 1 || firmLead < 1);
}

/** A button and the text inside it are one thing to a reader. */
export function isOneThing(one: ElementInfo, other: ElementInfo): boolean {
  return one.label !== "" && one.label === other.label && isNested(one, other);
}

/** An inner element may stick out a little. */
function isNested({ box: one }: ElementInfo, { box: other }: ElementInfo): boolean {
  return area(intersection(one, other)) >= 0.8 * Math.min(area(one), area(other));
}
