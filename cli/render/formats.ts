import type { Browser } from "playwright";
import type { Edition } from "../manifest/edition.js";
import type { Book } from "./document/book.js";
import type { OutputFile } from "./files.js";

export interface WriterContext {
  /** The editions that have this format and differ from this one only in language, itself included. */
  languages: Edition[];
  /** Whether the output folder holds this file. */
  exists(path: string): boolean;
  read(path: string): Uint8Array;
  /** Launched on the first call. */
  browser(): Promise<Browser>;
}

export interface FormatDefinition {
  /** The file that a reader opens, from the output folder. */
  path(edition: Edition): string;
  /** Made only when `--to` names it. */
  onRequest?: boolean;
  /** Takes `theme.css`. */
  styled?: boolean;
  /** The content of `path`, or with other files beside it. */
  write(book: Book, context: WriterContext): Promise<OutputFile["content"] | OutputFile[]>;
}

/** All editions of the site lie in this folder, so that it can be hosted without the rest of the output. */
export const SITE_FOLDER = "site";
export const SITE_ENTRY = `${SITE_FOLDER}/index.html`;

/** Each writer brings a large library, so it is imported only when its format is asked for. */
const definitions = {
  html: {
    path: ({ name }) => `${name}/manual.html`,
    styled: true,
    write: async (book, { languages }) => (await import("./html/index.js")).writeHtml(book, languages),
  },
  docx: {
    path: ({ name }) => `${name}/manual.docx`,
    write: async (book) => (await import("./word/index.js")).writeWord(book),
  },
  pdf: {
    path: ({ name }) => `${name}/manual.pdf`,
    styled: true,
    write: async (book, { browser }) => (await import("./pdf/index.js")).writePdf(book, await browser()),
  },
  site: {
    path: ({ name }) => `${SITE_FOLDER}/${name}/index.html`,
    onRequest: true,
    styled: true,
    async write(book, { languages, read }) {
      const files = await (await import("./site/index.js")).writeSite(book, languages, read);
      const folder = `${SITE_FOLDER}/${book.edition.name}`;
      return Object.entries(files).map(([path, content]) => ({ path: `${folder}/${path}`, content }));
    },
  },
  llms: {
    path: ({ name }) => `${name}/llms.txt`,
    onRequest: true,
    async write(book, { exists }) {
      // A chapter whose Record is stale may have no Markdown.
      const pages = book.pages.filter(({ id }) => exists(`${book.edition.name}/${id}.md`));
      return (await import("./site/llms.js")).writeLlms(book, pages);
    },
  },
} satisfies Record<string, FormatDefinition>;

export type Format = keyof typeof definitions;
export const formats: Record<Format, FormatDefinition> = definitions;
