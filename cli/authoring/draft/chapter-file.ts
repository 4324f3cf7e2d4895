import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import writeAtomically from "write-file-atomic";
import { isManual, listFolder, YAML } from "../../manifest/folder.js";
import { loadProject } from "../../manifest/load.js";
import { chapterNamed } from "../../manifest/loading/chapters.js";
import { isOrdinaryFileIn } from "../../manifest/paths.js";
import type { Chapter, Project } from "../../manifest/project.js";
import { Failure, fail, hasErrors, type Problem } from "../../report/problem.js";

export const CHAPTER_ID = /^[a-z0-9][a-z0-9-]*$/;

export interface ChapterLocation {
  /** From the project folder. */
  file: string;
  exists: boolean;
}

export function chapterFiles({ root }: Project): { id: string; order?: number; file: string }[] {
  const listed = listFolder(root, "manifest", YAML).filter((each) => !isManual(each));
  return listed.map(({ file, stem }) => ({ ...chapterNamed(stem), file }));
}

/** The file that has this id in any letter case, or else a new one: after the last, unless `order` is given. */
export function findChapterFile(project: Project, id: string, order?: number): ChapterLocation {
  const files = chapterFiles(project);
  const existing = files.find((each) => each.id.toLowerCase() === id.normalize().toLowerCase())?.file;
  const last = Math.max(0, ...files.map((each) => each.order ?? 0));
  const file = existing ?? `manifest/${order ?? last - (last % 10) + 10}-${id}.yaml`;
  if (isOrdinaryFileIn(project.root, join(project.root, existing ?? "manifest")))
    return { file, exists: existing !== undefined };
  return fail("OUT_OF_REACH", `${file} leads out of the project, so it is not written.`, { file });
}

/**
 * Saves a chapter if it passes `validate` and `check`, which may throw, and gives its warnings. Otherwise the folder
 * is left as it was.
 */
export async function saveChapterFile(
  before: Project,
  { id, file, exists, text }: ChapterLocation & { id: string; text: string },
  check?: (chapter: Chapter) => void,
): Promise<Problem[]> {
  const path = join(before.root, file);
  // Only files that exist are loaded. This one stays empty until its text has passed.
  if (!exists) await writeFile(path, "", { flag: "wx" });
  try {
    const { project, problems } = await loadProject(before.root, { [file]: text });
    const isOurs = ({ chapter = "" }: Problem) =>
      chapter === id || (project?.broken.includes(chapter) && !before.broken.includes(chapter));
    const own = problems.filter(isOurs);
    const chapter = project?.chapters.find((each) => each.id === id);
    if (!chapter || hasErrors(own)) throw new Failure(...((own.length > 0 ? own : problems) as [Problem]));
    check?.(chapter);
    await writeAtomically(path, text);
    return own;
  } catch (thrown) {
    if (!exists) await rm(path);
    throw thrown;
  }
}
