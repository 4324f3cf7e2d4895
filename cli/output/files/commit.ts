import {
  closeSync,
  copyFileSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import * as z from "zod/mini";
import { type Change, fromRoot, parseJson, readFormat } from "../../record/format.js";
import { type Content, chunksIn, hashContent, hashFile } from "../../record/hash.js";
import { command } from "../../report/next.js";
import { fail } from "../../report/problem.js";
import { COMMITTED, STAGING } from "./journal.js";
import { requireHolder } from "./lock-holder.js";

const shape = z.object({ write: z.array(z.string()), remove: z.array(z.string()) });
const format = { noun: "journal", version: 1, shape };
type Journal = z.infer<typeof shape>;

/** How Windows refuses to replace or remove a file that another program has open. */
const IN_USE = ["EPERM", "EBUSY", "EACCES"];
const RETRY_DELAYS = [20, 80, 400];

/**
 * Makes all of the changes or none, and leaves alone each file that already has its content. New files are
 * staged beside their places; one rename of the journal then decides between undoing and finishing. It is
 * synchronous, so neither Ctrl-C nor another chapter can come between. Gives the paths that it wrote.
 */
export function commit(root: string, changes: Change[]): string[] {
  requireHolder(root);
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
    requireHolder(root);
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

function stage(path: string, index: number, content: Content): void {
  // The rename would fail when it is too late to undo the others.
  if (lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new Error("a folder has its name");
  mkdirSync(dirname(path), { recursive: true });
  const file = openSync(stagedPath(path, index), "w");
  try {
    for (const chunk of chunksIn(content)) writeFileSync(file, chunk);
  } finally {
    closeSync(file);
  }
}

function undo(root: string): void {
  const journal = join(root, STAGING);
  if (!existsSync(journal)) return;
  // Nothing is staged before the journal is whole.
  const { write = [] } = shape.safeParse(parseJson(readFileSync(journal, "utf8"))).data ?? {};
  for (const [index, file] of write.entries()) discard(root, stagedPath(resolve(root, file), index));
  rmSync(journal);
}

/** When the system refuses one file, the others are put back, so that no journal is left to block later commands. */
function finish(root: string, { write, remove }: Journal): void {
  const moves = [...write, ...remove].map((file, index) => {
    const path = resolve(root, file);
    const staged = index < write.length ? stagedPath(path, index) : undefined;
    return { path, staged, backup: `${stagedPath(path, index)}.old` };
  });
  const pending = moves.filter(({ staged }) => staged === undefined || existsSync(staged));
  const done: typeof moves = [];
  try {
    for (const move of pending) {
      const { path, staged, backup } = move;
      onDisk(root, path, () => {
        if (existsSync(path) && !existsSync(backup)) keepCopy(path, backup);
        retryWhileInUse(() => (staged ? renameSync(staged, path) : rmSync(path, { force: true })));
      });
      done.unshift(move);
    }
  } catch (cause) {
    // After a kill the only safe way is forward.
    if (pending.length < moves.length) throw cause;
    for (const { path, staged, backup } of done) {
      if (staged) renameSync(path, staged);
      if (existsSync(backup)) renameSync(backup, path);
    }
    removeBackups(moves);
    renameSync(join(root, COMMITTED), join(root, STAGING));
    undo(root);
    throw cause;
  }
  removeBackups(moves);
  for (const file of remove) discard(root, resolve(root, file));
  rmSync(join(root, COMMITTED));
}

/** Windows would also refuse to remove a hard link to a file that is open. */
function keepCopy(path: string, backup: string): void {
  try {
    (process.platform === "win32" ? copyFileSync : linkSync)(path, backup);
  } catch {
    copyFileSync(path, backup);
  }
}

function removeBackups(moves: { backup: string }[]): void {
  for (const { backup } of moves) if (existsSync(backup)) rmSync(backup);
}

/** Virus scanners and indexers hold a new file for a moment. */
function retryWhileInUse(work: () => void, [delay, ...later] = RETRY_DELAYS): void {
  try {
    work();
  } catch (cause) {
    if (delay === undefined || !IN_USE.includes((cause as NodeJS.ErrnoException).code ?? "")) throw cause;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delay);
    retryWhileInUse(work, later);
  }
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
  const details = {
    file,
    next: [/\/manual\.\w+$/.test(file) ? command("build") : command("run", "--changed")],
  };
  if (["ENOSPC", "EDQUOT", "EFBIG"].includes(code)) {
    fail(
      "DISK_FULL",
      `There is no space on the disk for ${file} (${code}). Make room, and run again.`,
      details,
    );
  }
  if (IN_USE.includes(code) && existsSync(path)) {
    const message = `${file} cannot be replaced (${code}). Close it if a program such as Word has it open, or else check its permissions.`;
    fail("FILE_UNWRITABLE", message, details);
  }
  return fail("FILE_UNWRITABLE", `${file} cannot be written: ${message.split(",")[0]}.`, details);
}
