import type { Project } from "../manifest/project.js";
import type { Subject } from "../output/subjects.js";
import type { Problem } from "../report/problem.js";
import { reviewLegends } from "./legends.js";
import { reviewPictures } from "./pictures.js";
import { reviewSentences } from "./sentences.js";
import { reviewTargets } from "./targets.js";
import { reviewTask } from "./tasks.js";
import { reviewTerms } from "./terms.js";
import { reviewTranslation } from "./translation.js";
import { reviewTwins } from "./twins.js";
import { isWaived } from "./waivers.js";

async function reviewSubject(project: Project, subject: Subject): Promise<Problem[]> {
  const findings = [
    ...reviewTask(subject),
    ...(await reviewTwins(project, subject)),
    ...reviewPictures(project, subject),
    ...reviewLegends(project, subject),
    ...reviewSentences(project, subject),
    ...reviewTranslation(project, subject),
    ...reviewTargets(subject),
    ...reviewTerms(project, subject),
  ];
  return findings.filter((finding) => !isWaived(project, finding));
}

/** A fault that shows in several editions, or in a flow that several chapters use, is one thing to correct. */
function findingKey({ code, severity, file, line, column, locale, message }: Problem): string {
  const term = code === "REVIEW_BANNED_TERM" ? message : "";
  const language = code === "REVIEW_UNTRANSLATED" ? locale : "";
  return JSON.stringify([code, severity, file, line, column, term, language]);
}

/** Judges chapters by their manifests and Records. Work passes when no finding is an error. */
export async function reviewRecords(
  project: Project,
  subjects: Iterable<Subject> | AsyncIterable<Subject>,
): Promise<Problem[]> {
  const findings = new Map<string, Problem>();
  for await (const subject of subjects) {
    for (const finding of await reviewSubject(project, subject)) {
      if (!findings.has(findingKey(finding))) findings.set(findingKey(finding), finding);
    }
  }
  return [...findings.values()].sort(
    (a, b) =>
      (a.file ?? "").localeCompare(b.file ?? "", "en", { numeric: true }) || (a.line ?? 0) - (b.line ?? 0),
  );
}
