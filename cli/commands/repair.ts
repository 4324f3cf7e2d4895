import { findProject } from "../manifest/folder.js";
import { openProject } from "../manifest/load.js";
import { withProjectLock } from "../output/files/project-lock.js";
import { type Repair, type RepairOptions, type RepairResult, repairManual } from "../repair/index.js";
import { plural, printable, writeTarget } from "../report/text.js";
import type { Command } from "./command.js";

interface Options extends Partial<Pick<RepairOptions, "ids" | "write" | "mode" | "headed">> {
  chapter?: string[];
}

function describeRepair({ file, line, from, to, evidence }: Repair): string {
  const change = from ? `${writeTarget(from)} is now ${writeTarget(to)}` : `first click ${writeTarget(to)}`;
  return `${file}:${line} ${change}: ${evidence.join("; ")}`;
}

function summarize({ chapters, written }: RepairResult): string {
  const count = (wanted: string): number => chapters.filter(({ status }) => status === wanted).length;
  const [repaired, broken] = [count("repaired"), count("broken")];
  if (repaired + broken === 0) return `Nothing to repair in ${plural(chapters.length, "chapter")}.`;
  const mended =
    written.length > 0
      ? `Repaired ${plural(repaired, "chapter")}. Run them to renew their pictures and locks.`
      : `${plural(repaired, "chapter")} can be repaired. Add --write to apply the diff.`;
  return [repaired > 0 && mended, broken > 0 && `${plural(broken, "chapter")} could not be repaired.`]
    .filter(Boolean)
    .join(" ");
}

export default {
  execute(options, context) {
    const { signal, progress } = context;
    const ids = [...(options.ids ?? []), ...(options.chapter ?? [])];
    const work = async () => {
      const { project, problems: invalid } = await openProject(context, ids);
      const { result, problems } = await repairManual(project, { ...options, ids, signal, progress });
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
