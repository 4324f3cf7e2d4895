import type { Edition } from "../manifest/edition.js";
import type { Chapter, Path, PlannedStep } from "../manifest/project.js";
import type { Problem } from "../report/problem.js";
import type { PixelChange } from "./pixels.js";

/** Where in the manual something shows. */
export interface DriftSite {
  chapter: Chapter;
  edition: Edition;
  /** The chapter's title with its variables filled in. */
  title?: string;
  planned?: PlannedStep;
  /** Under the step, or without one under the chapter. */
  below?: Path;
  /** It shows in the step's picture, and the step does not name it. */
  pictured?: boolean;
}

/** One difference in one place. Those with the same `cause` become one problem. */
export type Drift = { cause: string; place: DriftSite } & (
  | { code: "LABEL_CHANGED"; from: string; to: string; printed: boolean }
  | { code: "CONTROL_APPEARED" | "CONTROL_LEFT"; role: string; label: string }
  | { code: "WRITES_CHANGED" | "PIXELS_CHANGED"; detail: string }
  /** With a `format`, `detail` is a file that `build` made. */
  | { code: "PAGE_CHANGED"; detail: string; format?: string }
  | { code: "CHAPTER_NOT_LOCKED" | "CHAPTER_EDITED" }
);

/** What a change asks of a writer, the most pressing first. */
export const KINDS = ["broken", "wording", "writes", "unrun", "pictures"] as const;
export type ChangeKind = (typeof KINDS)[number];

/** A problem, and every place that it concerns. */
export interface Finding {
  problem: Problem;
  kind: ChangeKind;
  places: DriftSite[];
}

/** A picture that looks different, or the screen at a step that failed. */
export interface Comparison {
  place: DriftSite;
  before?: Uint8Array;
  after: Uint8Array;
  change?: PixelChange;
}

export function renamed(from: string, to: string, place: DriftSite, printed = true): Drift {
  return { code: "LABEL_CHANGED", cause: JSON.stringify([from, to]), from, to, place, printed };
}

export function isSameJob(a: DriftSite, b: DriftSite): boolean {
  return a.chapter.id === b.chapter.id && a.edition.name === b.edition.name;
}
