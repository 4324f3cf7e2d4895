import type {
  Answer,
  CallOptions,
  ProbeOptions,
  ProbeResult,
  RunOptions,
  RunResult,
  ValidateOptions,
  ValidateResult,
} from "./library.js";
import type { Where } from "./manifest/folder.js";
import type { RunContext } from "./output/run.js";
import { toDocument } from "./report/document.js";
import type { Outcome } from "./report/problem.js";
import { expectedProblems } from "./report/thrown.js";

export type * from "./library.js";
export type { Problem, ScreenElement } from "./report/problem.js";

export function validate(options: ValidateOptions = {}): Promise<Answer<ValidateResult>> {
  return answer("validate", options, async (context) =>
    (await import("./manifest/validate.js")).validateProject(context, options),
  );
}

export function probe(options: ProbeOptions = {}): Promise<Answer<ProbeResult>> {
  const after = [options.after ?? []].flat();
  return answer("probe", options, async (context) =>
    (await import("./authoring/probe.js")).probeScreen(context, { ...options, after }),
  );
}

export function run(options: RunOptions = {}): Promise<Answer<RunResult>> {
  return answer("run", options, async (context) =>
    (await import("./output/run.js")).runProject(options, context),
  );
}

/** Expected failures come back as problems. Only a bug rejects. */
async function answer<Result>(
  command: string,
  { project, signal = new AbortController().signal, progress = () => {} }: CallOptions,
  execute: (context: Where & RunContext) => Promise<Outcome<Result>>,
): Promise<Answer<Result>> {
  try {
    return toDocument(command, await execute({ cwd: process.cwd(), project, signal, progress }));
  } catch (thrown) {
    const problems = expectedProblems(thrown, signal);
    if (!problems) throw thrown;
    return { ok: false, command, result: {}, problems };
  }
}
