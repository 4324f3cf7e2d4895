import type { Edition } from "../manifest/edition.js";
import type { Project } from "../manifest/project.js";
import { fromRoot } from "../record/format.js";
import { type LockEntry, toLockEntry } from "../record/lock.js";
import { proseOnlyRecord } from "../record/prose-only.js";
import { type Job, type JobResult, jobName } from "../replay/job.js";
import type { Learning } from "../replay/learn-secrets.js";
import type { RunListener } from "../replay/passes.js";
import type { Runtime } from "../replay/runtime.js";
import { rerunCommand } from "../report/next.js";
import { Failure, type Outcome, type Problem } from "../report/problem.js";
import { Autosaves } from "./autosaves.js";
import {
  type ExternalInputs,
  type InputSnapshot,
  requiredWork,
  snapshotInputs,
} from "./incremental/changed.js";
import { hashSources, missingSources } from "./incremental/sources.js";
import type { RunPlan } from "./plan.js";
import { Publication } from "./publication.js";
import type { RunContext } from "./run.js";
import { countCovered } from "./secrets/exposure.js";
import { SecretGate } from "./secrets/gate.js";
import { HeldResults } from "./secrets/held-results.js";
import { exposedJobs, withdrawExposed } from "./secrets/sweep.js";
import { storedRecord } from "./secrets/withdraw.js";
import { ShardWriter } from "./shards/shard.js";
import type { ChapterResult, RunResult } from "./summary.js";

/** One run of a plan: leaves out what is up to date, replays the rest, and publishes. The caller holds the project's lock. */
export class PlanRun {
  private readonly publication: Publication;
  private readonly shard: ShardWriter | undefined;
  private readonly gate: SecretGate;
  private readonly held: HeldResults;
  private readonly signIns: [role: string, Edition, LockEntry][] = [];
  private readonly autosaves = new Autosaves();
  private readonly reasons = new Map<string, string>();
  private readonly snapshots = new Map<string, InputSnapshot>();
  /** The problems of no job of the plan. */
  private readonly general: Problem[] = [];
  private externalInputs: ExternalInputs = { sources: "" };
  private revision: string | undefined;

  constructor(
    private readonly plan: RunPlan,
    private readonly context: RunContext,
    private readonly openRuntime: (jobs: Job[]) => Promise<Runtime>,
  ) {
    this.publication = new Publication(plan, context.progress);
    this.shard = plan.share && new ShardWriter(plan, plan.share);
    this.gate = new SecretGate(plan, this.publication.jobs);
    this.held = new HeldResults(plan, this.gate, context.progress);
  }

  async execute(): Promise<Outcome<RunResult>> {
    const { project, options } = this.plan;
    const { publication, shard } = this;
    const sources = await hashSources(project);
    this.externalInputs = { sources: sources.hash, mode: options.mode };
    if (options.changed || options.watch) this.report(...sources.problems);
    await this.untilFailure(async () => {
      await publication.checkLocksAndCards();
      const due = options.changed ? await this.leaveOutUnchanged() : publication.open;
      await this.replay(await this.publishProseOnly(due));
      await this.retakeExposed();
      await this.lockSignIns();
      const unmatched = await this.gate.entries.unmatched();
      // When no chapter has run, the cause has been reported already.
      if (publication.jobs.some((job) => publication.verdict(job) !== "not_run")) this.report(...unmatched);
      if (unmatched.length === 0) await publication.finish();
    });
    if (shard) await this.closeShard(shard);
    const { result, problems } = publication.outcome();
    const advice = this.autosaves.advice();
    return { result: { ...result, advice, shard: shard && fromRoot(project.root, shard.folder) }, problems };
  }

  /** Gives the jobs that are left to replay. */
  private async leaveOutUnchanged(): Promise<Job[]> {
    const left: Job[] = [];
    let skipped = false;
    for (const job of this.publication.open) {
      this.context.signal.throwIfAborted();
      const due = await requiredWork(this.plan.project, job, this.externalInputs);
      this.reasons.set(jobName(job), due.reason);
      if (due.work === "replay") {
        left.push(job);
        continue;
      }
      skipped = true;
      const jobResult: JobResult = { verdict: "passed", record: due.record, problems: [] };
      if (due.work === "render") await this.publish(job, jobResult, "rendered", due.revision);
      else {
        this.gate.note(job, jobResult);
        this.shard?.add(job, this.gate.disclose(job, jobResult));
        this.publication.settle(job, "passed", { work: "none", reason: due.reason });
      }
    }
    if (skipped) this.report(...missingSources(this.plan.project));
    return left;
  }

  /** Gives the other jobs. */
  private async publishProseOnly(jobs: Job[]): Promise<Job[]> {
    const left: Job[] = [];
    for (const job of jobs) {
      const record = proseOnlyRecord(job.chapter, job.edition);
      if (record) await this.publish(job, { verdict: "passed", record, problems: [] }, "rendered");
      else left.push(job);
    }
    return left;
  }

