import { availableParallelism } from "node:os";
import type { Replay } from "../driver/index.js";
import type { SignIn } from "../driver/sign-in/index.js";
import type { Edition } from "../manifest/edition.js";
import type { Chapter } from "../manifest/project.js";
import { proseOnlyRecord } from "../record/prose-only.js";
import { statePath } from "../record/store.js";
import { rerunCommand } from "../report/next.js";
import { Failure, hasErrors, isOutage, type Problem, warning } from "../report/problem.js";
import { ChapterRun, type RunRequest } from "./chapter-run.js";
import { hasSessionEnded } from "./failures.js";
import { replayOnInstances } from "./instances.js";
import { createJobs, type Job, type JobResult, jobScope } from "./job.js";
import { type Learning, learnSecrets, READ_ONLY } from "./learn-secrets.js";
import type { Runtime } from "./runtime.js";
import { schedule, type TaskRunner } from "./schedule.js";
import { groupByReplay, sharingListener } from "./shared-editions.js";
import { type ChapterTask, forbidsWrites, planTasks } from "./tasks.js";

export interface PassOptions {
  workers?: number;
  pictures: boolean;
  trace?: boolean;
  /** Accepts a redaction of the manual that no longer matches where it did, and errors that are new since the lock. */
  force?: boolean;
  /** How the other chapters' secrets are learnt. Default: each that redacts is first replayed without writes. */
  learning?: Learning;
  /** Gives each replay of a job its own `recover`. */
  createRecovery?(job: Job): RunRequest["recover"];
}

export interface RunListener {
  /** Called in the manual's order, one call at a time, while the next chapters run. */
  jobFinished(task: ChapterTask, jobResult: JobResult): Promise<void>;
  signedIn?(signIn: SignIn, edition: Edition): Promise<void>;
  /** A replay that was made only to learn what its chapter redacts. */
  learnt?(replay: Replay): void;
  /** A problem of no one chapter. */
  problem(problem: Problem): void;
}

/**
 * Replays chapters, and publishes nothing. Gives the problems that `onReplay` does not see: those of needs,
 * sign-ins and chapters that were not run. Throws when the app or the browser is gone.
 */
export async function replayManual(
  runtime: Runtime,
  { chapters, editions, ...options }: PassOptions & { chapters: Chapter[]; editions: Edition[] },
  onReplay: (chapter: Chapter, edition: Edition, replay: Replay) => Promise<void>,
): Promise<Problem[]> {
  const others: Problem[] = [];
  // A single chapter learns its own secrets, so it needs no extra replay.
  const learning = { awaited: chapters.length === 1 ? chapters : [], trustDigests: true };
  await replayJobs(
    runtime,
    createJobs(chapters, editions),
    { learning, ...options },
    {
      problem: (problem) => others.push(problem),
      async jobFinished({ chapter, edition, asked }, { record, problems, failure }) {
        if (asked && record) await onReplay(chapter, edition, { record, problems, failure });
        else others.push(...problems);
      },
    },
  );
  return others;
}

export async function replayJobs(
  runtime: Runtime,
  jobs: Job[],
  options: PassOptions,
  listener: RunListener,
): Promise<void> {
  // A chapter spends part of its time waiting, so one more than there are cores keeps them all busy.
  const usual = runtime.headed ? 1 : Math.min(availableParallelism() + 1, 8);
  const workers = runtime.host.single ? 1 : (options.workers ?? usual);
  const groups = groupByReplay(jobs);
  const tasks = await planTasks(runtime.project, [...groups.keys()]);
  await replayOnInstances(
    runtime,
    tasks,
    sharingListener(listener, groups),
    async (instance, share, told) => {
      const passes = new ChapterTaskRunner(instance, options, told);
      try {
        await schedule(share, workers, passes);
      } finally {
        await passes.handedOver;
      }
    },
  );
}

class ChapterTaskRunner implements TaskRunner<ChapterTask, Replay> {
  handedOver: Promise<void> = Promise.resolve();
  private firstWriter: Job | undefined;
  private readonly learning = new Map<Edition, Promise<void>>();
  private warnedOfReset = false;

  constructor(
    private readonly runtime: Runtime,
    private readonly options: PassOptions,
    private readonly listener: RunListener,
  ) {}

