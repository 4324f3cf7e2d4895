import {
  Bookmark,
  type IParagraphOptions,
  Paragraph,
  ShadingType,
  Table,
  TableCell,
  TableRow,
  TextRun,
  WidthType,
} from "docx";
import type { List, Table as MarkdownTable, PhrasingContent, RootContent } from "mdast";
import { toString as plainText } from "mdast-util-to-string";
import stringWidth from "string-width";
import type { Book } from "../document/book.js";
import { textDirection } from "../document/direction.js";
import { type Callout, paragraph as paragraphNode, text } from "../document/tree.js";
import { paperLayout } from "../paper.js";
import { figureParagraphs } from "./figure.js";
import type { Numbering } from "./numbering.js";
import { bookmarkName, textRuns, writeRuns } from "./runs.js";
import { calloutColours, RULE, TWIPS_PER_POINT } from "./styles.js";

/** Where a block stands. Word has no nesting, so what encloses a paragraph becomes its indent and style. */
export interface BlockContext {
  book: Book;
  numbering: Numbering;
  /** In twips, as is `step`, the indent of one level. */
  left: number;
  step: number;
  style?: string;
  /** Its last paragraph stays on the page of the block after it. */
  keepNext?: boolean;
}

type Block = Paragraph | Table;

export function writeParagraph(
  book: Book,
  nodes: PhrasingContent[],
  options: IParagraphOptions,
  anchor?: string,
): Paragraph {
  const direction = textDirection(plainText(nodes), book.direction);
  const runs = writeRuns(nodes, direction);
  const children = anchor ? [new Bookmark({ id: bookmarkName(anchor), children: runs })] : runs;
  return new Paragraph({ ...options, bidirectional: direction === "rtl" || undefined, children });
}

export function writeBlocks(nodes: RootContent[], place: BlockContext): Block[] {
  return nodes.flatMap((node, index) =>
    writeBlock(node, { ...place, keepNext: keepsNext(nodes, index, place) }),
  );
}

/** A picture stays with the words that lead to it, and a closing paragraph never has a page to itself. */
function keepsNext(nodes: RootContent[], index: number, place: BlockContext): boolean | undefined {
  const next = nodes[index + 1];
  if (!next) return place.keepNext;
  const leadsToPicture = next.type === "figure" && nodes[index]?.type === "paragraph";
  return leadsToPicture || (next.type === "paragraph" && index === nodes.length - 2) || undefined;
}

function writeBlock(node: RootContent, place: BlockContext): Block[] {
  const { book, left, step, style, keepNext } = place;
  const indent = left > 0 ? { left } : undefined;
  switch (node.type) {
    case "paragraph":
      return [writeParagraph(book, node.children, { style, indent, keepNext })];
    case "heading":
      return [writeParagraph(book, node.children, { style: `Heading${node.depth}` }, book.anchors.get(node))];
    case "list":
      return writeList(node, { ...place, left: left + step });
    case "figure":
      return figureParagraphs(node, place);
    case "callout":
      return writeCallout(node, place);
    case "blockquote":
      return writeBlocks(node.children, { ...place, left: left + step, style: "Quote" });
    case "code": {
      const children = node.value
        .split("\n")
        .map((line, index) => new TextRun({ text: line, break: index > 0 ? 1 : undefined }));
      return [new Paragraph({ style: "Code", indent, children })];
    }
    case "table":
      return [writeTable(node, place), new Paragraph({})];
    case "thematicBreak":
      return [new Paragraph({ indent, border: { bottom: RULE } })];
    default:
      return [writeParagraph(book, [text(plainText(node))], { style, indent })];
  }
}

function writeList(list: List, place: BlockContext): Block[] {
  const numbering = place.numbering.list(list, place.left);
  const style = place.style ?? (list.ordered ? "ListNumber" : "ListBullet");
  return list.children.flatMap(({ children }, index) => {
    const item = { ...place, keepNext: keepsNext(list.children, index, place) };
    const [first, ...rest] = children[0]?.type === "paragraph" ? children : [paragraphNode(), ...children];
    const words = first?.type === "paragraph" ? first.children : [];
    const keepNext = keepsNext([paragraphNode(), ...rest], 0, item);
    return [writeParagraph(place.book, words, { style, numbering, keepNext }), ...writeBlocks(rest, item)];
  });
}

/** Word draws a paragraph's border outside its indent. */
const CALLOUT_INSET = 200;

function writeCallout({ kind, children }: Callout, place: BlockContext): Block[] {
  const left = place.left + CALLOUT_INSET;
  const direction = textDirection(plainText(children), place.book.direction);
  const title = new Paragraph({
    style: kind,
    keepNext: true,
    indent: { left },
    bidirectional: direction === "rtl" || undefined,
    children: textRuns(place.book.sentences[kind], direction, {
      bold: true,
      color: calloutColours[kind].ink,
    }),
  });
  return [title, ...writeBlocks(children, { ...place, left, style: kind })];
}

function writeTable(table: MarkdownTable, { book, left }: BlockContext): Table {
  const { width, margin } = paperLayout(book.project);
  const columns = table.children[0]?.children ?? [];
  const tableWidth = Math.floor((width - 2 * margin.side) * TWIPS_PER_POINT - left);
  const rows = table.children.map((row, index) => {
    const header = index === 0;
    const cells = columns.map((_, column) => {
      const words = row.children[column]?.children ?? [];
      const options = {
        alignment: table.align?.[column] ?? undefined,
        spacing: { after: 0 },
        keepNext: header,
      };
      return new TableCell({
        shading: header ? { type: ShadingType.CLEAR, fill: "F7F8FA" } : undefined,
        children: [writeParagraph(book, header ? [{ type: "strong", children: words }] : words, options)],
      });
    });
    return new TableRow({ tableHeader: header || undefined, cantSplit: true, children: cells });
  });
  return new Table({
    rows,
    columnWidths: columnWidths(table, tableWidth),
    width: { size: tableWidth, type: WidthType.DXA },
    indent: { size: left, type: WidthType.DXA },
    margins: { top: 70, bottom: 70, left: 120, right: 120 },
    borders: {
      top: RULE,
      bottom: RULE,
      left: RULE,
      right: RULE,
      insideHorizontal: RULE,
      insideVertical: RULE,
    },
    visuallyRightToLeft: textDirection(plainText(table), book.direction) === "rtl",
  });
}

/** A column of sentences gets more room than one of single words, within bounds that keep both readable. */
function columnWidths({ children: rows }: MarkdownTable, total: number): number[] {
  const weights = (rows[0]?.children ?? []).map((_, column) =>
    Math.min(50, Math.max(10, ...rows.map((row) => stringWidth(plainText(row.children[column]))))),
  );
  const sum = weights.reduce((a, b) => a + b, 0);
  return weights.map((weight) => Math.floor((total * weight) / sum));
}
