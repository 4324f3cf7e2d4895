import type { RunOptions } from "../output/plan.js";
import { runProject } from "../output/run.js";
import { describeRun, type RunResult } from "../output/summary.js";
import type { Command } from "./command.js";

export default {
  async execute(options, context) {
    if (!options.watch) return runProject(options, context);
    const { watchProject } = await import("../output/incremental/watch.js");
    return watchProject(options, context);
  },
  describe: describeRun,
} satisfies Command<RunOptions, RunResult>;
