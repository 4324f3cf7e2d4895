import { findProject } from "../manifest/folder.js";
import { openProject } from "../manifest/load.js";
import { withProjectLock } from "../output/files/project-lock.js";
import { parseDecision } from "../repair/decisions.js";
import { type Repair, type RepairOptions, type RepairResult, repairManual } from "../repair/index.js";
import { command } from "../report/next.js";
import { fail } from "../report/problem.js";
import { plural, printable, writeTarget } from "../report/text.js";
import type { Command } from "./command.js";

interface Options extends Partial<Pick<RepairOptions, "ids" | "write" | "mode" | "headed">> {
  chapter?: string[];
  accept?: string[];
  interactive?: boolean;
}

function describeRepair({ file, line, from, to, evidence }: Repair): string {
  const change = from ? `${writeTarget(from)} is now ${writeTarget(to)}` : `first click ${writeTarget(to)}`;
  return `${file}:${line} ${change}: ${evidence.join("; ")}`;
}

function summarize({ chapters, repairs, written }: RepairResult): string {
  const count = (wanted: string): number => chapters.filter(({ status }) => status === wanted).length;
  const [repaired, broken] = [count("repaired"), count("broken")];
  if (repaired + broken === 0) return `Nothing to repair in ${plural(chapters.length, "chapter")}.`;
  const made = `${plural(repairs.length, "repair")}${repaired > 0 ? `, with which ${plural(repaired, "chapter")} ${repaired === 1 ? "works" : "work"} again` : ""}`;
  const done =
    written.length > 0
      ? `Wrote ${made}. Use \`run\` to renew the pictures and locks.`
      : `Found ${made}. Add --write to apply the diff.`;
  const left = `${plural(broken, "chapter")} ${broken === 1 ? "is" : "are"} still broken.`;
  return [repairs.length > 0 && done, broken > 0 && left].filter(Boolean).join(" ");
}

export default {
  execute(options, context) {
    const { signal, progress } = context;
    const ids = [...(options.ids ?? []), ...(options.chapter ?? [])];
    const decisions = options.accept?.map(parseDecision);
    if (options.interactive && !process.stdin.isTTY) {
      const message =
        "--interactive needs a terminal. Without one, each candidate comes with a command that accepts it.";
      fail("USAGE", message, { next: [command("repair", ...ids)] });
    }
    const work = async () => {
      const { project, problems: invalid } = await openProject(context, ids);
      const ask = options.interactive
        ? (await import("../repair/interactive.js")).createAsker(project, signal)
        : undefined;
      const write = options.write || options.interactive;
      const { result, problems } = await repairManual(project, {
        ...options,
        ids,
        decisions,
        ask,
        write,
        signal,
        progress,
      });
      return { result, problems: [...invalid.filter(({ severity }) => severity === "error"), ...problems] };
    };
    return withProjectLock(findProject(context), work, context);
  },
  describe: (result) => [
    // A carriage return belongs to the diff of a file that has them.
    ...result.diff
      .split("\n")
      .slice(0, -1)
      .map((line) => line.replace(/[^\r]+|\r(?!$)/g, printable)),
    ...(result.diff ? [""] : []),
    ...result.repairs.map((repair) => printable(describeRepair(repair))),
    summarize(result),
  ],
} satisfies Command<Options, RepairResult>;
