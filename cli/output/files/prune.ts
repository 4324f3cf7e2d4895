import { existsSync, readFileSync, rmSync } from "node:fs";
import { belongsTo, type Edition, manualEditions } from "../../manifest/edition.js";
import { listFolder } from "../../manifest/folder.js";
import type { Project } from "../../manifest/project.js";
import { type Change, parseJson } from "../../record/format.js";
import { isMap } from "../../record/hash.js";
import { lockChange, readLock, signInLockId } from "../../record/lock.js";
import { statePath } from "../../record/store.js";
import { SITE_ENTRY } from "../../render/formats.js";
import { isUnwantedMedia } from "../../render/media/formats.js";
import type { Problem } from "../../report/problem.js";
import { failurePaths } from "../failures.js";
import { findForeignFailureFile } from "./evidence-files.js";
import { outputPath, readLedger } from "./ledger.js";
import { editionName, protectedEditions } from "./owners.js";
import { withdrawFiles } from "./publish.js";

type Gone = (edition: string, id?: string) => boolean;

/**
 * Removes what we wrote for chapters that have left these editions. A run of all editions also removes
 * those that have left the manual.
 */
export async function prune(project: Project, editions: Edition[], force: boolean): Promise<Problem[]> {
  const gone = goneFrom(project, editions);
  const kept = protectedEditions(project, readLedger(project, force));
  const goneFromOutput: Gone = (edition, id) => !kept.has(edition) && gone(edition, id);
  const isStale = (path: string, group: string): boolean =>
    (path !== SITE_ENTRY && goneFromOutput(editionName(path), /^chapter:(.+):/.exec(group)?.[1])) ||
    editions.some((edition) => !kept.has(edition.name) && isUnwantedMedia(project, edition, path, group));
  const along = [...evidenceRemovals(project, goneFromOutput), ...(await lockRemovals(project, gone))];
  const problems = withdrawFiles(project, isStale, { force, along });
  for (const [edition, id] of listTwoDeep(statePath(project.root), "records", /$/)) {
    if (gone(edition, id)) rmSync(statePath(project.root, "records", edition, id), { recursive: true });
  }
  return problems;
}

function goneFrom(project: Project, editions: Edition[]): Gone {
  const all = manualEditions(project.manual);
  const chapters = new Map(project.chapters.map((chapter) => [chapter.id, chapter]));
  return (name, id) => {
    const edition = editions.find((each) => each.name === name);
    if (!edition) return editions.length === all.length;
    if (id === undefined || project.broken.includes(id)) return false;
    const chapter = chapters.get(id);
    return !chapter || !belongsTo(chapter, edition);
  };
}

function evidenceRemovals(project: Project, gone: Gone): Change[] {
  return listTwoDeep(outputPath(project), "evidence", /\.json$/).flatMap(([name, id]) => {
    const path = outputPath(project, "evidence", name, `${id}.json`);
    if (!gone(name, id) || !existsSync(path)) return [];
    const card = parseJson(readFileSync(path, "utf8"));
    const ours = isMap(card) && card.chapter === id;
    const failures = findForeignFailureFile(project, name, id) ? [] : failurePaths(project, name, id);
    return ours ? [path, ...failures].map((each) => ({ path: each })) : [];
  });
}

async function lockRemovals(project: Project, gone: Gone): Promise<Change[]> {
  const changes: Change[] = [];
  const roles = Object.keys(project.manual.roles ?? {}).map(signInLockId);
  const files = ["manifest/lock", "manifest/lock/roles"].flatMap((folder) =>
    listFolder(project.root, folder, /\.json$/),
  );
  for (const { file, stem } of files) {
    const id = file.includes("/roles/") ? `roles/${stem}` : stem;
    // One that cannot be read may not be ours.
    const lock = await readLock(project, id).catch(() => undefined);
    const entries = Object.entries(lock?.editions ?? {});
    const kept = entries.filter(([edition]) => !gone(edition, roles.includes(id) ? undefined : id));
    if (kept.length < entries.length) changes.push(lockChange(project, id, Object.fromEntries(kept)));
  }
  return changes;
}

function listTwoDeep(root: string, folder: string, extension: RegExp): [edition: string, id: string][] {
  return listFolder(root, folder).flatMap(({ file, stem: edition }) =>
    listFolder(root, file, extension).map(({ stem }): [string, string] => [edition, stem]),
  );
}
