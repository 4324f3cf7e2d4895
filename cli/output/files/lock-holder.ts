// A suspended process stops renewing the project's lock, so another takes it, and records whose it was.
import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { statePath } from "../../record/store.js";
import { command } from "../../report/next.js";
import { fail } from "../../report/problem.js";

const tokens = new Map<string, string>();

/** Call it once the lock is ours. Call the function that it gives at the end: it says whether the lock still is. */
export function markHolder(root: string): () => boolean {
  const [token, holder] = [randomUUID(), statePath(root, "holder")];
  if (existsSync(holder)) appendFileSync(statePath(root, "superseded"), readFileSync(holder));
  writeFileSync(holder, `${token}\n`);
  tokens.set(root, token);
  return () => {
    const held = !isSuperseded(root);
    tokens.delete(root);
    if (held) rmSync(holder, { force: true });
    return held;
  };
}

function isSuperseded(root: string): boolean {
  const [token, path] = [tokens.get(root), statePath(root, "superseded")];
  return token !== undefined && existsSync(path) && readFileSync(path, "utf8").includes(token);
}

export function requireHolder(root: string): void {
  if (!isSuperseded(root)) return;
  const message =
    "This command was suspended, and another has worked on the project meanwhile. It stopped, so as not to replace newer files with older ones.";
  fail("RUN_SUPERSEDED", message, { next: [command("run", "--changed")] });
}
