import { type MergeOptions, mergeShards } from "../output/shards/merge.js";
import { describeRun, type RunResult } from "../output/summary.js";
import type { Command } from "./command.js";

export default { execute: mergeShards, describe: describeRun } satisfies Command<MergeOptions, RunResult>;
