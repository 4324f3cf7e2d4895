import { captureFailure, type Replay, type StepObserver } from "../../../driver/index.js";
import type { Edition } from "../../../manifest/edition.js";
import type { Chapter, PlannedStep } from "../../../manifest/project.js";
import { ChapterRun } from "../../../replay/chapter-run.js";
import { asChapterFailure } from "../../../replay/failures.js";
import type { Runtime } from "../../../replay/runtime.js";
import type { Problem } from "../../../report/problem.js";

/** How a picture or a check fails by its own fault, and not by the app's. */
export const OWN_FAULT =
  /^(TARGET_|EXPECT_FAILED|PICTURE_|SECRET_VISIBLE|REDACT_NO_MATCH|PAGE_BLANK|REVIEW_)/;

export interface Trial {
  runtime: Runtime;
  chapter: Chapter;
  edition: Edition;
  observers?: StepObserver[];
  pictures: boolean;
  /** The number of the first step that is not performed. */
  stopAt?: number;
  /** Such a step is left out when it fails. */
  isAdded(planned: PlannedStep): boolean;
  /** In place of the run's own way. It is also given the step at `stopAt`, which it must not perform. */
  perform?(run: ChapterRun, planned: PlannedStep): Promise<unknown>;
}

/** Replays a draft from the app's reset data. There is no Record when the start page did not open. */
export async function tryDraft(trial: Trial): Promise<Partial<Replay> & { problems: Problem[] }> {
  const {
    runtime,
    edition,
    observers,
    pictures,
    stopAt = Number.POSITIVE_INFINITY,
    isAdded,
    perform,
  } = trial;
  const isWhole = trial.stopAt === undefined;
  const chapter = isWhole ? trial.chapter : { ...trial.chapter, writes: undefined };
  // `concurrent` holds back what an action sends over a WebSocket.
  const concurrent = runtime.limits?.writes === false;
  const request = {
    chapter,
    edition,
    observers,
    pictures,
    concurrent,
    policy: "declared",
    acceptLapsed: true,
  } as const;
  const run = await ChapterRun.openAt(runtime, request, 0).catch(asChapterFailure);
  if (!(run instanceof ChapterRun)) return { problems: run.problems };
  const problems: Problem[] = [];
  let current: PlannedStep | undefined;
  const performAll = async (): Promise<void> => {
    for (current of chapter.plan) {
      if (current.number > stopAt || (current.number === stopAt && !perform)) return;
      const planned = current;
      await (perform ? perform(run, planned) : run.perform(planned)).catch((thrown: unknown) => {
        const [problem] = asChapterFailure(thrown).problems;
        if (!isAdded(planned) || !OWN_FAULT.test(problem.code)) throw thrown;
        problems.push({ ...problem, candidates: undefined, consoleErrors: undefined });
        run.skip(planned);
      });
    }
    if (isWhole) await run.finish();
  };
  try {
    const failure = await performAll().catch(asChapterFailure);
    if (failure) problems.push(...(await captureFailure(run.session, failure, current)).problems);
  } catch (thrown) {
    await run.close();
    throw thrown;
  }
  const replay = await run.conclude(problems.length > 0 ? { ...run.partialReplay(), problems } : undefined);
  return replay;
}
