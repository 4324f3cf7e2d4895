import { Option } from "commander";
import type { CommandSpec } from "../command.js";
import { flags, positiveInteger, stepNumber } from "./flags.js";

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
      new Option(
        "--picture <file>",
        "also save the screen as a PNG, with a number on each listed element",
      ).conflicts("pick"),
      new Option("--pick", "open a window, and print the target of what you click"),
      new Option("--headed", "show the browser"),
    ],
    load: () => import("../probe.js"),
  },
  {
    name: "explore",
    summary: "walk the app without changing it, and list its screens",
    options: [
      new Option("--role <role>", "sign in as this role first"),
      new Option("--write", "draft a chapter for each screen, and agent/UI-MAP.md"),
      new Option("--url <url>", "the page to start on, in place of app.url; needs no project").conflicts(
        "write",
      ),
      new Option("--max-time <seconds>", "stop walking after this long (default: 75)").argParser(
        positiveInteger,
      ),
      new Option("--max-screens <n>", "stop at this many screens (default: 100)").argParser(positiveInteger),
      new Option("--max-depth <n>", "go this many steps from the start page (default: 5)").argParser(
        positiveInteger,
      ),
      flags.mode(),
      new Option("--headed", "show the browser"),
    ],
    load: () => import("../explore.js"),
  },
];
