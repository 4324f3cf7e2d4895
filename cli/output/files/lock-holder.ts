// A suspended process stops renewing the project's lock, so another takes it. Each holder therefore leaves a token.
import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { statePath } from "../../record/store.js";
import { command } from "../../report/next.js";
import { fail } from "../../report/problem.js";

const tokens = new Map<string, string>();

/** Call it once the lock is ours, and the function that it gives before releasing the lock. */
export function markHolder(root: string): () => void {
  const token = randomUUID();
  writeFileSync(statePath(root, "holder"), token);
  tokens.set(root, token);
  return () => tokens.delete(root);
}

/** Deleting .manualwright/ takes the token away, which is no reason to stop. */
export function isSuperseded(root: string): boolean {
  const [token, path] = [tokens.get(root), statePath(root, "holder")];
  return token !== undefined && existsSync(path) && readFileSync(path, "utf8") !== token;
}

export function requireHolder(root: string): void {
  if (!isSuperseded(root)) return;
  const message =
    "This command was suspended, and another has worked on the project meanwhile. It stopped, so as not to replace newer files with older ones.";
  fail("RUN_SUPERSEDED", message, { next: [command("run", "--changed")] });
}
