import { existsSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { isInside } from "../../manifest/paths.js";
import type { Project } from "../../manifest/project.js";
import { fromRoot } from "../../record/format.js";
import { hashFile, hashValue } from "../../record/hash.js";
import { command } from "../../report/next.js";
import { type Problem, warning } from "../../report/problem.js";
import { outputPath } from "../files/ledger.js";

/** The content of `app.sources` as one hash, and a warning for each entry that matches nothing. */
export async function hashSources(project: Project): Promise<{ hash: string; problems: Problem[] }> {
  const entries = project.manual.app.sources ?? [];
  const lists = await Promise.all(entries.map((entry) => listSourceFiles(project, entry)));
  const files = lists.flat().sort();
  const problems = entries.flatMap((entry, index) => {
    const message = `${entry} matches no file, so a change to the app there goes unnoticed.`;
    return lists[index]?.length
      ? []
      : warning("SOURCES_EMPTY", message, project.origin.at("app", "sources", index));
  });
  return { hash: hashValue(files.map((file) => [fromRoot(project.root, file), hashFile(file)])), problems };
}

/** The warning that goes with skipping a chapter when nothing tells us of changes to the app. */
export function missingSources({ manual, origin }: Project): Problem[] {
  if (manual.app.sources?.length) return [];
  const message =
    "--changed cannot see the app, because `app.sources` names none of its files. The chapters that were not replayed are out of date if the app has changed. List its files there, or run without --changed.";
  return [warning("SOURCES_MISSING", message, { ...origin.at("app"), next: [command("run")] })];
}

async function listSourceFiles(project: Project, entry: string): Promise<string[]> {
  const { convertPathToPattern, glob } = await import("tinyglobby");
  // Folders such as app/(shop)/[id] look like globs.
  const pattern = existsSync(resolve(project.root, entry)) ? convertPathToPattern(entry) : entry;
  const ignore = ["**/node_modules/**", "**/.git/**"];
  const found = await glob(pattern, { cwd: project.root, absolute: true, dot: true, ignore });
  return found.filter(
    (path) => !isIgnoredPath(project, path) && !isInside(path, join(project.root, "manifest")),
  );
}

/** What we write ourselves, and what tools and editors leave about: a change there is no change to the app. */
export function isIgnoredPath(project: Project, path: string): boolean {
  const names = relative(project.root, path).split(sep);
  if (
    names.some((name) => /^(node_modules|\.git|\.DS_Store|\.manualwright.*|\.#.*|.*~|.*\.sw[px])$/.test(name))
  )
    return true;
  return [outputPath(project), join(project.root, "manifest", "lock")].some((folder) =>
    isInside(path, folder),
  );
}
