import {
  HARMFUL,
  IDLE,
  qualifiers,
  senseByWord,
  sensesIn,
  singular,
  splitWords,
  toSenses,
  WEAK_WORDS,
  without,
} from "./vocabulary.js";

/** Each word of a pair rules out the other. */
const OPPOSITES = [
  "above below",
  "before after",
  "up down",
  "left right",
  "first last",
  "in out",
  "on off",
  "expand collapse",
  "undo redo",
  "increase decrease",
  "ascending descending",
  "old new",
  "min max",
  "start end",
  "from to",
  "top bottom",
  "row column",
  "horizontal vertical",
].map((pair) => pair.split(" "));
const FILLERS = [...IDLE, "settings", "now"];
/** Words that say more of what a field always was. */
const FIELD_WORDS =
  "full display address number file name optional required please enter choose select".split(" ");

const CHORD = /\s*\(?(?:\b(?:Ctrl|Cmd|Alt|Shift|Meta)\s?\+\s?|[⌘⌃⌥⇧]\s?)+[^\s)]+\)?/g;
const KEY = /\s*\((?:Enter|Esc|F\d+|[A-Z]|\w, \w)\)$/;

export function sameWords(one: string, other: string): boolean {
  const words = splitWords(one).join(" ");
  return words === "" ? one === other : words === splitWords(other).join(" ");
}

/**
 * `synonym`: only an idle word changed, or a verb for one of the same sense. `longer`: one holds all the words of the other.
 * `variant`: part of it stays and part is exchanged, as in "Export CSV" and "Export PDF". `contrary`: the words name another action.
 */
export type Rewording = "same" | "synonym" | "longer" | "variant" | "unrelated" | "contrary";

export function rewording(before: string, after: string): Rewording {
  if (sameWords(before, after)) return "same";
  const [old, now] = comparableWords(before, after);
  if (old.length === 0 || now.length === 0) return "unrelated";
  if (isContrary(old, now)) return "contrary";
  const [oldSenses, senses] = [toSenses(old), toSenses(now)];
  const changed = differing(oldSenses, senses);
  const respelled =
    old.join("") === now.join("") ||
    (old.length === 1 && old.map(singular).join() === now.map(singular).join());
  if (includesAll(IDLE, changed) || respelled) return "synonym";
  // "Save changes" and "Save settings" share only what any form's button says.
  if (changed.length > 1 && includesAll(FILLERS, changed)) return "unrelated";
  if (includesAll(senses, without(oldSenses, IDLE)) || includesAll(oldSenses, without(senses, IDLE)))
    return "longer";
  const shared = without(oldSenses, [...changed, ...IDLE]);
  return shared.length > 0 ? "variant" : "unrelated";
}

export function keepsSense(wording: Rewording): boolean {
  return wording === "same" || wording === "synonym";
}

export function isAlike(before: string, after: string): boolean {
  return ["same", "synonym", "longer"].includes(rewording(before, after));
}

/** For comparing rivals: 2 for the same words, 1.5 for the same sense, 1 for more or fewer words, and less for a variant. */
export function closeness(before: string, after: string): number {
  const wording = rewording(before, after);
  return {
    same: 2,
    synonym: 1.5,
    longer: 1,
    variant: overlap(before, after) * 0.9,
    unrelated: 0,
    contrary: 0,
  }[wording];
}

/** "Expand details" and "Collapse details": the two names of one toggle. */
export function isOtherState(before: string, after: string): boolean {
  const changed = differing(splitWords(before), splitWords(after)).sort().join(" ");
  return ["collapse expand", "hide show", "close open", "less more"].includes(changed);
}

/** "Link" may become "Insert link", and "Log" "Show log". "User" does not become "Add user", nor "Align" "Align left". */
export function keepsAction(before: string, after: string): boolean {
  const [old = [], now = []] = [before, after].map((label) => sensesIn(splitWords(label)));
  const inserts = splitWords(`${before} ${after}`).includes("insert");
  const added = differing(splitWords(before), splitWords(after));
  const directed = added.length === 1 && OPPOSITES.flat().includes(added[0] ?? "");
  return !directed && includesAll(["show", "settings", ...(inserts ? ["add"] : [])], differing(old, now));
}

/** Without keyboard shortcuts, and with "the selected rows" read as "this row" where the other label says so. */
function comparableWords(before: string, after: string): [string[], string[]] {
  // "Plan (A)" and "Plan (B)" differ by more than a shortcut.
  const keyed = KEY.test(before) && KEY.test(after);
  const both = [before, after].map((label) =>
    splitWords(label.replace(CHORD, "").replace(keyed ? "" : KEY, "")),
  );
  const pointed = both.every((words) => words.some((word) => /^(selected|this|current)$/.test(word)));
  const read = (words: string[]) => (pointed ? without(words, ["selected", "this"]).map(singular) : words);
  return both.map(read) as [string[], string[]];
}

/** The share of the shorter text's words that the other has too. */
export function overlap(one: string, other: string): number {
  const [a, b] = [one, other].map((text) => [
    ...new Set(without(splitWords(text), [...IDLE, ...WEAK_WORDS, "as"])),
  ]) as [string[], string[]];
  return a.filter((word) => b.includes(word)).length / Math.max(1, Math.min(a.length, b.length));
}

/**
 * Whether the words that one label has more only spell out what the other left to its `context`, as "Camera name" does in
 * "New camera". Any other word may name another thing: "Amount paid" is not "Amount".
 */
export function spellsOut(before: string, after: string, context: string): boolean {
  if (rewording(before, after) !== "longer") return false;
  const bare = (label: string): string[] =>
    toSenses(splitWords(label.replace(CHORD, "").replace(/[(（][^)）]*[)）]/g, " ")));
  const known = [
    ...IDLE,
    ...FIELD_WORDS,
    ...WEAK_WORDS,
    ...splitWords(context).filter((word) => !senseByWord.has(word)),
  ];
  return includesAll(known.map(singular), differing(bare(before), bare(after)).map(singular));
}

/** "Save invoice" and "Create invoice": two ways to finish the form for a new one. */
export function finishesSameForm(before: string, after: string): boolean {
  const words = differing(toSenses(splitWords(before)), toSenses(splitWords(after)));
  return words.toSorted().join() === "add,finish";
}

function differing(old: string[], now: string[]): string[] {
  return [...without(old, now), ...without(now, old)];
}

export function isContrary(old: string[], now: string[]): boolean {
  const changed = differing(old, now);
  const negates = (word: string): boolean =>
    ["un", "de", "dis"].some((prefix) => changed.includes(prefix + word));
  // A sentence that is written anew may lose an "and". A label that only loses one does less than it did.
  const rewritten = without(now, [...old, ...IDLE]).length > 1 && !now.includes("and");
  const qualifies = (word: string): boolean => qualifiers.has(word) && !(word === "and" && rewritten);
  if (changed.some((word) => qualifies(word) || negates(word))) return true;
  const swapped = (pair: string[]) => includesAll(changed, pair) && without(pair, old).length === 1;
  if (OPPOSITES.some(swapped)) return true;
  const [lost, gained] = [without(sensesIn(old), sensesIn(now)), without(sensesIn(now), sensesIn(old))];
  if ([...lost, ...gained].some((sense) => HARMFUL.includes(sense))) return true;
  return [lost, gained].every((senses) => senses.some((sense) => sense !== "finish"));
}

function includesAll(all: string[], some: string[]): boolean {
  return without(some, all).length === 0;
}
