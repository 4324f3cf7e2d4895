import { codes } from "./codes.js";
import { hasErrors, type Outcome, type Problem } from "./problem.js";

/** What `--json` prints, and what the library and the MCP tools return. */
export type Document<Result = unknown> = {
  ok: boolean;
  command: string;
  result: Result;
  problems: Problem[];
};

export function toDocument<Result>(command: string, { result, problems }: Outcome<Result>): Document<Result> {
  return { ok: !hasErrors(problems), command, result, problems };
}

/** The highest code wins: a broken machine must be fixed before its chapters can be judged. */
export function exitCodeFor(problems: readonly Problem[]): number {
  return problems
    .filter((problem) => problem.severity === "error")
    .reduce((highest, problem) => Math.max(highest, codes[problem.code][0]), 0);
}
