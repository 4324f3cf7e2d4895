import { Argument, InvalidArgumentError, Option } from "commander";
import { gates } from "../../agent/mcp/gates.js";
import type { CommandSpec } from "../command.js";
import { flags } from "./flags.js";

function listed(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(/[\s,]+/).filter(Boolean)];
}

function gatesIn(text: string, earlier: string[] = []): string[] {
  const given = listed(text.toLowerCase(), earlier);
  const unknown = given.find((name) => !Object.hasOwn(gates, name));
  if (unknown === undefined) return given;
  throw new InvalidArgumentError(
    `There is no gate "${unknown}". Choose from: ${Object.keys(gates).join(", ")}.`,
  );
}

function between(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

const env = () =>
  new Option("--env <names>", "further secrets that the agent's steps may read as ${NAME}").argParser(listed);

export const agents: CommandSpec[] = [
  {
    name: "context",
    summary: "print what an agent needs in order to write a chapter",
    options: [
      new Option("--draft", "write agent/UI-MAP.md and agent/QUIRKS.md from the Records and the start page"),
    ],
    load: () => import("../context.js"),
  },
  {
    name: "author",
    summary: "have a coding agent write or repair chapters, and keep only work that passes the gate",
    arguments: [new Argument("[task]", "what the chapter should explain")],
    options: [
      new Option(
        "--agent <command>",
        "the agent's command line; it reads its task on standard input",
      ).makeOptionMandatory(),
      new Option("--trust <level>", "skeleton must pass validate; draft, also run; auto, also review")
        .choices(["skeleton", "draft", "auto"])
        .default("draft"),
      new Option("--fix", "repair the chapters that fail"),
      new Option("--chapter <id>", "an existing chapter that the agent may edit; may be repeated").argParser(
        listed,
      ),
      new Option("--attempts <n>", "how often the agent may try").argParser(between(1, 100)).default(3),
      new Option("--timeout <seconds>", "the agent's time, over all attempts")
        .argParser(between(1, 86_400))
        .default(1800),
      env(),
    ],
    load: () => import("../author.js"),
  },
  {
    name: "mcp",
    summary: "serve the app and the manual to an MCP client",
    options: [
      new Option(
        "--allow <gates>",
        `what clients may do besides looking: ${Object.keys(gates).join(",")}`,
      ).argParser(gatesIn),
      new Option(
        "--http [port]",
        "serve streamable HTTP on 127.0.0.1 instead of stdio (default: a free port)",
      ).argParser(between(0, 65_535)),
      new Option("--url <url>", "an app to explore; needs no project"),
      flags.mode(),
      new Option("--headed", "show the browser"),
      env(),
    ],
    load: () => import("../mcp.js"),
  },
];
