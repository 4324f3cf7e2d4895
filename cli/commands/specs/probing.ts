import { InvalidArgumentError, Option } from "commander";
import type { CommandSpec } from "../command.js";
import { flags } from "./flags.js";

function stepNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("A step is a whole number; 0 is the start page.");
  return Number(text);
}

export const probing: CommandSpec[] = [
  {
    name: "probe",
    summary: "list what is on a screen of the app, with a target for each element",
    options: [
      new Option("--url <url>", "the page to open, in place of app.url; needs no project"),
      flags.mode(),
      new Option("--locale <locale>", "the language (default: the manual's first)"),
      new Option("--variant <name>", "the edition"),
      new Option("--role <role>", "sign in as this role first"),
      new Option("--chapter <id>", "replay this chapter first"),
      new Option("--step <n>", "stop the chapter after this step; 0 is its start page").argParser(stepNumber),
      new Option(
        "--after <steps>",
        "then perform these, such as click:save,fill:name=Gate, or one step in YAML; may be repeated",
      ).argParser((steps, earlier: string[] = []) => [...earlier, steps]),
      new Option("--all", "also list the controls that have no test id"),
      new Option("--pick", "open a window, and print the target of what you click"),
      new Option("--headed", "show the browser"),
    ],
    load: () => import("../probe.js"),
  },
];
