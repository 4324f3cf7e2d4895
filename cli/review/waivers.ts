import { closest } from "fastest-levenshtein";
import type { Project } from "../manifest/project.js";
import { reviewCodes } from "../report/codes/upkeep.js";
import { type Problem, warning } from "../report/problem.js";

/** An entry of `review.ignore` is `CODE` or `CODE:chapter`, in any case, with or without `REVIEW_`. */
function parseWaivers(project: Project): { code: string; chapter?: string }[] {
  return (project.manual.review?.ignore ?? []).map((entry) => {
    const [rule = "", chapter] = entry.split(":").map((part) => part.trim());
    const code = rule.toUpperCase().replaceAll("-", "_");
    return { code: code.startsWith("REVIEW_") ? code : `REVIEW_${code}`, chapter };
  });
}

export function isWaived(project: Project, finding: Problem): boolean {
  return parseWaivers(project).some(
    ({ code, chapter }) => code === finding.code && (!chapter || chapter === finding.chapter),
  );
}

export function unknownWaivers(project: Project): Problem[] {
  return parseWaivers(project).flatMap(({ code, chapter }, index) => {
    const place = project.origin.at("review", "ignore", index);
    if (!(code in reviewCodes)) {
      const suggestion = closest(code, Object.keys(reviewCodes));
      return [warning("IGNORE_UNUSED", `Review has no rule ${code}.`, { ...place, suggestion })];
    }
    if (!chapter || project.chapters.some(({ id }) => id === chapter)) return [];
    return [
      warning("IGNORE_UNUSED", `There is no chapter “${chapter}”. Correct or remove this entry.`, place),
    ];
  });
}
