import type { Element } from "hast";
import { h } from "hastscript";
import { toString as plainText } from "mdast-util-to-string";
import type { BookPage } from "../document/book.js";
import { groupBySection } from "../document/contents.js";
import { oneLine, type Page } from "../document/tree.js";
import { numberedTitle } from "../html/chapters.js";
import type { WebManual } from "../html/web-chapter.js";

const SUMMARY_LETTERS = 200;

/** The first sentence of a chapter that opens with a paragraph. */
export function summarize({ body }: Page): string | undefined {
  const [first] = body.children;
  if (first?.type !== "paragraph" || first.data?.start) return undefined;
  const [sentence] = new Intl.Segmenter("en", { granularity: "sentence" }).segment(oneLine(plainText(first)));
  const letters = [...(sentence?.segment.trim() ?? "")];
  return letters.slice(0, SUMMARY_LETTERS).join("") + (letters.length > SUMMARY_LETTERS ? "…" : "");
}

/** The home page's list of chapters. */
export function overviewElements({ book, href }: WebManual): Element[] {
  const card = (page: BookPage) => {
    const summary = summarize(page);
    return h(
      "li",
      h("a.card", { href: href({ page }) }, [
        h("strong", numberedTitle(page)),
        summary && h("span", h("bdi", summary)),
      ]),
    );
  };
  return groupBySection(book.pages).map(({ title, entries }) =>
    h("div.overview", title && h("h2", h("bdi", title)), h("ul", entries.map(card))),
  );
}

/** Links to the chapters before and after. */
export function pagerElement({ book, href }: WebManual, { number }: BookPage): Element | undefined {
  const { previous, next } = book.sentences;
  const link = (page: BookPage | undefined, rel: string, label: string) =>
    page &&
    h("a.card", { href: href({ page }), rel }, h("span", label), " ", h("strong", h("bdi", page.title)));
  if (book.pages.length === 1) return undefined;
  return h("nav.pager", { ariaLabel: `${previous} / ${next}` }, [
    link(book.pages[number - 2], "prev", previous),
    link(book.pages[number], "next", next),
  ]);
}
