import { existsSync, rmSync } from "node:fs";
import { type Edition, manualEditions } from "../../manifest/edition.js";
import type { Project } from "../../manifest/project.js";
import { fromRoot } from "../../record/format.js";
import { lockChange, readLock } from "../../record/lock.js";
import type { ChapterRecord } from "../../record/record.js";
import { readRecord, statePath } from "../../record/store.js";
import { createJobs, type Job, jobScope } from "../../replay/job.js";
import { lockedEntry } from "../../replay/tasks.js";
import { command, editionFlags, rerunCommand } from "../../report/next.js";
import { error, type Problem, warning } from "../../report/problem.js";
import { disclose } from "../../secrets/disclose.js";
import { lacksRedactions } from "../../secrets/rules.js";
import { LOCK_ENTRY, RECORD } from "../../secrets/shapes.js";
import { sharedSecrets } from "../../secrets/shared.js";
import { REDACTED } from "../../secrets/spans.js";
import { failurePaths } from "../failures.js";
import { commit } from "../files/commit.js";
import { findForeignFailureFile, isForeignCard } from "../files/evidence-files.js";
import { chapterGroup, outputPath, readLedger } from "../files/ledger.js";
import { withdrawFiles } from "../files/publish.js";
import { stampPath } from "../incremental/stamp.js";
import { countCovered, findExposure } from "./exposure.js";

function differs(first: unknown, second: unknown): boolean {
  return JSON.stringify(first) !== JSON.stringify(second);
}

/** Without its pictures. */
export async function storedRecord(
  project: Project,
  { chapter, edition }: Job,
): Promise<ChapterRecord | undefined> {
  const stored = await readRecord(project, chapter, edition, { pictures: false });
  return stored.status === "missing" ? undefined : stored.record;
}

/** Whether a new Record keeps out something that the last one showed. */
export function redactsMore(now: ChapterRecord, before: ChapterRecord | undefined): boolean {
  const inWords = (record?: ChapterRecord): number =>
    JSON.stringify(
      record?.steps.map(({ label, value, question, secret, shot }) => [
        label,
        value,
        question,
        secret && REDACTED,
        shot?.marks,
        shot?.title,
      ]) ?? "",
    ).split(REDACTED).length;
  const added = now.redactions?.applied.some((id) => !before?.redactions?.applied.includes(id));
  return (
    countCovered(now) > countCovered(before) ||
    inWords(now) > inWords(before) ||
    (!!added && countCovered(now) > 0)
  );
}

/** The jobs whose published files hold what is now known to be a secret. `covered` is by chapter, for those just published. */
export async function findExposedOutput(project: Project, covered: Map<string, number>): Promise<Job[]> {
  const exposed: Job[] = [];
  for (const job of createJobs(project.chapters, manualEditions(project.manual))) {
    const record = await storedRecord(project, job);
    const outdated = !record || lacksRedactions(project, job.chapter, record);
    const secrets = sharedSecrets(project).secretsFor(job.edition, outdated ? undefined : job.chapter);
    // A fresh checkout has no Records, and the lock is all that tells what its pages show.
    const locked = record ? undefined : await lockedEntry(project, job);
    const inWords =
      differs(record, disclose(record, secrets, RECORD)) ||
      differs(locked, disclose(locked, secrets, LOCK_ENTRY));
    // Another edition of the chapter has just covered more, and this one may show a secret of its own there.
    const behind = record && outdated && (covered.get(job.chapter.id) ?? 0) > countCovered(record);
    if (inWords || behind || (record && (await findExposure(project, job, record, secrets))))
      exposed.push(job);
  }
  return exposed;
}

function withdraw(project: Project, picks: (group: string) => boolean, force: boolean): Problem[] {
  return withdrawFiles(project, (_path, group) => picks(group), { force }).map(({ file }) =>
    error(
      "SECRET_VISIBLE",
      `${file} may hold a secret. It was edited by hand, so it was not removed: delete it.`,
      { file, next: [command("run")] },
    ),
  );
}

/** Removes what `build` made of an edition. */
export function withdrawDocuments(project: Project, edition: Edition, force: boolean): Problem[] {
  const isBuilt = (group: string): boolean =>
    group.startsWith("build:") && group.endsWith(`:${edition.name}`);
  const groups = new Set(Object.values(readLedger(project, force)).map(({ group }) => group));
  const formats = [...groups].filter(isBuilt).map((group) => group.split(":")[1]);
  if (formats.length === 0) return [];
  const folder = fromRoot(project.root, outputPath(project, edition.name));
  const message = `The documents in ${folder} (${formats.join(", ")}) may hold what is now a secret, so they were removed. Build them again.`;
  const next = [command("build", "--to", formats.join(","), ...editionFlags(edition))];
  return [
    ...withdraw(project, isBuilt, force),
    warning("SECRET_WITHDRAWN", message, { locale: edition.locale, variant: edition.variant, next }),
  ];
}

/** Removes a chapter's page, pictures and Record, and takes the secrets out of its lock. The card of a failure stays. */
export async function withdrawChapter(
  project: Project,
  job: Job,
  { force, failed }: { force: boolean; failed: boolean },
): Promise<Problem[]> {
  const { chapter, edition } = job;
  const hadPage = existsSync(outputPath(project, edition.name, `${chapter.id}.md`));
  const problems = withdraw(project, (group) => group === chapterGroup(edition, chapter.id), force);
  const { editions } = (await readLock(project, chapter.id).catch(() => undefined)) ?? {};
  const entry = disclose(editions?.[edition.name], sharedSecrets(project).secretsFor(edition), LOCK_ENTRY);
  const card = outputPath(project, "evidence", edition.name, `${chapter.id}.json`);
  commit(project.root, [
    { path: stampPath(project, edition, chapter.id) },
    ...(failed || isForeignCard(card) ? [] : [{ path: card }]),
    ...(entry ? [lockChange(project, chapter.id, { ...editions, [edition.name]: entry })] : []),
  ]);
  rmSync(statePath(project.root, "records", edition.name, chapter.id), { recursive: true, force: true });
  const message = `The page of "${chapter.id}" in ${edition.name} showed what is now a secret, so it was removed. Run the chapter.`;
  const removed = hadPage
    ? [warning("SECRET_WITHDRAWN", message, { ...jobScope(job), next: [rerunCommand(job)] })]
    : [];
  return [...problems, ...removed, ...withdrawDocuments(project, edition, force)];
}

/** Nothing tells what the picture of an earlier failure shows. */
export function withdrawFailureFiles(project: Project, jobs: Job[]): void {
  const ours = jobs.filter(
    ({ chapter, edition }) => !findForeignFailureFile(project, edition.name, chapter.id),
  );
  const paths = ours.flatMap(({ chapter, edition }) => failurePaths(project, edition.name, chapter.id));
  commit(
    project.root,
    paths.filter(existsSync).map((path) => ({ path })),
  );
}
