import type { LocalTarget } from "../../manifest/targets.js";
import type { ElementInfo } from "../../record/record.js";
import { stableFingerprint } from "../../record/stable.js";
import type { Box } from "../../report/problem.js";
import { isConcealed, scoreConcealed } from "./redaction.js";
import { type Evidence, type LockedElement, type Opener, scoreCandidate } from "./score.js";
import type { ScreenState } from "./screen.js";
import { rowName } from "./surroundings.js";

export interface Candidate {
  info: ElementInfo;
  evidence: Evidence;
  /** The control to click first, when it is behind one. */
  opener?: LocalTarget;
}

export interface Choice {
  /** What the old element has become; empty when there is no clear answer. */
  picks: Candidate[];
  /** Best first. */
  candidates: Candidate[];
}

export interface Pool {
  elements: ElementInfo[];
  screen: ScreenState;
  /** Those that the old target still matches. */
  matching?: ElementInfo[];
  opener?: Opener;
}

const RANK = { sure: 2, likely: 1, no: 0 };

export function choose(old: LockedElement, { elements, screen, matching = [], opener }: Pool): Choice {
  const inRow = rowName(old) !== undefined;
  const found = elements.map((info) => {
    const others = elements.filter(
      (other) =>
        other !== info &&
        !isNested(info, other) &&
        (!inRow || other.fingerprint.item === info.fingerprint.item),
    );
    return {
      element: stableFingerprint(info.fingerprint),
      screen,
      opener,
      stillMatches: matching.includes(info),
      ownClasses: info.fingerprint.classes.filter(
        (name) => !others.some(({ fingerprint }) => fingerprint.classes.includes(name)),
      ),
    };
  });
  const scores = isConcealed(old) ? scoreConcealed(old, found) : found.map((now) => scoreCandidate(old, now));
  const candidates = rank(elements.map((info, index) => ({ info, evidence: scores[index] as Evidence })));
  const [best] = candidates;
  if (!best || best.evidence.grade === "no") return { picks: [], candidates };
  const equals = candidates.filter((each) => each === best || isRival(old, best, each));
  if (equals.length <= old.count) return { picks: equals, candidates };
  for (const { evidence } of equals) evidence.objections.push("another candidate fits just as well");
  return { picks: [], candidates };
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
  // A button and the text inside it are one thing to a reader.
  if (isNested(best.info, other.info) && best.info.label === other.info.label && best.info.label !== "")
    return false;
  const byLayout = (old.use !== "act" || old.element.label === "") && lead >= 2;
  return !byLayout && (lead < 1 || firmLead < 1);
}

function isNested(one: ElementInfo, other: ElementInfo): boolean {
  const contains = (a: Box, b: Box): boolean =>
    a.x <= b.x && a.y <= b.y && a.x + a.width >= b.x + b.width && a.y + a.height >= b.y + b.height;
  return contains(one.box, other.box) || contains(other.box, one.box);
}
