import { join } from "node:path";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import writeFileAtomic from "write-file-atomic";
import { readText } from "../../manifest/yaml/text-file.js";
import { failToWrite } from "../../output/files/commit.js";
import { command } from "../../report/next.js";
import { fail } from "../../report/problem.js";
import type { FileChange } from "./draft.js";

/** A unified diff, as `git apply` reads it. */
export function unifiedDiff(changes: FileChange[]): string {
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  return changes
    .map(({ file, before, after }) =>
      createTwoFilesPatch(`a/${file}`, `b/${file}`, before, after, undefined, undefined, options),
    )
    .join("");
}

export async function writeChanges(root: string, changes: FileChange[]): Promise<void> {
  for (const { file, before } of changes) {
    if (readText(root, file) === before) continue;
    fail("REPAIR_FILE_CHANGED", `${file} was saved while it was being repaired, so nothing was written.`, {
      file,
      line: 1,
      column: 1,
      next: [command("repair", "--write")],
    });
  }
  for (const { file, after } of changes) {
    const path = join(root, file);
    await writeFileAtomic(path, after).catch((cause: unknown) => failToWrite(root, path, cause));
  }
}
