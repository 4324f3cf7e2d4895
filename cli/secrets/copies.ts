import { looksRandom } from "./captions.js";
import { type Folded, foldings, sourceSpan, withoutPunctuation } from "./fold.js";
import type { Span } from "./spans.js";

/** Where a secret stands in a text, whole or in part. */
export interface Copy extends Span {
  secret: string;
}

/** A short secret is matched as a whole word only, or `80` would be found in every price and `Mina` in "Terminal". */
const SHORT = /^(\w.{0,2}|[a-z]{1,7})$/;
/** A shorter secret has no part that tells it from other text. */
const SHORTEST_DIVISIBLE = 8;
/** What an app puts where it leaves letters out. */
const OMISSION = /(?:…|\.{3,}|[•●∙·*]{2,}|x{4,})(?:[-.…•●∙·*]*[.…•●∙·*])?-?|end(?:ing|s)(?:in|with):?/g;
const WORD = /[\da-z](?:[-_./@]?[\da-z]){5,}/gi;
const ORIGIN = /^[a-z]+:(\/\/?[^/@]*\/?)?$/;
/** Such as `ghp_` and `sk_live_`, which every key of that kind begins with. */
const VENDOR_PREFIX = /^[a-z]{2,6}[_-](?:(?:live|test|proj)[_-])?$/i;

interface Needle {
  secret: string;
  folded: Folded;
  wholes: string[];
  /** Letters and digits only, for a number or key that is shown in groups. */
  bare?: string;
  encoded: string[];
}

/** Inside longer Base64, such as that of `user:password`, a text reads in one of three ways. */
function base64Forms(secret: string): string[] {
  const bytes = String.fromCharCode(...new TextEncoder().encode(secret.slice(0, 1000)));
  return [0, 1, 2].flatMap((shift) => {
    const whole = btoa("\0".repeat(shift) + bytes);
    const own = whole.slice(Math.ceil((shift * 4) / 3), Math.floor(((shift + bytes.length) * 4) / 3));
    return [own, own.replaceAll("+", "-").replaceAll("/", "_")].map((form) => foldings(form)[0].text);
  });
}

function toNeedle(secret: string): Needle {
  const all = foldings(secret);
  const bare = withoutPunctuation(all[0]).text;
  return {
    secret,
    folded: all[0],
    wholes: all.map(({ text }) => text).filter(Boolean),
    bare: bare.length >= SHORTEST_DIVISIBLE && /\d/.test(bare) ? bare : undefined,
    encoded: secret.length < 6 ? [] : [...new Set(base64Forms(secret))],
  };
}

function findFolded(folded: Folded, wanted: string): Span[] {
  const spans: Span[] = [];
  for (let at = folded.text.indexOf(wanted); at >= 0; at = folded.text.indexOf(wanted, at + 1))
    spans.push(sourceSpan(folded, at, at + wanted.length));
  return spans;
}

function isWholeWord(text: string, { start, end }: Span): boolean {
  const inWord = /[\da-z]/i;
  const escaped = /%[\da-f]{2}$/i.test(text.slice(Math.max(0, start - 3), start));
  return (escaped || !inWord.test(text.charAt(start - 1))) && !inWord.test(text.charAt(end));
}

function wholeCopies(text: string, views: Folded[], { wholes, encoded }: Needle): Span[] {
  const found = wholes.flatMap((whole) =>
    views
      .flatMap((view) => findFolded(view, whole))
      .filter((span) => !SHORT.test(whole) || isWholeWord(text, span))
      .filter(({ start, end }) => whole.length > 3 || !/\n|\s\s/.test(text.slice(start, end))),
  );
  const inBase64 = encoded.flatMap((form) => views.flatMap((view) => findFolded(view, form)));
  return [...found, ...inBase64.map((span) => widen(text, span, /[\w+/-]/, /[\w+/=-]/))];
}

function widen(text: string, { start, end }: Span, left: RegExp, right: RegExp): Span {
  const wider = { start, end };
  while (left.test(text.charAt(wider.start - 1))) wider.start--;
  while (right.test(text.charAt(wider.end))) wider.end++;
  return wider;
}

