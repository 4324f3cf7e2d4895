import { isDeepStrictEqual } from "node:util";
import { definitionFor } from "../manifest/actions/index.js";
import type { Step } from "../manifest/schema/step.js";
import { type LocalTarget, localTarget } from "../manifest/targets.js";
import type { ElementInfo } from "../record/record.js";
import { type Site, sitesOf } from "./edits/sites.js";
import { type Opening, weigh } from "./evidence/identity.js";
import { isCaptionHeir } from "./evidence/secrecy.js";
import { rowOf, wasNeighbour } from "./evidence/surroundings.js";
import { placeIn, type Scene, sceneOf, type View } from "./evidence/view.js";
import { namesHarm, rewording } from "./evidence/wording.js";
import type { Playback, Setting } from "./playback.js";
import type { Move } from "./script.js";
import { isConcealed, type Sought } from "./search/choice.js";
import { type Finding, findAgain, viewIn } from "./search/finding.js";

/** A site, with what it named at the last good run and what it is to name now. */
export interface Subject {
  site: Site;
  target: LocalTarget;
  /** The draft has changed its target, or put a click before its step. */
  mended: boolean;
  sought?: Sought;
  opening?: Opening;
  /** The screen before the click that the draft puts before its step. */
  closed?: View;
}

export interface Inspection {
  /** The subjects that are mended or broken. The others work as they are written. */
  doubtful: { subject: Subject; finding: Finding; present: boolean }[];
  /** The screens that were seen on the way. */
  pages: View[];
}

/** Page time after which the screen is looked at once more, for what comes late and does not stay. */
const GLANCE = 1500;

/** A step that passes when its target matches nothing. */
export function wantsNothing(step: Step): boolean {
  if (step.action === "waitFor") return (step.state ?? "visible") !== "visible";
  return step.action === "expect" && step.count === 0;
}

export function subjectsOf({ draft, edition, history }: Setting, index: number, move: Move): Subject[] {
  const { step } = move.planned;
  const current = sitesOf(move.mended, draft.project);
  return sitesOf(move.planned, draft.original).map((site, place) => {
    const target = localTarget(current[place]?.written ?? site.written, edition);
    const opened = move.opener !== undefined && site.use !== "conceal";
    const mended = opened || !isDeepStrictEqual(target, localTarget(site.written, edition));
    const sought = history?.soughtAt(index, site);
    if (sought && step.action === "expect" && step.count) sought.count = step.count;
    return { site, target, mended, sought };
  });
}

/** Waits for a step's targets as the step would, and looks for each one that is missing or in doubt. */
export async function inspect(
  playback: Playback,
  step: Step,
  timeout: number,
  subjects: Subject[],
): Promise<Inspection> {
  const { session } = playback;
  const early = new Map<Subject, Finding>();
  const pages: View[] = [];
  const missing = async (): Promise<Subject[]> => {
    const counts = await inTurn(subjects, async ({ target }) => (await session.find(target)).length);
    return subjects.filter((subject, place) => !isPresent(subject, step, counts[place] ?? 0));
  };
  let absent = await missing();
  for (const pause of definitionFor(step).element === "ifPresent"
    ? []
    : [Math.min(GLANCE, timeout), timeout - GLANCE]) {
    const awaited = absent.find(({ site }) => site.slot[0] !== "manual" && site.slot[0] !== "hide");
    if (!awaited || pause <= 0) break;
    pages.push(await viewIn(session));
    for (const subject of absent) {
      if (!early.get(subject)?.match) early.set(subject, await search(playback, subject));
    }
    await playback.attempt({ action: "waitFor", target: awaited.target }, pause);
    absent = await missing();
  }
  pages.push(await viewIn(session));
  const doubtful = await inTurn(subjects, async (subject) => {
    const present = !absent.includes(subject);
    if (present && !subject.mended) return misdirected(playback, subject, pages.at(-1) as View);
    const late = await search(playback, subject);
    const earlier = present ? undefined : early.get(subject);
    const finding = late.match || !earlier?.match ? late : earlier;
    const gone = !present && finding.match?.evidence.grade !== "sure";
    return gone && mayBeAbsent(subject, step) ? [] : [{ subject, present, finding }];
  });
  return { doubtful: doubtful.flat(), pages };
}

function mayBeAbsent({ site }: Subject, step: Step): boolean {
  return definitionFor(step).element === "ifPresent" || site.slot.includes("hide");
}

function isPresent({ site }: Subject, step: Step, count: number): boolean {
  const several = site.use === "conceal" || (step.action === "expect" && step.count !== undefined);
  return several ? count > 0 : count === 1;
}

async function search({ session }: Playback, { sought, target, opening }: Subject): Promise<Finding> {
  return sought ? findAgain(session, sought, target, opening) : { candidates: [] };
}

/** A target can go on matching after a change, and match the wrong element: its place, class or test id has passed on. */
async function misdirected(
  playback: Playback,
  subject: Subject,
  view: View,
): Promise<Inspection["doubtful"]> {
  const { sought } = subject;
  if (!sought || sought.use === "check") return [];
  const [seen] = (await playback.session.find(subject.target)) as [ElementInfo?];
  const now = seen && sceneOf(seen, view);
  if (!now) return [];
  if (isConcealed(sought)) {
    const { term, caption } = sought.old.element;
    if ((term ?? caption) === undefined || isCaptionHeir(sought.old, now.element)) return [];
    const finding = await search(playback, subject);
    const elsewhere = finding.candidates.some((each) => isCaptionHeir(sought.old, each.seen.fingerprint));
    return elsewhere ? [{ subject, finding, present: true }] : [];
  }
  const usurped = sought.use === "act" && isUsurper(sought.old, now);
  if (!usurped && weigh(sought.old, now, sought.use).grade !== "no") return [];
  const reworded = now.element.label !== sought.old.element.label;
  if (!reworded && now.element.item === sought.old.element.item) return [];
  const finding = await search(playback, subject);
  const elsewhere = finding.match?.evidence.grade === "sure" && finding.match.evidence.wording === "same";
  if (elsewhere) return [{ subject, finding, present: true }];
  const taken = usurped || (reworded && sought.use === "act" && wasNeighbour(sought.old, now));
  return taken ? [{ subject, finding: { candidates: finding.candidates }, present: true }] : [];
}

/** Its label names a harm that the old one did not, or the old label has passed to another control. */
function isUsurper(old: Scene, now: Scene): boolean {
  const { role, label, item } = old.element;
  if (label === "" || ["same", "synonym"].includes(rewording(label, now.element.label))) return false;
  const bearers = ({ view }: Scene): number =>
    view.controls.filter((each) => each.role === role && each.label === label && each.item === item).length;
  const harms =
    placeIn(now) >= 0 && rowOf(now) === rowOf(old) && namesHarm(now.element.label) && !namesHarm(label);
  return harms || (bearers(old) > 0 && bearers(now) >= bearers(old));
}

/** A session does one thing at a time. */
async function inTurn<Item, Answer>(items: Item[], ask: (item: Item) => Promise<Answer>): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (const item of items) answers.push(await ask(item));
  return answers;
}
