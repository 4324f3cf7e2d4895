/** Letters and digits alone, without case or accents: what a mask or a formatter leaves as it was. */
export function significant(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

function isSubsequence(part: string, whole: string): boolean {
  let place = 0;
  for (const letter of part) {
    place = whole.indexOf(letter, place) + 1;
    if (place === 0) return false;
  }
  return true;
}

/** What a text may mean as a number, with a point or a comma as its decimal mark. */
function numbersIn(text: string): number[] {
  const sign = /^[^\d]*[-−(]/.test(text) ? -1 : 1;
  const read = (mark: string): number =>
    Number.parseFloat(text.replace(new RegExp(`[^\\d${mark}]`, "g"), "").replace(",", "."));
  return [sign * read("."), sign * read(",")];
}

/** The numbers of a date or a time, in no order, with a month's English name as its number. */
function dateParts(text: string): string {
  const months = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
  const parts = text.toLowerCase().match(/\d+|[a-z]{3,}/g) ?? [];
  const numbers = parts.map((part) =>
    /\d/.test(part) ? Number(part) : months.indexOf(part.slice(0, 3)) + 1,
  );
  return numbers
    .filter(Boolean)
    .sort((a, b) => a - b)
    .join();
}

/** Whether a field that shows `shown` has taken `typed`. The app may format it, but not cut or change it. */
export function holdsText(shown: string, typed: string): boolean {
  if (shown.trim() === typed.trim()) return true;
  // An empty mask or amount still shows its zeros and marks.
  if (typed.trim() === "") return /^0*$/.test(significant(shown));
  if (significant(typed) === "") return shown.includes(typed.trim());
  if (/^-?\d*[.,]?\d+$/.test(typed)) {
    const meant = /,\d{3}$/.test(typed) ? numbersIn(typed) : [Number(typed.replace(",", "."))];
    if (numbersIn(shown).some((number) => meant.includes(number))) return true;
    // A sign or a decimal mark that was dropped makes another number.
    if (!/^\d+$/.test(typed)) return false;
  }
  if (isSubsequence(significant(typed), significant(shown))) return true;
  return /\d\D+\d+\D+\d|\d:\d/.test(typed) && dateParts(typed) === dateParts(shown);
}

/** A number with nothing but its marks and a currency sign. */
const AMOUNT = /^[-−\p{Sc}\s]*\d[\d.,\s]*\p{Sc}?$/u;

/**
 * Whether the app has put another value in the place of the one that a field showed: a different number, a part of
 * it, or what it held `before`. Any other change may be its way to write the same, as "1h 30m" is for "90".
 */
export function replacedText(shown: string, entered: string, before: string): boolean {
  const [now, meant] = [significant(shown), significant(entered)];
  if (now === meant) return false;
  if (AMOUNT.test(shown) && AMOUNT.test(entered)) {
    const decimals = /[.,](\d+)\D*$/.exec(shown)?.[1]?.length;
    const rounding = decimals ? 0.51 / 10 ** decimals : 0;
    const near = (number: number) => numbersIn(entered).some((each) => Math.abs(each - number) <= rounding);
    return !numbersIn(shown).some(near);
  }
  return !holdsText(shown, entered) && (shown === before || meant.startsWith(now));
}

/** Whether the text went in beside what the field held before, rather than in its place. */
export function keptOldText(shown: string, typed: string, before: string): boolean {
  const [now, fresh, old] = [shown, typed, before].map(significant) as [string, string, string];
  return !/^0*$/.test(old) && (now.includes(old + fresh) || now.includes(fresh + old)) && now !== fresh;
}
