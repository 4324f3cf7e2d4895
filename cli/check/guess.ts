import { captureFailure, type Replay, type Session, withPosition } from "../driver/index.js";
import { isKind } from "../manifest/actions/index.js";
import { appEdition } from "../manifest/edition.js";
import type { Path, PlannedStep } from "../manifest/project.js";
import type { Step } from "../manifest/schema/step.js";
import { type LocalTarget, localTarget } from "../manifest/targets.js";
import type { LockEntry } from "../record/lock.js";
import { listSites, type Site } from "../repair/edits/sites.js";
import { History } from "../repair/history.js";
import { explore } from "../repair/search/explore.js";
import { findAgain, type Match } from "../repair/search/find.js";
import { createGate, Sandbox } from "../repair/search/sandbox.js";
import type { WriteGate } from "../repair/write-gate.js";
import type { ChapterRun } from "../replay/chapter-run.js";
import type { Job } from "../replay/job.js";
import { withholdUnlearnt } from "../replay/locked-secrets.js";
import { error, type Failure } from "../report/problem.js";
import { writeTarget } from "../report/text.js";
import { disclose } from "../secrets/disclose.js";
import { PROBLEM, SCREEN } from "../secrets/shapes.js";

/** A broken target that the replay went on past. */
export interface Break extends Pick<Replay, "problems" | "failure"> {
  guess?: { target: LocalTarget; opener?: LocalTarget };
}

/** Takes a replay past its broken steps with their likely repairs, which it does not prove. */
export class Guesser {
  private readonly found: Break[] = [];
  private readonly history: History;
  private session?: Session;
  private sandbox?: Sandbox;

  constructor(
    private readonly job: Job,
    locked: LockEntry,
  ) {
    this.history = new History(locked, job.chapter.plan, appEdition(job.edition));
  }

  /** Ask once the replay has ended, when all its secrets are known. */
  get breaks(): Break[] {
    const { session, found } = this;
    return session
      ? disclose(found, session.secrets, { problems: PROBLEM, failure: { screen: SCREEN, slot: "ours" } })
      : [];
  }

  /** The write that ended the replay, because the lock does not know it. */
  get stopped(): string | undefined {
    return this.sandbox && disclose(this.sandbox.gate.stopped[0], this.sandbox.session.secrets);
  }

  readonly recover = async (run: ChapterRun, planned: PlannedStep, failure: Failure): Promise<void> => {
    const { session } = run;
    const { project } = session.state;
    const index = this.job.chapter.plan.indexOf(planned);
    if (!isBrokenTarget(failure)) throw failure;
    const captured = await captureFailure(session, failure, planned);
    const first = await withholdUnlearnt(project, this.job, {
      ...run.partialReplay(),
      ...captured,
      failure: { ...captured.failure, index },
    });
    // The screen is withheld when it may show a secret, and so may a guess.
    if (!first.failure?.screen) throw failure;
    this.session = session;
    let { step } = planned;
    const breaks: Break[] = [];
    for (const site of listSites(planned, project).filter(({ use }) => use !== "conceal")) {
      const target = localTarget(site.written, appEdition(this.job.edition));
      const { length } = await session.find(target);
      const reported = site.slot.join() === first.failure.slot?.join();
      if (length === 1 && !reported) continue;
      const match = await this.guess(session, planned, index, site, length);
      if (match) step = withTarget(step, site.slot, match.target);
      else if (!isKind(step, "capture")) throw failure;
      const fault =
        length === 0
          ? error("TARGET_NOT_FOUND", `Nothing on this screen matches ${writeTarget(target)}.`)
          : error("TARGET_AMBIGUOUS", `${writeTarget(target)} matches ${length} visible elements.`);
      breaks.push({
        problems: reported
          ? first.problems
          : [withPosition(fault, { project, ...this.job }, planned, site.slot)],
        failure: { ...first.failure, slot: site.slot, png: reported ? first.failure.png : undefined },
        guess: match && { target: match.target, opener: match.opener },
      });
    }
    if (breaks.length === 0) throw failure;
    this.found.push(...breaks);
    if (isKind(step, "capture")) run.skip(planned);
    else await run.perform({ ...planned, step });
  };

  private async guess(
    session: Session,
    { step }: PlannedStep,
    index: number,
    site: Site,
    matches: number,
  ): Promise<Match | undefined> {
    const old = this.history.elementAt(index, site);
    if (!old) return undefined;
    const { match } = await findAgain(session, old, old.target);
    if (isKind(step, "capture")) return match;
    const { plan, alone = false } = this.job.chapter;
    this.sandbox ??= new Sandbox(session, guardGuesses(session, this.history, plan, index), alone);
    const { sandbox } = this;
    const found = match ?? (matches === 0 ? (await explore(sandbox, old, old.target)).match : undefined);
    // A write that was stopped while menus were tried is no fault of the chapter.
    session.window.network.clearViolations();
    sandbox.gate.stopped.length = 0;
    const likely = found?.evidence.grade === "likely";
    if (!found || !sandbox.usable || (likely && !sandbox.seesAllWrites)) return undefined;
    sandbox.gate.strictFields.added ||= likely;
    const closed = found.opener && (await session.find(found.target)).length === 0;
    return closed && !(await sandbox.attemptReadOnly({ action: "click", target: found.opener }))
      ? undefined
      : found;
  }
}

export function isBrokenTarget({ problems: [{ code }] }: Failure): boolean {
  return /^TARGET_(NOT_FOUND|AMBIGUOUS|HIDDEN)$/.test(code);
}

/** From the guess at step `index` on, only the writes that the lock has for the remaining steps leave. */
export function guardGuesses(
  session: Session,
  history: History,
  plan: PlannedStep[],
  index: number,
): WriteGate {
  const lockedNumber = (at: number): number => history.stepAt(at)?.number ?? 0;
  const gate = createGate(session, history.entry.writes);
  for (const write of gate.unsent()) write.sent = write.step < lockedNumber(index);
  gate.mode = "known";
  gate.strictFields.missing = true;
  const { network } = session.window;
  const { permit } = network;
  network.permit = (write) => {
    gate.reach(lockedNumber(plan.findIndex(({ number }) => number === write.step)));
    return permit?.(write) ?? false;
  };
  return gate;
}

export function withTarget(step: Step, [key]: Path, target: LocalTarget): Step {
  if (isKind(step, "capture")) return step;
  if (key === undefined) return { ...step, testid: undefined, target } as Step;
  return { ...step, [key]: { at: Reflect.get(step, key).at, target } };
}
