import type { Element } from "hast";
import { h } from "hastscript";
import type { Heading, Link, ListItem } from "mdast";
import { defaultHandlers, type Handlers, toHast } from "mdast-util-to-hast";
import { toString as plainText } from "mdast-util-to-string";
import type { Book, BookPage } from "../document/book.js";
import type { Figure } from "../document/tree.js";
import { phrase } from "../sentences/index.js";
import type { Anchors, Place } from "./anchors.js";
import { fragment } from "./assets/part.js";
import { handlersFor, numberedTitle, turned } from "./chapters.js";
import { iconButton } from "./icons.js";
import { offersElement } from "./offers.js";

/** A manual for the screen: the one file, or the site. */
export interface WebManual {
  book: Book;
  anchors: Anchors;
  href(place: Place): string;
  /** The attributes by which an `img` gets this figure's picture. */
  pictureSource(figure: Figure): Record<string, string>;
}

/** `level` is that of the chapter's title, and `above` stands over it. */
export function webChapter(manual: WebManual, page: BookPage, level: number, above?: Element): Element {
  const { book, anchors } = manual;
  const id = anchors.id(page);
  const title = h(`h${level}.chapter-title`, turned(book, page.title), numberedTitle(page));
  return h("section.chapter", { id, dataTitle: page.title }, [
    above,
    h("div.chapter-head", [
      h("div.heading", title, permalink(book, id, page.title)),
      h("div.chapter-tools", chapterTools(manual)),
    ]),
    offersElement(book, page),
    toHast(page.body, { handlers: webHandlers(manual, level) }),
  ]);
}

/** What a chapter offers beside its text. */
function chapterTools({ book }: WebManual): Element[] {
  return [iconButton("print", book.sentences.printChapter, { class: "print-chapter" })];
}

export function cssSize({ picture }: Figure): { width: number; height: number } {
  return {
    width: Math.ceil(picture.width / picture.scale),
    height: Math.ceil(picture.height / picture.scale),
  };
}

function webHandlers(manual: WebManual, level: number): Handlers {
  const { book, anchors } = manual;
  const picture = (figure: Figure) =>
    h(
      "button.enlarge",
      { type: "button", title: book.sentences.enlarge, ariaHasPopup: "dialog" },
      h("img", { ...manual.pictureSource(figure), alt: figure.alt, ...cssSize(figure) }),
    );
  const shared = handlersFor(book, { topLevel: level, picture }, level);
  return {
    ...shared,
    heading(state, node: Heading, parent) {
      const heading = shared.heading?.(state, node, parent) as Element;
      const id = anchors.id(node);
      heading.properties.id = id;
      return h("div.heading", { dir: heading.properties.dir }, heading, permalink(book, id, plainText(node)));
    },
    listItem(state, node: ListItem, parent) {
      const item = defaultHandlers.listItem(state, node, parent);
      const id = anchors.id(node);
      if (!id || parent?.type !== "list") return item;
      const number = (parent.start ?? 1) + parent.children.indexOf(node);
      const name = phrase(book.sentences.step, { value: String(number) });
      return h("li.step", { id, dataTitle: name }, permalink(book, id, name), item.children);
    },
    link(state, node: Link) {
      const link = defaultHandlers.link(state, node);
      const place = anchors.resolve(node.url);
      if (place) link.properties.href = manual.href(place);
      return link;
    },
    // A wide table scrolls by itself, which needs the focus where there is no pointer.
    table: (state, node, parent) =>
      h("div.table", { tabIndex: 0 }, shared.table?.(state, node, parent) as Element),
  };
}

function permalink({ sentences }: Book, id: string, label: string): Element {
  const name = phrase(sentences.linkTo, { label });
  return h("a.permalink", { href: fragment(id), ariaLabel: name, title: name });
}
