import { existsSync } from "node:fs";
import type { Edition } from "../manifest/edition.js";
import { fromRoot } from "../record/format.js";
import { type LockEntry, signInLockId } from "../record/lock.js";
import { createJobs, type Job, type JobResult, jobName } from "../replay/job.js";
import { rerunCommand } from "../report/next.js";
import { Failure, hasErrors, type Outcome, type Problem } from "../report/problem.js";
import type { Disclosed } from "../secrets/disclose.js";
import { cardChange, checkCard, type Publishing, publishJobResult } from "./chapter-output.js";
import { commit } from "./files/commit.js";
import { failureOutput, isForeignCard } from "./files/evidence-files.js";
import { outputPath, readLedger } from "./files/ledger.js";
import { claimEdition } from "./files/owners.js";
import { prune } from "./files/prune.js";
import { publishIndex } from "./index-output.js";
import { LocaleComparison } from "./locale-comparison.js";
import { lockedEditions, updateLock } from "./lock-update.js";
import type { RunPlan } from "./plan.js";
import { countCovered } from "./secrets/exposure.js";
import { redactsMore, storedRecord, withdrawDocuments } from "./secrets/withdraw.js";
import { type ChapterResult, describeChapter, type RunResult } from "./summary.js";

export type Progress = (text: string, count?: { done: number; total: number }) => void;
type WorkDone = Pick<ChapterResult, "work" | "reason">;

/** Turns the job results of one `run` or `merge` into files, and collects their verdicts and problems. */
export class Publication {
  readonly jobs: Job[];
  readonly problems: Problem[];
  /** For each chapter that has passed, how many secrets its pictures cover. */
  readonly covered = new Map<string, number>();
  private readonly force: boolean;
  private readonly results = new Map<string, ChapterResult>();
  private readonly written: string[] = [];
  private readonly locales = new LocaleComparison();

  constructor(
    private readonly plan: RunPlan,
    private readonly progress: Progress,
  ) {
    this.jobs = createJobs(plan.chapters, plan.editions);
    this.problems = [...plan.problems];
    this.force = plan.options.force ?? false;
    // Fails now, rather than after the first chapter has sent its writes.
    const ledger = readLedger(plan.project, this.force);
    for (const edition of plan.editions)
      claimEdition(plan.project, ledger, edition.name, this.force, rerunCommand({ edition }, "--force"));
  }

  /** The jobs that have no verdict yet. */
  get open(): Job[] {
    return this.jobs.filter((job) => !this.results.has(jobName(job)));
  }

  /** Fails each chapter whose lock or card cannot be read, before it is run for nothing. */
  async checkLocksAndCards(): Promise<void> {
    for (const chapter of this.plan.chapters) {
      const jobs = createJobs([chapter], this.plan.editions);
      try {
        await lockedEditions(this.plan.project, chapter.id, this.force);
        for (const job of jobs) checkCard(this.plan.project, job, this.force);
      } catch (cause) {
        if (!(cause instanceof Failure)) throw cause;
        this.problems.push(...cause.problems.map((problem) => ({ ...problem, chapter: chapter.id })));
        for (const job of jobs) this.settle(job, "failed", { work: "none" });
      }
    }
  }

  async publish(
    job: Job,
    jobResult: Disclosed<JobResult>,
    publishing: Omit<Publishing, "force">,
    how: WorkDone,
  ): Promise<void> {
    const record = jobResult.verdict === "passed" ? jobResult.record : undefined;
    const redactsNew =
      record &&
      redactsMore(record, undefined) &&
      redactsMore(record, await storedRecord(this.plan.project, job));
    const { written, problems } = await publishJobResult(this.plan.project, job, jobResult, {
      ...publishing,
      force: this.force,
    });
    this.written.push(...written);
    this.problems.push(...problems);
    if (record) this.covered.set(job.chapter.id, countCovered(record));
    if (
      redactsNew &&
      (written.length > 0 || (await import("./build-media.js")).outdatesMedia(this.plan.project, job, record))
    )
      this.problems.push(...withdrawDocuments(this.plan.project, job.edition, this.force));
    if (jobResult.record && jobResult.verdict === "passed" && how.work === "replayed")
      this.locales.add(job, jobResult.record);
    this.settle(
      job,
      jobResult.verdict === "passed" && hasErrors(problems) ? "failed" : jobResult.verdict,
      how,
    );
  }

