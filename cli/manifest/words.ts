import { isRemark } from "./actions/index.js";
import type { Path } from "./project.js";
import type { ManualFile } from "./schema/manual.js";
import type { Words } from "./schema/values.js";
import { namedBy } from "./targets.js";

/** A value that may differ by language. `wording` is the author's own text, as against the app's words. */
export interface WordsAt {
  path: Path;
  words: Words;
  wording: boolean;
  markdown: boolean;
}

const markdownKeys = ["intro", "outcome", "say"];
const wordingKeys = [...markdownKeys, "title", "section", "heading", "caption", "legend"];
const appKeys = [
  "start",
  "url",
  "text",
  "value",
  "option",
  "file",
  "replace",
  "answer",
  "contains",
  "clipboard",
  "dialogText",
  "pattern",
];
const localisedKeys = [...wordingKeys, ...appKeys, "name", "label", "placeholder", "hasText"];
/** What these hold is the user's own data, whose keys mean nothing to us. */
const opaqueKeys = ["json", "input", "given"];

/** Every such value in a chapter, a flow or a part of one. */
export function wordsIn(value: unknown, path: Path = []): WordsAt[] {
  if (typeof value !== "object" || value === null) return [];
  if (Array.isArray(value)) return value.flatMap((item, index) => wordsIn(item, [...path, index]));
  const isNote = isRemark(value);
  return Object.entries(value).flatMap(([key, inner]) => {
    if (opaqueKeys.includes(key) || !inner) return [];
    // The `pattern` of a redaction is one for all languages.
    if (!localisedKeys.includes(key) || (key === "pattern" && !("action" in value)))
      return wordsIn(inner, [...path, key]);
    const markdown = markdownKeys.includes(key) || (isNote && key === "text");
    // In a target, `label` is the app's word. On a step or an annotation it is the author's.
    const corrects =
      key === "label" &&
      ("action" in value || (path.at(-2) === "annotate" && namedBy(value)?.label !== inner));
    const wording = markdown || corrects || wordingKeys.includes(key);
    if (Array.isArray(inner))
      return inner.map((words, index) => ({ path: [...path, key, index], words, markdown, wording }));
    return [{ path: [...path, key], words: inner, markdown, wording }];
  });
}

/** The manual is walked by hand because its roles, variants and storage have keys of the user's choosing. */
export function wordsInManual(manual: ManualFile): WordsAt[] {
  const { title, redact, hide, coverage, storage, cookies } = manual;
  const each = <Value>(map: Record<string, Value> | undefined) => Object.entries(map ?? {});
  const stored = (map: Record<string, Words> | undefined, ...path: Path) =>
    each(map).map(([key, words]) => ({ path: [...path, key], words, wording: false, markdown: false }));
  const shared = (map: Record<string, Words> | undefined, markdown: boolean, ...path: Path) =>
    each(map).map(([name, words]) => ({ path: [...path, name], words, wording: true, markdown }));
  return [
    ...wordsIn({ title, redact, hide, coverage }),
    ...shared(manual.variables, false, "variables"),
    ...shared(manual.snippets, true, "snippets"),
    ...stored(storage, "storage"),
    ...stored(cookies, "cookies"),
    ...each(manual.roles).flatMap(([name, role]) => wordsIn(role, ["roles", name])),
    ...each(manual.variants).flatMap(([name, variant]) => [
      ...wordsIn({ title: variant?.title }, ["variants", name]),
      ...shared(variant?.variables, false, "variants", name, "variables"),
      ...stored(variant?.storage, "variants", name, "storage"),
    ]),
  ];
}
