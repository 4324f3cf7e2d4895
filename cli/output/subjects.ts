import { belongsTo, type Edition } from "../manifest/edition.js";
import type { Chapter, Project } from "../manifest/project.js";
import type { ChapterRecord } from "../record/record.js";
import { readRecord } from "../record/store.js";
import { recordProblem } from "../render/record-problem.js";
import { rerunCommand } from "../report/next.js";
import type { Problem } from "../report/problem.js";

/** A chapter in one edition, with its Record when there is a fresh one. */
export interface Subject {
  chapter: Chapter;
  edition: Edition;
  record?: ChapterRecord;
}

/** Reads one Record at a time, for their pictures are large. A chapter that lacks any adds one to `problems`. */
export async function* readSubjects(
  project: Project,
  chapters: Chapter[],
  editions: Edition[],
  { pictures, problems }: { pictures: boolean; problems: Problem[] },
): AsyncGenerator<Subject> {
  for (const chapter of chapters) {
    const lacking: Problem[] = [];
    for (const edition of editions.filter((each) => belongsTo(chapter, each))) {
      const stored = await readRecord(project, chapter, edition, { pictures });
      if (stored.status !== "fresh") lacking.push(recordProblem(chapter, edition, stored));
      yield { chapter, edition, record: stored.status === "fresh" ? stored.record : undefined };
    }
    const next = [rerunCommand({ chapter })];
    if (lacking[0]) problems.push({ ...lacking[0], next });
  }
}
