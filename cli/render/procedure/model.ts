import type { PlannedStep } from "../../manifest/project.js";
import type { SentenceKey } from "../../manifest/sentence-keys.js";
import type { ControlDescription } from "../../record/description.js";
import type { StepRecord } from "../../record/record.js";

/** A step of the chapter, with what the run saw of it. */
export interface PerformedStep extends PlannedStep {
  record: StepRecord;
}

/** What the reader enters, chooses or presses, or where a drag ends. */
export type StepValue =
  /** Typed text, an address or file names. A secret has no value at all. */
  | { kind: "text"; texts: string[] }
  | { kind: "options"; texts: string[] }
  | { kind: "keys"; texts: string[] }
  | { kind: "control"; control: ControlDescription };

/** What follows from the action, as a further sentence. */
export interface FollowUp {
  sentence: SentenceKey;
  /** The app's own words: the question of a native dialog, or a tooltip. */
  quote?: string;
  /** What the reader types into a prompt, or the name of a downloaded file. */
  text?: string;
}

/** One numbered step, as the reader meets it. */
export interface ProcedureStep {
  /** As it is printed. */
  number: number;
  /** The `id` of each step of the chapter that it tells of: several for a menu path or a flow with one `say`. */
  stepIds: string[];
  /** Those steps. Their Records hold the boxes and pictures. */
  sources: PerformedStep[];
  /**
   * The sentences that could say it, the most exact first: `turnOn`, then `check`. Empty for a step that has
   * only the author's sentence.
   */
  verbs: SentenceKey[];
  /** The author's Markdown, in place of the sentence. */
  say?: string;
  /** The control, with the places that hold it; for a menu path, each entry in turn. */
  controls: ControlDescription[];
  value?: StepValue;
  /** The keys that are held down meanwhile, such as `Ctrl+Shift`. */
  heldKeys?: string;
  followUps: FollowUp[];
}

/** A chapter as the reader meets it. Every format, and whatever else shows the steps, is written from this. */
export interface Procedure {
  /** Absent when the first step opens an address itself. */
  start?: { screen?: string; address?: string };
  steps: ProcedureStep[];
  /** Every step of the chapter in order, with pictures, notes and checks, and with its names corrected by `label`. */
  performed: PerformedStep[];
}
