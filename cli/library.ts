// What the package promises to programs. It is written out, so that their compilers never read our internals
// or Playwright's types; index.ts has tsc prove that the commands keep to it.
import type { Problem, ScreenElement } from "./report/problem.js";

export interface CallOptions {
  /** The project's folder. Default: the nearest one at or above the working directory. */
  project?: string;
  signal?: AbortSignal;
  progress?(text: string): void;
}

interface BrowserOptions extends CallOptions {
  mode?: "web" | "electron" | "cdp";
  locale?: string;
  variant?: string;
  headed?: boolean;
}

interface ChapterOptions {
  /** Default: every chapter. */
  ids?: string[];
  chapter?: string | string[];
  /** Turns warnings into errors. */
  strict?: boolean;
}

export type ValidateOptions = CallOptions & ChapterOptions;

export interface ProbeOptions extends BrowserOptions {
  url?: string;
  role?: string;
  chapter?: string;
  /** The screen after this step of `chapter`; 0 is its start page. */
  step?: number;
  after?: string | string[];
  all?: boolean;
  /** A PNG file to write, with a number on each listed element. */
  picture?: string;
}

export interface RunOptions extends BrowserOptions, ChapterOptions {
  workers?: number;
  /** Such as `2/4`. */
  shard?: string;
  changed?: boolean;
  force?: boolean;
  trace?: boolean;
}

/** The document that `--json` prints. `result` is empty when the command could not start or finish. */
export type Answer<Result> = { command: string; problems: Problem[] } & (
  | { ok: true; result: Result }
  | { ok: false; result: Partial<Result> }
);

export interface ValidateResult {
  valid: boolean;
  /** The ids of the chosen chapters that can run. */
  chapters: string[];
}

export interface ProbeResult {
  url: string;
  title: string;
  dialog?: string;
  width: number;
  height: number;
  testIds: { visible: number; total: number };
  elements: (ScreenElement & { number?: number })[];
  picture?: string;
  tools?: { name: string; description: string; inputSchema?: object }[];
}

export interface RunResult {
  /** Like every path here, from the project folder. */
  output: string;
  indexes: string[];
  chapters: { chapter: string; locale: string; variant?: string; verdict: "passed" | "failed" | "not_run" }[];
  /** The pages and pictures whose content changed. */
  written: string[];
}
