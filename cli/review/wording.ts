import { isKind } from "../manifest/actions/index.js";
import { inChapter, inStep } from "../manifest/positions.js";
import type { Chapter, Path } from "../manifest/project.js";
import type { Words } from "../manifest/schema/values.js";
import type { ProblemDetails } from "../report/problem.js";

/** Something that the author wrote for the reader. */
export interface Wording {
  key: string;
  words: Words;
  place(...below: Path): ProblemDetails;
}

export function wordingOf(chapter: Chapter): Wording[] {
  const found: Wording[] = [];
  const add = (key: string, words: Words | false | undefined, place: Wording["place"]) => {
    if (words) found.push({ key, words, place });
  };
  for (const key of ["title", "section", "intro", "outcome"] as const) {
    add(key, chapter[key], (...below) => inChapter(chapter, key, ...below));
  }
  for (const planned of chapter.plan) {
    const { step, via, number } = planned;
    const at =
      (...path: Path) =>
      (...below: Path) =>
        inStep(chapter, planned, ...path, ...below);
    add("say", via?.say, (...below) => ({
      ...inChapter(chapter, "steps", number - 1, "say", ...below),
      step: number,
    }));
    if (via?.say === undefined) add("say", step.say, at("say"));
    if (isKind(step, "remark")) add("note", step.text, at("text"));
    if (isKind(step, "illustration", "capture")) add("caption", step.caption, at("caption"));
    if (!isKind(step, "capture")) continue;
    for (const [index, { legend }] of (step.annotate ?? []).entries()) {
      add("legend", legend, at("annotate", index, "legend"));
    }
  }
  return found;
}

/** Blanks what the reader does not read as words: placeholders, code and addresses. Positions stay as they are. */
export function readable(markdown: string): string {
  const unread = /```[\s\S]*?```|`[^`\n]*`|\{\{[^}\n]*\}\}|\{\w+\}|\]\([^)\n]*\)|\bhttps?:\/\/\S+/g;
  return markdown.replace(unread, (text) => text.replace(/[^\n]/g, " "));
}
