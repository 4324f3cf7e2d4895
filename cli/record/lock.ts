import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod/mini";
import type { Project } from "../manifest/project.js";
import { command } from "../report/next.js";
import { type Change, type Format, readFormat, replaceUnder, writeJson } from "./format.js";
import { sortKeys } from "./hash.js";
import type { LockEntry } from "./lock-entry.js";
import { withLoadedKeys, withStoredKeys } from "./storage/stored-keys.js";

export * from "./lock-entry.js";

export interface Lock {
  formatVersion: number;
  /** By the name of the edition. */
  editions: Record<string, LockEntry>;
}

/** Most steps leave most of the screen as it was, so a list that repeats the last of its kind is not written again. */
const AS_BEFORE = "as before";
const LISTS = ["headings", "messages", "testIds", "controls"];

const texts = z.array(z.string());
const named = z.object({ role: z.string(), label: z.string() });
const controls = z.array(named);
const screen = z.object({ headings: texts, messages: texts, testIds: texts, controls });
const fingerprint = z.extend(named, {
  attributes: z.record(z.string(), z.string()),
  classes: texts,
  ancestors: z.array(named),
});
const step = z.object({
  number: z.number(),
  action: z.string(),
  route: z.string(),
  sightings: z.array(z.object({ slot: z.array(z.unknown()), label: z.string(), fingerprint })),
  screen: z.optional(screen),
  shot: z.optional(z.object({ name: z.string(), controls })),
});
const entry = z.object({
  steps: z.array(step),
  end: z.optional(screen),
  framesRedacted: z.optional(texts),
  health: z.optional(
    z.object({
      errors: texts,
      polls: z.optional(z.array(z.object({ request: z.string(), timeout: z.number(), answers: z.number() }))),
    }),
  ),
  writes: z.array(
    z.object({
      request: z.string(),
      count: z.number(),
      steps: z.array(z.number()),
      fields: z.optional(texts),
    }),
  ),
});
const lock = z.object({ formatVersion: z.literal(1), editions: z.record(z.string(), entry) });

// What zod gives back has its keys in another order, and a lock that is read and written must not change.
const format: Format<Lock> = {
  noun: "lock",
  version: 1,
  shape: z.custom<Lock>((data) => {
    replaceLists(data, (list, last) => (list === AS_BEFORE ? last : list));
    return lock.safeParse(data).success;
  }),
};

function lockFolder(project: Project): string {
  return join(project.root, "manifest", "lock");
}

/** What stands for a chapter's id in the lock of a role's sign-in steps. */
export function signInLockId(role: string): string {
  return `roles/${encodeURIComponent(role)}`;
}

export async function readLock(project: Project, id: string): Promise<Lock | undefined> {
  const remedy = id.includes("/") ? undefined : command("run", "--chapter", id, "--force");
  const stored = readFormat(project.root, join(lockFolder(project), `${id}.json`), format, remedy);
  if (!stored) return undefined;
  const entries = Object.entries(stored.editions).map(([name, entry]) => [name, withLoadedKeys(entry)]);
  return { ...stored, editions: Object.fromEntries(entries) };
}

/** A lock with no editions is removed. */
export function lockChange(project: Project, id: string, editions: Lock["editions"]): Change {
  const content = lockText({ formatVersion: format.version, editions });
  return {
    path: join(lockFolder(project), `${id}.json`),
    ...(Object.keys(editions).length > 0 && { content }),
  };
}

export function lockText({ formatVersion, editions }: Lock): string {
  const entries = Object.entries(sortKeys(editions)).map(([name, entry]) => [name, abridge(entry)]);
  return writeJson({ formatVersion, editions: Object.fromEntries(entries) });
}

function abridge(entry: LockEntry): unknown {
  const copy = JSON.parse(JSON.stringify(withStoredKeys(entry)));
  replaceLists(copy, (list, last) =>
    Array.isArray(list) && list.length > 0 && isDeepStrictEqual(list, last) ? AS_BEFORE : list,
  );
  return copy;
}

function replaceLists(value: unknown, replace: (list: unknown, last: unknown) => unknown): void {
  const last = new Map<string, unknown>();
  replaceUnder(value, LISTS, (list, key) => {
    const replaced = replace(list, last.get(key));
    if (Array.isArray(list)) last.set(key, list);
    return replaced;
  });
}
