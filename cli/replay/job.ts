import type { Replay } from "../driver/index.js";
import { belongsTo, type Edition } from "../manifest/edition.js";
import type { Chapter } from "../manifest/project.js";
import type { Verdict } from "../record/evidence.js";
import type { ProblemDetails } from "../report/problem.js";

/** One chapter in one edition. */
export interface Job {
  chapter: Chapter;
  edition: Edition;
}

/** What came of a job. One that was not run has no Record. */
export interface JobResult extends Partial<Replay> {
  verdict: Verdict;
  problems: Replay["problems"];
  /** The app or the browser was lost before the job had a verdict. */
  cutShort?: boolean;
}

/** Pass by pass, each in the order of `chapters`. */
export function createJobs(chapters: Chapter[], editions: Edition[]): Job[] {
  return editions.flatMap((edition) =>
    chapters.filter((chapter) => belongsTo(chapter, edition)).map((chapter) => ({ chapter, edition })),
  );
}

export function jobName({ chapter, edition }: Job): string {
  return `${chapter.id} (${edition.name})`;
}

export function jobScope({ chapter, edition }: Job): ProblemDetails {
  return { chapter: chapter.id, locale: edition.locale, variant: edition.variant };
}
