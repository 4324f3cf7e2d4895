import { repairManual } from "../../repair/index.js";
import { command } from "../../report/next.js";
import type { Problem } from "../../report/problem.js";
import { writeTarget } from "../../report/text.js";
import type { Task } from "./task.js";

/** Gives the problems of broken targets what `repair` makes of them: its proved repairs, and its refusals with their candidates. */
export async function withRepairs(
  { project, signal, progress }: Task,
  problems: Problem[],
): Promise<Problem[]> {
  const isBrokenTarget = ({ code }: Problem): boolean => code.startsWith("TARGET_");
  const ids = [...new Set(problems.filter(isBrokenTarget).flatMap(({ chapter }) => chapter ?? []))];
  if (ids.length === 0) return problems;
  const { result, problems: refusals } = await repairManual(project, { ids, signal, progress });
  const withProved = (problem: Problem): Problem => {
    const proved = result.repairs.filter(({ file }) => file === problem.file && isBrokenTarget(problem));
    if (proved.length === 0) return problem;
    const lines = proved.map(
      ({ line, from, to }) =>
        `- line ${line}: ${from ? `${writeTarget(from)} is now` : "first click"} ${writeTarget(to)}`,
    );
    const message = [problem.message, "`repair` has proved these repairs:", ...lines].join("\n");
    return { ...problem, message, next: [command("repair", ...ids, "--write"), ...problem.next] };
  };
  return [...problems.map(withProved), ...refusals.filter(({ code }) => code === "REPAIR_UNSURE")];
}
