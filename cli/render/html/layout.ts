import type { Element } from "hast";
import { h } from "hastscript";
import { toString as plainText } from "mdast-util-to-string";
import sharp from "sharp";
import type { Edition } from "../../manifest/edition.js";
import type { Book, BookPage } from "../document/book.js";
import { contentsList, numberedTitle } from "./chapters.js";
import { iconButton } from "./icons.js";
import type { WebManual } from "./web-chapter.js";

/** More than these go into a menu. */
const MAX_LANGUAGES_IN_BAR = 3;

/** Three times the room that the logo has in the bar. */
const LOGO_PIXELS = { width: 384, height: 84 };

export interface Layout {
  /** Where the manual's name leads. */
  home: string;
  /** The address of the logo. */
  logo?: string;
  /** This page in each language, its own included. */
  languages: { edition: Edition; href: string }[];
  /** The chapters whose text is on this page. */
  shown: BookPage[];
  main: (Element | undefined)[];
}

/** The bar, the contents and the picture viewer, around a page's text. */
export function layoutElements(manual: WebManual, layout: Layout): Element[] {
  const { sentences } = manual.book;
  return [
    h("a.skip", { href: "#Text" }, sentences.skipToText),
    bar(manual.book, layout),
    h("nav#Side", { ariaLabel: sentences.contents }, [
      h(
        "div",
        { role: "search" },
        h("input#Search", {
          type: "search",
          ariaLabel: sentences.search,
          placeholder: sentences.search,
          autocomplete: "off",
          enterKeyHint: "go",
        }),
      ),
      h("p#Status", { role: "status", dataNothing: sentences.noResults, dataCount: sentences.searchResults }),
      h("ol#Results.contents", { hidden: true }),
      h("div#Contents", contents(manual, layout.shown)),
    ]),
    h("main#Text", { tabIndex: -1, dataTitle: manual.book.title }, layout.main),
    h("dialog#Enlarged", { ariaLabel: sentences.enlarge }, [
      h("div.viewer-tools", [
        h("button#Zoom", { type: "button", ariaPressed: "false" }, sentences.realSize),
        iconButton("close", sentences.close, { id: "Close" }),
      ]),
      h("div#Stage", { tabIndex: 0, role: "group", ariaLabelledBy: "Legend", autoFocus: true }),
      h("div#Legend", { tabIndex: 0 }),
    ]),
  ];
}

export function openingElement({ title, version }: Book): Element {
  return h("div.opening", h("h1", title), version ? h("p.version", version) : undefined);
}

/** The logo at the size of the bar. That of the cover may be large enough to hold up the page. */
export async function smallLogo({ logo }: Book): Promise<Uint8Array | undefined> {
  const size = { ...LOGO_PIXELS, fit: "inside", withoutEnlargement: true } as const;
  return logo && sharp(logo.png).resize(size).png().toBuffer();
}

export function languageLink(locale: string, href: string, current = false): Element {
  const ownName = new Intl.DisplayNames(locale, { type: "language" }).of(locale) ?? locale;
  return h("a", { href, lang: locale, hrefLang: locale, ariaCurrent: current ? "true" : undefined }, ownName);
}

function bar(book: Book, { home, logo, languages }: Layout): Element {
  const { sentences } = book;
  return h("header.bar", [
    iconButton("menu", sentences.contents, { id: "Menu", ariaExpanded: "false", ariaControls: "Side" }),
    h("a.brand", { href: home }, logo && h("img.logo", { src: logo, alt: "" }), h("span", book.title)),
    languages.length > 1 ? languageSwitch(book, languages) : undefined,
    iconButton("search", sentences.search, { id: "Find" }),
    iconButton("moon", sentences.darkMode, { id: "Dark" }),
  ]);
}

function languageSwitch(book: Book, languages: Layout["languages"]): Element {
  const links = languages.map(({ edition, href }) =>
    languageLink(edition.locale, href, edition.name === book.edition.name),
  );
  const summary = h("summary", languageLink(book.edition.locale, "").children);
  return h(
    "nav.languages",
    { ariaLabel: book.sentences.language },
    links.length > MAX_LANGUAGES_IN_BAR ? h("details", summary, h("div", links)) : links,
  );
}

/** The style sheet shows a chapter's headings while it is being read. */
function contents({ book, anchors, href }: WebManual, shown: BookPage[]): Element {
  return contentsList(book, (page) => {
    const headings = (shown.includes(page) ? page.body.children : []).flatMap((node) =>
      node.type === "heading" && node.depth === 2
        ? h("li", h("a", { href: href({ page, id: anchors.id(node) }) }, plainText(node)))
        : [],
    );
    const dataChapter = shown.includes(page) ? anchors.id(page) : undefined;
    return h("li", [
      h("a", { href: href({ page }), dataChapter }, numberedTitle(page)),
      headings.length > 0 ? h("ul.headings", headings) : undefined,
    ]);
  });
}
