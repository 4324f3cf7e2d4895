import { escapeRegExp } from "../../report/escape-regexp.js";

export const GAP = "…";

/** A word with a digit in it: a time, a date, an id or a counter. Scripts without spaces end it too. */
const NUMBERED = /#?(?:[\p{sc=Latin}\d]+[-_:/.,+])*[\p{sc=Latin}\d]*\d(?:[-_:/.,+]?[\p{sc=Latin}\d])*%?/gu;
const ELAPSED = /(?:\bjust now|(?:\b(?:less than|about|almost|over) )?(?:\ban?|\ba few|…) \w+ ago)\b/gi;
const GAPS = /…(?:[\s,.:/年月日時时분년월일시-]*…)*/g;

export interface Stability {
  locale: string;
  /** What the user typed, chose or clicked. It is the same in every run, digits and all. */
  given: string[];
  /** What the same element said in another run. */
  other?: string;
}

function wordPattern(words: string[], flags: string): RegExp {
  const choices = words.filter(Boolean).sort((a, b) => b.length - a.length);
  const edge = "[\\p{sc=Latin}\\d]";
  const source = `(?<!${edge}[-:/.]?)(${choices.map(escapeRegExp).join("|") || "(?!)"})(?![-:/.]?${edge})`;
  return new RegExp(source.replaceAll("\\-", "-"), flags);
}

function calendarWords(locale: string): string[] {
  const dates = Array.from({ length: 12 }, (_, index) => new Date(2021, index, 1 + index, index * 2));
  const formats: Intl.DateTimeFormatOptions[] = [
    { month: "long", weekday: "long", day: "numeric" },
    { month: "short", weekday: "short", day: "numeric", hour: "numeric", hour12: true },
  ];
  const week = Array.from({ length: 7 }, (_, index) => new Date(2021, 0, 1 + index));
  const parts = formats.flatMap((options) => {
    const format = new Intl.DateTimeFormat(locale, options);
    return [...dates, ...week].flatMap((date) => format.formatToParts(date));
  });
  const named = parts.filter(({ type, value }) => /month|weekday|dayPeriod/.test(type) && !/\d/.test(value));
  return [...new Set(named.map(({ value }) => value))];
}

function splitWords(text: string): string[] {
  return text.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** The text with `…` for each part that may differ in another run. */
export function maskUnstable(text: string, { locale, given, other }: Stability): string {
  const relative = new Intl.RelativeTimeFormat(locale, { numeric: "auto" });
  const days = [-1, 0, 1].map((day) => relative.format(day, "day"));
  const repeated = other === undefined ? undefined : new Set(splitWords(other));
  const mask = (piece: string): string => {
    const bare = piece.replace(NUMBERED, GAP).replace(ELAPSED, GAP).replace(wordPattern(days, "giu"), GAP);
    // "May" and "Sun" are words too, and are taken for a date only beside a number.
    const undated = /\d/.test(piece) ? bare.replace(wordPattern(calendarWords(locale), "gu"), GAP) : bare;
    return undated.replace(/[\p{L}\p{N}]+/gu, (word) => (repeated?.has(word) === false ? GAP : word));
  };
  return text
    .split(wordPattern(given, "gu"))
    .map((piece, index) => (index % 2 === 1 ? piece : mask(piece)))
    .join("")
    .replace(GAPS, GAP);
}

/** The parts of a masked text that say something, longest first. */
export function stableParts(masked: string): string[] {
  return masked
    .split(GAP)
    .map((part) => part.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, ""))
    .filter((part) => /\p{L}{3}|[\p{sc=Han}\p{sc=Hangul}]{2}/u.test(part))
    .sort((a, b) => b.length - a.length);
}

/** Whether two texts are one sentence with other values in it. */
export function areAlike(one: string, other: string): boolean {
  const [words, others] = [splitWords(one), splitWords(other)];
  return words.filter((word) => others.includes(word)).length * 2 >= Math.max(words.length, others.length, 1);
}

/** Dates, times, ids and counters change from one download to the next. */
export function namePattern(name: string): string {
  const changing = /[\da-f]{8}-[\da-f-]{27}|\d[\d_.:T-]{2,}\dZ?/gi;
  return name.replace(/ \(\d+\)(?=\.\w+$)/, "").replace(changing, "*");
}
