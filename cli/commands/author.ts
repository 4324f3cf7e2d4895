import { type AuthorOptions, type AuthorResult, author } from "../agent/author/index.js";
import { requiredCommands } from "../agent/author/task.js";
import { command } from "../report/next.js";
import { plural, printable } from "../report/text.js";
import type { Command } from "./command.js";

function summary({ verdict, trust, attempts, chapters, written }: AuthorResult): string[] {
  const gate = requiredCommands[trust].join(", ");
  if (verdict === "unneeded") return [`No chapter fails ${gate}, so the agent was not called.`];
  if (verdict === "rejected")
    return ["Rejected: the work breaks the rules of the gate. The project is unchanged."];
  if (attempts === 0) return ["The agent was not called."];
  if (verdict === "failed") return [`The work does not pass ${gate}. The project is unchanged.`];
  return [
    `Passed ${gate} in ${plural(attempts, "attempt")}. Written: ${written.join(", ")}`,
    `To publish it and update the lock: ${command("run", ...chapters)}`,
  ];
}

export default {
  execute: (options, context) => author(context, options),
  describe: (result) => [
    ...(result.diff ? [printable(result.diff.replaceAll("\r\n", "\n"))] : []),
    ...summary(result),
  ],
} satisfies Command<AuthorOptions, AuthorResult>;
