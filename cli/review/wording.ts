import { isKind } from "../manifest/actions/index.js";
import { type Edition, inLocale } from "../manifest/edition.js";
import { inChapter, inStep } from "../manifest/positions.js";
import type { Chapter, Path, Project } from "../manifest/project.js";
import type { Words } from "../manifest/schema/values.js";
import { findPlaceholders, SNIPPET_PREFIX } from "../manifest/wording/placeholders.js";
import { valueAt } from "../manifest/yaml/yaml-file.js";
import type { ProblemDetails } from "../report/problem.js";

/** Something that the author wrote for the reader. */
export interface Wording {
  key: string;
  words: Words;
  place(...below: Path): ProblemDetails;
}

export function listWording(chapter: Chapter): Wording[] {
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
    if (via?.heading && via.heading === step.heading)
      add("heading", via.heading, (...below) => ({
        ...inChapter(chapter, "steps", number - 1, "heading", ...below),
        step: number,
      }));
    else add("heading", step.heading, at("heading"));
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

/** The snippets and variables that a chapter uses in an edition, each placed where it is defined. */
export function sharedWording({ manual, origin }: Project, chapter: Chapter, edition: Edition): Wording[] {
  const usedIn = (wording: Wording[]) => wording.map(({ words }) => inLocale(words, edition));
  const defined = (key: string, prefix: string, texts: string[], ...path: Path): Wording[] => {
    const names = new Set(texts.flatMap((text) => findPlaceholders(text, false)).map(({ name }) => name));
    return Object.entries((valueAt(manual, path) ?? {}) as Record<string, Words>)
      .filter(([name]) => names.has(prefix + name))
      .map(([name, words]) => ({ key, words, place: (...below) => origin.at(...path, name, ...below) }));
  };
  const own = [...usedIn(listWording(chapter)), chapter.prose[edition.locale]?.text ?? ""];
  const snippets = defined("snippet", SNIPPET_PREFIX, own, "snippets");
  const texts = [...own, ...usedIn(snippets)];
  return [
    ...snippets,
    ...defined("variable", "", texts, "variables"),
    ...defined("variable", "", texts, "variants", edition.variant ?? "", "variables"),
  ];
}

/** Blanks what the reader does not read as words: placeholders, code and addresses. Positions stay as they are. */
export function readable(markdown: string): string {
  const unread = /```[\s\S]*?```|`[^`\n]*`|\{\{[^}\n]*\}\}|\{\w+\}|\]\([^)\n]*\)|\bhttps?:\/\/\S+/g;
  return markdown.replace(unread, (text) => text.replace(/[^\n]/g, " "));
}
