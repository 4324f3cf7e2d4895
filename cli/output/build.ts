import { existsSync, readFileSync } from "node:fs";
import type { Browser } from "playwright";
import { launchBrowser } from "../driver/browser/index.js";
import { belongsTo, type Edition, manualEditions } from "../manifest/edition.js";
import type { Where } from "../manifest/folder.js";
import { openProject } from "../manifest/load.js";
import type { Chapter, Project } from "../manifest/project.js";
import { selectEditions } from "../manifest/select.js";
import { fromRoot } from "../record/format.js";
import { readRecord } from "../record/store.js";
import { buildBook } from "../render/document/book.js";
import { buildPage } from "../render/document/page.js";
import { linedUp } from "../render/document/stale.js";
import type { Page } from "../render/document/tree.js";
import { type OutputFile, pageFiles, renderIndex } from "../render/files.js";
import { type Format, formats, SITE_ENTRY } from "../render/formats.js";
import { readThemeCss } from "../render/html/theme-css.js";
import { isUnwantedMedia, type MediaFormat, mediaFormats, mediaGroup } from "../render/media/formats.js";
import { PictureFolder } from "../render/picture-folder.js";
import { recordProblem } from "../render/record-problem.js";
import { command, editionFlags } from "../report/next.js";
import { error, Failure, hasErrors, type Outcome, type Problem } from "../report/problem.js";
import { lacksRedactions } from "../secrets/rules.js";
import { findUnusedFormats, renderMedia } from "./build-media.js";
import { chapterGroup, indexGroup, outputPath, readLedger } from "./files/ledger.js";
import { editionName, otherOwners } from "./files/owners.js";
import { withProjectLock } from "./files/project-lock.js";
import { publishFiles, withdrawFiles } from "./files/publish.js";

export type BuildFormat = Format | MediaFormat | "md";

export interface BuildOptions {
  to?: BuildFormat[];
  locale?: string;
  variant?: string;
  allowStale?: boolean;
  force?: boolean;
}

export interface BuildResult {
  /** Each finished document, from the project folder. For Markdown it is the index. */
  documents: { format: BuildFormat; locale: string; variant?: string; file: string }[];
  /** The files that changed. */
  written: string[];
}

interface Caller extends Where {
  signal: AbortSignal;
  progress(text: string): void;
}

interface Build extends Outcome<BuildResult> {
  project: Project;
  options: BuildOptions;
  caller: Caller;
  editions: Edition[];
  pictures: PictureFolder;
  browser?: Promise<Browser>;
}

export async function buildManual(caller: Caller, options: BuildOptions): Promise<Outcome<BuildResult>> {
  const { project, problems } = await openProject(caller);
  const result: BuildResult = { documents: [], written: [] };
  const build: Build = {
    project,
    options,
    caller,
    editions: selectEditions(project, options),
    pictures: new PictureFolder(),
    result,
    problems,
  };
  if (!hasErrors(problems)) await withProjectLock(project.root, () => buildEditions(build), caller);
  return { result, problems };
}

async function buildEditions(build: Build): Promise<void> {
  build.problems.push(...(await recordProblems(build)));
  if (hasErrors(build.problems)) return;
  const close = () => build.browser?.then((browser) => browser.close()).catch(() => {});
  build.caller.signal.addEventListener("abort", close);
  try {
    if (chosenFormats(build.options).some((format) => formats[format].styled))
      build.problems.push(...(await readThemeCss(build.project)).problems);
    build.problems.push(...findUnusedFormats(build.project, build.options.to ?? []));
    for (const edition of build.editions) await buildEdition(build, edition);
    if (build.result.documents.some(({ format }) => format === "site")) await publishSiteEntry(build);
  } catch (thrown) {
    if (!(thrown instanceof Failure)) throw thrown;
    build.problems.push(...thrown.problems);
  } finally {
    build.pictures.remove();
    await close();
  }
}

async function recordProblems({ project, editions, options }: Build): Promise<Problem[]> {
  const problems: Problem[] = [];
  const unredacted: Problem[] = [];
  let found = false;
  for (const edition of editions) {
    for (const chapter of chaptersIn(project, edition)) {
      const stored = await readRecord(project, chapter, edition, { pictures: true });
      found ||= stored.status !== "missing";
      if (stored.status === "fresh") continue;
      const problem = recordProblem(chapter, edition, stored);
      problems.push(problem);
      if (stored.status === "stale" && lacksRedactions(project, chapter, stored.record))
        unredacted.push({
          ...problem,
          message: `${problem.message} Its pictures lack a \`redact\` entry that was added since, so --allow-stale does not take them.`,
        });
    }
  }
  if (options.allowStale && unredacted.length > 0) return unredacted;
  if (found)
    return options.allowStale ? problems.map((problem) => ({ ...problem, severity: "warning" })) : problems;
  const next = [command("run", ...editionFlags(options))];
  return [error("RECORD_STALE", "There is no Record to build from. Run the manual first.", { next })];
}

