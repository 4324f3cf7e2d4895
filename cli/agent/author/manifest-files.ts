import { lstat, readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";

const MAX_BYTES = 256 * 1024 * 1024;

/** All of `manifest/` in memory, by path from the project folder. What is judged is what is copied back. */
export type ManifestFiles = Map<string, Buffer>;

export interface Reading {
  files: ManifestFiles;
  /** Links, pipes and oversized files, which are not read. */
  irregular: string[];
}

/** A person's links are followed. An agent's are not, as they could lead to a file that it changes later. */
export async function readManifest(root: string, whose: "person" | "agent"): Promise<Reading> {
  const reading: Reading = { files: new Map(), irregular: [] };
  const visit = async (file: string): Promise<void> => {
    const path = join(root, file);
    const stats = await (whose === "person" ? stat : lstat)(path).catch(() => undefined);
    if (stats?.isDirectory()) for (const name of (await readdir(path)).sort()) await visit(`${file}/${name}`);
    else if (stats?.isFile() && stats.size <= MAX_BYTES) reading.files.set(file, await readFile(path));
    else if (stats) reading.irregular.push(file);
  };
  await visit("manifest");
  return reading;
}

/** The files that were added, edited or deleted. */
export function changedFiles(before: ManifestFiles, after: ManifestFiles): string[] {
  const same = (file: string) => {
    const content = after.get(file);
    return content !== undefined && before.get(file)?.equals(content);
  };
  return [...new Set([...before.keys(), ...after.keys()])].filter((file) => !same(file)).sort();
}

export function createDiff(before: ManifestFiles, after: ManifestFiles, files: string[]): string {
  const patches = files.map((file) => {
    const [was, now] = [before.get(file), after.get(file)];
    const [from, to] = [was ? `a/${file}` : "/dev/null", now ? `b/${file}` : "/dev/null"];
    if (was?.includes(0) || now?.includes(0)) return `Binary files ${from} and ${to} differ\n`;
    const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
    return createTwoFilesPatch(from, to, String(was ?? ""), String(now ?? ""), undefined, undefined, options);
  });
  return patches.join("");
}
