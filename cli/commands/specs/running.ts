import { Argument, Option } from "commander";
import type { CommandSpec } from "../command.js";
import { flags } from "./flags.js";

const force = (): Option =>
  new Option(
    "--force",
    "overwrite hand edits and damaged locks, and accept a lapsed redaction or a new error of the app",
  );

export const running: CommandSpec[] = [
  {
    name: "run",
    summary: "replay the chapters in the app, and write their pages and pictures",
    arguments: [new Argument("[ids...]", "chapters to run (default: all)")],
    options: [
      flags.chapter("run"),
      flags.mode(),
      flags.locale(),
      flags.variant(),
      flags.workers(),
      new Option("--shard <i/n>", "the Ith of N shares of the chapters, for `merge`").conflicts("watch"),
      new Option("--changed", "skip chapters whose inputs are those of their last good run"),
      new Option("--watch", "keep the browser open, and run again what is edited"),
      new Option("--headed", "show the browser"),
      force(),
      new Option("--trace", "write a Playwright trace of each chapter; traces hold secrets"),
      flags.strict(),
    ],
    load: () => import("../run.js"),
  },
  {
    name: "merge",
    summary: "publish the shards of `run --shard` as one manual, without the app",
    arguments: [new Argument("[folders...]", "folders that hold the shards (default: .manualwright/shards)")],
    options: [force(), flags.strict()],
    load: () => import("../merge.js"),
  },
];