  /** A chapter that ran only for the sake of others leaves nothing behind, unless it failed. */
  async noteNeed(job: Job, jobResult: Disclosed<JobResult>): Promise<Problem[]> {
    const { project } = this.plan;
    const { changes, problems } = await failureOutput(project, job, jobResult, this.force);
    if (jobResult.failure) commit(project.root, changes);
    return problems;
  }

  async lockSignIn(role: string, edition: Edition, entry: Disclosed<LockEntry>): Promise<void> {
    const { change } = await updateLock(this.plan.project, signInLockId(role), edition, entry, this.force);
    commit(this.plan.project.root, [change]);
  }

  verdict(job: Job): ChapterResult["verdict"] | undefined {
    return this.results.get(jobName(job))?.verdict;
  }

  settle(job: Job, verdict: ChapterResult["verdict"], how: WorkDone): void {
    const result = { ...createResult(job.chapter.id, job.edition, verdict), ...how };
    this.results.set(jobName(job), result);
    if (verdict === "passed" && how.work === "none") return;
    this.progress(describeChapter(result), { done: this.results.size, total: this.jobs.length });
  }

  /** All that belongs to no single job: indexes, cards of broken chapters, and files that are no longer wanted. */
  async finish(): Promise<void> {
    const { project, editions, broken, problems } = this.plan;
    const cards = editions.flatMap((edition) =>
      broken.map((id) => {
        const own = problems.filter(({ chapter }) => chapter === id);
        return cardChange(project, {
          chapter: { id },
          edition,
          verdict: this.verdictOfBroken(id),
          problems: own,
        });
      }),
    );
    commit(
      project.root,
      cards.filter(({ path }) => !isForeignCard(path)),
    );
    // While a file is broken it may be a chapter under a wrong name, whose old output should stay.
    if (project.broken.length === 0 && !hasErrors(problems))
      this.problems.push(...(await prune(project, editions, this.force)));
    for (const edition of editions) {
      const index = await publishIndex(project, edition, this.force);
      this.written.push(...index.written);
      this.problems.push(...index.problems);
    }
    this.problems.push(...(await this.locales.warnings(project)));
  }

  outcome(): Outcome<RunResult> {
    const { project, editions, broken, options } = this.plan;
    const chapters = [
      ...this.jobs.map(
        (job) => this.results.get(jobName(job)) ?? createResult(job.chapter.id, job.edition, "not_run"),
      ),
      ...editions.flatMap((edition) =>
        broken.map((id) => createResult(id, edition, this.verdictOfBroken(id))),
      ),
    ];
    const indexes = editions.map(({ name }) => outputPath(project, name, "index.md")).filter(existsSync);
    const [output = "", ...found] = [outputPath(project), ...indexes].map((path) =>
      fromRoot(project.root, path),
    );
    const problems = this.problems.map((problem) =>
      options.strict ? { ...problem, severity: "error" as const } : problem,
    );
    return { result: { output, indexes: found, chapters, written: this.written }, problems };
  }

  private verdictOfBroken(id: string): ChapterResult["verdict"] {
    return hasErrors(this.plan.problems.filter(({ chapter }) => chapter === id)) ? "failed" : "not_run";
  }
}

function createResult(
  chapter: string,
  { locale, variant }: Edition,
  verdict: ChapterResult["verdict"],
): ChapterResult {
  return { chapter, locale, variant, verdict, work: "none" };
}
