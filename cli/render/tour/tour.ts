// The content of tours/<id>.json, which the writer and the player share.
import type { LocalTarget } from "../../manifest/targets.js";
import type { Note, TextRun } from "../media/text.js";

export const TOUR_VERSION = 1;

/** What the user does. `other` is nothing that a page can see, so they go on with the card's button. */
export type Gesture =
  | "click"
  | "dblclick"
  | "rightclick"
  | "hover"
  | "drag"
  | "scroll"
  | "fill"
  | "select"
  | "check"
  | "uncheck"
  | "upload"
  | "press"
  | "goto"
  | "other";

export interface TourAction {
  gesture: Gesture;
  target?: LocalTarget;
  /** The text, option or key, or for `goto` the path. Absent for a secret. */
  value?: string;
  /** It is passed over when its control is not there. */
  optional?: boolean;
}

export interface TourStep {
  /** "Step 2 / 5". */
  heading: string;
  sentence: TextRun[];
  notes: Note[];
  /** Several for a menu path, or a flow with one sentence. */
  actions: TourAction[];
}

export interface Tour {
  formatVersion: number;
  id: string;
  title: string;
  locale: string;
  direction: "ltr" | "rtl";
  accent: string;
  testIdAttribute: string;
  words: Record<"previous" | "next" | "close" | "controlMissing", string>;
  /** Where the first step is, for a user who is elsewhere. */
  start: TextRun[];
  steps: TourStep[];
  outcome: TextRun[];
}