async function buildEdition(build: Build, edition: Edition): Promise<void> {
  const { project, options, caller } = build;
  const pages = await refreshMarkdown(build, edition);
  if (pages.length === 0) return;
  const browser = () => (build.browser ??= launchBrowser());
  const media: string[] = [];
  for (const format of chosenMedia(options)) {
    const { files, documents } = await renderMedia(
      { ...caller, project, force: options.force ?? false, browser },
      edition,
      format,
    );
    if (files.length === 0 || !(await publish(build, files, mediaGroup(format, edition)))) continue;
    for (const path of documents) listDocument(build, edition, format, path);
    media.push(...files.map(({ path }) => path));
  }
  const book = {
    ...(await buildBook(project, edition, pages)),
    media: media.map((path) => path.slice(edition.name.length + 1)),
  };
  for (const format of chosenFormats(options)) {
    caller.signal.throwIfAborted();
    const path = formats[format].path(edition);
    caller.progress(`Building ${path}`);
    const made = await formats[format].write(book, {
      languages: languagesBeside(build, edition, format),
      exists: (file) => existsSync(outputPath(project, file)),
      read: (file) => readFileSync(outputPath(project, file)),
      browser,
    });
    const files = Array.isArray(made) ? made : [{ path, content: made }];
    if (await publish(build, files, `build:${format}:${edition.name}`))
      listDocument(build, edition, format, path);
  }
}

function chosenFormats({ to }: BuildOptions): Format[] {
  return (Object.keys(formats) as Format[]).filter(
    (format) => to?.includes(format) ?? !formats[format].onRequest,
  );
}

function chosenMedia({ to }: BuildOptions): MediaFormat[] {
  const isLinked = to?.includes("html") || to?.includes("site");
  return (Object.keys(mediaFormats) as MediaFormat[]).filter((format) => {
    const { onRequest, linked } = mediaFormats[format];
    return to ? to.includes(format) || (isLinked && linked) : !onRequest;
  });
}

/** It leads to the editions without a variant, or to a variant's if there are no others. */
async function publishSiteEntry(build: Build): Promise<void> {
  const { project } = build;
  const sites = manualEditions(project.manual).filter((each) =>
    existsSync(outputPath(project, formats.site.path(each))),
  );
  const [first] = sites.toSorted((a, b) => Number(a.variant !== undefined) - Number(b.variant !== undefined));
  const owners = otherOwners(project, readLedger(project, build.options.force ?? false));
  if (!first || owners.has(editionName(SITE_ENTRY))) return;
  const { writeSiteEntry } = await import("../render/site/entry.js");
  const content = await writeSiteEntry(
    project,
    first,
    sites.filter(({ variant }) => variant === first.variant),
  );
  await publish(build, [{ path: SITE_ENTRY, content }], "build:site");
}

/** Whatever the formats, the Markdown takes up new wording too, so that an edition's files agree. */
async function refreshMarkdown(build: Build, edition: Edition): Promise<Page[]> {
  const { project, options, caller } = build;
  const pages = new Map<Chapter, Page>();
  for (const chapter of chaptersIn(project, edition)) {
    caller.signal.throwIfAborted();
    const stored = await readRecord(project, chapter, edition, { pictures: true });
    if (stored.status === "missing") continue;
    const usable =
      stored.status === "fresh" ? { chapter, record: stored.record } : linedUp(chapter, stored.record);
    const page = await buildPage(project, usable.chapter, edition, usable.record);
    pages.set(chapter, page);
    if (stored.status === "fresh")
      await publish(build, pageFiles(project, chapter, edition, page), chapterGroup(edition, chapter.id));
    build.pictures.keep(page);
  }
  if (pages.size === 0) return [];
  withdrawRemoved(build, edition);
  const published = await publish(
    build,
    renderIndex(project, edition, [...pages.keys()]),
    indexGroup(edition),
  );
  if (published && (options.to?.includes("md") ?? true))
    listDocument(build, edition, "md", `${edition.name}/index.md`);
  return [...pages.values()];
}

function withdrawRemoved({ project, options, problems }: Build, edition: Edition): void {
  const kept = new Set(chaptersIn(project, edition).map(({ id }) => chapterGroup(edition, id)));
  const removed = (path: string, group: string) =>
    (path.startsWith(`${edition.name}/`) && group.startsWith("chapter:") && !kept.has(group)) ||
    isUnwantedMedia(project, edition, path, group);
  problems.push(...withdrawFiles(project, removed, options));
}

async function publish(
  { project, options, result, problems }: Build,
  files: OutputFile[],
  group: string,
): Promise<boolean> {
  const { to, allowStale, force } = options;
  const flags = [
    ...(to ? ["--to", to.join(",")] : []),
    ...editionFlags(options),
    ...(allowStale ? ["--allow-stale"] : []),
  ];
  const published = await publishFiles(project, files, {
    group,
    force,
    forcing: command("build", ...flags, "--force"),
  });
  result.written.push(...published.written);
  problems.push(...published.problems);
  return !hasErrors(published.problems);
}

function listDocument(
  { project, result }: Build,
  { locale, variant }: Edition,
  format: BuildFormat,
  path: string,
): void {
  result.documents.push({ format, locale, variant, file: fromRoot(project.root, outputPath(project, path)) });
}

/** A language switch must not lead to a page that was never built. */
function languagesBeside({ project, editions }: Build, { variant }: Edition, format: Format): Edition[] {
  const hasPage = (edition: Edition) =>
    editions.some(({ name }) => name === edition.name) ||
    existsSync(outputPath(project, formats[format].path(edition)));
  return manualEditions(project.manual).filter((other) => other.variant === variant && hasPage(other));
}

function chaptersIn(project: Project, edition: Edition): Chapter[] {
  return project.chapters.filter((chapter) => belongsTo(chapter, edition));
}
