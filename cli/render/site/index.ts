import type { Element } from "hast";
import { h } from "hastscript";
import type { Edition } from "../../manifest/edition.js";
import { hashContent } from "../../record/hash.js";
import type { Book, BookPage } from "../document/book.js";
import type { OutputFile } from "../files.js";
import { themeFontFile } from "../fonts.js";
import { Anchors } from "../html/anchors.js";
import { fragment } from "../html/assets/part.js";
import { layoutElements, openingElement, smallLogo } from "../html/layout.js";
import { offeredFiles } from "../html/offers.js";
import { searchScript } from "../html/search-script.js";
import { asset, fontFace, htmlPage, styleSheet } from "../html/shell.js";
import { type WebManual, webChapter } from "../html/web-chapter.js";
import { pictureFile } from "../markdown/pages.js";
import { overviewElements, pagerElement, summarize } from "./navigation.js";

const HOME = "index.html";

type Contents = Record<string, OutputFile["content"]>;

/** A page a chapter, by path in the edition's folder. Every address is relative, so the folder works anywhere. */
export async function writeSite(
  book: Book,
  languages: Edition[],
  read: (path: string) => Uint8Array,
): Promise<Contents> {
  const manual: WebManual = {
    book,
    anchors: new Anchors(book),
    href: ({ page, id }) => encodePath(pageFile(page)) + (id ? fragment(id) : ""),
    pictureSource: ({ picture }) => ({ src: encodePath(pictureFile(picture)) }),
  };
  const chapters = new Map(
    book.pages.map((page) => {
      const section = page.section ? h("p.section-title", h("bdi", page.section)) : undefined;
      return [page, webChapter(manual, page, 1, section)];
    }),
  );
  const files = await assetFiles(manual, chapters);
  // A host may let browsers keep these for long, and the pages of a new build must not get the old ones.
  const [css, theme, script, search] = ["manual.css", "saved-theme.js", "manual.js", "search.js"].map(
    (name) => `assets/${name}?v=${hashContent(files[`assets/${name}`] ?? "").slice(0, 8)}`,
  );

  const htmlFile = (main: (Element | undefined)[], page?: BookPage) => {
    const file = page ? encodePath(pageFile(page)) : HOME;
    const description = page && summarize(page);
    const head = [
      description ? h("meta", { name: "description", content: description }) : undefined,
      h("link", { rel: "stylesheet", href: css }),
      h("script", { src: theme }),
      h("script", { src: script, defer: true, dataSearch: search }),
    ];
    const body = layoutElements(manual, {
      home: HOME,
      logo: book.logo && "assets/logo.png",
      languages: languages.map((edition) => ({ edition, href: `../${encodePath(edition.name)}/${file}` })),
      shown: page ? [page] : [],
      main,
    });
    return htmlPage(book, page ? `${page.title} · ${book.title}` : book.title, head, body);
  };

  files[HOME] = htmlFile([openingElement(book), ...overviewElements(manual)]);
  for (const [page, chapter] of chapters)
    files[pageFile(page)] = htmlFile([chapter, pagerElement(manual, page)], page);
  for (const { picture } of book.figureNumbers.keys()) files[pictureFile(picture)] = () => [picture.png];
  for (const file of book.pages.flatMap((page) => Object.values(offeredFiles(book, page))))
    if (file) files[file] = () => [read(`${book.edition.name}/${file}`)];
  return files;
}

async function assetFiles(manual: WebManual, chapters: Map<BookPage, Element>): Promise<Contents> {
  const { book } = manual;
  const [font, logo] = [await themeFontFile(book.project), await smallLogo(book)];
  const fontName = `font${book.project.manual.theme?.font?.replace(/^.*\./, ".")}`;
  return {
    "assets/manual.css":
      (font ? fontFace(fontName) : "") + (await styleSheet(book, await asset("screen.css"))),
    "assets/saved-theme.js": await asset("saved-theme.js"),
    "assets/manual.js": await asset("manual.js"),
    // A script, because a page on disk may not fetch.
    "assets/search.js": await searchScript(manual, chapters),
    ...(font && { [`assets/${fontName}`]: font }),
    ...(logo && { "assets/logo.png": logo }),
  };
}

function pageFile({ id }: BookPage): string {
  return `${id}.html`;
}

function encodePath(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}
