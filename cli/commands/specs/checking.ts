import { Argument, InvalidArgumentError, Option } from "commander";
import type { CommandSpec } from "../command.js";
import { flags } from "./flags.js";

function percentage(text: string): number {
  const value = /^\d+(\.\d+)?%?$/.test(text) ? Number.parseFloat(text) : Number.NaN;
  if (value <= 100) return value;
  throw new InvalidArgumentError("Give a percentage from 0 to 100.");
}

export const checking: CommandSpec[] = [
  {
    name: "check",
    summary: "replay the chapters and say how the manual is out of date, changing no file of it",
    arguments: [new Argument("[ids...]", "chapters to check (default: all)")],
    options: [
      flags.chapter("check"),
      flags.mode(),
      flags.locale(),
      flags.variant(),
      flags.workers(),
      new Option("--html <file>", "write a report with before, after and difference"),
      new Option("--junit <file>", "write a JUnit report"),
      new Option("--markdown <file>", "write a summary for a pull request"),
      new Option("--github", "print GitHub annotations (default in GitHub Actions)"),
      new Option("--no-github", "print no GitHub annotations"),
    ],
    load: () => import("../check.js"),
  },
  {
    name: "coverage",
    summary: "list the controls that the last run or explore saw and no chapter uses or explains",
    options: [
      new Option("--min <percent>", "fail below this share of the controls").argParser(percentage),
      new Option("--locale <locale>", "the locale to measure (default: the first)"),
      flags.variant(),
      new Option("--no-explored", "leave out the screens that only explore has seen"),
    ],
    load: () => import("../coverage.js"),
  },
  {
    name: "review",
    summary: "judge chapters as an editor would, from the last run",
    arguments: [new Argument("[ids...]", "chapters to review (default: all)")],
    options: [flags.chapter("review"), flags.locale(), flags.variant(), flags.strict()],
    load: () => import("../review.js"),
  },
];
