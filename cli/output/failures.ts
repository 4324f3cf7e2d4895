import type { Project } from "../manifest/project.js";
import { type Change, fromRoot, writeJson } from "../record/format.js";
import type { Job, JobResult } from "../replay/job.js";
import type { Problem } from "../report/problem.js";
import { outputPath } from "./files/ledger.js";

/** The picture and element list of a failed chapter; for any other, their removal. */
export async function failureChanges(
  project: Project,
  { chapter, edition }: Job,
  { failure }: JobResult,
): Promise<Change[]> {
  const listing =
    failure?.screen && (await import("../driver/targets/index.js")).toListing(failure.screen, { all: true });
  const [picture, elements] = failurePaths(project, edition.name, chapter.id);
  return [
    { path: picture, content: failure?.png },
    { path: elements, content: listing && writeJson({ formatVersion: 1, ...listing }) },
  ];
}

export function failurePaths(
  project: Project,
  edition: string,
  id: string,
): [picture: string, elements: string] {
  const path = (name: string): string => outputPath(project, "failures", edition, id, name);
  return [path("screen.png"), path("elements.json")];
}

export function withPicture(
  project: Project,
  { chapter, edition }: Job,
  { problems, failure }: JobResult,
): Problem[] {
  if (!failure?.png) return problems;
  const picture = fromRoot(project.root, failurePaths(project, edition.name, chapter.id)[0]);
  return problems.map((problem) => (problem.severity === "error" ? { ...problem, picture } : problem));
}

/**
 * What may be kept of a result. A failed chapter's pictures were never cleared of secrets, and when the driver
 * withholds the screen, as after a `redact` that matched nothing, any of the app's words may be one.
 */
export function withoutUnsafeParts(jobResult: JobResult): JobResult {
  const { record, failure, verdict } = jobResult;
  if (!record || verdict === "passed") return jobResult;
  const withheld = failure !== undefined && failure.screen === undefined;
  const steps = record.steps.map((step) => {
    const { number, action, route, shot } = step;
    return withheld
      ? { number, action, route, snapshots: [] }
      : { ...step, frames: undefined, shot: shot && { ...shot, png: undefined, text: undefined } };
  });
  return { ...jobResult, record: { ...record, steps, end: undefined, state: withheld ? [] : record.state } };
}