  /** Pictures that show what a later chapter redacts are taken again, and what still holds a secret is removed. */
  private async retakeExposed(): Promise<void> {
    const { plan, publication, held } = this;
    const exposed = await exposedJobs(plan, publication);
    const published = publication.jobs.filter(
      (job) =>
        exposed.some((each) => jobName(each) === jobName(job)) &&
        publication.verdict(job) === "passed" &&
        held.canRepeat(job),
    );
    for (const job of published) {
      if (this.snapshots.has(jobName(job)))
        this.gate.expectRetake(job, countCovered(await storedRecord(plan.project, job)));
      this.reasons.set(jobName(job), "it showed what another chapter redacts");
    }
    const again = publication.jobs.filter((job) =>
      [...published, ...held.retakes].some((each) => jobName(each) === jobName(job)),
    );
    await this.replay(again, { awaited: plan.project.chapters, trustDigests: true });
    await withdrawExposed(
      plan,
      publication,
      again.length > 0 ? await exposedJobs(plan, publication) : exposed,
    );
  }

  private async lockSignIns(): Promise<void> {
    for (const [role, edition, seen] of this.signIns) {
      const entry = this.gate.clearLock(edition, seen);
      this.shard?.signIns.push({ role, edition: edition.name, entry });
      await this.publication.lockSignIn(role, edition, entry);
    }
  }

  private async replay(jobs: Job[], learning?: Learning): Promise<void> {
    if (jobs.length > 0) await this.replayAll(jobs, learning ?? (await this.gate.learningFor(jobs)));
    await this.held.release({ all: true });
  }

  private async replayAll(jobs: Job[], learning: Learning): Promise<void> {
    const { workers, trace, force } = this.plan.options;
    for (const job of jobs)
      this.snapshots.set(jobName(job), snapshotInputs(this.plan.project, job, this.externalInputs));
    // The renderer loads while the browser starts, rather than holding up the first chapters.
    const [runtime, revision, { replayJobs }] = await Promise.all([
      this.openRuntime(jobs),
      readRevision(this.plan.project),
      import("../replay/passes.js"),
      import("../render/files.js"),
    ]);
    this.revision = revision;
    try {
      await replayJobs(runtime, jobs, { workers, trace, force, learning, pictures: true }, this.listener());
    } catch (cause) {
      if (!(cause instanceof Failure) || this.context.signal.aborted || preventsWriting(cause)) throw cause;
      // The app or the browser is gone. The last run's cards would otherwise be read as this run's.
      this.report(...cause.problems);
      await this.held.release({ all: true });
      this.held.retakes.length = 0;
      for (const job of this.publication.open)
        await this.publish(job, { verdict: "not_run", problems: [], cutShort: true }, "none");
    }
  }

  private listener(): RunListener {
    return {
      problem: (problem) => this.report(problem),
      jobFinished: async (task, seen) => {
        this.held.noteWrites(task, seen);
        if (seen.record && seen.verdict === "passed") this.autosaves.add(seen.record);
        const jobResult = {
          ...seen,
          problems: seen.problems.map((problem) => this.reproducible(task, problem)),
        };
        if (task.asked) await this.publish(task, jobResult, jobResult.record ? "replayed" : "none");
        else this.report(...(await this.publication.noteNeed(task, this.gate.disclose(task, jobResult))));
      },
      learnt: (replay) => this.gate.entries.note(replay),
      signedIn: async ({ role, record }, edition) => {
        if (record) this.signIns.push([role, edition, toLockEntry(record)]);
      },
    };
  }

  /** Every error has a next command, and one that reaches the app does so in this run's mode. */
  private reproducible(job: Job, problem: Problem): Problem {
    const { mode } = this.plan.options;
    const next =
      problem.next.length > 0 || problem.severity === "warning" ? problem.next : [rerunCommand(job)];
    const inMode = (line: string): string =>
      mode && /^manualwright (probe|run) (?!.*--mode )/.test(line) ? `${line} --mode ${mode}` : line;
    return { ...problem, next: next.map(inMode) };
  }

  private async publish(
    job: Job,
    jobResult: JobResult,
    work: ChapterResult["work"],
    revision = this.revision,
  ): Promise<void> {
    const before = this.snapshots.get(jobName(job));
    const how = { work, reason: this.reasons.get(jobName(job)) };
    await this.held.add(job, jobResult, (cleared) => {
      this.shard?.add(job, cleared, before?.steps);
      return this.publication.publish(job, cleared, { ...this.externalInputs, revision, before }, how);
    });
  }

  private async closeShard(shard: ShardWriter): Promise<void> {
    for (const job of this.publication.open)
      shard.add(job, this.gate.disclose(job, { verdict: "not_run", problems: [] }));
    const revision = await readRevision(this.plan.project);
    shard.close({ revision, sources: this.externalInputs.sources, problems: this.general });
  }

  private async untilFailure(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (cause) {
      if (!(cause instanceof Failure) || this.context.signal.aborted) throw cause;
      this.report(...cause.problems);
    }
  }

  private report(...problems: Problem[]): void {
    this.general.push(...problems);
    this.publication.problems.push(...problems);
  }
}

async function readRevision(project: Project): Promise<string | undefined> {
  return (await import("../driver/app/index.js")).appRevision(project);
}

function preventsWriting({ problems: [{ code }] }: Failure): boolean {
  return ["DISK_FULL", "FILE_UNWRITABLE", "RUN_SUPERSEDED"].includes(code);
}
