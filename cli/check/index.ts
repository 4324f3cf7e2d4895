import { belongsTo, manualEditions } from "../manifest/edition.js";
import type { Project } from "../manifest/project.js";
import type { Mode } from "../manifest/schema/manual.js";
import { selectChapters, selectEditions } from "../manifest/select.js";
import { fillText } from "../manifest/wording/fill.js";
import { withProjectLock } from "../output/files/project-lock.js";
import { type Lock, readLock } from "../record/lock.js";
import { type Job, jobName } from "../replay/job.js";
import { replayManual } from "../replay/passes.js";
import { openRuntime } from "../replay/runtime.js";
import { Failure, type Problem } from "../report/problem.js";
import { type ChapterCheck, checkChapter, notRun } from "./chapter-check.js";
import { isSameJob } from "./drift.js";
import { groupDrifts, mergeFailures, prioritize } from "./findings.js";
import { Guesser } from "./guess.js";
import { createSignInRecovery } from "./guess-sign-in.js";
import { type CheckResult, describeState } from "./summary.js";

export interface CheckOptions {
  ids?: string[];
  locale?: string;
  variant?: string;
  mode?: Mode;
  workers?: number;
  /** Keeps the pictures that differ, for a report. */
  comparisons?: boolean;
  signal: AbortSignal;
  progress(text: string, count?: { done: number; total: number }): void;
}

/** What an expected failure leaves unchecked must still reach the reports. */
async function catchProblems(work: () => Promise<Problem[]>, signal: AbortSignal): Promise<Problem[]> {
  try {
    return await work();
  } catch (thrown) {
    if (thrown instanceof Failure && !signal.aborted) return thrown.problems;
    throw thrown;
  }
}

/** Fills in `checks` as the replays end, in whatever order that is. */
async function replayAll(
  project: Project,
  checks: ChapterCheck[],
  locks: Map<string, Lock | undefined>,
  options: CheckOptions,
): Promise<Problem[]> {
  const { mode, workers, signal, progress } = options;
  const jobs = checks.map(({ job }) => job).filter(({ chapter }) => locks.has(chapter.id));
  if (jobs.length === 0) return [];
  const chapters = [...new Set(jobs.map(({ chapter }) => chapter))];
  const editions = selectEditions(project, options);
  // A role may sign in many times.
  const signInBreaks = new Map<string, Problem>();
  const recoverSignIn = createSignInRecovery((problem) =>
    signInBreaks.set(`${problem.file}:${problem.line}:${problem.column}`, problem),
  );
  const runtime = await openRuntime(project, { mode, signal, recoverSignIn }, jobs);
  const lockedEntry = ({ chapter, edition }: Job) => locks.get(chapter.id)?.editions[edition.name];
  const guessers = new Map<string, Guesser>();
  const createRecovery = (job: Job) => {
    const locked = lockedEntry(job);
    return locked && guessers.set(jobName(job), new Guesser(job, locked)).get(jobName(job))?.recover;
  };
  let done = 0;
  try {
    const others = await replayManual(
      runtime,
      { chapters, editions, workers, pictures: true, createRecovery },
      async (chapter, edition, replay) => {
        const job = { chapter, edition, title: fillText(chapter.title, project.manual, edition) };
        const index = checks.findIndex((check) => isSameJob(check.job, job));
        if (index < 0 || !locks.has(chapter.id)) return;
        const check = await checkChapter(project, job, replay, lockedEntry(job), guessers.get(jobName(job)));
        checks[index] = options.comparisons ? check : { ...check, comparisons: [] };
        progress(`${edition.name} ${chapter.id}: ${describeState(check)}`, {
          done: ++done,
          total: jobs.length,
        });
      },
    );
    return [...signInBreaks.values(), ...others];
  } finally {
    await runtime.close();
  }
}

/** Replays chapters and compares them with the lock and the published files, changing neither. */
export async function checkManual(project: Project, options: CheckOptions): Promise<CheckResult> {
  const chapters = selectChapters(project, options.ids);
  const editions = selectEditions(project, options);
  const checks = chapters.flatMap((chapter) =>
    editions
      .filter((edition) => belongsTo(chapter, edition))
      .map((edition) =>
        notRun({ chapter, edition, title: fillText(chapter.title, project.manual, edition) }),
      ),
  );
  const general: Problem[] = [];
  const locks = new Map<string, Lock | undefined>();
  for (const { id } of chapters) {
    const read = async () => {
      locks.set(id, await readLock(project, id));
      return [];
    };
    general.push(
      ...(await catchProblems(read, options.signal)).map((problem) => ({ ...problem, chapter: id })),
    );
  }
  const replay = () =>
    withProjectLock(project.root, () => replayAll(project, checks, locks, options), options);
  general.push(...(await catchProblems(replay, options.signal)));
  const placed = general.map((problem) => ({
    problem,
    kind: "broken" as const,
    places: checks
      .filter(({ job, status }) => status === "not_run" && job.chapter.id === problem.chapter)
      .map(({ job }) => job),
  }));
  const findings = prioritize([
    ...mergeFailures([...checks.flatMap(({ failures }) => failures), ...placed]),
    ...groupDrifts(checks.flatMap(({ drifts }) => drifts)),
  ]);
  const [first] = manualEditions(project.manual);
  return { title: first ? fillText(project.manual.title, project.manual, first) : "", checks, findings };
}
