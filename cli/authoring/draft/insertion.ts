import { isSeq, parseDocument } from "yaml";
import type { Chapter } from "../../manifest/project.js";
import type { Writes } from "../../manifest/schema/chapter.js";
import type { Step } from "../../manifest/schema/step.js";
import type { Words } from "../../manifest/schema/values.js";
import { type Edit, editYaml } from "../../manifest/yaml/edit.js";
import { entryStart, indentAt, indented, nodeEnd, splice } from "../../manifest/yaml/layout.js";
import { yamlOptions } from "../../manifest/yaml/yaml-file.js";
import { layOut } from "./chapter-text.js";
import { listEntries } from "./writes.js";

interface Insertion {
  chapter: Chapter;
  afterStep: number;
  steps: Step[];
  writes?: Writes;
  outcome?: Words;
}

/** The text of a chapter with further steps in it. Its own lines stay as they are, but for `writes`. */
export function insertSteps(text: string, { chapter, afterStep, steps, writes, outcome }: Insertion): string {
  const endsChapter = afterStep === chapter.steps.length;
  const needsOutcome = outcome && endsChapter && !chapter.outcome && Object.keys(chapter.prose).length === 0;
  const edits = [
    ...editWrites(chapter.writes, writes),
    ...(needsOutcome ? [{ set: ["outcome"], value: outcome }] : []),
  ];
  if (chapter.steps.length === 0) return editYaml(text, [{ set: ["steps"], value: steps }, ...edits]);
  // The editor finds the place among the comments, and lays a step out as its neighbour is.
  const marked = editYaml(text, [{ insert: ["steps", afterStep], value: "new" }]);
  const list = parseDocument(marked, { ...yamlOptions, keepSourceTokens: true }).get("steps", true);
  if (!isSeq(list) || list.flow) {
    const inserts = steps.map((value, index) => ({ insert: ["steps", afterStep + index], value }));
    return editYaml(text, [...inserts, ...edits]);
  }
  const start = entryStart(list, afterStep);
  const lines = indented(marked, layOut(steps).trimEnd(), indentAt(marked, start));
  return editYaml(splice(marked, start, nodeEnd(marked, list.items[afterStep]), lines), edits);
}

/** A chapter that does not limit its writes goes on without a limit. */
function editWrites(listed: Writes | undefined, added: Writes | undefined): Edit[] {
  if (listed === undefined || added === undefined || added === "none") return [];
  if (listed === "none") return [{ set: ["writes"], value: added }];
  let { length } = listed;
  return listEntries(added).map((entry): Edit => {
    const index = listed.findIndex(({ request }) => request === entry.request);
    const own = listed[index];
    if (!own || entry.status !== undefined) return { insert: ["writes", length++], value: entry };
    if (own.count === undefined || entry.count === undefined) return { remove: ["writes", index, "count"] };
    return { set: ["writes", index, "count"], value: own.count + entry.count };
  });
}
