import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { createInterface } from "node:readline/promises";
import { pathToFileURL } from "node:url";
import type { Project } from "../manifest/project.js";
import { outputPath } from "../output/files/ledger.js";
import { statePath } from "../record/store.js";
import { drawNumbers } from "../render/marks/numbers.js";
import { describeProblem, printable, writeTarget } from "../report/text.js";
import type { Decision } from "./decisions.js";
import type { Refusal } from "./refusal.js";

/** Gives a function that asks on the terminal about each target once, and gives the candidates that were accepted. */
export function createAsker(
  project: Project,
  signal: AbortSignal,
): (refusals: Refusal[]) => Promise<Decision[]> {
  const asked = new Set<string>();
  return async (refusals) => {
    const terminal = createInterface({ input: process.stdin, output: process.stderr });
    // While readline reads the keys, Ctrl-C raises no signal.
    terminal.on("SIGINT", () => process.kill(process.pid, "SIGINT"));
    const ended = new Promise<string>((resolve) => terminal.on("close", () => resolve("")));
    const accepted: Decision[] = [];
    try {
      for (const refusal of refusals) {
        const { decisions = [] } = refusal.question ?? {};
        const key = JSON.stringify(decisions[0]?.from);
        if (decisions.length === 0 || asked.has(key)) continue;
        asked.add(key);
        const lines = await describeQuestion(project, refusal, asked.size);
        process.stderr.write(`\n${printable(lines.join("\n"))}\n`);
        const prompt = `Which one is it? Its number, or Enter for none: `;
        let answer: string;
        do
          answer = (
            await Promise.race([terminal.question(prompt, { signal }), ended]).catch(() => "")
          ).trim();
        while (answer !== "" && !decisions[Number(answer) - 1]);
        signal.throwIfAborted();
        accepted.push(...decisions.filter((_, index) => index + 1 === Number(answer)));
      }
    } finally {
      terminal.close();
    }
    return accepted;
  };
}

async function describeQuestion(
  project: Project,
  { problem, question }: Refusal,
  number: number,
): Promise<string[]> {
  const { candidates = [] } = problem;
  const before = question?.before && outputPath(project, question.before);
  const after = statePath(project.root, "repair", `${number}.png`);
  if (question?.after) {
    // A candidate behind a menu is not in the picture.
    const boxes = candidates.flatMap(({ box }, index) =>
      question.decisions[index]?.opener ? [] : { number: index + 1, box },
    );
    await mkdir(dirname(after), { recursive: true });
    await writeFile(after, await drawNumbers(question.after, question.window, boxes));
  }
  return [
    ...describeProblem({ ...problem, candidates: [], next: [] }),
    `  Before: ${before && existsSync(before) ? pathToFileURL(before) : "the last run published no picture of this chapter"}`,
    `  After:  ${question?.after ? pathToFileURL(after) : "no picture, as the screen may show a secret"}`,
    ...candidates.map(
      ({ target, reasons = [] }, index) => `  ${index + 1}. ${writeTarget(target)}: ${reasons.join("; ")}`,
    ),
  ];
}
