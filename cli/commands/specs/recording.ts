import { Argument, InvalidArgumentError, Option } from "commander";
import type { CommandSpec } from "../command.js";
import { stepNumber } from "./flags.js";

function debuggingAddress(text: string): string {
  const address = /^\d+$/.test(text) ? `127.0.0.1:${text}` : text;
  const url = address.includes("://") ? address : `http://${address}`;
  if (URL.canParse(url) && /^(http|ws)s?:/i.test(url)) return url;
  throw new InvalidArgumentError("Give a debugging address, such as http://127.0.0.1:9222.");
}

export const recording: CommandSpec[] = [
  {
    name: "record",
    summary: "open the app, and write a chapter of the task that you do in it",
    arguments: [new Argument("<id>", "the chapter's id, such as add-camera")],
    options: [
      new Option("--title <title>", "the chapter's title"),
      new Option("--role <role>", "sign in as this role first"),
      new Option("--start <path>", "the page to begin at"),
      new Option(
        "--attach <url>",
        "record in a running Chromium or desktop app, through its debugging address",
      ).argParser(debuggingAddress),
      new Option("--after-step <n>", "replay the existing chapter up to this step, and go on from there")
        .argParser(stepNumber)
        .conflicts(["title", "role", "start"]),
      new Option("--from <file>", "convert a flow that Chrome's Recorder has exported as JSON").conflicts([
        "attach",
        "afterStep",
      ]),
    ],
    load: () => import("../record.js"),
  },
];
