import type { Edition } from "../../manifest/edition.js";
import type { Chapter, Path, PlannedStep, Project } from "../../manifest/project.js";
import { probeCommand } from "../../report/next.js";
import type { Problem } from "../../report/problem.js";

export interface ProblemScope {
  project: Project;
  edition: Edition;
  chapter?: Chapter;
}

/** The key that names an element under a slot, so that the column points at the name itself. */
function nameAt(holder: unknown, slot: Path): Path {
  const value = slot.reduce((outer, key) => Reflect.get(Object(outer), key), holder);
  const key = ["testid", "target"].find((each) => each in Object(value));
  return key ? [...slot, key] : slot;
}

/** Gives a problem its place in the manifest, and the command that shows the screen on which it arose. */
export function withPosition(
  problem: Problem,
  where: ProblemScope,
  planned?: PlannedStep,
  slot: Path = [],
): Problem {
  const { project, edition, chapter } = where;
  const [top, ...inManual] = slot;
  const start = chapter?.start === undefined ? project.origin.at("app", "url") : chapter.origin.at("start");
  const place =
    top === "manual"
      ? project.origin.at(...nameAt(project.manual, inManual))
      : planned?.origin.at(...nameAt(planned.step, slot));
  const all = problem.candidates?.some(({ testid }) => testid === undefined) ?? false;
  const probe = probeCommand(where, Math.max(0, (planned?.number ?? 0) - 1), ...(all ? ["--all"] : []));
  const unreachable = !planned && problem.code === "HTTP_ERROR";
  return {
    ...(place ?? start),
    chapter: chapter?.id,
    locale: edition.locale,
    variant: edition.variant,
    step: planned?.number,
    ...problem,
    next:
      problem.next.length > 0 ? problem.next : [unreachable ? probeCommand({ edition }, 0, "--all") : probe],
  };
}
