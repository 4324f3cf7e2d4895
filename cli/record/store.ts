import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Edition } from "../manifest/edition.js";
import type { Chapter, Project } from "../manifest/project.js";
import { Failure } from "../report/problem.js";
import type { Change } from "./format.js";
import { hashContent, hashFile } from "./hash.js";
import { stepsHash } from "./inputs.js";
import { proseOnlyRecord } from "./prose-only.js";
import type { ChapterRecord } from "./record.js";
import { withStepIds } from "./step-ids.js";
import { packJsonFolder, unpackJsonFolder } from "./storage/json-folder.js";
import { withLoadedKeys, withStoredKeys } from "./storage/stored-keys.js";

export type StoredRecord =
  | { status: "fresh" | "stale"; record: ChapterRecord }
  /** `damage` says why a Record that is there cannot be read. */
  | { status: "missing"; damage?: string };

interface StoredValue {
  steps: string;
  record: ChapterRecord;
}

export function statePath(root: string, ...parts: string[]): string {
  return join(root, ".manualwright", ...parts);
}

/** `.manualwright/`, made if need be. It holds saved sign-ins, so it keeps itself out of git. */
export async function stateFolder(root: string): Promise<string> {
  const ignore = statePath(root, ".gitignore");
  await mkdir(statePath(root), { recursive: true });
  if (hashFile(ignore) !== hashContent("*\n")) await writeFile(ignore, "*\n");
  return statePath(root);
}

export async function readRecord(
  project: Project,
  chapter: Chapter,
  edition: Edition,
  { pictures }: { pictures: boolean },
): Promise<StoredRecord> {
  const record = proseOnlyRecord(chapter, edition);
  return record ? { status: "fresh", record } : readStoredRecord(project, chapter, edition, { pictures });
}

/** What `run` last stored, also for a chapter that needs no replay. */
export async function readStoredRecord(
  project: Project,
  chapter: Chapter,
  edition: Edition,
  { pictures }: { pictures: boolean },
): Promise<StoredRecord> {
  try {
    const stored = unpackJsonFolder<StoredValue>(
      project.root,
      recordFolder(project, chapter, edition),
      pictures,
    );
    if (!stored) return { status: "missing" };
    const fresh = stored.steps === stepsHash(project, chapter, edition);
    const loaded = withLoadedKeys(stored.record);
    return fresh
      ? { status: "fresh", record: withStepIds(loaded, chapter) }
      : { status: "stale", record: loaded };
  } catch (cause) {
    if (!(cause instanceof Failure)) throw cause;
    const newer = cause.problems[0].code === "FORMAT_NEWER";
    return { status: "missing", damage: newer ? "was made by a newer manualwright" : "is damaged" };
  }
}

export function recordChanges(
  project: Project,
  chapter: Chapter,
  edition: Edition,
  record: ChapterRecord,
  steps = stepsHash(project, chapter, edition),
): Change[] {
  const stored: StoredValue = { steps, record: withStoredKeys(record) };
  return packJsonFolder(recordFolder(project, chapter, edition), stored);
}

function recordFolder(project: Project, chapter: Chapter, edition: Edition): string {
  return statePath(project.root, "records", edition.name, chapter.id);
}
