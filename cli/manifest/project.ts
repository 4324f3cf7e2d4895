import type { Position } from "../report/problem.js";
import type { ChapterFile } from "./schema/chapter.js";
import type { ManualFile } from "./schema/manual.js";
import type { Step } from "./schema/step.js";

/** Keys and indexes that lead to a value in a YAML file. */
export type Path = readonly (string | number)[];

/** Where a value was written. */
export interface Origin {
  /** From the project folder, with forward slashes; `--after` for steps from the command line. */
  file: string;
  path: Path;
  /** The place of the value at `below` under this one, or of its nearest parent that exists. */
  at(...below: Path): Position & { source: string };
}

/** A step that is ready to run: each `use` has been replaced by the steps of its flow. */
export interface PlannedStep {
  /** For a step of a chapter: unique in it, and the same whatever is reworded or added elsewhere. */
  id?: string;
  step: Step;
  /** The step of the chapter that this is or came from, counted from 1. */
  number: number;
  origin: Origin;
  /** The outermost `use` with a `say` that this step came from, else the outermost. */
  via?: Step;
  /** For `screenshot` and `image`: `name`, or `<id>-NN`. */
  shot?: string;
}

export interface Chapter extends ChapterFile {
  id: string;
  order: number;
  origin: Origin;
  /** Empty in a chapter of prose alone. */
  steps: Step[];
  plan: PlannedStep[];
  /** By locale, `manifest/prose/<locale>/<id>.md`. */
  prose: Record<string, { file: string; text: string }>;
}

export interface Project {
  /** Absolute. */
  root: string;
  manual: ManualFile;
  origin: Origin;
  /** In the manual's order. */
  chapters: Chapter[];
  /** Ids of chapters left out of `chapters`: they, a flow of theirs or a chapter that they need has an error. */
  broken: string[];
  flows: Record<string, PlannedStep[]>;
  /** By role, its sign-in steps; empty for a role that is signed in by hand. */
  signIns: Record<string, PlannedStep[]>;
}
