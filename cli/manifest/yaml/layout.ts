import { type CST, isCollection, isNode, isPair, type YAMLMap, type YAMLSeq } from "yaml";

export type Collection = YAMLMap | YAMLSeq;

export function splice(text: string, from: number, to: number, put = ""): string {
  return text.slice(0, from) + put + text.slice(to);
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** The offset of the line break, or of the end of the text. */
export function lineEnd(text: string, offset: number): number {
  return offset + text.slice(offset).search(/\r?\n|$/);
}

export function indentAt(text: string, offset: number): string {
  return " ".repeat(offset - lineStart(text, offset));
}

/** Joins lines with the file's own line break, indenting all but the first. */
export function indented(text: string, lines: string, indent: string): string {
  const lineBreak = text.includes("\r\n") ? "\r\n" : "\n";
  return lines.replace(/\n(?!\n)/g, `\n${indent}`).replaceAll("\n", lineBreak);
}

export function nodeStart(node: unknown): number {
  return (isNode(node) && node.range?.[0]) || 0;
}

/** Just past the last character that counts: the parser's own ranges take in comments and blank lines. */
export function nodeEnd(text: string, node: unknown): number {
  if (isPair(node)) return nodeEnd(text, node.value ?? node.key);
  if (isCollection(node) && !node.flow) return nodeEnd(text, node.items.at(-1));
  const end = (isNode(node) && node.range?.[1]) || 0;
  return text.slice(0, end).replace(/[ \t\r\n]+$/, "").length;
}

function tokensBefore(collection: Collection, index: number): CST.SourceToken[] {
  const { items } = collection.srcToken as CST.FlowCollection;
  return items[index]?.start ?? [];
}

/** Where an entry begins: at its dash, anchor or key. */
export function entryStart(collection: Collection, index: number): number {
  const marks = ["seq-item-ind", "explicit-key-ind", "anchor", "tag"];
  const item = collection.items[index];
  const mark = tokensBefore(collection, index).find(({ type }) => marks.includes(type));
  return mark?.offset ?? nodeStart(isPair(item) ? item.key : item);
}

export function commaBefore(collection: Collection, index: number): number | undefined {
  return tokensBefore(collection, index).find(({ type }) => type === "comma")?.offset;
}
