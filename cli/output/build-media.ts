import { existsSync, readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import type { Browser } from "playwright";
import { belongsTo, type Edition } from "../manifest/edition.js";
import { hasMedia } from "../manifest/media.js";
import type { Project } from "../manifest/project.js";
import { hashFile } from "../record/hash.js";
import type { ChapterRecord } from "../record/record.js";
import { readRecord } from "../record/store.js";
import { linedUp } from "../render/document/stale.js";
import type { OutputFile } from "../render/files.js";
import { type Fingerprint, fingerprint } from "../render/media/fingerprint.js";
import { type MediaFormat, mediaFiles, mediaFormats } from "../render/media/formats.js";
import { buildStoryboard, type Storyboard } from "../render/media/storyboard.js";
import type { Job } from "../replay/job.js";
import { command } from "../report/next.js";
import { type Problem, warning } from "../report/problem.js";
import { outputPath, readLedger } from "./files/ledger.js";
import { toolHash } from "./incremental/changed.js";

/** Warns of each format that was asked for by name, and that no chapter has. */
export function findUnusedFormats(project: Project, names: string[]): Problem[] {
  return Object.entries(mediaFormats)
    .filter(
      ([name, { key }]) =>
        names.includes(name) && !project.chapters.some((chapter) => hasMedia(project.manual, chapter, key)),
    )
    .map(([name, { key }]) =>
      warning(
        "FORMAT_UNUSED",
        `No ${name} was built, since no chapter asks for one. Add \`${key}: true\` to a chapter, or to manual.yaml for all.`,
        {
          ...project.origin.at(),
          next: [command("run", "--changed"), command("build", "--to", name)],
        },
      ),
    );
}

/** A chapter's built files that were made from something other than this storyboard. */
export function findOutdatedMedia(
  story: Storyboard,
  part: keyof Fingerprint,
): { format: MediaFormat; path: string }[] {
  const { project, edition, id } = story;
  const ledger = readLedger(project, true);
  return (Object.keys(mediaFormats) as MediaFormat[]).flatMap((format) => {
    const file = `${edition.name}/${mediaFiles(format, id)[0]}`;
    const [madeFrom, path] = [ledger[file]?.madeFrom, outputPath(project, file)];
    const isOutdated =
      madeFrom && existsSync(path) && madeFrom[part] !== fingerprint(mediaFormats[format], story)[part];
    return isOutdated ? { format, path } : [];
  });
}

/** Whether a new Record changes what was built of its chapter, though it may change none of the chapter's pictures. */
export function outdatesMedia(project: Project, { chapter, edition }: Job, record: ChapterRecord): boolean {
  return findOutdatedMedia(buildStoryboard(project, chapter, edition, record), "all").length > 0;
}

interface MediaBuild {
  project: Project;
  force: boolean;
  signal: AbortSignal;
  progress(text: string): void;
  browser(): Promise<Browser>;
}

/** All of an edition's files in one format, and those that a reader opens. What is up to date is not made again. */
export async function renderMedia(
  { project, force, signal, progress, browser }: MediaBuild,
  edition: Edition,
  format: MediaFormat,
): Promise<{ files: OutputFile[]; documents: string[] }> {
  const definition = mediaFormats[format];
  const ledger = readLedger(project, force);
  const files: OutputFile[] = [];
  const documents: string[] = [];
  for (const chapter of project.chapters) {
    if (!belongsTo(chapter, edition) || !hasMedia(project.manual, chapter, definition.key)) continue;
    signal.throwIfAborted();
    const needsFrames = definition.key !== "tour";
    const stored = await readRecord(project, chapter, edition, { pictures: needsFrames });
    if (stored.status === "missing") continue;
    const usable = stored.status === "fresh" ? { chapter, ...stored } : linedUp(chapter, stored.record);
    const story = buildStoryboard(project, usable.chapter, edition, usable.record);
    // A stale Record may be from before the chapter had this key.
    if (needsFrames && story.frames.length === 0) continue;
    const madeFrom = { ...fingerprint(definition, story), tool: toolHash };
    const paths = mediaFiles(format, chapter.id).map((file) => `${edition.name}/${file}`);
    const isCurrent = paths.every((path) => {
      const entry = ledger[path];
      return (
        isDeepStrictEqual(entry?.madeFrom, madeFrom) && hashFile(outputPath(project, path)) === entry?.hash
      );
    });
    if (!isCurrent) progress(`Building ${paths[0]}`);
    const contents = isCurrent ? [] : await definition.write(story, browser);
    for (const [index, path] of paths.entries()) {
      const content = contents[index] ?? (() => [readFileSync(outputPath(project, path))]);
      files.push({ path, content, madeFrom, source: chapter.origin.file });
    }
    documents.push(...paths.slice(0, 1));
  }
  const shared = files.length > 0 ? await definition.shared?.() : undefined;
  for (const [name, content] of Object.entries(shared ?? {}))
    files.push({ path: `${edition.name}/${definition.folder}/${name}`, content });
  return { files, documents };
}
