import type { Element, ElementContent, Properties } from "hast";
import { h } from "hastscript";
import type { Node } from "mdast";
import { defaultHandlers, type Handler, type Handlers, toHast } from "mdast-util-to-hast";
import { toString as plainText } from "mdast-util-to-string";
import type { Book, BookPage } from "../document/book.js";
import { groupBySection } from "../document/contents.js";
import { textDirection } from "../document/direction.js";
import type { Callout, Figure, IconNode } from "../document/tree.js";

/** What differs between the web page and the printed pages. */
export interface Medium {
  /** The heading level of a section, and of a chapter outside any. */
  topLevel: number;
  picture(figure: Figure): Element;
}

export function chapterElements(book: Book, medium: Medium): Element[] {
  return groupBySection(book.pages).flatMap(({ title, entries }) =>
    entries.map((page, index) => {
      const level = medium.topLevel + (title ? 1 : 0);
      const body = toHast(page.body, { handlers: handlersFor(book, medium, level) });
      return h("section.chapter", { id: page.anchor }, [
        title && index === 0 ? h(`h${medium.topLevel}.section-title`, turned(book, title), title) : undefined,
        h(`h${level}.chapter-title`, turned(book, page.title), numberedTitle(page)),
        body,
      ]);
    }),
  );
}

/** The list of chapters. `after` ends each link. */
export function contentsElement(book: Book, after?: (page: BookPage) => Element): Element {
  return contentsList(book, (page) =>
    h("li", h("a", { href: `#${page.anchor}` }, numberedTitle(page), after?.(page))),
  );
}

/** An item for each chapter, grouped by section. */
export function contentsList(book: Book, entry: (page: BookPage) => Element): Element {
  return h(
    "ul.contents",
    groupBySection(book.pages).flatMap(({ title, entries }) =>
      title ? h("li.group", h("span.group-title", title), h("ul", entries.map(entry))) : entries.map(entry),
    ),
  );
}

export function numberedTitle(page: BookPage): ElementContent[] {
  return [h("span.number", String(page.number)), { type: "text", value: " " }, h("bdi", page.title)];
}

/** `dir` for a block that runs against the manual. */
export function turned(book: Book, words: string): Properties {
  const dir = textDirection(words, book.direction);
  return dir === book.direction ? {} : { dir };
}

export function handlersFor(book: Book, medium: Medium, level: number): Handlers {
  const directed =
    (handler: Handler): Handler =>
    (state, node: Node, parent) => {
      const element = handler(state, node, parent) as Element;
      // A list that is turned turns its paragraphs too, so each states its own direction.
      return {
        ...element,
        properties: { ...element.properties, dir: textDirection(plainText(node), book.direction) },
      };
    };
  return {
    paragraph: directed(defaultHandlers.paragraph),
    list: directed(defaultHandlers.list),
    table: directed(defaultHandlers.table),
    heading: directed((state, node) =>
      h(
        `h${Math.min(6, level + node.depth - 1)}`,
        { id: book.anchors.get(node), class: `depth-${node.depth}` },
        state.all(node),
      ),
    ),
    callout: directed((state, node: Callout) =>
      h(
        "div.callout",
        { class: node.kind, role: "note" },
        h("p.callout-title", book.sentences[node.kind]),
        state.all(node),
      ),
    ),
    icon: (_, { png, width, height, alt }: IconNode) =>
      h("img.inline-icon", {
        src: `data:image/png;base64,${Buffer.from(png).toString("base64")}`,
        width: Math.round(width),
        height: Math.round(height),
        alt,
      }),
    figure: (_, node: Figure) => figureElement(book, node, medium),
  };
}

function figureElement(book: Book, figure: Figure, medium: Medium): Element {
  const number = h("span.figure-number", `${book.sentences.figure} ${book.figureNumbers.get(figure)}`);
  const legend = figure.legend.map((entry, index) =>
    h("li", { dataBadge: figure.badges[index] }, h("bdi", entry)),
  );
  return h("figure", [
    medium.picture(figure),
    h("figcaption", [
      h("p.caption", number, " ", h("bdi", figure.subject)),
      legend.length > 0
        ? h(
            figure.legendInline ? "ol.legend.inline" : "ol.legend",
            turned(book, figure.legend.join(" ")),
            legend,
          )
        : undefined,
    ]),
  ]);
}
