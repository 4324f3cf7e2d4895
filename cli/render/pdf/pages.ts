import { h } from "hastscript";
import type { Book } from "../document/book.js";
import type { Figure } from "../document/tree.js";
import { chapterElements, contentsElement } from "../html/chapters.js";
import { asset, cssString, htmlDocument, logoElement } from "../html/shell.js";
import { paperLayout, printedFigure, startsPage } from "../paper.js";
import { CONTENTS_ANCHOR } from "./outline.js";
import type { PrintedPlace } from "./places.js";

const HEADER_LETTERS = 58;
const FIRST_LINE_POINTS = 10;

/** The book as HTML for printing. `pictureAddress` gives the address at which the browser finds a picture. */
export async function printableHtml(book: Book, pictureAddress: (figure: Figure) => string): Promise<string> {
  const picture = (figure: Figure) => {
    const { width, height } = printedFigure(book.project, figure);
    return h("img", {
      src: pictureAddress(figure),
      alt: figure.alt,
      style: `width:${width}pt;aspect-ratio:${width}/${height}`,
    });
  };
  return htmlDocument(book, (await asset("print.css")) + pageCss(book), [
    h("div.cover", logoElement(book), h("p.cover-title", book.title), h("p.cover-line", book.version)),
    h("nav", [
      h("h1.contents-title", { id: CONTENTS_ANCHOR }, book.sentences.contents),
      contentsElement(book, (page) => h("span.page", { dataAnchor: page.anchor }, "0")),
    ]),
    h("main", chapterElements(book, { topLevel: 1, picture })),
    // Chromium tells where an element fell only if something links to it, and the bookmarks need to know.
    h(
      "div",
      { hidden: true },
      [CONTENTS_ANCHOR, ...book.anchors.values()].map((anchor) => h("a", { href: `#${anchor}` })),
    ),
  ]);
}

function pageCss(book: Book): string {
  const { width, height, margin, indent } = paperLayout(book.project);
  const breaks = book.pages
    .filter((page, index) => startsPage(book.project, page, book.pages[index - 1]))
    .map(({ anchor }) => `[id=${cssString(anchor)}]{break-before:page;margin-top:0}`);
  return (
    `:root{--indent:${indent}pt}` +
    `@page{size:${width}pt ${height}pt;margin:${margin.top}pt ${margin.side}pt ${margin.bottom}pt;` +
    `@top-left{content:${marginText(book.title)}}@bottom-left{content:${marginText(book.version)}}}${breaks.join("")}`
  );
}

/**
 * Heads each page with the chapter that its first line belongs to. A named page would force a page break, so
 * the titles are the symbols of a counter style, and the page's number picks one.
 */
export function runningTitleCss(book: Book, places: Record<string, PrintedPlace>, pageCount: number): string {
  const firstLine = (places[CONTENTS_ANCHOR]?.top ?? 0) + FIRST_LINE_POINTS;
  const titles = Array.from({ length: pageCount }, (_, index) => {
    const chapter = book.pages.findLast(({ anchor }) => {
      const { page = Number.NaN, top = 0 } = places[anchor] ?? {};
      return page <= index || (page === index + 1 && top < firstLine);
    });
    return marginText(chapter?.title);
  });
  return `@counter-style running-title{system:fixed;symbols:${titles.join(" ")}}`;
}

function marginText(words = ""): string {
  const letters = [...words];
  return cssString(letters.length > HEADER_LETTERS ? `${letters.slice(0, HEADER_LETTERS).join("")}…` : words);
}
