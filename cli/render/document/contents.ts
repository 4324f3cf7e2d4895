import type { Edition } from "../../manifest/edition.js";
import type { Chapter, Project } from "../../manifest/project.js";
import { fillText } from "../../manifest/wording/fill.js";
import { phrase, sentencesFor } from "../sentences/index.js";
import { type Entry, oneLine } from "./tree.js";

export interface Section<Item extends Entry> {
  title?: string;
  entries: Item[];
}

export function contentsEntry({ manual }: Project, chapter: Chapter, edition: Edition): Entry {
  return {
    id: chapter.id,
    title: oneLine(fillText(chapter.title, manual, edition)) || chapter.id,
    section: oneLine(fillText(chapter.section ?? "", manual, edition)) || undefined,
  };
}

/** Neighbours with the same `section` form one. The manual's order is never changed. */
export function groupBySection<Item extends Entry>(entries: Item[]): Section<Item>[] {
  const sections: Section<Item>[] = [];
  for (const entry of entries) {
    const last = sections.at(-1);
    if (last && last.title === entry.section) last.entries.push(entry);
    else sections.push({ title: entry.section, entries: [entry] });
  }
  return sections;
}

export function manualTitle({ manual }: Project, edition: Edition): string {
  return oneLine(fillText(manual.variants?.[edition.variant ?? ""]?.title ?? manual.title, manual, edition));
}

export function versionLine({ manual }: Project, edition: Edition): string | undefined {
  if (!manual.version) return undefined;
  const value = oneLine(fillText(manual.version, manual, edition));
  return phrase(sentencesFor(manual, edition.locale).version, { value });
}
