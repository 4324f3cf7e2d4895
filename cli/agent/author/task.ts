import type { Project } from "../../manifest/project.js";
import type { Problem } from "../../report/problem.js";
import type { Scope } from "../cheating/scope.js";

export type Trust = "skeleton" | "draft" | "auto";

/** The commands that work must pass. */
export const requiredCommands: Record<Trust, string[]> = {
  skeleton: ["validate"],
  draft: ["validate", "run"],
  auto: ["validate", "run", "review"],
};

/** What an agent is asked to do, and all that its work is judged against. None of it is read again from disk. */
export interface Task {
  project: Project;
  /** What `validate` said before the agent began. */
  known: Problem[];
  request?: string;
  trust: Trust;
  scope: Scope;
  /** The variables that `--env` permits, as they are written. */
  variables: string[];
  signal: AbortSignal;
  progress(text: string): void;
}

/** One problem for each fault, though it shows in every edition. */
export function distinct(problems: Problem[]): Problem[] {
  const keys = problems.map(({ code, file, line, column, message }) =>
    JSON.stringify([code, file, line, column, message]),
  );
  return problems.filter((_problem, index) => keys.indexOf(keys[index] ?? "") === index);
}
