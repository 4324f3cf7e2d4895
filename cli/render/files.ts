import type { Edition } from "../manifest/edition.js";
import type { Chapter, Project } from "../manifest/project.js";
import type { Content } from "../record/hash.js";
import type { ChapterRecord } from "../record/record.js";
import { contentsEntry, groupBySection, manualTitle, versionLine } from "./document/contents.js";
import { buildPage } from "./document/page.js";
import type { Page } from "./document/tree.js";
import { navigationFiles } from "./markdown/navigation.js";
import { chapterMarkdown, iconFile, indexMarkdown, pageFile, pictureFile } from "./markdown/pages.js";
import { sentencesFor } from "./sentences/index.js";

export interface OutputFile {
  /** From the output folder, with forward slashes. */
  path: string;
  content: Content;
  /** The file where an edit to this one belongs. */
  source?: string;
  /** For a file that is slow to make: what tells, at the next build, that it is up to date. */
  madeFrom?: Record<string, string>;
}

/** A chapter's Markdown page and its pictures. */
export async function renderChapter(
  project: Project,
  chapter: Chapter,
  edition: Edition,
  record: ChapterRecord,
): Promise<OutputFile[]> {
  return pageFiles(project, chapter, edition, await buildPage(project, chapter, edition, record));
}

export function pageFiles(project: Project, chapter: Chapter, edition: Edition, page: Page): OutputFile[] {
  const markdown = chapterMarkdown(page, chapter.order + 1, sentencesFor(project.manual, edition.locale));
  const source = chapter.origin.file;
  return [
    {
      path: `${edition.name}/${pageFile(page.id)}`,
      content: markdown,
      source: chapter.prose[edition.locale]?.file ?? source,
    },
    ...page.pictures.map((picture) => ({
      path: `${edition.name}/${pictureFile(picture)}`,
      content: picture.png,
      source,
    })),
    ...(page.icons ?? []).map((icon) => ({
      path: `${edition.name}/${iconFile(icon)}`,
      content: icon.png,
      source,
    })),
  ];
}

/** `index.md` and the navigation files, for the chapters that have a page. */
export function renderIndex(project: Project, edition: Edition, chapters: Chapter[]): OutputFile[] {
  const title = manualTitle(project, edition);
  const sections = groupBySection(chapters.map((chapter) => contentsEntry(project, chapter, edition)));
  const files = {
    "index.md": indexMarkdown(title, versionLine(project, edition), sections),
    ...navigationFiles(title, sections),
  };
  return Object.entries(files).map(([name, content]) => ({
    path: `${edition.name}/${name}`,
    content,
    source: project.origin.file,
  }));
}
