import type { ProblemDetails } from "../report/problem.js";
import type { Edition } from "./edition.js";
import type { Chapter, Path, PlannedStep } from "./project.js";

export function inChapter(chapter: Chapter, ...below: Path): ProblemDetails {
  return { ...chapter.origin.at(...below), chapter: chapter.id };
}

export function inStep(chapter: Chapter, planned: PlannedStep, ...below: Path): ProblemDetails {
  return { ...planned.origin.at(...below), chapter: chapter.id, step: planned.number };
}

export function inEdition({ locale, variant }: Edition): ProblemDetails {
  return variant === undefined ? { locale } : { locale, variant };
}
