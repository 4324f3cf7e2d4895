import type { Element } from "hast";
import { h } from "hastscript";
import type { Book, BookPage } from "../document/book.js";
import { encodePath } from "../markdown/pages.js";
import { mediaFiles } from "../media/formats.js";
import { iconElement } from "./icons.js";

/** From the folder of the page that offers them. */
export function offeredFiles(
  { media = [] }: Book,
  { id }: BookPage,
): Record<"walkthrough", string | undefined> {
  const built = (file?: string): string | undefined => media.find((each) => each === file);
  const [walkthrough] = mediaFiles("walkthrough", id).map(built);
  return { walkthrough };
}

/** A chapter's video and walkthrough. Nothing is loaded until the reader asks for it. */
export function offersElement(book: Book, page: BookPage): Element | undefined {
  const { sentences } = book;
  const { walkthrough } = offeredFiles(book, page);
  const offers = [
    walkthrough &&
      h("a.offer", { href: encodePath(walkthrough) }, iconElement("pointer"), sentences.walkthrough),
  ].flatMap((offer) => offer || []);
  return offers.length > 0 ? h("div.offers", offers) : undefined;
}
