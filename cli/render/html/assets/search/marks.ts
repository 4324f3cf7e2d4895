import { all, part } from "../part.js";
import { findLinkedPlace } from "../reading.js";
import type { ManualSearch, Query } from "./ranking.js";

const BLOCKS = "p, li:not(:has(p)), td, th, pre, h1, h2, h3, h4, h5, h6";

export function withMarks(text: string, matches: { start: number; end: number }[]): (string | Node)[] {
  const parts = matches.flatMap(({ start, end }, position) => {
    const mark = document.createElement("mark");
    mark.textContent = text.slice(start, end);
    return [text.slice(matches[position - 1]?.end ?? 0, start), mark];
  });
  return [...parts, text.slice(matches.at(-1)?.end ?? 0)];
}

export function clearMarks(): void {
  for (const mark of all("mark", part("Text"))) {
    const parent = mark.parentNode;
    mark.replaceWith(...mark.childNodes);
    parent?.normalize();
  }
}

/** Marks the query in the chapter that the address names, and brings the best match into view. */
export function markMatches(search: ManualSearch, query: Query, hash: string): void {
  clearMarks();
  const place = findLinkedPlace(hash) ?? all(".chapter")[0];
  const chapter = place?.closest(".chapter");
  if (!place || !chapter) return;
  for (const node of textNodes(chapter)) {
    const matches = search.findMatches(node.data, query);
    if (matches.length > 0) node.replaceWith(...withMarks(node.data, matches));
  }
  const blocks = all(BLOCKS, chapter).filter(
    (block) => block === place || place.compareDocumentPosition(block) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  const texts = blocks.map((block) => block.textContent ?? "");
  const mark = blocks[search.bestText(texts, query)]?.querySelector("mark");
  place.scrollIntoView();
  if (mark && mark.getBoundingClientRect().bottom > innerHeight * 0.9)
    mark.scrollIntoView({ block: "center" });
  // The keyboard goes on from the result, and a phone puts its own away.
  place.tabIndex = -1;
  place.focus({ preventScroll: true });
}

function textNodes(root: Element): Text[] {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  return nodes;
}
