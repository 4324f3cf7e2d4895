import { join, resolve } from "node:path";
import * as z from "zod/mini";
import type { Edition } from "../../manifest/edition.js";
import type { Project } from "../../manifest/project.js";
import { type Change, readFormat, writeJson } from "../../record/format.js";
import { sortKeys } from "../../record/hash.js";
import { Failure } from "../../report/problem.js";

/** By its path in the output folder, each file that we wrote: its group, its hash and its project (see owners.ts). */
export type Ledger = Record<string, z.infer<typeof entry>>;

const inside = z.string().check(z.refine((path) => !path.split(/[/\\]/).includes("..")));
const entry = z.object({
  group: z.string(),
  hash: z.string(),
  project: z.optional(z.string()),
  madeFrom: z.optional(z.record(z.string(), z.string())),
});
const format = {
  noun: "list of generated files",
  version: 1,
  shape: z.object({ files: z.record(inside, entry) }),
};

export function outputPath(project: Project, ...parts: string[]): string {
  return join(resolve(project.root, project.manual.output ?? "output"), ...parts);
}

export function chapterGroup(edition: Edition, id: string): string {
  return `chapter:${id}:${edition.name}`;
}

export function indexGroup(edition: Edition): string {
  return `index:${edition.name}`;
}

/** It is in the output folder, so that it is kept, committed or deleted with the files that it lists. */
export function ledgerPath(project: Project): string {
  return outputPath(project, ".generated.json");
}

export function readLedger(project: Project, force: boolean): Ledger {
  try {
    return readFormat(project.root, ledgerPath(project), format)?.files ?? {};
  } catch (cause) {
    if (force && canBeRemade(cause)) return {};
    throw cause;
  }
}

/** Whether `--force` may replace a file that could not be read. A newer version's file may hold data that we would lose. */
export function canBeRemade(cause: unknown): boolean {
  return cause instanceof Failure && cause.problems[0].code !== "FORMAT_NEWER";
}

export function ledgerChange(project: Project, ledger: Ledger): Change {
  const content = writeJson({ formatVersion: format.version, files: sortKeys(ledger) });
  return { path: ledgerPath(project), ...(Object.keys(ledger).length > 0 && { content }) };
}
