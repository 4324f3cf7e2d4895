import type { Edition } from "../manifest/edition.js";
import type { Chapter } from "../manifest/project.js";
import type { ChapterRecord } from "./record.js";

/** The Record of a chapter without steps, which needs neither the app nor a browser. Other chapters have none here. */
export function proseOnlyRecord(chapter: Chapter, { locale, variant }: Edition): ChapterRecord | undefined {
  if (chapter.plan.length > 0) return undefined;
  return {
    chapter: chapter.id,
    locale,
    variant,
    start: "",
    steps: [],
    traffic: { writes: [], mocked: [], unseen: [] },
    state: [],
    environment: { browser: "none", platform: process.platform },
  };
}
