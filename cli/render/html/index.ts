import type { Element } from "hast";
import { h } from "hastscript";
import type { Edition } from "../../manifest/edition.js";
import type { Chunks } from "../../record/hash.js";
import { command } from "../../report/next.js";
import { fail } from "../../report/problem.js";
import type { Book, BookPage } from "../document/book.js";
import { groupBySection } from "../document/contents.js";
import { Anchors } from "./anchors.js";
import { fragment } from "./assets/part.js";
import { turned } from "./chapters.js";
import { layoutElements, openingElement, smallLogo } from "./layout.js";
import { searchScript } from "./search-script.js";
import { asset, dataUrl, embeddedFont, htmlPage, styleSheet } from "./shell.js";
import { cssSize, type WebManual, webChapter } from "./web-chapter.js";

/** A browser keeps the whole file in memory. */
const MAX_PICTURE_MEGABYTES = 300;

/**
 * One file that holds all it needs. The text and the scripts come first and the pictures last, so the page
 * works while they arrive. `languages` are the editions to switch between, this one included.
 */
export async function writeHtml(book: Book, languages: Edition[]): Promise<Chunks> {
  refuseTooLarge(book);
  const anchors = new Anchors(book);
  const manual: WebManual = {
    book,
    anchors,
    href: ({ page, id }) => fragment(id ?? anchors.id(page)),
    pictureSource: (figure) => ({
      src: blankPicture(cssSize(figure)),
      dataPicture: String(book.figureNumbers.get(figure)),
    }),
  };
  const chapters = chapterElements(manual);
  const logo = await smallLogo(book);
  const head = [
    h("style", await styleSheet(book, await asset("screen.css"))),
    h("script", await asset("saved-theme.js")),
  ];
  const html = htmlPage(book, book.title, head, [
    ...layoutElements(manual, {
      home: "#Text",
      logo: logo && dataUrl("image/png", logo),
      languages: languages.map((edition) => ({
        edition,
        href: `../${encodeURIComponent(edition.name)}/manual.html`,
      })),
      shown: book.pages,
      main: [openingElement(book), ...chapters.values()],
    }),
    h("script", (await searchScript(manual, chapters)) + (await asset("manual.js"))),
    h("style", await embeddedFont(book)),
  ]);
  const end = html.lastIndexOf("</body>");
  return function* () {
    yield html.slice(0, end);
    yield* pictureChunks(book);
    yield html.slice(end);
  };
}

function chapterElements(manual: WebManual): Map<BookPage, Element> {
  const chapters = new Map<BookPage, Element>();
  for (const { title, entries } of groupBySection(manual.book.pages)) {
    for (const [index, page] of entries.entries()) {
      const above =
        title && index === 0 ? h("h2.section-title", turned(manual.book, title), title) : undefined;
      const chapter = webChapter(manual, page, title ? 3 : 2, above);
      // Links that readers have kept may name a chapter by its number.
      if (page.anchor !== manual.anchors.id(page)) chapter.children.unshift(h("span", { id: page.anchor }));
      chapters.set(page, chapter);
    }
  }
  return chapters;
}

/**
 * One picture at a time, so that they are never all in memory. The page's script moves each into its `img`;
 * where scripts do not run, as in a mail preview, the style rule shows it.
 */
function* pictureChunks({ figureNumbers }: Book): Generator<string> {
  for (const [{ picture }, number] of figureNumbers) {
    const rule = `img[data-picture="${number}"]{content:url(${dataUrl("image/png", picture.png)})}`;
    yield `<noscript data-for="${number}"><style>${rule}</style></noscript>\n`;
  }
}

/** Holds a picture's room, so that the text does not move when it arrives. */
function blankPicture({ width, height }: { width: number; height: number }): string {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"/>`;
  return dataUrl("image/svg+xml", Buffer.from(svg));
}

function refuseTooLarge({ figureNumbers, edition }: Book): void {
  const megabytes = [...figureNumbers.keys()].reduce((sum, { picture }) => sum + picture.png.length, 0) / 1e6;
  if (megabytes <= MAX_PICTURE_MEGABYTES) return;
  fail(
    "LIMIT_EXCEEDED",
    `The pictures of ${edition.name} take ${Math.ceil(megabytes)} MB, and one web page holds ${MAX_PICTURE_MEGABYTES} MB. Lower \`screen.scale\`, or publish it as a site.`,
    { next: [command("build", "--to", "site,pdf,docx")] },
  );
}
