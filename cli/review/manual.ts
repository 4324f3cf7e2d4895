import type { Project } from "../manifest/project.js";
import { selectChapters, selectEditions } from "../manifest/select.js";
import { readSubjects } from "../output/subjects.js";
import { hasErrors, type Outcome, type Problem } from "../report/problem.js";
import { reviewRecords } from "./index.js";
import { unknownWaivers } from "./waivers.js";

export interface ReviewOptions {
  ids?: string[];
  locale?: string;
  variant?: string;
  /** Turns warnings into errors. */
  strict?: boolean;
}

export interface Review {
  chapters: { id: string; passed: boolean }[];
}

/** Reviews chapters by the Records of the last run. It opens no browser. */
export async function reviewManual(project: Project, options: ReviewOptions = {}): Promise<Outcome<Review>> {
  const chapters = selectChapters(project, options.ids);
  const unread: Problem[] = [];
  const editions = selectEditions(project, options);
  const subjects = readSubjects(project, chapters, editions, { pictures: true, problems: unread });
  const findings = await reviewRecords(project, subjects);
  const problems = [...unknownWaivers(project), ...unread, ...findings].map(
    (problem): Problem => (options.strict ? { ...problem, severity: "error" } : problem),
  );
  const verdicts = chapters.map(({ id, plan }) => {
    const own = problems.filter(
      ({ chapter, file }) => chapter === id || plan.some(({ via, origin }) => via && origin.file === file),
    );
    return { id, passed: !hasErrors(own) };
  });
  return { result: { chapters: verdicts }, problems };
}
