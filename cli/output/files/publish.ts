import { existsSync, realpathSync } from "node:fs";
import type { Project } from "../../manifest/project.js";
import { type Change, fromRoot } from "../../record/format.js";
import { hashContent, hashFile } from "../../record/hash.js";
import type { OutputFile } from "../../render/files.js";
import { command } from "../../report/next.js";
import { error, type Problem, warning } from "../../report/problem.js";
import { commit } from "./commit.js";
import { type Ledger, ledgerChange, outputPath, readLedger } from "./ledger.js";
import { claimEdition, editionName, otherOwners, ownerPath } from "./owners.js";

export interface PublishOptions {
  force?: boolean;
  /** The files take the place of those that this group had. */
  group: string;
  /** The command that overwrites a hand edit. */
  forcing?: string;
  /** Changes outside the published files that stand or fall with them. */
  along?: Change[];
}

export interface Published {
  /** The files that changed, from the project folder. */
  written: string[];
  problems: Problem[];
}

/** Writes all of a group's files, or none if one of them was edited by hand. Call it inside `withProjectLock`. */
export async function publishFiles(
  project: Project,
  files: OutputFile[],
  { force = false, group, forcing = command("run", "--force"), along = [] }: PublishOptions,
): Promise<Published> {
  const ledger = readLedger(project, force);
  for (const edition of new Set(files.map(({ path }) => editionName(path))))
    claimEdition(project, ledger, edition, force, forcing);
  const edits = force ? [] : files.flatMap((file) => handEdit(project, ledger, file, forcing));
  if (edits.length > 0) return { written: [], problems: edits };

  const paths = files.map(({ path }) => path);
  const stale = Object.keys(ledger).filter((path) => ledger[path]?.group === group && !paths.includes(path));
  const { removals, problems } = withdraw(project, ledger, stale, force);
  const writes = files.map(({ path, content }) => ({ path: outputPath(project, path), content }));
  for (const { path, content, madeFrom } of files)
    ledger[path] = { group, hash: hashContent(content), project: ownerPath(project), madeFrom };
  const gone = removals.filter((removal) => !writes.some(({ path }) => sameFile(path, removal.path)));
  const written = commit(project.root, [...writes, ...gone, ledgerChange(project, ledger), ...along]);
  const own = writes.map(({ path }) => fromRoot(project.root, path));
  return { written: own.filter((path) => written.includes(path)), problems };
}

/** Removes the files of ours that `isStale` picks. */
export function withdrawFiles(
  project: Project,
  isStale: (path: string, group: string) => boolean,
  { force = false, along = [] }: Pick<PublishOptions, "force" | "along">,
): Problem[] {
  const ledger = readLedger(project, force);
  const others = otherOwners(project, ledger);
  const stale = Object.entries(ledger).flatMap(([path, { group }]) =>
    !others.has(editionName(path)) && isStale(path, group) ? path : [],
  );
  const { removals, problems } = withdraw(project, ledger, stale, force);
  commit(project.root, [...removals, ledgerChange(project, ledger), ...along]);
  return problems;
}

function handEdit(project: Project, ledger: Ledger, output: OutputFile, forcing: string): Problem[] {
  const path = outputPath(project, output.path);
  const found = hashFile(path);
  const ours = ledger[output.path]?.hash;
  if (found === undefined || found === ours || found === hashContent(output.content)) return [];
  if (!ours) return [foreignFile(project, path, forcing)];
  const file = fromRoot(project.root, path);
  const message = `${file} was edited by hand, so it was not overwritten. The edit belongs in ${output.source ?? "manifest/"}; once it is there, use --force.`;
  return [error("EDITED_BY_HAND", message, { file, next: [forcing] })];
}

export function foreignFile(project: Project, path: string, forcing: string): Problem {
  const file = fromRoot(project.root, path);
  const message = `${file} is not a file that manualwright wrote, so it was not overwritten. Move it away, or use --force.`;
  return error("EDITED_BY_HAND", message, { file, next: [forcing] });
}

/** Takes files off the ledger. One that was edited by hand stays on disk. */
function withdraw(
  project: Project,
  ledger: Ledger,
  stale: string[],
  force: boolean,
): { removals: Change[]; problems: Problem[] } {
  const removals: Change[] = [];
  const problems: Problem[] = [];
  for (const name of stale) {
    const path = outputPath(project, name);
    const found = hashFile(path);
    const file = fromRoot(project.root, path);
    const message = `${file} is no longer part of the manual. It was edited by hand, so it stays until you delete it.`;
    if (force || found === undefined || found === ledger[name]?.hash) removals.push({ path });
    else problems.push(warning("EDITED_BY_HAND", message, { file }));
    delete ledger[name];
  }
  return { removals, problems };
}

/** Where letter case does not count, a renamed shot's old file is also its new one. */
function sameFile(first: string, second: string): boolean {
  return [first, second].every(existsSync) && realpathSync.native(first) === realpathSync.native(second);
}
