import { availableParallelism } from "node:os";
import { type Replay, replay } from "../driver/replay.js";
import type { SignIn } from "../driver/sign-in-state.js";
import type { Edition } from "../manifest/edition.js";
import type { Chapter } from "../manifest/project.js";
import { statePath } from "../record/store.js";
import { Failure, hasErrors, type Problem, warning } from "../report/problem.js";
import { type Job, jobsOf, rerun, scopeOf, type Take } from "./job.js";
import { failIfLapsed, withholdUnlearnt } from "./locked-secrets.js";
import { schedule, type Work } from "./schedule.js";
import type { Stage } from "./stage.js";
import { type ChapterTurn, forbidsWrites, turnsOf } from "./turns.js";
import { sessionOptions } from "./visit.js";

export interface PassOptions {
  workers?: number;
  pictures: boolean;
  trace?: boolean;
  /** Accepts a redaction of the manual that no longer matches where it did. */
  force?: boolean;
}

export interface Audience {
  /** Called in the manual's order, one call at a time, while the next chapters run. */
  take(turn: ChapterTurn, take: Take): Promise<void>;
  signedIn?(signIn: SignIn, edition: Edition): Promise<void>;
  /** A problem of no one chapter. */
  problem(problem: Problem): void;
}

/**
 * Replays chapters, and publishes nothing. Gives the problems that `onReplay` does not see: those of needs,
 * sign-ins and chapters that were not run. Throws when the app or the browser is gone.
 */
export async function replayManual(
  stage: Stage,
  { chapters, editions, ...options }: PassOptions & { chapters: Chapter[]; editions: Edition[] },
  onReplay: (chapter: Chapter, edition: Edition, replay: Replay) => Promise<void>,
): Promise<Problem[]> {
  const others: Problem[] = [];
  await replayJobs(stage, jobsOf(chapters, editions), options, {
    problem: (problem) => others.push(problem),
    async take({ chapter, edition, asked }, { record, problems, failure }) {
      if (asked && record) await onReplay(chapter, edition, { record, problems, failure });
      else others.push(...problems);
    },
  });
  return others;
}

export async function replayJobs(
  stage: Stage,
  jobs: Job[],
  options: PassOptions,
  audience: Audience,
): Promise<void> {
  // A chapter spends part of its time waiting, so one more than there are cores keeps them all busy.
  const usual = stage.headed ? 1 : Math.min(availableParallelism() + 1, 8);
  const workers = stage.host.single ? 1 : (options.workers ?? usual);
  const passes = new Passes(stage, options, audience);
  try {
    await schedule(await turnsOf(stage.project, jobs), workers, passes);
  } finally {
    await passes.handedOver;
  }
}

class Passes implements Work<ChapterTurn, Replay> {
  handedOver: Promise<void> = Promise.resolve();
  private firstWriter: Job | undefined;
  private warnedOfReset = false;

  constructor(
    private readonly stage: Stage,
    private readonly options: PassOptions,
    private readonly audience: Audience,
  ) {}

  async reset({ edition }: ChapterTurn): Promise<void> {
    const { manual, origin } = this.stage.project;
    if (this.firstWriter && manual.app.reset === undefined && !this.warnedOfReset) {
      const message = `The ${edition.name} pass begins with the data that "${this.firstWriter.chapter.id}" wrote in the ${this.firstWriter.edition.name} pass. Give a command that puts the data back as \`app.reset\`.`;
      this.audience.problem(warning("RESET_MISSING", message, origin.at("app")));
      this.warnedOfReset = true;
    }
    await this.stage.reset();
  }

  async signIn({ role = "", edition }: ChapterTurn): Promise<boolean> {
    let signIn: SignIn;
    try {
      signIn = await this.stage.signIn(role, edition);
    } catch (cause) {
      if (!(cause instanceof Failure) || cause.problems.some(isOutage)) throw cause;
      for (const problem of cause.problems) this.audience.problem(problem);
      return false;
    }
    await this.audience.signedIn?.(signIn, edition);
    return true;
  }

  async read(turn: ChapterTurn): Promise<Replay | undefined> {
    // For these, a write is the chapter's own failure, and running it again would not let it through.
    if (forbidsWrites(turn) || this.stage.limits?.writes === false) return this.write(turn);
    const result = await this.replay(turn, "none");
    const tried =
      result.record.traffic.writes.length > 0 || result.problems.some(({ code }) => code === "WRITE_BLOCKED");
    return tried ? undefined : result;
  }

  write(turn: ChapterTurn): Promise<Replay> {
    return this.replay(turn, "declared");
  }

  async accept(turn: ChapterTurn, result: Replay): Promise<boolean> {
    const sent = result.record.traffic.writes.some(({ outcome }) => outcome !== "stopped");
    if (sent || turn.chapter.alone) this.firstWriter ??= turn;
    const passed = !hasErrors(result.problems);
    // What a need warns of concerns its own page, which this run does not touch.
    const problems = turn.asked || !passed ? result.problems : [];
    await this.handOver(turn, { ...result, problems, verdict: passed ? "passed" : "failed" });
    return passed;
  }

  skip(turn: ChapterTurn, need?: string): Promise<void> {
    const { id, needs, chapter } = turn;
    const message = `"${id}" was not run, as it needs "${need}", which did not pass.`;
    const place = chapter.origin.at("needs", needs.indexOf(need ?? ""));
    const problem = warning("NEED_FAILED", message, { ...place, ...scopeOf(turn), next: [rerun(turn)] });
    return this.handOver(turn, { verdict: "not_run", problems: need === undefined ? [] : [problem] });
  }

  private async replay(
    { chapter, edition, asked }: ChapterTurn,
    policy: "none" | "declared",
  ): Promise<Replay> {
    const { stage, options } = this;
    stage.signal.throwIfAborted();
    const trace = options.trace
      ? statePath(stage.project.root, "traces", edition.name, `${chapter.id}.zip`)
      : undefined;
    const session = await sessionOptions(stage, {
      chapter,
      edition,
      policy,
      trace,
      pictures: asked && options.pictures,
    });
    const { project, host } = stage;
    const job = { chapter, edition };
    const { pictured = [], ...played } = await replay(host, { ...session, chapter });
    const result = await withholdUnlearnt(project, job, played);
    return asked && !options.force ? failIfLapsed(project, job, result, pictured) : result;
  }

  private async handOver(turn: ChapterTurn, take: Take): Promise<void> {
    await this.handedOver;
    this.handedOver = this.audience.take(turn, take);
    // It is awaited with the next chapter, and must not count as unhandled until then.
    this.handedOver.catch(() => {});
  }
}

function isOutage({ code }: Problem): boolean {
  return code === "APP_DOWN" || code === "BROWSER_CRASHED";
}
