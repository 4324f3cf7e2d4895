import { isDeepStrictEqual } from "node:util";
import { isCollection, isMap, isPair, isSeq, parseDocument } from "yaml";
import type { Path } from "../project.js";
import { appendPair, insertItem, needsRoom, removeEntry, replaceValue } from "./entries.js";
import { definedEntries, inline, isPlainMap } from "./inline.js";
import { type Collection, nodeEnd, nodeStart, splice } from "./layout.js";
import { unfold } from "./unfold.js";
import { valueAt, yamlOptions } from "./yaml-file.js";

/**
 * `block` writes a new map a key a line. `insert` ends in a list index. `rename` gives the entry a new key
 * and value, in the same place. `unfold` changes no value, and writes what leads to it an entry a line.
 */
export type Edit = ValueEdit | { unfold: Path };
type ValueEdit =
  | { set: Path; value: unknown; block?: boolean }
  | { remove: Path }
  | { insert: Path; value: unknown }
  | { rename: Path; key: string; value: unknown };

/**
 * Applies edits in order, touching only the bytes concerned. Printing the parsed document again would
 * keep its comments, but not its spacing, line breaks or the spelling of its numbers.
 */
export function editYaml(text: string, edits: Edit[]): string {
  const mark = text.startsWith("\ufeff") ? "\ufeff" : "";
  return mark + edits.reduce(applyEdit, text.slice(mark.length));
}

function applyEdit(text: string, edit: Edit): string {
  if ("unfold" in edit) return unfold(text, edit.unfold);
  const document = parseDocument(text, { ...yamlOptions, keepSourceTokens: true });
  const before: unknown = document.toJS({ maxAliasCount: -1 });
  const after = applyToData(before, edit);
  const path = editPath(edit);
  const { parent, index, depth } = followPath(document.contents, path);
  const here = path.slice(0, depth);
  const direct = depth === path.length;
  if (direct && "insert" in edit) return insertItem(text, parent, Number(path.at(-1)), edit.value);
  if (direct && "remove" in edit) return index < 0 ? text : removeEntry(text, parent, index);
  const item = parent.items[index];
  if (direct && "rename" in edit) {
    const renamed = isPair(item)
      ? splice(text, nodeStart(item.key), nodeEnd(text, item.key), inline(edit.key))
      : text;
    return applyEdit(renamed, { set: [...path.slice(0, -1), edit.key], value: edit.value });
  }
  // Where the path runs into an alias or a merged key, an edited copy takes its place.
  const [old, value] = [valueAt(before, here), valueAt(after, here)];
  if (isDeepStrictEqual(old, value)) return text;
  const parts = isPair(item) && isMap(item.value) ? byKey(here, old, value, item.value.flow) : undefined;
  if (parts) return parts.reduce(applyEdit, text);
  const write = (roomy: boolean) =>
    index < 0
      ? appendPair(
          text,
          parent,
          String(here.at(-1)),
          value,
          roomy && (("set" in edit && edit.block) || needsRoom(value)),
        )
      : replaceValue(text, parent, index, value, roomy);
  const roomy = write(true);
  return parsesAs(roomy, after) ? roomy : write(false);
}

function editPath(edit: ValueEdit): Path {
  if ("set" in edit) return edit.set;
  if ("remove" in edit) return edit.remove;
  return "insert" in edit ? edit.insert : edit.rename;
}

/** Follows a path for as long as it is written out. `index` is -1 when `parent` has no such entry. */
function followPath(
  node: unknown,
  [key, ...rest]: Path,
): { parent: Collection; index: number; depth: number } {
  const parent = node as Collection;
  const index = isSeq(parent)
    ? Number(key)
    : parent.items.findIndex((pair) => String(pair.key) === String(key));
  const item = parent.items[index];
  const child = isPair(item) ? item.value : item;
  if (rest.length === 0 || !isCollection(child)) return { parent, index, depth: 1 };
  const below = followPath(child, rest);
  return { ...below, depth: below.depth + 1 };
}

/** A map that stays a map is edited key by key, so that its other lines keep their comments and quotes. */
function byKey(path: Path, old: unknown, value: unknown, flow?: boolean): Edit[] | undefined {
  if (!isPlainMap(old) || !isPlainMap(value)) return undefined;
  const entries = definedEntries(value);
  if (flow && entries[0]?.[0] !== Object.keys(old)[0]) return undefined;
  const gone = Object.keys(old).filter((key) => value[key] === undefined);
  return [
    ...entries.map(([key, inner]) => ({ set: [...path, key], value: inner })),
    ...gone.map((key) => ({ remove: [...path, key] })),
  ];
}

function parsesAs(text: string, expected: unknown): boolean {
  const document = parseDocument(text, yamlOptions);
  return document.errors.length === 0 && isDeepStrictEqual(document.toJS({ maxAliasCount: -1 }), expected);
}

/** The same edit on plain data. */
function applyToData(data: unknown, edit: ValueEdit, [key = "", ...rest]: Path = editPath(edit)): unknown {
  const inner = () =>
    rest.length > 0 ? applyToData(valueAt(data, [key]), edit, rest) : "value" in edit && edit.value;
  const removes = rest.length === 0 && "remove" in edit;
  if (Array.isArray(data)) {
    const replaced = rest.length === 0 && "insert" in edit ? 0 : 1;
    return data.toSpliced(Number(key), replaced, ...(removes ? [] : [inner()]));
  }
  const map = isPlainMap(data) ? data : {};
  const { [key]: _old, ...others } = map;
  if (removes) return others;
  return rest.length === 0 && "rename" in edit
    ? { ...others, [edit.key]: inner() }
    : { ...map, [key]: inner() };
}
