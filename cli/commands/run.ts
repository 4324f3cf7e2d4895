import type { RunOptions } from "../pipeline/plan.js";
import { runProject } from "../pipeline/run.js";
import { describeRun, type RunResult } from "../pipeline/summary.js";
import type { Command } from "./command.js";

export default {
  async execute(options, context) {
    if (!options.watch) return runProject(options, context);
    const { watchProject } = await import("../pipeline/watch.js");
    return watchProject(options, context);
  },
  describe: describeRun,
} satisfies Command<RunOptions, RunResult>;
