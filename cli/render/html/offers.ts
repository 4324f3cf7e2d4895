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
): Record<"video" | "captions" | "walkthrough", string | undefined> {
  const built = (file?: string): string | undefined => media.find((each) => each === file);
  const [video, captions] = mediaFiles("video", id).map(built);
  const [walkthrough] = mediaFiles("walkthrough", id).map(built);
  return { video, captions, walkthrough };
}

/** A chapter's video and walkthrough. Nothing is loaded until the reader asks for it. */
export function offersElement(book: Book, page: BookPage): Element | undefined {
  const { sentences } = book;
  const { video, captions, walkthrough } = offeredFiles(book, page);
  const { locale } = book.edition;
  // The video shows its captions itself, so the track is off until a reader wants their own style of them.
  const track =
    captions && h("track", { kind: "captions", src: encodePath(captions), srcLang: locale, label: locale });
  const offers = [
    video &&
      h("details", [
        h("summary.offer", iconElement("play"), sentences.video),
        h(
          "video",
          {
            src: encodePath(video),
            controls: true,
            preload: "none",
            playsInline: true,
            ariaLabel: page.title,
          },
          track,
        ),
      ]),
    walkthrough &&
      h("a.offer", { href: encodePath(walkthrough) }, iconElement("pointer"), sentences.walkthrough),
  ].flatMap((offer) => offer || []);
  return offers.length > 0 ? h("div.offers", offers) : undefined;
}
