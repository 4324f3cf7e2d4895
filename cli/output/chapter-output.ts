import { roleIn } from "../manifest/edition.js";
import type { Project } from "../manifest/project.js";
import { type CardInput, cardFormat, createCard } from "../record/evidence.js";
import { type Change, readFormat, writeJson } from "../record/format.js";
import { hashValue } from "../record/hash.js";
import { toLockEntry } from "../record/lock.js";
import type { ChapterRecord } from "../record/record.js";
import { recordChanges } from "../record/store.js";
import { type Job, type JobResult, jobScope } from "../replay/job.js";
import { rerunCommand } from "../report/next.js";
import { Failure, hasErrors } from "../report/problem.js";
import type { Disclosed } from "../secrets/disclose.js";
import { commit } from "./files/commit.js";
import { failureOutput, isForeignCard } from "./files/evidence-files.js";
import { canBeRemade, chapterGroup, outputPath } from "./files/ledger.js";
import { foreignFile, type Published, publishFiles } from "./files/publish.js";
import {
  type ExternalInputs,
  type InputSnapshot,
  snapshotInputs,
  steadyInputs,
} from "./incremental/changed.js";
import { stampChange, stampPath } from "./incremental/stamp.js";
import { labelWarnings, updateLock } from "./lock-update.js";

export interface Publishing extends ExternalInputs {
  force: boolean;
  revision?: string;
  /** The job's inputs when the run began. */
  before?: InputSnapshot;
}

/** A chapter that passed replaces its page, pictures, lock and Record together. Any other leaves them alone. */
export async function publishJobResult(
  project: Project,
  job: Job,
  jobResult: Disclosed<JobResult>,
  publishing: Publishing,
): Promise<Published> {
  const { chapter, edition } = job;
  const { verdict, record, cutShort } = jobResult;
  const { changes: failures, problems } = await failureOutput(project, job, jobResult, publishing.force);
  const role = roleIn(project.manual, edition, chapter);
  const card = cardChange(project, {
    ...job,
    verdict,
    record,
    cutShort,
    problems,
    role,
    revision: publishing.revision,
  });
  const page =
    verdict === "passed" && record
      ? await publishPage(project, job, record, publishing, card, failures)
      : undefined;
  if (!page || hasErrors(page.problems)) {
    commit(project.root, [card, ...failures, { path: stampPath(project, edition, chapter.id) }]);
  }
  const added = (page?.problems ?? []).map((problem) => ({ ...jobScope(job), ...problem }));
  return { written: page?.written ?? [], problems: [...problems, ...added] };
}

export function cardChange(project: Project, evidence: CardInput): Change {
  return { path: cardPath(project, evidence), content: writeJson(createCard(evidence)) };
}

function cardPath(project: Project, { chapter, edition }: Pick<CardInput, "chapter" | "edition">): string {
  return outputPath(project, "evidence", edition.name, `${chapter.id}.json`);
}

/** Throws for a card that a newer version wrote. And, without `force`, for a file in its place that is no card. */
export function checkCard(
  project: Project,
  job: Pick<CardInput, "chapter" | "edition">,
  force: boolean,
): void {
  try {
    readFormat(project.root, cardPath(project, job), cardFormat);
  } catch (cause) {
    if (!canBeRemade(cause)) throw cause;
  }
  const path = cardPath(project, job);
  if (!force && isForeignCard(path))
    throw new Failure(foreignFile(project, path, rerunCommand(job, "--force")));
}

async function publishPage(
  project: Project,
  job: Job,
  record: ChapterRecord,
  publishing: Publishing,
  card: Change,
  cleared: Change[],
): Promise<Published> {
  const { chapter, edition } = job;
  const { force, revision } = publishing;
  const { renderChapter } = await import("../render/files.js");
  const files = await renderChapter(project, chapter, edition, record).catch(asFailure);
  if (files instanceof Failure) return { written: [], problems: files.problems };

  const entry = toLockEntry(record);
  const lock = await updateLock(project, chapter.id, edition, entry, force);
  const now = snapshotInputs(project, job, publishing);
  const steady = steadyInputs(publishing.before ?? now, now);
  const inputs = { ...steady.inputs, lock: hashValue(entry) };
  const placed = files.map(({ path, content }) => ({ path: outputPath(project, path), content }));
  const stamp = stampChange(project, stampPath(project, edition, chapter.id), { inputs, revision }, [
    ...placed,
    card,
  ]);
  const published = await publishFiles(project, files, {
    force,
    group: chapterGroup(edition, chapter.id),
    forcing: rerunCommand(job, "--force"),
    along: [
      lock.change,
      card,
      stamp,
      ...cleared,
      ...recordChanges(project, chapter, edition, record, steady.steps),
    ],
  });
  if (hasErrors(published.problems)) return published;
  return {
    ...published,
    problems: [...(await labelWarnings(project, job, lock.before, entry)), ...published.problems],
  };
}

function asFailure(cause: unknown): Failure {
  if (cause instanceof Failure) return cause;
  throw cause;
}
