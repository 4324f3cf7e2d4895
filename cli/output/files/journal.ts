import { existsSync } from "node:fs";
import { join } from "node:path";

// The journal is in the project folder, as .manualwright/ may be deleted between a kill and the next command.
export const STAGING = ".manualwright-staging";
export const COMMITTED = ".manualwright-committed";

export function commitUnfinished(root: string): boolean {
  return [STAGING, COMMITTED].some((name) => existsSync(join(root, name)));
}
