import { manualEditions } from "../../manifest/edition.js";
import type { Chapter, Project } from "../../manifest/project.js";
import { type Lock, lockText, readLock, toLockEntry } from "../../record/lock.js";
import { readStoredRecord } from "../../record/store.js";
import { error, Failure, type Problem } from "../../report/problem.js";
import { classifyFile, readTextsOfKind } from "./file-kinds.js";
import type { Edit } from "./scope.js";

/**
 * An agent that tries its work with `run` rewrites the lock in its copy, so a lock counts as edited only when
 * `run` would not have written it so. Forging the Records too gains nothing: the copy's lock is never used.
 */
export async function lockEdits(edit: Edit, project: Project, copyRoot: string): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const file of edit.changed) {
    const { kind, name } = classifyFile(file);
    if (kind !== "lock") continue;
    const text = edit.after.get(file)?.toString();
    const honest =
      text === undefined
        ? !name.includes("/") && !readTextsOfKind(edit.before, "chapter").has(name)
        : text === (await expectedLockText(name, project, { ...project, root: copyRoot }));
    const message = `${file} was ${text === undefined ? "deleted" : "edited"}. Only \`run\` writes the lock.`;
    if (!honest) problems.push(error("FILE_OFF_LIMITS", message, { file }));
  }
  return problems;
}

async function expectedLockText(id: string, project: Project, copy: Project): Promise<string | undefined> {
  const [earlier, found] = [await readLockIfValid(project, id), await readLockIfValid(copy, id)];
  // A sign-in stores no Record to compare its lock with.
  if (!found || id.includes("/")) return found && lockText(found);
  const editions: Lock["editions"] = {};
  for (const edition of manualEditions(project.manual)) {
    const { name } = edition;
    const [was, now] = [earlier?.editions[name], found.editions[name]];
    const stored = await readStoredRecord(copy, { id, plan: [] as Chapter["plan"] } as Chapter, edition, {
      pictures: false,
    });
    const recorded = stored.status === "missing" ? undefined : toLockEntry(stored.record);
    const entry = JSON.stringify(was) === JSON.stringify(now) ? was : (recorded ?? was);
    if (entry) editions[name] = entry;
  }
  return lockText({ formatVersion: found.formatVersion, editions });
}

export async function readLockIfValid(project: Project, id: string): Promise<Lock | undefined> {
  try {
    return await readLock(project, id);
  } catch (thrown) {
    if (thrown instanceof Failure) return undefined;
    throw thrown;
  }
}
