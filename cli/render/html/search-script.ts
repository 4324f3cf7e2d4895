import type { Element, ElementContent } from "hast";
import type { BookPage } from "../document/book.js";
import type { Passage, SearchChapter } from "./assets/search/data.js";
import { asset, scriptValue } from "./shell.js";
import type { WebManual } from "./web-chapter.js";

const BLOCKS = /^(p|li|td|th|pre|h\d)$/;
const NOT_SEARCHED = ["chapter-head", "offers", "section-title", "figure-number", "callout-title"];

/** A script that gives the page all that its search needs: the text, and the rules of its language. */
export async function searchScript(manual: WebManual, chapters: Map<BookPage, Element>): Promise<string> {
  const data = [...chapters].map(
    ([page, element]): SearchChapter => ({
      number: page.number,
      title: page.title,
      section: page.section ?? "",
      href: manual.href({ page }),
      passages: findPassages(element, (id) => manual.href({ page, id })),
    }),
  );
  // Text in Chinese, Japanese and Korean has no word forms to find, but often holds English words.
  const { language } = new Intl.Locale(manual.book.edition.locale);
  const rules = await asset(`language/${language}.js`).catch(() => asset("language/en.js"));
  return `${rules}window.manualChapters=${scriptValue(data)};`;
}

function findPassages(chapter: Element, href: (id: string) => string): Passage[] {
  const passages: Passage[] = [];
  let heading: Passage["place"];
  const walk = (node: ElementContent, step: Passage["place"]) => {
    if (node.type !== "element" || !isSearched(node)) return;
    const { id, dataTitle } = node.properties;
    const isHeading = /^h\d$/.test(node.tagName);
    if (isHeading) heading = { href: href(String(id)), title: textIn(node) };
    const within = node.tagName === "li" && id ? { href: href(String(id)), title: String(dataTitle) } : step;
    if (!BLOCKS.test(node.tagName) || node.children.some(isParagraph)) {
      for (const child of node.children) walk(child, within);
      return;
    }
    const text = textIn(node).replace(/\s+/g, " ").trim();
    const isInstruction = within && passages.at(-1)?.place !== within;
    const kind = isHeading ? "heading" : isInstruction ? "instruction" : "text";
    if (text) passages.push({ text, kind, place: within ?? heading });
  };
  walk(chapter, undefined);
  return passages;
}

function isParagraph(node: ElementContent): boolean {
  return node.type === "element" && node.tagName === "p";
}

function isSearched({ properties }: Element): boolean {
  return ![properties.className].flat().some((name) => NOT_SEARCHED.includes(String(name)));
}

function textIn(node: ElementContent): string {
  if (node.type !== "element") return node.value;
  if (node.tagName === "img") return String(node.properties.alt ?? "");
  return isSearched(node) ? node.children.map(textIn).join("") : "";
}
