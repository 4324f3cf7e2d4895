import type { Code } from "./codes.js";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** One element as `probe` lists it and as errors offer it. */
export interface ScreenElement {
  testid?: string;
  /** Can be pasted into a step, and matches this element alone. */
  target: object;
  role: string;
  label: string;
  value?: string;
  states: string[];
  box: Box;
  /** For a candidate of `repair`: what speaks for and against it, and the command that accepts it. */
  reasons?: string[];
  accept?: string;
}

/** A place in a file. `file` starts at the project folder and uses forward slashes; both numbers count from 1. */
export interface Position {
  file: string;
  line: number;
  column: number;
}

export interface Problem extends Partial<Position> {
  code: Code;
  severity: "error" | "warning";
  message: string;
  /** The text of the line at `line`. */
  source?: string;
  /** The word that was probably meant, for a misspelt key, action or reference. */
  suggestion?: string;
  chapter?: string;
  locale?: string;
  variant?: string;
  step?: number;
  candidates?: ScreenElement[];
  /** What a failed step did and waited for, and the requests that ended meanwhile. */
  callLog?: string[];
  /** What the page had logged as errors, or thrown, when the step failed. */
  consoleErrors?: string[];
  /** The command's own summary has it in one line, so a person is not shown it again. */
  folded?: boolean;
  /** A picture of the moment of failure. */
  picture?: string;
  /** Commands that run when pasted. Make them with `command()`. */
  next: string[];
}

export type ProblemDetails = Partial<Omit<Problem, "code" | "severity" | "message">>;

/** What every command gives back. */
export interface Outcome<Result> {
  result: Result;
  problems: Problem[];
}

export function error(code: Code, message: string, details: ProblemDetails = {}): Problem {
  return { code, severity: "error", message, next: [], ...details };
}

export function warning(code: Code, message: string, details: ProblemDetails = {}): Problem {
  return { code, severity: "warning", message, next: [], ...details };
}

export function hasErrors(problems: readonly Problem[]): boolean {
  return problems.some((problem) => problem.severity === "error");
}

/** The app or the browser is gone, which is no fault of a chapter. */
export function isOutage({ code }: Problem): boolean {
  return code === "APP_DOWN" || code === "BROWSER_CRASHED";
}

/** An expected failure that ends the work at hand. Anything else that is thrown is a bug. */
export class Failure extends Error {
  readonly problems: [Problem, ...Problem[]];

  constructor(first: Problem, ...others: Problem[]) {
    super(first.message);
    this.problems = [first, ...others];
  }
}

export function fail(code: Code, message: string, details: ProblemDetails = {}): never {
  throw new Failure(error(code, message, details));
}
