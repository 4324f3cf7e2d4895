import { existsSync } from "node:fs";
import { resolve } from "node:path";
import * as z from "zod/mini";
import type { Edition } from "../../manifest/edition.js";
import type { Project } from "../../manifest/project.js";
import { type Change, fromRoot, readFormat } from "../../record/format.js";
import { hashContent, hashFile } from "../../record/hash.js";
import { statePath } from "../../record/store.js";
import { Failure } from "../../report/problem.js";
import { ledgerPath } from "../files/ledger.js";

const hashes = z.record(z.string(), z.string());
const shape = z.object({ inputs: hashes, files: hashes, revision: z.optional(z.string()) });
const format = { noun: "receipt", version: 1, shape };

/** What a page was last made from, and the files that came of it, both as hashes. `--changed` goes by it. */
export type BuildStamp = z.infer<typeof shape>;

/** Without `id`, that of the edition's index. */
export function stampPath(project: Project, edition: Edition, id?: string): string {
  return statePath(project.root, "receipts", edition.name, id === undefined ? "index" : `${id}.json`);
}

/** A stamp that cannot be read counts as missing, so the work is done again. */
export function readStamp(project: Project, path: string): BuildStamp | undefined {
  try {
    return readFormat(project.root, path, format);
  } catch (cause) {
    if (cause instanceof Failure) return undefined;
    throw cause;
  }
}

export function stampChange(
  project: Project,
  path: string,
  made: Omit<BuildStamp, "files">,
  files: Change[],
): Change {
  const hashed = files.map((file) => [fromRoot(project.root, file.path), hashContent(file.content ?? "")]);
  return {
    path,
    content: JSON.stringify({ formatVersion: format.version, ...made, files: Object.fromEntries(hashed) }),
  };
}

/** Without the ledger, the next run would refuse to overwrite these files as not ours. */
export function filesIntact(project: Project, { files }: BuildStamp): boolean {
  return (
    existsSync(ledgerPath(project)) &&
    Object.entries(files).every(([file, hash]) => hashFile(resolve(project.root, file)) === hash)
  );
}
