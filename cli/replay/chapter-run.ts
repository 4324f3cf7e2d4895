import {
  captureFailure,
  concludeReplay,
  type Replay,
  readState,
  Session,
  type SessionOptions,
  sendGiven,
  summarizeScreen,
  throwIfOutage,
  withPosition,
} from "../driver/index.js";
import type { SignIn } from "../driver/sign-in/index.js";
import { isKind } from "../manifest/actions/index.js";
import type { PlannedStep } from "../manifest/project.js";
import { neededChapters } from "../manifest/select.js";
import type { ChapterRecord, StepRecord } from "../record/record.js";
import { hashAddresses } from "../record/written-addresses.js";
import { Failure, type Problem } from "../report/problem.js";
import { disclose } from "../secrets/disclose.js";
import { RECORD } from "../secrets/shapes.js";
import { asChapterFailure, hasSessionEnded, hasWritten, throwFirstError } from "./failures.js";
import type { Job } from "./job.js";
import { learnSecrets, READ_ONLY, shareFindings } from "./learn-secrets.js";
import { failIfLapsed, withholdUnlearnt } from "./locked-secrets.js";
import type { Runtime } from "./runtime.js";
import { type SessionRequest, toSessionOptions } from "./session-options.js";

export interface RunRequest extends SessionRequest {
  /** Called when a step fails. It performs a step in its place or skips it, or else throws the failure. */
  recover?(run: ChapterRun, planned: PlannedStep, failure: Failure): Promise<void>;
}

/**
 * Replays a chapter in a window of its own, a step at a time, for `run`, `check`, `repair`, `probe`, `author` and
 * MCP. Without a chapter it is a window on the app's front page.
 */
export class ChapterRun {
  private readonly record: ChapterRecord;
  private stateBefore: unknown[] = [];
  /** The step under way, or the last one. */
  private current: PlannedStep | undefined;

  private constructor(
    public session: Session,
    private options: SessionOptions & RunRequest,
    private readonly runtime: Runtime,
  ) {
    this.record = emptyRecord(runtime, options);
  }

  /** Signed in and within the runtime's limits, but not yet at the start page. The caller closes it. */
  static async open(runtime: Runtime, request: RunRequest): Promise<ChapterRun> {
    const { project, signal, host } = runtime;
    const options = await toSessionOptions(runtime, request);
    try {
      return new ChapterRun(await Session.create(host, options), options, runtime);
    } catch (thrown) {
      signal.throwIfAborted();
      await throwIfOutage(host, project, thrown);
      if (!(thrown instanceof Failure)) throw thrown;
      throw new Failure(withPosition(thrown.problems[0], options));
    }
  }

  /** Learns the manual's secrets. For a chapter, it first resets the app, and then replays the chapter's needs. */
  static async prepare(
    runtime: Runtime,
    { chapter, edition }: Pick<RunRequest, "chapter" | "edition">,
  ): Promise<void> {
    if (chapter) await runtime.reset();
    const awaited = chapter ? [chapter, ...neededChapters(runtime.project, [chapter])] : [];
    await learnSecrets(runtime, edition, { awaited, trustDigests: true }, (job) =>
      ChapterRun.replay(runtime, { ...job, ...READ_ONLY }),
    );
    for (const need of chapter ? neededChapters(runtime.project, [chapter]) : []) {
      const needed = {
        chapter: need,
        edition,
        policy: "declared",
        pictures: false,
        acceptLapsed: true,
      } as const;
      throwFirstError(await ChapterRun.replay(runtime, needed));
    }
  }

  /** Where a run would be after `step`, with the app reset and the chapter's needs replayed. 0 is the start page. */
  static async openAt(runtime: Runtime, request: RunRequest, step?: number): Promise<ChapterRun> {
    await ChapterRun.prepare(runtime, request);
    const run = await ChapterRun.open(runtime, request);
    await run.advanceTo(step);
    return run;
  }

  /** A whole chapter. It throws only for an outage or an abort, never for the chapter's own fault. */
  static async replay(runtime: Runtime, request: RunRequest & Job): Promise<Replay> {
    const run = await ChapterRun.open(runtime, request).catch(asChapterFailure);
    if (run instanceof Failure) return { record: emptyRecord(runtime, request), problems: run.problems };
    const failed = await run.attempt(async () => {
      await run.start();
      await run.runTo();
      await run.finish();
    });
    if (!failed) return run.conclude();
    // A session that ended halfway is begun again, unless that would repeat a write.
    const signIn = hasWritten(failed.record)
      ? undefined
      : await run.signInAgain(failed.problems).catch(asChapterFailure);
    return signIn && !(signIn instanceof Failure)
      ? ChapterRun.replay(runtime, { ...request, signIn })
      : failed;
  }

  get signIn(): SignIn | undefined {
    return this.options.signIn;
  }

  /** Goes to the start page if it has not yet, and on to after `step`. A failure closes the window, and is thrown. */
  async advanceTo(step?: number): Promise<void> {
    const failed = await this.attempt(async () => {
      if (this.record.start === "") await this.start();
      await this.runTo(step);
      throwFirstError(await this.checkLock(this.partialReplay()));
    });
    if (failed) throwFirstError(failed);
  }

  /** When the role's session has ended, it signs in again, and `session` is a new one. */
  async start(): Promise<void> {
    const thrown = await this.openStartPage().catch(asChapterFailure);
    if (!thrown) return;
    const signIn = await this.signInAgain(thrown.problems);
    if (!signIn) throw thrown;
    await this.session.close();
    this.options = { ...this.options, signIn };
    this.session = await Session.create(this.runtime.host, this.options);
    await this.openStartPage();
  }

