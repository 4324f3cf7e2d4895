import { isDeepStrictEqual } from "node:util";
import { defaultTimeout, StepFailure } from "../driver/index.js";
import { captureSignIn, isSignedIn, type SignIn } from "../driver/sign-in/index.js";
import { isKind } from "../manifest/actions/index.js";
import type { PlannedStep } from "../manifest/project.js";
import { localTarget, namedBy } from "../manifest/targets.js";
import { Failure, type Problem } from "../report/problem.js";
import { disclose } from "../secrets/disclose.js";
import { PROBLEM } from "../secrets/shapes.js";
import type { ScreenState } from "./evidence/screen.js";
import { type Fixer, isPlain } from "./fixer.js";
import { expectsAbsence, type Finding, inspect, type Lookup, listLookups } from "./inspect.js";
import type { Playback } from "./playback.js";
import { describeWriteChanges, Refusal, refuseAt, refuseWithoutLock } from "./refusal.js";
import { type DraftStep, draftStepAt, type ScriptContext } from "./script.js";
import { describeOpener } from "./search/explore.js";
import { readScreen } from "./search/remembered.js";
import { isStepFailure } from "./search/sandbox.js";
import { Verifier } from "./verifier.js";

/** What a replay that left the draft unchanged has shown. */
export interface ScriptResult {
  /** None when the script works. */
  refusals: Refusal[];
  /** Every step that acts was performed, so the app's data is as the script leaves it. */
  completed: boolean;
  /** The keys of the fixes that it has proved. */
  proved: string[];
  warnings: Problem[];
  wrote: boolean;
  /** What a sign-in script left in the browser. */
  signIn?: SignIn;
}

/**
 * One replay of a script as the draft has it. After it changes the draft it goes on as a rehearsal, to find the
 * next broken step, and stops short of any write. Only a replay that changes nothing proves a repair.
 */
export class ScriptRun {
  private rehearsal = false;
  private index = 0;
  private verifier?: Verifier;

  /** `skipped` holds the refusals of targets that are only shown, by site. The replay goes on past those. */
  constructor(
    private readonly context: ScriptContext,
    private readonly playback: Playback,
    private readonly fixer: Fixer,
    private readonly skipped: Map<string, Refusal>,
  ) {}

  /** Nothing when the draft has changed, and the script has to be replayed again. */
  async run(): Promise<ScriptResult | undefined> {
    const { context, playback } = this;
    try {
      const verifier = new Verifier(context, await playback.restart());
      this.verifier = verifier;
      if (await this.isSignedIn()) return this.conclude({ signIn: await this.captureSignIn() });
      for (; this.index < context.script.plan.length; this.index += 1)
        if (!(await this.step(verifier))) return undefined;
      return this.rehearsal ? undefined : await this.finish(verifier);
    } catch (thrown) {
      if (!(thrown instanceof Refusal) && !isStepFailure(thrown)) throw thrown;
      // A rehearsal has waited for targets that never came, so its screens may not be those of a run.
      if (this.rehearsal) return undefined;
      return this.conclude({}, thrown instanceof Refusal ? thrown : this.explain(thrown));
    } finally {
      await playback.abandon();
    }
  }

  private get current(): DraftStep {
    return draftStepAt(this.context, this.index);
  }

  /** False when the replay has to begin again. */
  private async step(verifier: Verifier): Promise<boolean> {
    const { index, playback, context } = this;
    const { original } = this.current;
    const past = context.history?.stepAt(index);
    if (expectsAbsence(original.step) && (await this.fixer.copyFix(original))) this.rehearsal = true;
    if (
      (past?.screen || namedBy(original.step) || isKind(original.step, "capture")) &&
      !(await this.examine(verifier))
    )
      return false;
    if (this.rehearsal && (!past || playback.gate.dueAt(past.number).length > 0)) return false;
    if (listLookups(context, index).some(({ site }) => this.skipped.has(site.key)))
      playback.run.skip(original);
    else verifier.noteQuestion(index, (await playback.perform(index, verifier.gateModeAt(index))).question);
    return true;
  }

  private async examine(verifier: Verifier, waited = false): Promise<boolean> {
    const { index, playback, context } = this;
    const { original, opener } = this.current;
    const lookups = listLookups(context, index).filter(({ site }) => !this.skipped.has(site.key));
    const opened = opener !== undefined && (await this.open(verifier, opener, lookups));
    const timeout = waited ? 0 : (original.step.timeout ?? defaultTimeout(context.draft.original));
    const { findings, screens } = await inspect(context, playback.sandbox, original.step, timeout, lookups);
    const screen = screens.at(-1) as ScreenState;
    await verifier.judgeDue(index, screens);
    const picture =
      context.pictures && findings.length > 0 ? await playback.run.session.picture() : undefined;
    for (const finding of findings) finding.picture = picture;
    const broken = findings.filter(({ match, target }) => !isDeepStrictEqual(match?.target, target));
    if (broken.length > 0) return (await this.fix(broken, opened)) && !opener && this.examine(verifier, true);
    if (opener && !opened) await playback.clickOpener(this.current);
    for (const { old, match, ...finding } of findings)
      if (old && match) await verifier.add({ ...finding, old, match, index, screen });
    return true;
  }

