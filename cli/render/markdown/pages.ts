import type { BlockContent, Heading, List, TableRow } from "mdast";
import type { Section } from "../document/contents.js";
import { copyTree, createRoot, rewrite } from "../document/rewrite.js";
import {
  type Entry,
  type Figure,
  linkedChapter,
  type Page,
  type Picture,
  paragraph,
  strong,
  text,
} from "../document/tree.js";
import type { Sentences } from "../sentences/index.js";
import { markdownFile } from "./serialise.js";

export function pictureFile(picture: Picture): string {
  return `images/${picture.name}.png`;
}

export function iconFile({ name }: { name: string }): string {
  return `icons/${name}.png`;
}

export function pageFile(id: string): string {
  return `${id}.md`;
}

export function chapterMarkdown(page: Page, position: number, sentences: Sentences): string {
  const root = createRoot([heading(1, page.title), ...copyTree(page.body).children]);
  rewrite(root, (node) => {
    if (node.type === "figure") return figureBlocks(node, sentences);
    if (node.type === "icon") return [{ type: "image", url: encodePath(iconFile(node)), alt: node.alt }];
    if (node.type === "callout") {
      return [{ type: "blockquote", children: [paragraph(strong(sentences[node.kind])), ...node.children] }];
    }
    const id = node.type === "link" && linkedChapter(node.url);
    return node.type === "link" && id
      ? [{ ...node, url: encodePath(pageFile(id)) + node.url.replace(/^[^#]*/, "") }]
      : undefined;
  });
  // Docusaurus would take the `2-` off an id such as `2-factor`, and then miss the page that our sidebar names.
  const numbered = /^\d+[-_. ]/.test(page.id) && { parse_number_prefixes: false };
  return markdownFile({ ...frontMatter(page.title, position), ...numbered }, root);
}

export function indexMarkdown(
  title: string,
  version: string | undefined,
  sections: Section<Entry>[],
): string {
  const blocks = sections.flatMap((section, index): BlockContent[] => {
    if (section.title) return [heading(2, section.title), linksTo(section.entries)];
    return index === 0 ? [linksTo(section.entries)] : [{ type: "thematicBreak" }, linksTo(section.entries)];
  });
  const root = createRoot([heading(1, title), ...(version ? [paragraph(text(version))] : []), ...blocks]);
  return markdownFile(frontMatter(title, 0), root);
}

/** MkDocs themes print `title` as HTML, so a title with markup in it is left to the page's heading. */
function frontMatter(title: string, position: number): object {
  return { title: title.includes("<") ? undefined : title, sidebar_position: position };
}

function heading(depth: Heading["depth"], title: string): Heading {
  return { type: "heading", depth, children: [text(title)] };
}

function linksTo(entries: Entry[]): List {
  const link = ({ id, title }: Entry) =>
    paragraph({ type: "link", url: encodePath(pageFile(id)), children: [text(title)] });
  return {
    type: "list",
    spread: false,
    children: entries.map((entry) => ({ type: "listItem", children: [link(entry)] })),
  };
}

function figureBlocks(figure: Figure, sentences: Sentences): BlockContent[] {
  const { picture, alt, caption, legend, badges } = figure;
  const blocks: BlockContent[] = [paragraph({ type: "image", url: encodePath(pictureFile(picture)), alt })];
  if (caption) blocks.push(paragraph({ type: "emphasis", children: [text(caption)] }));
  if (legend.length === 0) return blocks;
  if (figure.legendInline) {
    const entries = legend.map((entry, index) => `(${badges[index]}) ${entry}`);
    return [...blocks, paragraph(text(entries.join(sentences.listSeparator)))];
  }
  const rows = legend.map((entry, index) => row(badges[index] ?? "", entry));
  return [
    ...blocks,
    {
      type: "table",
      align: ["center", null],
      children: [row(sentences.legendNumber, sentences.legendText), ...rows],
    },
  ];
}

function row(...cells: string[]): TableRow {
  return { type: "tableRow", children: cells.map((cell) => ({ type: "tableCell", children: [text(cell)] })) };
}

/** Letters of any script stay readable. */
export function encodePath(file: string): string {
  return file.replace(/[^\w./\P{ASCII}-]/gu, (sign) => `%${Buffer.from(sign).toString("hex").toUpperCase()}`);
}
