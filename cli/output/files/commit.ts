import {
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import * as z from "zod/mini";
import { type Change, fromRoot, parseJson, readFormat } from "../../record/format.js";
import { hashContent, hashFile } from "../../record/hash.js";
import { command } from "../../report/next.js";
import { fail } from "../../report/problem.js";
import { COMMITTED, STAGING } from "./journal.js";

const shape = z.object({ write: z.array(z.string()), remove: z.array(z.string()) });
const format = { noun: "journal", version: 1, shape };
type Journal = z.infer<typeof shape>;

/**
 * Makes all of the changes or none, and leaves alone each file that already has its content. New files are
 * staged beside their places; one rename of the journal then decides between undoing and finishing. It is
 * synchronous, so neither Ctrl-C nor another chapter can come between. Gives the paths that it wrote.
 */
export function commit(root: string, changes: Change[]): string[] {
  const writes = changes.flatMap(({ path, content }) =>
    content === undefined || hashFile(path) === hashContent(content) ? [] : { path, content },
  );
  const removals = changes.filter(({ path, content }) => content === undefined && existsSync(path));
  if (writes.length + removals.length === 0) return [];
  const [write = [], remove = []] = [writes, removals].map((list) =>
    list.map(({ path }) => fromRoot(root, path)),
  );
  const journal = join(root, STAGING);
  try {
    onDisk(root, journal, () => writeFileSync(journal, JSON.stringify({ formatVersion: 1, write, remove })));
    for (const [index, { path, content }] of writes.entries())
      onDisk(root, path, () => stage(path, index, content));
    onDisk(root, journal, () => renameSync(journal, join(root, COMMITTED)));
  } catch (cause) {
    undo(root);
    throw cause;
  }
  finish(root, { write, remove });
  return write;
}

/** Undoes or finishes the commit of a process that was killed. */
export function recoverCommit(root: string): void {
  undo(root);
  const journal = readFormat(root, join(root, COMMITTED), format, `rm ${COMMITTED}`);
  if (journal) finish(root, journal);
}

function stagedPath(path: string, index: number): string {
  return join(dirname(path), `.manualwright-${index}.new`);
}

function stage(path: string, index: number, content: Uint8Array | string): void {
  // The rename would fail when it is too late to undo the others.
  if (lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new Error("a folder has its name");
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(stagedPath(path, index), content);
}

function undo(root: string): void {
  const journal = join(root, STAGING);
  if (!existsSync(journal)) return;
  // Nothing is staged before the journal is whole.
  const { write = [] } = shape.safeParse(parseJson(readFileSync(journal, "utf8"))).data ?? {};
  for (const [index, file] of write.entries()) discard(root, stagedPath(resolve(root, file), index));
  rmSync(journal);
}

function finish(root: string, { write, remove }: Journal): void {
  for (const [index, file] of write.entries()) {
    const path = resolve(root, file);
    const staged = stagedPath(path, index);
    if (existsSync(staged)) onDisk(root, path, () => renameSync(staged, path));
  }
  for (const file of remove) discard(root, resolve(root, file));
  rmSync(join(root, COMMITTED));
}

/** Removes a file, and the folders that it leaves empty. */
function discard(root: string, path: string): void {
  if (existsSync(path)) onDisk(root, path, () => rmSync(path));
  try {
    for (let folder = dirname(path); folder !== root; folder = dirname(folder)) rmdirSync(folder);
  } catch {
    // The folder holds something else.
  }
}

function onDisk(root: string, path: string, work: () => void): void {
  try {
    work();
  } catch (cause) {
    failToWrite(root, path, cause);
  }
}

export function failToWrite(root: string, path: string, cause: unknown): never {
  const { code = "", message } = cause as NodeJS.ErrnoException;
  const file = fromRoot(root, path);
  const details = { file, next: [command("run", "--changed")] };
  if (["ENOSPC", "EDQUOT", "EFBIG"].includes(code)) {
    fail(
      "DISK_FULL",
      `There is no space on the disk for ${file} (${code}). Make room, and run again.`,
      details,
    );
  }
  return fail("FILE_UNWRITABLE", `${file} cannot be written: ${message.split(",")[0]}.`, details);
}
