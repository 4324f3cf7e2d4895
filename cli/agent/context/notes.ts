import type { Heading, List, PhrasingContent } from "mdast";
import type { Chapter } from "../../manifest/project.js";
import type { StoredExploration } from "../../record/explored.js";
import type { ChapterRecord, Screen } from "../../record/record.js";
import { oneLine, paragraph, text } from "../../render/document/tree.js";

/** All that the notes on an app are drafted from. */
export interface Observations {
  /** Absent when the app could not be reached. */
  start?: { screen: Screen; writes: string[] };
  explorations: StoredExploration[];
  runs: { chapter: Chapter; record: ChapterRecord }[];
}

/** One line of a note. A string is plain text, whatever marks the app has put in it. */
export type Line = (string | PhrasingContent)[];

export function code(value: string): PhrasingContent {
  return { type: "inlineCode", value: oneLine(value) };
}

export function codes(values: Iterable<string>): Line {
  return [...new Set(values)].flatMap((value, index) => (index === 0 ? [code(value)] : [", ", code(value)]));
}

export function phrasing(line: Line): PhrasingContent[] {
  return line.map((part) => (typeof part === "string" ? text(part) : part));
}

export function heading(depth: Heading["depth"], words: string): Heading {
  return { type: "heading", depth, children: [text(oneLine(words))] };
}

export function bullets(lines: Line[]): List {
  const children = lines.map((line) => ({
    type: "listItem" as const,
    children: [paragraph(...phrasing(line))],
  }));
  return { type: "list", spread: false, children };
}
