import type { Project } from "../manifest/project.js";
import { fromRoot } from "../record/format.js";
import { toLockEntry } from "../record/lock.js";
import { proseOnlyRecord } from "../record/prose-only.js";
import { type Job, type JobResult, jobName } from "../replay/job.js";
import type { RunListener } from "../replay/passes.js";
import type { Runtime } from "../replay/runtime.js";
import { rerunCommand } from "../report/next.js";
import { Failure, type Outcome, type Problem } from "../report/problem.js";
import { withoutUnsafeParts } from "./failures.js";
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
import { ShardWriter } from "./shards/shard.js";
import type { ChapterResult, RunResult } from "./summary.js";

/** One run of a plan: leaves out what is up to date, replays the rest, and publishes. The caller holds the project's lock. */
export class PlanRun {
  private readonly publication: Publication;
  private readonly shard: ShardWriter | undefined;
  private readonly reasons = new Map<string, string>();
  private readonly snapshots = new Map<string, InputSnapshot>();
  /** The problems of no job of the plan. */
  private readonly general: Problem[] = [];
  private externalInputs: ExternalInputs = { sources: "" };
  private revision: string | undefined;

  constructor(
    private readonly plan: RunPlan,
    private readonly context: RunContext,
    private readonly openRuntime: () => Promise<Runtime>,
  ) {
    this.publication = new Publication(plan, context.progress);
    this.shard = plan.share && new ShardWriter(plan, plan.share);
  }

  async execute(): Promise<Outcome<RunResult>> {
    const { project, options } = this.plan;
    const { publication, shard } = this;
    const sources = await hashSources(project);
    this.externalInputs = { sources: sources.hash, mode: options.mode };
    if (options.changed || options.watch) this.report(...sources.problems);
    await this.untilFailure(async () => {
      await publication.checkLocksAndCards();
      if (options.changed) await this.leaveOutUnchanged();
      await this.publishProseOnly();
      if (publication.open.length > 0) await this.replay();
      await publication.finish();
    });
    if (shard) await this.closeShard(shard);
    const { result, problems } = publication.outcome();
    return { result: { ...result, shard: shard && fromRoot(project.root, shard.folder) }, problems };
  }

  private async leaveOutUnchanged(): Promise<void> {
    let skipped = false;
    for (const job of this.publication.open) {
      this.context.signal.throwIfAborted();
      const due = await requiredWork(this.plan.project, job, this.externalInputs);
      this.reasons.set(jobName(job), due.reason);
      if (due.work === "replay") continue;
      skipped = true;
      const jobResult: JobResult = { verdict: "passed", record: due.record, problems: [] };
      if (due.work === "render") await this.publish(job, jobResult, "rendered", due.revision);
      else {
        this.shard?.add(job, jobResult);
        this.publication.settle(job, "passed", { work: "none", reason: due.reason });
      }
    }
    if (skipped) this.report(...missingSources(this.plan.project));
  }

  private async publishProseOnly(): Promise<void> {
    for (const job of this.publication.open) {
      const record = proseOnlyRecord(job.chapter, job.edition);
      if (record) await this.publish(job, { verdict: "passed", record, problems: [] }, "rendered");
    }
  }

  private async replay(): Promise<void> {
    const { workers, trace, force } = this.plan.options;
    for (const job of this.publication.open)
      this.snapshots.set(jobName(job), snapshotInputs(this.plan.project, job, this.externalInputs));
    // The renderer loads while the browser starts, rather than holding up the first chapters.
    const [runtime, revision, { replayJobs }] = await Promise.all([
      this.openRuntime(),
      readRevision(this.plan.project),
      import("../replay/passes.js"),
      import("../render/files.js"),
    ]);
    this.revision = revision;
    try {
      await replayJobs(
        runtime,
        this.publication.open,
        { workers, trace, force, pictures: true },
        this.listener(),
      );
    } catch (cause) {
      if (!(cause instanceof Failure) || this.context.signal.aborted || preventsWriting(cause)) throw cause;
      // The app or the browser is gone. The cards of the last run must not pass for those of this one.
      this.report(...cause.problems);
      for (const job of this.publication.open)
        await this.publish(job, { verdict: "not_run", problems: [], cutShort: true }, "none");
    }
  }

  private listener(): RunListener {
    return {
      problem: (problem) => this.report(problem),
      jobFinished: async (task, seen) => {
        const jobResult = {
          ...withoutUnsafeParts(seen),
          problems: seen.problems.map((problem) => this.reproducible(task, problem)),
        };
        if (task.asked) await this.publish(task, jobResult, jobResult.record ? "replayed" : "none");
        else this.report(...(await this.publication.noteNeed(task, jobResult)));
      },
      signedIn: async ({ role, record }, edition) => {
        if (!record) return;
        const entry = toLockEntry(record);
        this.shard?.signIns.push({ role, edition: edition.name, entry });
        await this.publication.lockSignIn(role, edition, entry);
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
    this.shard?.add(job, jobResult, before?.steps);
    const how = { work, reason: this.reasons.get(jobName(job)) };
    await this.publication.publish(job, jobResult, { ...this.externalInputs, revision, before }, how);
  }

  private async closeShard(shard: ShardWriter): Promise<void> {
    for (const job of this.publication.open) shard.add(job, { verdict: "not_run", problems: [] });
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
