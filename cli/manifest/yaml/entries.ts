import { isMap, isPair, isScalar, isSeq, stringify } from "yaml";
import { definedEntries, inline, isPlainMap } from "./inline.js";
import {
  type Collection,
  commaBefore,
  entryStart,
  indentAt,
  indented,
  lineEnd,
  lineStart,
  nodeEnd,
  nodeStart,
  splice,
} from "./layout.js";

const SHORT_LINE = 90;

/** `roomy` writes long text as a block scalar. That is easier to read, but the lines after it may change its value. */
export function replaceValue(
  text: string,
  parent: Collection,
  index: number,
  value: unknown,
  roomy: boolean,
): string {
  const item = parent.items[index];
  const old = isPair(item) ? item.value : item;
  const end = nodeEnd(text, item);
  const written = inline(value, parent.flow === true, old);
  if (old === null) return splice(text, end, end, `: ${written}`);
  const start = Math.min(nodeStart(old), end);
  const headerEnd = isScalar(old) && old.type?.startsWith("BLOCK") ? lineEnd(text, start) : start;
  const comment = / +#.*/.exec(text.slice(start, headerEnd))?.[0] ?? "";
  if (roomy && isPair(item) && !parent.flow && isScalar(old) && (headerEnd > start || needsRoom(value))) {
    const from = text.slice(0, start).trimEnd().length;
    const rest = lineEnd(text, end);
    const lines = blockValue(value).replace(/$/m, () => comment + text.slice(end, rest));
    const between = text.slice(lineStart(text, nodeStart(item.key)), start);
    if (!between.includes("\n"))
      return splice(text, from, rest, indented(text, lines, indentAt(text, entryStart(parent, index))));
  }
  // A block list may stand at its key's own indentation, where nothing else may.
  const gap = start === end ? " " : isSeq(old) && !old.flow ? "  " : "";
  return splice(text, start, end, gap + written + comment);
}

export function needsRoom(value: unknown): boolean {
  if (typeof value === "string") return value.includes("\n");
  const texts = isPlainMap(value) && definedEntries(value).every(([, inner]) => typeof inner === "string");
  return texts && (inline(value).length > SHORT_LINE || Object.values(value).some(needsRoom));
}

/** What follows the colon. */
function blockValue(value: unknown): string {
  return stringify({ k: value }, { lineWidth: 0 }).slice("k:".length, -1);
}

export function appendPair(
  text: string,
  map: Collection,
  key: string,
  value: unknown,
  roomy: boolean,
): string {
  const written = roomy && !map.flow ? blockValue(value) : ` ${inline(value, map.flow === true)}`;
  return addEntry(text, map, map.items.length, `${inline(key)}:${written}`);
}

export function insertItem(text: string, list: Collection, index: number, value: unknown): string {
  if (list.flow) return addEntry(text, list, index, inline(value));
  const neighbour = list.items[index] ?? list.items.at(-1);
  const pairs = isMap(neighbour) && !neighbour.flow && isPlainMap(value) ? definedEntries(value) : [];
  const lines = pairs.map(([key, inner]) => `${inline(key)}: ${inline(inner, false)}`);
  return addEntry(text, list, index, `- ${lines.join("\n  ") || inline(value, false)}`);
}

function addEntry(text: string, parent: Collection, index: number, entry: string): string {
  const count = parent.items.length;
  if (count === 0)
    return splice(text, nodeStart(parent) + 1, nodeStart(parent) + 1, isMap(parent) ? ` ${entry} ` : entry);
  const start = entryStart(parent, Math.min(index, count - 1));
  const indent = indentAt(text, start);
  const ownLine = text.startsWith(indent, lineStart(text, start));
  const separator = parent.flow ? (ownLine ? ",\n" : ", ") : "\n";
  if (index < count) {
    const before = ownLine ? aboveComments(text, start, indent) : start;
    return splice(text, before, before, indented(text, entry + separator, indent));
  }
  const end = nodeEnd(text, parent.items.at(-1));
  const after = parent.flow ? end : lineEnd(text, end);
  return splice(text, after, after, indented(text, separator + entry, indent));
}

/** Comments just above an entry are about it, unless they open the file. */
function aboveComments(text: string, start: number, indent: string): number {
  let line = lineStart(text, start);
  while (line > 0 && text.startsWith(`${indent}#`, lineStart(text, line - 1)))
    line = lineStart(text, line - 1);
  return line === 0 ? start : line + indent.length;
}

export function removeEntry(text: string, parent: Collection, index: number): string {
  const start = entryStart(parent, index);
  const end = nodeEnd(text, parent.items[index]);
  const last = index === parent.items.length - 1;
  if (parent.items.length === 1) {
    const empty = isMap(parent) ? "{}" : parent.flow ? "[]" : "  []";
    return parent.flow
      ? splice(text, nodeStart(parent), nodeEnd(text, parent), empty)
      : splice(text, start, end, empty);
  }
  const next = last ? undefined : entryStart(parent, index + 1);
  if (next !== undefined && /^[ ,]*(\r?\n)? *,? *$/.test(text.slice(end, next)))
    return splice(text, start, next);
  if (parent.flow) {
    const comma = commaBefore(parent, last ? index : index + 1) ?? start;
    if (!last) return splice(splice(text, comma, comma + 1), start, end);
    return /^,\s*$/.test(text.slice(comma, start)) ? splice(text, comma, end) : splice(text, start, end);
  }
  const [from, to] = [lineStart(text, start), lineEnd(text, end)];
  const alone = (text.slice(from, start) + text.slice(end, to)).trim() === "";
  if (!alone) return splice(text, start, end + text.slice(end).search(/[^ ]|$/));
  return splice(text, from, text.indexOf("\n", to) + 1 || to);
}
