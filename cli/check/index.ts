import { belongsTo, manualEditions } from "../manifest/edition.js";
import type { Project } from "../manifest/project.js";
import type { Mode } from "../manifest/schema/manual.js";
import { selectChapters, selectEditions } from "../manifest/select.js";
import { fillText } from "../manifest/wording/fill.js";
import { withProjectLock } from "../output/files/project-lock.js";
import { type Lock, readLock } from "../record/lock.js";
import { replayManual } from "../replay/passes.js";
import { openRuntime } from "../replay/runtime.js";
import { Failure, type Problem } from "../report/problem.js";
import { type Account, statusWords } from "./account.js";
import { findingsOf, mergeFaults } from "./causes.js";
import { sameRun } from "./drift.js";
import { judge, notRun, type Verdict } from "./verdict.js";

export interface CheckOptions {
  ids?: string[];
  locale?: string;
  variant?: string;
  mode?: Mode;
  workers?: number;
  /** Keeps the pictures that differ, for a report. */
  exhibits?: boolean;
  signal: AbortSignal;
  progress(text: string, count?: { done: number; total: number }): void;
}

/** What an expected failure leaves unchecked must still reach the reports. */
async function problemsOf(work: () => Promise<Problem[]>, signal: AbortSignal): Promise<Problem[]> {
  try {
    return await work();
  } catch (thrown) {
    if (thrown instanceof Failure && !signal.aborted) return thrown.problems;
    throw thrown;
  }
}

/** Fills in `verdicts` as the replays end, in whatever order that is. */
async function replayAll(
  project: Project,
  verdicts: Verdict[],
  locks: Map<string, Lock | undefined>,
  options: CheckOptions,
): Promise<Problem[]> {
  const { mode, workers, signal, progress } = options;
  const runs = verdicts.map(({ run }) => run).filter(({ chapter }) => locks.has(chapter.id));
  if (runs.length === 0) return [];
  const chapters = [...new Set(runs.map(({ chapter }) => chapter))];
  const editions = selectEditions(project, options);
  const runtime = await openRuntime(project, { mode, signal });
  let done = 0;
  try {
    return await replayManual(
      runtime,
      { chapters, editions, workers, pictures: true },
      async (chapter, edition, replay) => {
        const run = { chapter, edition, title: fillText(chapter.title, project.manual, edition) };
        const index = verdicts.findIndex((verdict) => sameRun(verdict.run, run));
        if (index < 0 || !locks.has(chapter.id)) return;
        const verdict = await judge(project, replay, locks.get(chapter.id)?.editions[edition.name], run);
        verdicts[index] = options.exhibits ? verdict : { ...verdict, exhibits: [] };
        progress(`${edition.name} ${chapter.id}: ${statusWords[verdict.status]}`, {
          done: ++done,
          total: runs.length,
        });
      },
    );
  } finally {
    await runtime.close();
  }
}

/** Replays chapters and compares them with the lock and the published files, changing neither. */
export async function checkManual(project: Project, options: CheckOptions): Promise<Account> {
  const chapters = selectChapters(project, options.ids);
  const editions = selectEditions(project, options);
  const verdicts = chapters.flatMap((chapter) =>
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
    general.push(...(await problemsOf(read, options.signal)).map((problem) => ({ ...problem, chapter: id })));
  }
  const replay = () =>
    withProjectLock(project.root, () => replayAll(project, verdicts, locks, options), options);
  general.push(...(await problemsOf(replay, options.signal)));
  const placed = general.map((problem) => ({
    problem,
    places: verdicts
      .filter(({ run, status }) => status === "not_run" && run.chapter.id === problem.chapter)
      .map(({ run }) => run),
  }));
  const findings = [
    ...mergeFaults([...verdicts.flatMap(({ faults }) => faults), ...placed]),
    ...findingsOf(verdicts.flatMap(({ drifts }) => drifts)),
  ];
  const [first] = manualEditions(project.manual);
  return { title: first ? fillText(project.manual.title, project.manual, first) : "", verdicts, findings };
}
