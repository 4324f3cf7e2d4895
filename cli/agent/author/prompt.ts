import type { Problem } from "../../report/problem.js";
import { describeProblem } from "../../report/text.js";
import { disclose } from "../../secrets/disclose.js";
import { projectSecrets } from "../../secrets/store.js";
import { contextPack } from "../context/pack.js";
import { requiredCommands, type Task } from "./task.js";

/** What the agent reads on standard input. It has no memory of earlier attempts, so each prompt is whole. */
export function promptFor(task: Task, problems: Problem[], attempt: number): string {
  const { request, scope, trust, variables } = task;
  const named = scope.ids.join(", ");
  const freedom = scope.mayAdd
    ? `Write new chapters in manifest/.${named && ` Of the existing ones you may edit only: ${named}.`}`
    : `Repair these chapters, and add none: ${named}.`;
  const lines = [
    "# Your task",
    ...(request === undefined ? [] : [request]),
    freedom,
    ...(trust === "skeleton"
      ? ["A person will finish the work: give it the right steps, and mark doubts with comments."]
      : []),
    ...(variables.length > 0 ? [`You may also use ${variables.join(", ")}.`] : []),
    `You are in a copy of the project, and \`manualwright\` is on your PATH. When you exit with 0, your work must pass ${requiredCommands[trust].join(", ")}.`,
    ...(attempt > 1 ? [`This is attempt ${attempt}. The files of the earlier ones are still here.`] : []),
    "# Current problems",
    problems.map((problem) => describeProblem(problem).join("\n")).join("\n\n") || "None.",
  ];
  return `${contextPack(task.project).text}\n\n${disclose(lines.join("\n\n"), projectSecrets(task.project))}\n`;
}