/** Whole words of a secret, such as "Password" of `password-1`, are ordinary text when they stand alone. */
function isOrdinary({ secret, folded }: Needle, from: number, to: number): boolean {
  const { start, end } = sourceSpan(folded, from, to);
  const part = secret.slice(start, end);
  const cutsWord = /\p{Ll}/u.test(secret.charAt(start - 1) + secret.charAt(end));
  return (
    ORIGIN.test(part.toLowerCase()) || VENDOR_PREFIX.test(part) || (/^[\p{L} ]+$/u.test(part) && !cutsWord)
  );
}

/** The start of a secret before an ellipsis or a row of dots, its end after one, or both. */
function shortenedCopies(text: string, view: Folded, omissions: Span[], needle: Needle): Span[] {
  const { text: whole } = needle.folded;
  const longest = (fits: (length: number) => boolean): number => {
    let length = Math.min(whole.length, view.text.length);
    while (length > 0 && !fits(length)) length--;
    return length;
  };
  const isEdge = (index: number | undefined): boolean => !/[\da-z]/i.test(text.charAt(index ?? -1));
  return omissions.flatMap(({ start, end }) => {
    const head = longest(
      (n) => isEdge((view.starts[start - n] ?? 0) - 1) && view.text.endsWith(whole.slice(0, n), start),
    );
    const tail = longest((n) => isEdge(view.ends[end + n - 1]) && view.text.startsWith(whole.slice(-n), end));
    if (head > 0 && tail > 0 && head + tail >= 5) return sourceSpan(view, start - head, end + tail);
    if (head >= 4 && !isOrdinary(needle, 0, head)) return sourceSpan(view, start - head, end);
    const from = /^end/.test(view.text.slice(start, end)) ? end : start;
    return tail >= 4 && !isOrdinary(needle, whole.length - tail, whole.length)
      ? sourceSpan(view, from, end + tail)
      : [];
  });
}

/** Whether a word that is part of a secret is likelier to be a cut copy than a neighbouring id, host or name. */
function isCutCopy(word: string, offset: number, { secret, folded }: Needle): boolean {
  if (looksRandom(word)) return true;
  if (word.length < SHORTEST_DIVISIBLE || /\s|:\/\//.test(secret) || /^[\d./]+\.\d*$/.test(word))
    return false;
  if (/^[a-z]+$/i.test(word)) return offset === 0 && word.length >= 12;
  return offset === 0 || (/\d/.test(word) && word.length >= 0.6 * folded.text.length);
}

/** A part of a secret with no sign that it was cut, as `maxlength` or `slice` leaves it. */
function cutCopies(text: string, words: (Span & { word: string })[], needle: Needle): Span[] {
  const { text: whole } = needle.folded;
  return words.flatMap(({ start, end, word }) => {
    const offset = whole.indexOf(word);
    if (offset < 0 || !isCutCopy(text.slice(start, end), offset, needle)) return [];
    let length = word.length;
    while (
      offset + length < whole.length &&
      text.charAt(start + length).toLowerCase() === whole[offset + length]
    )
      length++;
    return { start, end: start + length };
  });
}

/** Finds secrets as an app might echo them: spaced, grouped, escaped, encoded, in another letter case, or cut short. */
export function createCopyFinder(secrets: string[]): (text: string) => Copy[] {
  const needles = secrets.map(toNeedle);
  return (text) => {
    if (needles.length === 0) return [];
    const views = foldings(text);
    const read = views.at(-1) ?? views[0];
    const bare = withoutPunctuation(read);
    const omissions = [...read.text.matchAll(OMISSION)].map(({ 0: mark, index }) => ({
      start: index,
      end: index + mark.length,
    }));
    const words = [...text.matchAll(WORD)].map(({ 0: word, index }) => ({
      start: index,
      end: index + word.length,
      word: word.toLowerCase(),
    }));
    return needles.flatMap((needle) => {
      const grouped = needle.bare
        ? findFolded(bare, needle.bare).filter((span) => isWholeWord(text, span))
        : [];
      const parts =
        needle.folded.text.length < SHORTEST_DIVISIBLE
          ? []
          : [...shortenedCopies(text, read, omissions, needle), ...cutCopies(text, words, needle)];
      const spans = [...wholeCopies(text, views, needle), ...grouped, ...parts];
      return spans.map((span) => ({ ...span, secret: needle.secret }));
    });
  };
}
