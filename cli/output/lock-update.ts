import type { Edition } from "../manifest/edition.js";
import type { Project } from "../manifest/project.js";
import type { Change } from "../record/format.js";
import { type Lock, type LockEntry, lockChange, readLock } from "../record/lock.js";
import { type Job, jobScope } from "../replay/job.js";
import { type Problem, warning } from "../report/problem.js";
import { sharedSecrets } from "../secrets/shared.js";
import { canBeRemade } from "./files/ledger.js";

/** With `force`, a lock that is damaged or in conflict counts as empty. */
export async function lockedEditions(
  project: Project,
  id: string,
  force: boolean,
): Promise<Lock["editions"]> {
  try {
    return (await readLock(project, id))?.editions ?? {};
  } catch (cause) {
    if (force && canBeRemade(cause)) return {};
    throw cause;
  }
}

/** Replaces one edition of a lock, and gives what stood there. */
export async function updateLock(
  project: Project,
  id: string,
  edition: Edition,
  entry: LockEntry,
  force: boolean,
): Promise<{ change: Change; before?: LockEntry }> {
  const editions = await lockedEditions(project, id, force);
  return {
    change: lockChange(project, id, { ...editions, [edition.name]: entry }),
    before: editions[edition.name],
  };
}

export async function labelWarnings(
  project: Project,
  job: Job,
  before: LockEntry | undefined,
  after: LockEntry,
): Promise<Problem[]> {
  if (!before) return [];
  const { changedLabels } = await import("../record/compare/labels.js");
  const secrets = sharedSecrets(project).secretsFor(job.edition);
  return changedLabels(before, after, job).flatMap(({ step, index, slot, from, to }) => {
    if (secrets.shownIn(from)) return [];
    const message = `"${from}" is now "${to}". The page says so; see that your own wording does too.`;
    const place = job.chapter.plan[index]?.origin.at(...slot);
    return warning("LABEL_CHANGED", message, { ...place, ...jobScope(job), step });
  });
}
