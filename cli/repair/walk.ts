import { defaultTimeout, StepFailure } from "../driver/index.js";
import { captureSignIn, isSignedIn, type SignIn } from "../driver/sign-in/index.js";
import { definitionFor, isKind } from "../manifest/actions/index.js";
import type { PlannedStep } from "../manifest/project.js";
import { localTarget, namedBy } from "../manifest/targets.js";
import { error, Failure } from "../report/problem.js";
import type { View } from "./evidence/view.js";
import { inspect, type Subject, subjectsOf, wantsNothing } from "./inspect.js";
import { isSound, type Mender } from "./mend.js";
import { isOutage, type Playback, type Setting } from "./playback.js";
import { Proof } from "./proof.js";
import { Refusal, refusalAt, unknownWrite, withoutLock } from "./refusal.js";
import { type Move, movesOf } from "./script.js";
import { viewIn } from "./search/finding.js";
import { openingOf } from "./search/openers.js";

/**
 * One go through a script as the draft has it. A walk that changes the draft goes on as a rehearsal, to find
 * the next broken step, and stops short of any write. Only a walk that changes nothing is a proof.
 */
export class Walk {
  /** What a sign-in script left in the browser. */
  signIn?: SignIn;
  private rehearsal = false;
  private index = -1;
  private readonly proof: Proof;

  constructor(
    private readonly setting: Setting,
    private readonly playback: Playback,
    private readonly mender: Mender,
    confirmed: Set<string>,
  ) {
    this.proof = new Proof(setting, playback, confirmed);
  }

  /** True when the script is proved, false when the draft has changed. Throws a Refusal otherwise. */
  async run(): Promise<boolean> {
    try {
      await this.playback.rewind();
      if (await this.signedInAlready()) return true;
      for (this.index = 0; this.index < this.setting.script.plan.length; this.index += 1) {
        if (!(await this.step())) return false;
      }
      return !this.rehearsal && (await this.finish());
    } catch (thrown) {
      if (!(thrown instanceof Refusal) && isOutage(thrown)) throw thrown;
      // A rehearsal has waited for targets that never came, so its screens may not be those of a run.
      if (this.rehearsal) return false;
      throw thrown instanceof Failure ? this.explain(thrown) : thrown;
    } finally {
      await this.playback.abandon();
    }
  }

  private get move(): Move {
    return movesOf(this.setting.script, this.setting.draft)[this.index] as Move;
  }

  /** False when the walk has to begin again. */
  private async step(): Promise<boolean> {
    const { index, playback, setting } = this;
    const { planned } = this.move;
    const past = setting.history?.stepAt(index);
    if (wantsNothing(planned.step) && (await this.mender.follow(planned))) this.rehearsal = true;
    if (past?.screen || namedBy(planned.step) || isKind(planned.step, "capture")) {
      if (!(await this.examine())) return false;
    }
    const writes = !past || playback.budget.at(past.number).length > 0;
    if (this.rehearsal && writes) return false;
    this.proof.asked(index, (await playback.perform(index, this.move)).question);
    return true;
  }

  private async examine(): Promise<boolean> {
    const { index, playback, setting, proof } = this;
    const { planned, opener } = this.move;
    const { step } = planned;
    const subjects = subjectsOf(setting, index, this.move).filter((subject) => isWatched(subject, planned));
    const opened = opener !== undefined && (await this.open(opener, subjects));
    const timeout = step.timeout ?? defaultTimeout(setting.draft.original);
    const { doubtful, pages } = await inspect(playback, step, timeout, subjects);
    await proof.settle(index, pages);
    const broken = doubtful.filter((doubt) => !isSound(doubt));
    if (broken.length > 0) {
      const intact = await this.mender.mend(playback, index, broken, opened);
      this.rehearsal = true;
      return intact && !opener && (await this.examine());
    }
    if (opener && !opened) await playback.open(this.move);
    const view = pages.at(-1) as View;
    for (const { subject, finding } of doubtful) {
      const [{ sought }, { match, candidates }] = [subject, finding];
      if (match && sought)
        await proof.claim({ index, subject: { ...subject, sought }, match, candidates, view });
    }
    return true;
  }

  /** False when the draft's opener is not on this screen, as when it still has another locale's words. */
  private async open(opener: PlannedStep, subjects: Subject[]): Promise<boolean> {
    const { playback, setting } = this;
    const target = localTarget(namedBy(opener.step) ?? {}, setting.edition);
    await playback.attempt({ action: "waitFor", target }, defaultTimeout(setting.draft.original));
    const view = await viewIn(playback.session);
    await this.proof.settle(this.index, [view]);
    const [seen, twin] = await playback.session.find(target);
    if (!seen || twin) return false;
    for (const subject of subjects) {
      const hidden = (await playback.session.find(subject.target)).length === 0;
      if (subject.sought && hidden) subject.opening = openingOf(seen, view, subject.sought.old);
      subject.closed = view;
    }
    await playback.open(this.move);
    return true;
  }

  private async finish(): Promise<boolean> {
    const { playback, proof, setting } = this;
    const { session } = playback;
    const { network } = session.window;
    await proof.settle(this.index, [await viewIn(session)]);
    this.index -= 1;
    await session.finish();
    await network.guard.untilAnswered();
    const { role } = setting.script;
    if (role !== undefined) this.signIn = await captureSignIn(session.window, role, session.secrets.list());
    await playback.close();
    const leaks = session.state.redactor
      .leaks()
      .map(() => error("SECRET_VISIBLE", "A picture shows a text that a later step treats as a secret."));
    const [problem] = [network.firstViolation() ?? [], leaks, network.missingWrites()]
      .flat()
      .filter(({ severity }) => severity === "error");
    if (problem) throw new Failure(problem);
    proof.conclude();
    return true;
  }

  /** A desktop app stays signed in from one pass to the next. */
  private async signedInAlready(): Promise<boolean> {
    const { runtime, draft, edition, script } = this.setting;
    const { session } = this.playback;
    const { role } = script;
    if (role === undefined || !runtime.host.single) return false;
    if (!(await isSignedIn(session, { project: draft.project, edition, role, signal: runtime.signal })))
      return false;
    this.signIn = await captureSignIn(session.window, role, session.secrets.list());
    return true;
  }

  /** A failure right after a mended step counts against that repair. */
  private explain(failure: Failure): Refusal {
    const [stopped] = this.playback.budget.stopped;
    const [first] = failure.problems;
    const claim = this.proof.open;
    if (claim && stopped)
      return this.proof.doubt(claim, [
        `it sends ${stopped}, which the old element did not (the request was stopped)`,
      ]);
    const { message, candidates, suggestion } = first;
    const unknown =
      /^TARGET_(NOT_FOUND|HIDDEN|AMBIGUOUS)$/.test(first.code) && !this.setting.history?.stepAt(this.index);
    const own = unknown ? withoutLock(this.setting, message, { candidates, suggestion }) : first;
    const problem = stopped ? unknownWrite(this.setting, stopped) : own;
    const slot = failure instanceof StepFailure ? failure.slot : [];
    return refusalAt(this.setting, this.setting.script.plan[this.index], slot, problem);
  }
}

/** Not a target that may rightly match nothing yet, nor one whose failure the step itself explains best. */
function isWatched({ site, sought, mended }: Subject, { step }: PlannedStep): boolean {
  if (wantsNothing(step) || (step.action === "scroll" && step.in !== undefined && site.slot.length === 0))
    return false;
  const optional =
    site.slot[0] === "manual" || site.slot[0] === "hide" || definitionFor(step).element === "ifPresent";
  return sought !== undefined || (mended && !optional);
}
