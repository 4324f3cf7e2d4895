import { Argument, Option } from "commander";
import type { CommandSpec } from "../command.js";
import { flags } from "./flags.js";

export const repairing: CommandSpec[] = [
  {
    name: "repair",
    summary: "find the elements of broken steps again, prove the repair by replay, and print a diff",
    arguments: [new Argument("[ids...]", "chapters to repair (default: all)")],
    options: [
      flags.chapter("repair"),
      flags.mode(),
      new Option("--write", "apply the diff to the manifests"),
      new Option(
        "--accept <decision>",
        "take a candidate that was refused, as '{ from: TARGET, to: TARGET }'; may be repeated",
      ).argParser((value, earlier: string[] = []) => [...earlier, value]),
      new Option("--interactive", "ask about each refusal, with pictures, and write the repairs"),
      new Option("--headed", "show the browser"),
    ],
    load: () => import("../repair.js"),
  },
];