  async reset({ edition }: ChapterTask): Promise<void> {
    const { manual, origin } = this.runtime.project;
    if (this.firstWriter && manual.app.reset === undefined && !this.warnedOfReset) {
      const message = `The ${edition.name} pass begins with the data that "${this.firstWriter.chapter.id}" wrote in the ${this.firstWriter.edition.name} pass. Give a command that puts the data back as \`app.reset\`.`;
      this.listener.problem(warning("RESET_MISSING", message, origin.at("app")));
      this.warnedOfReset = true;
    }
    await this.runtime.reset();
  }

  async signIn({ role = "", edition }: ChapterTask): Promise<boolean> {
    let signIn: SignIn;
    try {
      signIn = await this.runtime.signIn(role, edition);
    } catch (cause) {
      if (!(cause instanceof Failure) || cause.problems.some(isOutage)) throw cause;
      for (const problem of cause.problems) this.listener.problem(problem);
      return false;
    }
    await this.listener.signedIn?.(signIn, edition);
    return true;
  }

  async read(task: ChapterTask): Promise<Replay | undefined> {
    // For these, a write is the chapter's own failure, and running it again would not let it through.
    const final = forbidsWrites(task) || this.runtime.limits?.writes === false;
    const result = await this.replay(task, final ? "declared" : "none", { concurrent: true });
    const { record, problems } = result;
    const blocked = record.traffic.writes.length > 0 || problems.some(({ code }) => code === "WRITE_BLOCKED");
    const mustRunAlone = (blocked && !final) || record.health?.socketSends || hasSessionEnded(problems);
    return mustRunAlone ? undefined : result;
  }

  write(task: ChapterTask): Promise<Replay> {
    return this.replay(task, "declared");
  }

  async accept(task: ChapterTask, result: Replay): Promise<boolean> {
    const sent = result.record.traffic.writes.some(({ outcome }) => outcome !== "stopped");
    if (sent || task.chapter.alone || task.chapter.given || result.record.health?.socketSends)
      this.firstWriter ??= task;
    const passed = !hasErrors(result.problems);
    // What a need warns of concerns its own page, which this run does not touch.
    const problems = task.asked || !passed ? result.problems : [];
    await this.handOver(task, { ...result, problems, verdict: passed ? "passed" : "failed" });
    return passed;
  }

  skip(task: ChapterTask, need?: string): Promise<void> {
    const { id, needs, chapter } = task;
    const message = `"${id}" was not run, as it needs "${need}", which did not pass.`;
    const place = chapter.origin.at("needs", needs.indexOf(need ?? ""));
    const problem = warning("NEED_FAILED", message, {
      ...place,
      ...jobScope(task),
      next: [rerunCommand(task)],
    });
    return this.handOver(task, { verdict: "not_run", problems: need === undefined ? [] : [problem] });
  }

  private async replay(
    { chapter, edition, asked }: ChapterTask,
    policy: "none" | "declared",
    { concurrent = false } = {},
  ): Promise<Replay> {
    const { runtime, options } = this;
    runtime.signal.throwIfAborted();
    const record = proseOnlyRecord(chapter, edition);
    if (record) return { record, problems: [] };
    this.learning.set(edition, this.learning.get(edition) ?? this.learn(edition));
    await this.learning.get(edition);
    const trace = options.trace
      ? statePath(runtime.project.root, "traces", edition.name, `${chapter.id}.zip`)
      : undefined;
    const pictures = asked && options.pictures;
    const acceptLapsed = !asked || options.force;
    return ChapterRun.replay(runtime, {
      chapter,
      edition,
      policy,
      trace,
      pictures,
      acceptLapsed,
      concurrent,
      force: options.force,
      recover: asked ? options.createRecovery?.({ chapter, edition }) : undefined,
    });
  }

  private async learn(edition: Edition): Promise<void> {
    const { runtime, options, listener } = this;
    const { learning = { awaited: [], trustDigests: true } } = options;
    const readOnly = (job: Job): Promise<Replay> => ChapterRun.replay(runtime, { ...job, ...READ_ONLY });
    for (const replay of await learnSecrets(runtime, edition, learning, readOnly)) listener.learnt?.(replay);
  }

  private async handOver(task: ChapterTask, jobResult: JobResult): Promise<void> {
    await this.handedOver;
    this.handedOver = this.listener.jobFinished(task, jobResult);
    // It is awaited with the next chapter, and must not count as unhandled until then.
    this.handedOver.catch(() => {});
  }
}
