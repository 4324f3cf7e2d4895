import type { Fingerprint } from "../../record/record.js";
import { controlIndex, type ElementOnScreen, type LockedElement, ownerIndex } from "./screen.js";
import { rowName } from "./surroundings.js";
import { isVerb, spellSign, splitWords, toMeanings, WEAK_WORDS, without } from "./vocabulary.js";
import { isContrary } from "./wording.js";

/** What the names in two elements' markup have in common, other than an identifier that is the very same. */
export interface CodeMatch {
  /** An identifier, or a class and a label, say the same: `btn-zoom-in` and "Zoom in". */
  code?: "same" | "similar";
  /** The old element's classes that it has, as they were or renamed. */
  classes: string[];
}

const IDENTIFIERS = ["id", "name", "data-command"];

/** Words of markup that tell of an element's kind, look or state, and not of its purpose. */
const MARKUP_WORDS =
  `btn button icon icons ui js fa fas far fw mdi bi glyphicon svg lucide mui root ng item input control field wrapper container
  toolbar nav dropdown trigger default primary secondary small large sm md lg xs xl outline outlined solid alt o flex inline
  active selected disabled hidden first last pristine valid clickable pointer`.split(/\s+/);
const STYLE_CLASS =
  /[[:/]|-[\d.]+$|^(text|bg|border|font|items|justify|rounded|pull|float|is|has|[wh])-|(^|[-_])(hide|show|open)$/;

/** What icons and abbreviations stand for. */
const ICONS = new Map(
  `cog:settings cogs:settings gear:settings pencil:edit pen:edit times:close xmark:close plus:add bin:delete del:delete
  magnify:search magnifier:search bars:menu hamburger:menu question:help floppy:save sync:refresh msg:message img:image
  picture:image ul:unordered,list ol:ordered,list hr:horizontal,rule chain:link strike:strikethrough quote:blockquote`
    .split(/\s+/)
    .map((pair) => pair.split(/[:,]/))
    .map(([icon = "", ...words]) => [icon, words]),
);

/** A word of so many names is a prefix or a topic of the page, and tells no element from another. */
const COMMON = 4;

interface Name {
  kind: "label" | "id" | "class";
  text: string;
  words: string[];
  /** It had a prefix. */
  cut?: boolean;
}

/** `*` stands for a part that the lock left out, because it is generated. */
export function listIds({ testid, attributes }: Fingerprint): string[] {
  return [testid, ...IDENTIFIERS.map((name) => attributes[name])].flatMap((id) =>
    id && !id.includes("*") ? id : [],
  );
}

export function findSharedIds(old: LockedElement, now: Fingerprint): string[] {
  const { testid, attributes, item } = old.element;
  const isShared = (name: string): boolean =>
    attributes[name] === now.attributes[name] &&
    !/^$|\*|^#$|^javascript:/.test(attributes[name] ?? "") &&
    (name !== "name" || attributes.value === now.attributes.value);
  // A test id that every item of a menu or a list bears does not tell one from another.
  const bearers = old.screen.controls.filter(
    (each) => each.testid === testid && (!rowName(old) || each.item === item),
  );
  const picked = old.target.hasText !== undefined || old.target.nth !== undefined;
  const own = testid !== undefined && testid === now.testid && bearers.length <= 1 && !picked;
  return [...(own ? ["test id"] : []), ...[...IDENTIFIERS, "href", "aria-controls"].filter(isShared)];
}

/** `btn-zoom-in` and `editor-view-zoom-in`; not `api-key` and `api-key-hint`, which names something about the key. */
export function isRenamed(before = "", after = ""): boolean {
  return before !== after && endsAlike(readCode(before), readCode(after));
}

function endsAlike(one: string[], other: string[]): boolean {
  return /\D/.test(one.at(-1) ?? "") && one.at(-1) === other.at(-1) && holdsOther(one, other);
}

function holdsOther(one: string[], other: string[]): boolean {
  return Math.min(without(one, other).length, without(other, one).length) === 0 && !isContrary(one, other);
}

function readCode(name: string): string[] {
  const words = splitWords(name.replace(/(?<=[a-z]{4})(menu|btn|button)$/, "-$1"));
  return without(words, MARKUP_WORDS).flatMap((word) => ICONS.get(word) ?? word);
}

function listNames({ element }: ElementOnScreen, control: boolean): Name[] {
  const { tag, label, classes, attributes } = element;
  const names = (kind: Name["kind"], texts: string[]): Name[] =>
    texts.map((text) => ({
      kind,
      text,
      words: toMeanings(readCode(tag === "a" && kind !== "label" ? text.replace(/[-_]link\b/, "") : text)),
    }));
  return [
    ...names("label", control ? [spellSign(label) || attributes.title || ""] : []),
    ...names("id", [...new Set([...listIds(element), attributes.id ?? ""])]),
    ...names(
      "class",
      classes.filter((name) => !STYLE_CLASS.test(name)),
    ),
  ].filter(({ words }) => words.length > 0);
}

/** For each candidate, how the names in its markup match the old element's. */
export function matchCode(old: ElementOnScreen, pool: ElementOnScreen[]): CodeMatch[] {
  const all = pool.map((now) => listNames(now, controlIndex(now) >= 0));
  const counts = new Map<string, number>();
  const bags = new Set(all.map((names) => [...new Set(names.flatMap(({ words }) => words))].join(" ")));
  for (const word of [...bags].flatMap((bag) => bag.split(" ")))
    counts.set(word, (counts.get(word) ?? 0) + 1);
  const isTelling = (word: string): boolean =>
    (isVerb(word) && word !== "show") || (counts.get(word) ?? 0) < COMMON;
  const { label, item, heading } = old.element;
  const shown = toMeanings(splitWords([label, item, heading].join(" ")));
  const oldNames = listNames(old, ownerIndex(old) >= 0).map(({ kind, text, words }): Name => {
    // The old library's prefix is on the page no more, and never was among the words that it showed.
    const isPrefix = (word: string): boolean => !counts.has(word) && !isVerb(word) && !shown.includes(word);
    const start = words.findIndex((word, at) => !isPrefix(word) || at > 1 || at === words.length - 1);
    return { kind, text, words: words.slice(start), cut: start > 0 };
  });
  const labelIn = (names: Name[]): string[] => names.find(({ kind }) => kind === "label")?.words ?? [];
  return all.map((names, index) => {
    const controls =
      pool[index] !== undefined && controlIndex(pool[index]) >= 0 && (ownerIndex(old) >= 0 || label === "");
    const labelled = labelIn(oldNames).length > 0 && labelIn(names).length > 0;
    const repeatsLabel = ({ words }: Name, own: Name[]): boolean => without(words, labelIn(own)).length === 0;
    const pairs = oldNames.flatMap((one) =>
      names.flatMap((other) => {
        const kinds = `${one.kind} ${other.kind}`;
        // A panel is often named after the button that opens it.
        if (!controls && kinds !== "id id" && kinds !== "class class") return [];
        if (labelled && kinds !== "class class" && repeatsLabel(one, oldNames) && repeatsLabel(other, names))
          return [];
        return { kinds, text: one.text, match: matchNames(one, other, isTelling, labelled) };
      }),
    );
    const classes = pairs.flatMap(({ kinds, text, match }) =>
      kinds === "class class" && match === "same" ? text : [],
    );
    const others = pairs.flatMap(({ kinds, match }) => (kinds !== "class class" && match) || []);
    const prefixed = old.element.classes.filter((name) => gainedPrefix(name, pool[index]?.element));
    return { code: others.includes("same") ? "same" : others[0], classes: [...classes, ...prefixed] };
  });
}

/** `node_button` and `editor-flow-node-button`. */
function gainedPrefix(name: string, now?: Fingerprint): boolean {
  const spell = (text: string): string =>
    ` ${splitWords(text)
      .flatMap((word) => ICONS.get(word) ?? word)
      .join(" ")}`;
  const telling = /[-_]/.test(name) && !STYLE_CLASS.test(name) && readCode(name).length > 0;
  return telling && !!now?.classes.some((other) => spell(other).endsWith(spell(name)));
}

function matchNames(
  one: Name,
  other: Name,
  isTelling: (word: string) => boolean,
  labelled: boolean,
): CodeMatch["code"] {
  const [a, b] = [one.words, other.words.filter((word) => isTelling(word) || one.words.includes(word))];
  const [coreA = "", coreB] = [a, b].map((words) => without(words, WEAK_WORDS).join(""));
  if (/\D/.test(coreA) && coreA === coreB && (a.some(isTelling) || a.join() === other.words.join()))
    return "same";
  const [short, long] = a.length <= b.length ? [a, other] : [b, one];
  // `sales-card` has not become `costs-card`.
  if (!without(short, WEAK_WORDS).some(isTelling) || (one.cut && one.kind === "id" && other.kind !== "label"))
    return undefined;
  const similar =
    long.kind === "label" ? short.length > Number(labelled) && holdsOther(a, b) : endsAlike(a, b);
  return similar ? "similar" : undefined;
}
