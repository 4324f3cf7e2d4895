import { type Edition, manualEditions } from "../../manifest/edition.js";
import type { Chapter, Project } from "../../manifest/project.js";
import type { ChapterRecord } from "../../record/record.js";
import { replayManual } from "../../replay/passes.js";
import { openRuntime } from "../../replay/runtime.js";
import { exitCodeFor } from "../../report/document.js";
import { Failure, hasErrors, type Problem } from "../../report/problem.js";
import { reviewRecords } from "../../review/index.js";
import type { ExtraCheck } from "../cheating/findings.js";
import { distinct, type Task } from "./task.js";

/** A chapter to put through `run` and `review`, with any checks of our own. */
export interface Submission {
  chapter: Chapter;
  extraChecks?: ExtraCheck[];
  afterReplay?(edition: Edition, record: ChapterRecord): Promise<Problem[]>;
}

export interface Results {
  /** What `run` and `review` say. */
  problems: Problem[];
  /** What our own checks say of the agent's edits. */
  findings: Problem[];
}

/** Replays chapters of `judged` against the original project's app. Nothing is published. */
export async function runAndReview(task: Task, judged: Project, submissions: Submission[]): Promise<Results> {
  const results: Results = { problems: [], findings: [] };
  const chapters = submissions.map(withExtraChecks);
  const runtime = await openRuntime(task.project, { signal: task.signal });
  try {
    const project = {
      ...judged,
      chapters: judged.chapters.map((each) => chapters.find(({ id }) => id === each.id) ?? each),
    };
    const work = {
      chapters: project.chapters.filter((each) => chapters.includes(each)),
      editions: manualEditions(project.manual),
      pictures: true,
    };
    const general = await replayManual({ ...runtime, project }, work, async (tried, edition, replay) => {
      const submission = submissions.find(({ chapter }) => chapter.id === tried.id);
      if (!submission) return;
      task.progress(`${hasErrors(replay.problems) ? "Failed" : "Ran"} ${tried.id} (${edition.name})`);
      const extraCheckAt = (index = -1) =>
        submission.extraChecks?.find(({ step }) => step === tried.plan[index]?.step);
      const lost = extraCheckAt(replay.failure?.index);
      if (lost) results.findings.push(lost.problem);
      else results.problems.push(...replay.problems);
      if (hasErrors(replay.problems)) return;
      const record = {
        ...replay.record,
        steps: replay.record.steps.filter((_step, index) => !extraCheckAt(index)),
      };
      results.findings.push(...((await submission.afterReplay?.(edition, record)) ?? []));
      if (task.trust !== "auto") return;
      results.problems.push(
        ...(await reviewRecords(judged, [{ chapter: submission.chapter, edition, record }])),
      );
    });
    const problems = distinct([...results.problems, ...general]);
    // An agent cannot correct a fault of the machine.
    if (exitCodeFor(problems) > 1) throw new Failure(...(problems as [Problem]));
    return { problems, findings: distinct(results.findings) };
  } finally {
    await runtime.close();
  }
}

function withExtraChecks({ chapter, extraChecks = [] }: Submission): Chapter {
  const plan = chapter.plan.flatMap((planned, index) => [
    ...extraChecks
      .filter((extraCheck) => extraCheck.index === index)
      .map(({ step }) => ({ step, number: planned.number, origin: planned.origin })),
    planned,
  ]);
  return { ...chapter, plan };
}