  /** True when the window is still as the script left it. */
  private async fix(broken: Finding[], opened: boolean): Promise<boolean> {
    const { fixer, playback } = this;
    const { original } = this.current;
    // Secrets first: until they are covered again, the session does not know which words to keep to itself.
    const secrets = broken.filter(({ site }) => site.use === "conceal");
    const plain = secrets.length > 0 ? secrets : broken.filter(isPlain);
    for (const finding of plain) await fixer.fix(original, finding);
    this.rehearsal ||= plain.length > 0;
    if (plain.length > 0) return secrets.length === 0;
    const [lost] = broken as [Finding];
    const hidden = !opened && fixer.mayBeHidden(lost);
    const found = hidden ? await fixer.lookBehindOpeners(playback, this.index, lost) : lost;
    try {
      await fixer.fix(original, found);
      this.rehearsal = true;
    } catch (thrown) {
      if (!(thrown instanceof Refusal) || !isKind(original.step, "capture") || this.rehearsal) throw thrown;
      this.skipped.set(lost.site.key, thrown);
    }
    return !playback.sandbox.explored && !found.match?.opener && !lost.decision;
  }

  /** False when the draft's opener is not on this screen, as when it still has another locale's words. */
  private async open(verifier: Verifier, opener: PlannedStep, lookups: Lookup[]): Promise<boolean> {
    const { playback, context } = this;
    const { session } = playback.run;
    const target = localTarget(namedBy(opener.step) ?? {}, context.edition);
    await playback.sandbox.attempt({ action: "waitFor", target }, defaultTimeout(context.draft.original));
    const screen = await readScreen(session);
    await verifier.judgeDue(this.index, [screen]);
    const [info, twin] = await session.find(target);
    if (!info || twin) return false;
    for (const lookup of lookups)
      if (lookup.old && (await session.find(lookup.target)).length === 0)
        lookup.opener = describeOpener(info, screen, lookup.old);
    await playback.clickOpener(this.current);
    return true;
  }

  private async finish(verifier: Verifier): Promise<ScriptResult> {
    const { playback, context } = this;
    await verifier.judgeDue(this.index, [await readScreen(playback.run.session)]);
    this.index -= 1;
    await playback.run.finish();
    const signIn = await this.captureSignIn();
    const problem = (await playback.conclude()).problems.find(({ severity }) => severity === "error");
    if (problem) throw new Failure(problem);
    const result = this.conclude({ signIn, warnings: describeWriteChanges(context, playback.gate) });
    const { state, secrets } = playback.run.session;
    for (const each of disclose([...state.health.deferred.values()], secrets, PROBLEM))
      result.refusals.push(refuseAt(context, undefined, [], each));
    return result;
  }

  private conclude(extra: Partial<ScriptResult>, stop?: Refusal): ScriptResult {
    const { verifier } = this;
    const refusals = [...this.skipped.values(), ...(stop ? [stop] : (verifier?.refuseUnproved() ?? []))];
    const proved = verifier?.conclude(stop && this.index) ?? [];
    return { refusals, completed: !stop, proved, warnings: [], wrote: this.playback.gate.anySent, ...extra };
  }

  /** A desktop app stays signed in from one pass to the next. */
  private async isSignedIn(): Promise<boolean> {
    const { runtime, draft, edition, script } = this.context;
    if (script.role === undefined || !runtime.host.single) return false;
    return isSignedIn(this.playback.run.session, {
      project: draft.project,
      edition,
      role: script.role,
      signal: runtime.signal,
    });
  }

  private async captureSignIn(): Promise<SignIn | undefined> {
    const { role } = this.context.script;
    const { window, secrets } = this.playback.run.session;
    return role === undefined ? undefined : captureSignIn(window, role, secrets.list());
  }

  /** A write that the gate stopped counts against the last repaired step. */
  private explain(failure: Failure): Refusal {
    const { context, verifier, index } = this;
    const [stopped] = this.playback.gate.stopped;
    if (stopped && verifier?.lastActed)
      return verifier.refuse(verifier.lastActed, [
        `it sends ${stopped}, which the old element did not (the request was stopped)`,
      ]);
    const [problem] = failure.problems;
    const [planned, slot] = [context.script.plan[index], failure instanceof StepFailure ? failure.slot : []];
    const unknown =
      /^TARGET_(NOT_FOUND|HIDDEN|AMBIGUOUS)$/.test(problem.code) && !context.history?.stepAt(index);
    return unknown
      ? refuseWithoutLock(context, planned, slot, problem.message, problem)
      : refuseAt(context, planned, slot, problem);
  }
}
