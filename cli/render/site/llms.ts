import type { List, ListItem, RootContent } from "mdast";
import { toMarkdown } from "mdast-util-to-markdown";
import type { Book, BookPage } from "../document/book.js";
import { groupBySection } from "../document/contents.js";
import { createRoot } from "../document/rewrite.js";
import { paragraph, text } from "../document/tree.js";
import { encodePath, pageFile } from "../markdown/pages.js";
import { summarize } from "./navigation.js";

/** `llms.txt`: the title, then a list of links to the Markdown of `pages` under a heading for each section. */
export function writeLlms({ title, version, sentences }: Book, pages: BookPage[]): string {
  const blocks: RootContent[] = [{ type: "heading", depth: 1, children: [text(title)] }];
  if (version) blocks.push({ type: "blockquote", children: [paragraph(text(version))] });
  for (const section of groupBySection(pages)) {
    const list: List = { type: "list", spread: false, children: section.entries.map(listItem) };
    blocks.push({ type: "heading", depth: 2, children: [text(section.title ?? sentences.contents)] }, list);
  }
  return toMarkdown(createRoot(blocks), { bullet: "-", resourceLink: true });
}

function listItem(page: BookPage): ListItem {
  const summary = summarize(page);
  const line = paragraph({ type: "link", url: encodePath(pageFile(page.id)), children: [text(page.title)] });
  if (summary) line.children.push(text(`: ${summary}`));
  return { type: "listItem", children: [line] };
}
