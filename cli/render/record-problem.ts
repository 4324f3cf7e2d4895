import type { Edition } from "../manifest/edition.js";
import type { Chapter } from "../manifest/project.js";
import type { StoredRecord } from "../record/store.js";
import { rerunCommand } from "../report/next.js";
import { error, type Problem } from "../report/problem.js";

/** For a Record that is not fresh. */
export function recordProblem(chapter: Chapter, edition: Edition, stored: StoredRecord): Problem {
  const { locale, variant } = edition;
  const fault =
    stored.status === "missing" ? (stored.damage ?? "is missing") : "is older than its steps or settings";
  return error("RECORD_STALE", `The Record of ${chapter.id} in ${edition.name} ${fault}. Run the chapter.`, {
    ...chapter.origin.at("steps"),
    chapter: chapter.id,
    locale,
    variant,
    next: [rerunCommand({ chapter, edition })],
  });
}