  /** Nothing when the session has not ended, or signing in again cannot help. */
  private async signInAgain(problems: Problem[]): Promise<SignIn | undefined> {
    const { project, edition, signIn, concurrent } = this.options;
    if (!signIn || signIn.renewed || concurrent || !hasSessionEnded(problems)) return undefined;
    if (!project.signIns[signIn.role]?.length) return undefined;
    // It is tried once, even when it fails.
    this.options = { ...this.options, signIn: { ...signIn, renewed: true } };
    // A desktop app has only the one window to sign in with.
    if (this.runtime.host.single) await this.session.close();
    return { ...(await this.runtime.signIn(signIn.role, edition, { again: true })), renewed: true };
  }

  private async openStartPage(): Promise<void> {
    const { project, chapter, edition } = this.options;
    if (chapter) this.runtime.remembered.handOver(project, chapter, edition, this.session.secrets);
    if (chapter?.given) {
      this.record.given ??= [];
      await sendGiven(this.session, this.options, this.record.given);
    }
    // An app that keeps its token in storage answers only once its page has loaded.
    const early = await this.serverState().catch(() => undefined);
    await this.session.start();
    for (const poll of this.session.state.time.polls.silentChannels())
      this.options.silentChannels?.set(poll.request, poll);
    this.stateBefore = early ?? (await this.serverState());
    this.record.start = this.session.route;
    if (this.options.project.manual.app.publicUrl) this.record.home = this.session.state.home;
  }

  /** The chapter's next step, or one that stands in for it. */
  async perform(planned: PlannedStep): Promise<StepRecord> {
    this.current = planned;
    const step = await this.session.perform(planned);
    this.record.steps.push(step);
    return step;
  }

  /** Performs the steps that are left, up to the chapter's step with this number. */
  async runTo(last = Number.POSITIVE_INFINITY): Promise<void> {
    for (const planned of this.options.chapter?.plan.slice(this.record.steps.length) ?? [])
      if (planned.number <= last)
        await this.perform(planned).catch((thrown: unknown) => {
          if (!this.options.recover) throw thrown;
          return this.options.recover(this, planned, asChapterFailure(thrown));
        });
  }

  /** Leaves a step out, and keeps its place in the Record. */
  skip({ number, step: { action } }: PlannedStep): void {
    this.record.steps.push({ number, action, route: this.session.route, snapshots: [] });
  }

  /** After the last step: notes the final screen, lets late writes come, and reads the app's state again. */
  async finish(): Promise<void> {
    const { session } = this;
    if (!isKind(this.current?.step, "capture"))
      this.record.end = { ...summarizeScreen(await session.inspect()), route: session.route };
    await session.finish();
    this.noteState(await this.serverState());
  }

  close(): Promise<void> {
    return this.session.close();
  }

  /** When `work` fails, the window is closed, and this gives what may be shown of the failure. */
  private async attempt(work: () => Promise<void>): Promise<Replay | undefined> {
    try {
      const thrown = await work().catch(asChapterFailure);
      if (!thrown) return undefined;
      const { record, current, options } = this;
      const { problems, failure } = await captureFailure(this.session, thrown, current);
      this.noteState(this.stateBefore.length > 0 ? await this.serverState().catch(() => []) : []);
      const index = current && options.chapter?.plan.indexOf(current);
      return await this.conclude({ record, problems, failure: { ...failure, index } });
    } catch (thrown) {
      await this.close();
      throw thrown;
    }
  }

  /** Closes the window, and adds what is known only then. */
  async conclude(replay: Replay = { record: this.record, problems: [] }): Promise<Replay> {
    await this.session.close({ reuseTab: replay.problems.length === 0 });
    const result = await this.checkLock(concludeReplay(this.session, this.options, replay));
    const { project, chapter, edition } = this.options;
    if (chapter)
      await shareFindings(project, { chapter, edition }, result, [
        ...this.session.state.redactor.findings.values(),
      ]);
    return result;
  }

  /** The replay of the steps performed so far. */
  partialReplay(): Replay {
    return { record: disclose(this.record, this.session.secrets, RECORD), problems: [] };
  }

  /** What the lock holds as redacted must still be covered. */
  private async checkLock(replay: Replay): Promise<Replay> {
    const { project, chapter, edition, acceptLapsed } = this.options;
    if (!chapter) return replay;
    const job = { chapter, edition };
    const result = await withholdUnlearnt(project, job, replay);
    const pictured = chapter.plan.map((planned) => this.session.state.redactor.pictured.lines(planned));
    return acceptLapsed ? result : failIfLapsed(project, job, result, pictured);
  }

  private async serverState(): Promise<unknown[]> {
    const { project, chapter } = this.options;
    const { window } = this.session;
    await window.network.guard.untilAnswered();
    return chapter ? readState(window, project, chapter) : [];
  }

  private noteState(after: unknown[]): void {
    this.record.state = this.stateBefore.map((before, index) => ({
      request: this.options.chapter?.state?.[index] ?? "",
      before,
      after: after[index],
    }));
  }
}

function emptyRecord({ host }: Runtime, { chapter, edition }: RunRequest): ChapterRecord {
  return {
    chapter: chapter?.id ?? "",
    locale: edition.locale,
    variant: edition.variant,
    start: "",
    addresses: chapter && hashAddresses(chapter, edition),
    steps: [],
    traffic: { writes: [], mocked: [], unseen: [] },
    state: [],
    environment: { browser: host.version, platform: process.platform },
  };
}
