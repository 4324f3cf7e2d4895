// Cards and failure files change with every verdict, so they are not in the ledger. Their content shows whose they are.
import { existsSync, readFileSync } from "node:fs";
import type { Project } from "../../manifest/project.js";
import { type Change, writeJson } from "../../record/format.js";
import type { Job, JobResult } from "../../replay/job.js";
import { rerunCommand } from "../../report/next.js";
import type { Problem } from "../../report/problem.js";
import { failureChanges, failurePaths, withPicture } from "../failures.js";
import { foreignFile } from "./publish.js";

/** A card with conflict marks in it, or one that a power cut left empty, is still ours. */
export function isForeignCard(path: string): boolean {
  return isForeign(path, ["formatVersion", "chapter"]);
}

function isForeign(path: string, keys: string[]): boolean {
  const text = existsSync(path) ? readFileSync(path, "utf8") : "";
  return text !== "" && !keys.every((key) => text.includes(`"${key}"`));
}

/** The picture of a failure is known by the element list that we write beside it. */
export function findForeignFailureFile(project: Project, edition: string, id: string): string | undefined {
  const [picture, elements] = failurePaths(project, edition, id);
  if (isForeign(elements, ["formatVersion", "elements"])) return elements;
  return existsSync(picture) && !existsSync(elements) ? picture : undefined;
}

/** The job's failure files, or their removal, and its problems with the picture's path. */
export async function failureOutput(
  project: Project,
  job: Job,
  jobResult: JobResult,
  force: boolean,
): Promise<{ changes: Change[]; problems: Problem[] }> {
  const changes = await failureChanges(project, job, jobResult);
  const writes = changes.some(({ content }) => content !== undefined);
  const foreign = findForeignFailureFile(project, job.edition.name, job.chapter.id);
  if (foreign && !writes) return { changes: [], problems: jobResult.problems };
  if (foreign && !force) {
    const kept = foreignFile(project, foreign, rerunCommand(job, "--force"));
    return { changes: [], problems: [...jobResult.problems, { ...kept, severity: "warning" }] };
  }
  const list = changes.find(({ path }) => path.endsWith(".json"));
  if (writes && list) list.content ??= writeJson({ formatVersion: 1, elements: [] });
  return { changes, problems: withPicture(project, job, jobResult) };
}
