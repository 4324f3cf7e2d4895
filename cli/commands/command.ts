import type { Argument, Option } from "commander";
import type { Outcome } from "../report/problem.js";

/** What a command may use of the process that called it. */
export interface Context {
  cwd: string;
  /** `--project`, when given. */
  project?: string;
  /** Aborted by Ctrl-C. */
  signal: AbortSignal;
  /** Says what has just happened. With `done` and `total`, a terminal also shows how far the work is. */
  progress(text: string, count?: { done: number; total: number }): void;
  /** Prints our own words as they are, even a key that we made for the user. It takes no text of the app. */
  announce(text: string): void;
  /** Reports one round of a command that goes on, such as `run --watch`. */
  round(outcome: Outcome<unknown>): void;
}

/** The default export of a command's file. `Options` holds its flags and arguments under their own names. */
export interface Command<Options, Result> {
  execute(options: Options, context: Context): Promise<Outcome<Result>>;
  /** Lines for a person that come before the problems. */
  lead?(result: Result): string[];
  /** The result as lines for a person. Problems are printed apart. */
  describe(result: Result): string[];
}

/** All that start-up knows of a command: its code is imported only when it is called. */
export interface CommandSpec {
  name: string;
  summary: string;
  arguments?: Argument[];
  options?: Option[];
  /** Flags that we do not know are arguments, for a command that hands them on. */
  passesFlags?: boolean;
  load(): Promise<{ default: Command<never, unknown> }>;
}
