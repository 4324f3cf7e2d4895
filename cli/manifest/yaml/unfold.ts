import { isDeepStrictEqual } from "node:util";
import { isCollection, isMap, isPair, isSeq, parseDocument } from "yaml";
import type { Path } from "../project.js";
import {
  type Collection,
  entryStart,
  indentAt,
  indented,
  lineEnd,
  lineStart,
  nodeEnd,
  nodeStart,
  splice,
} from "./layout.js";
import { yamlOptions } from "./yaml-file.js";

/**
 * Rewrites each `{ … }` and `[ … ]` on the way to `path`, and at it, with an entry a line. Keys and values
 * keep their spelling. It stops at one that holds a comment, or that would read differently afterwards.
 */
export function unfold(text: string, path: Path): string {
  const document = parseDocument(text, { ...yamlOptions, keepSourceTokens: true });
  let parent: Collection | undefined;
  let node: unknown = document.contents;
  let index = -1;
  for (const key of path) {
    if (!isCollection(node) || node.flow) break;
    parent = node as Collection;
    index = isSeq(parent) ? Number(key) : parent.items.findIndex((pair) => String(pair.key) === String(key));
    const item = parent.items[index];
    node = isPair(item) ? item.value : item;
  }
  if (!parent || !isCollection(node) || !node.flow || node.items.length === 0) return text;
  const unfolded = writeAsBlock(text, node as Collection, parent, index);
  const after = parseDocument(unfolded, yamlOptions);
  const same =
    after.errors.length === 0 &&
    isDeepStrictEqual(after.toJS({ maxAliasCount: -1 }), document.toJS({ maxAliasCount: -1 }));
  return same && unfolded !== text ? unfold(unfolded, path) : text;
}

function writeAsBlock(text: string, node: Collection, parent: Collection, index: number): string {
  const [start, end] = [nodeStart(node), nodeEnd(text, node)];
  const spans = node.items.map((item, at) => [entryStart(node, at), nodeEnd(text, item)] as const);
  const between = spans.map(([, to], at) => text.slice(to, spans[at + 1]?.[0] ?? end));
  if ([text.slice(start, spans[0]?.[0]), ...between].some((gap) => gap.includes("#"))) return text;
  const lines = spans
    .map(([from, to]) => (isSeq(node) ? "- " : "") + text.slice(from, to).replace(/\r?\n[ \t]*/g, "\n  "))
    .join("\n");
  const afterKey = isMap(parent) && text.slice(lineStart(text, start), start).trim() !== "";
  if (!afterKey) return splice(text, start, end, indented(text, lines, indentAt(text, start)));
  // A comment after the braces stays on the key's line.
  const rest = lineEnd(text, end);
  const block = indented(text, `\n${lines}`, `${indentAt(text, entryStart(parent, index))}  `);
  return splice(text, text.slice(0, start).trimEnd().length, rest, text.slice(end, rest) + block);
}
