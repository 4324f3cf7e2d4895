import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { command } from "../../report/next.js";
import { error, type Problem } from "../../report/problem.js";
import { plural } from "../../report/text.js";
import { runAgent } from "./agent-process.js";
import { judge, type Verdict } from "./gate.js";
import type { ManifestFiles } from "./manifest-files.js";
import { promptFor } from "./prompt.js";
import { requiredCommands, type Task } from "./task.js";
import { makeWorkingCopy, type WorkingCopy } from "./working-copy.js";

export interface AttemptLimits {
  agent: string;
  attempts: number;
  /** Seconds for the agent, over all its attempts. */
  timeout: number;
}

export interface Attempts {
  count: number;
  problems: Problem[];
  /** On the last attempt, unless the agent did not end well. */
  verdict?: Verdict;
}

export async function attemptTask(
  task: Task,
  bounds: AttemptLimits,
  before: ManifestFiles,
  problems: Problem[],
): Promise<Attempts> {
  const folder = await mkdtemp(join(tmpdir(), "manualwright-"));
  try {
    return await attemptIn(await makeWorkingCopy(task.project, folder), task, bounds, before, problems);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function attemptIn(
  copy: WorkingCopy,
  task: Task,
  bounds: AttemptLimits,
  before: ManifestFiles,
  first: Problem[],
): Promise<Attempts> {
  let timeLeft = bounds.timeout * 1000;
  let open = first;
  let last: Attempts = { count: 0, problems: [] };
  for (let count = 1; count <= bounds.attempts; count++) {
    task.progress(`Attempt ${count} of ${bounds.attempts}`);
    const prompt = promptFor(
      { ...task, project: copy.project },
      last.verdict ? open : [...open, ...last.problems],
      count,
    );
    const began = performance.now();
    const fault = await runAgent(task, copy, {
      agent: bounds.agent,
      prompt,
      timeLeft: Math.max(timeLeft, 1),
    });
    timeLeft -= performance.now() - began;
    if (fault) last = { count, problems: [fault] };
    else {
      task.progress(`Judging: ${requiredCommands[task.trust].join(", ")}`);
      const verdict = await judge(task, before, copy);
      last = { count, problems: verdict.problems, verdict };
      open = verdict.edit.changed.length === 0 ? [...first, ...verdict.problems] : verdict.problems;
    }
    if (fault?.code === "AGENT_TIMED_OUT" || (last.verdict && last.verdict.status !== "failed")) return last;
  }
  const message = `The work did not pass in ${plural(last.count, "attempt")}. Nothing was copied back, so the problems and their commands refer to the agent's version, which the diff shows.`;
  return {
    ...last,
    problems: [...last.problems, error("ATTEMPTS_USED", message, { next: [command("author", "--help")] })],
  };
}
