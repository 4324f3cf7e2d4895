import { toString as plainText } from "mdast-util-to-string";
import { type PDFDocument, PDFHexString, PDFName, type PDFRef } from "pdf-lib";
import type { Book, BookPage } from "../document/book.js";
import { groupBySection } from "../document/contents.js";
import { namedDestinations } from "./places.js";

export const CONTENTS_ANCHOR = "Contents";

interface Bookmark {
  title: string;
  anchor: string;
  children: Bookmark[];
}

/** Chromium's own outline doubles the title of a heading that opens a page, and reverses Arabic words. */
export function addOutline(pdf: PDFDocument, book: Book): void {
  const destinations = namedDestinations(pdf);
  const { context } = pdf;
  const link = (parent: PDFRef, bookmarks: Bookmark[]) => {
    const refs = bookmarks.map(() => context.nextRef());
    for (const [index, { title, anchor, children }] of bookmarks.entries()) {
      const ref = refs[index] as PDFRef;
      const place = { Title: PDFHexString.fromText(title), Dest: destinations.get(PDFName.of(anchor)) };
      const family = { Parent: parent, Prev: refs[index - 1], Next: refs[index + 1] };
      context.assign(ref, context.obj({ ...place, ...family, ...link(ref, children) }));
    }
    return refs.length > 0 ? { First: refs[0], Last: refs.at(-1), Count: countBookmarks(bookmarks) } : {};
  };
  const root = context.nextRef();
  context.assign(root, context.obj({ Type: "Outlines", ...link(root, buildBookmarks(book)) }));
  pdf.catalog.set(PDFName.of("Outlines"), root);
  pdf.catalog.set(PDFName.of("PageMode"), PDFName.of("UseOutlines"));
}

function buildBookmarks(book: Book): Bookmark[] {
  const chapter = ({ number, title, anchor, body }: BookPage): Bookmark => ({
    title: `${number} ${title}`,
    anchor,
    children: body.children
      .filter((node) => node.type === "heading" && node.depth === 2)
      .map((heading) => ({
        title: plainText(heading),
        anchor: book.anchors.get(heading) ?? anchor,
        children: [],
      })),
  });
  const chapters = groupBySection(book.pages).flatMap(({ title, entries }) =>
    title
      ? { title, anchor: entries[0]?.anchor ?? "", children: entries.map(chapter) }
      : entries.map(chapter),
  );
  return [{ title: book.sentences.contents, anchor: CONTENTS_ANCHOR, children: [] }, ...chapters];
}

function countBookmarks(bookmarks: Bookmark[]): number {
  return bookmarks.reduce((sum, { children }) => sum + 1 + countBookmarks(children), 0);
}
