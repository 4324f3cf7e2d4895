import { unescape as unescapeUrl } from "node:querystring";
import type { Heading, Node } from "mdast";
import { toString as plainText } from "mdast-util-to-string";
import type { Edition } from "../../manifest/edition.js";
import type { Project } from "../../manifest/project.js";
import { accentColour } from "../colour.js";
import type { Drawn } from "../picture.js";
import { type Sentences, sentencesFor } from "../sentences/index.js";
import { manualTitle, versionLine } from "./contents.js";
import { type Direction, localeDirection } from "./direction.js";
import { readImage } from "./images.js";
import { copyTree, rewrite } from "./rewrite.js";
import { type Figure, linkedChapter, type Page } from "./tree.js";

export interface BookPage extends Page {
  /** Counted from 1. */
  number: number;
  anchor: string;
}

/** A whole edition as one document. A link within it is `#anchor`. */
export interface Book {
  project: Project;
  edition: Edition;
  title: string;
  version?: string;
  logo?: Drawn;
  accent: string;
  direction: Direction;
  sentences: Sentences;
  pages: BookPage[];
  /** Of headings. They are short and in ASCII, which PDF destinations and Word bookmarks need. */
  anchors: Map<Node, string>;
  figureNumbers: Map<Figure, number>;
  /** The chapters' videos, walkthroughs and tours that this build has made, from the edition's folder. */
  media?: string[];
}

/** Only a vector logo is affected: it is drawn finely enough for a cover. */
const LOGO_SCALE = 6;

export async function buildBook(project: Project, edition: Edition, chapters: Page[]): Promise<Book> {
  const { manual, origin } = project;
  const logo = manual.theme?.logo;
  const book: Book = {
    project,
    edition,
    title: manualTitle(project, edition),
    version: versionLine(project, edition),
    logo: logo ? await readImage(project, logo, origin.at("theme", "logo"), LOGO_SCALE) : undefined,
    accent: accentColour(manual),
    direction: localeDirection(edition.locale),
    sentences: sentencesFor(manual, edition.locale),
    pages: chapters.map((page, index) => ({
      ...page,
      body: copyTree(page.body),
      number: index + 1,
      anchor: /^[a-z][a-z\d-]{0,30}$/.test(page.id) ? page.id : `Chapter${index + 1}`,
    })),
    anchors: new Map(),
    figureNumbers: new Map(),
  };
  resolveLinks(book, numberParts(book));
  return book;
}

/** Gives the anchors by `ID` and by `ID#heading`. */
function numberParts({ pages, anchors, figureNumbers }: Book): Map<string, string> {
  const places = new Map(pages.map((page) => [page.id, page.anchor]));
  for (const page of pages) {
    rewrite(page.body, (node) => {
      if (node.type === "figure") figureNumbers.set(node, figureNumbers.size + 1);
      if (node.type !== "heading") return undefined;
      const anchor = `Heading${anchors.size + 1}`;
      anchors.set(node, anchor);
      places.set(`${page.id}#${headingSlug(node)}`, anchor);
    });
  }
  return places;
}

function resolveLinks({ pages }: Book, places: Map<string, string>): void {
  for (const page of pages) {
    rewrite(page.body, (node) => {
      if (node.type !== "link") return undefined;
      const id = node.url.startsWith("#") ? page.id : linkedChapter(node.url);
      if (!id) return undefined;
      const heading = unescapeUrl(node.url.replace(/^[^#]*/, "")).toLowerCase();
      const anchor = places.get(id + heading) ?? places.get(id);
      return anchor ? [{ ...node, url: `#${anchor}` }] : node.children;
    });
  }
}

/** The name that site generators give a heading, so that one link serves every format. */
export function headingSlug(heading: Heading): string {
  return plainText(heading)
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}\s_-]/gu, "")
    .replace(/\s/g, "-");
}
