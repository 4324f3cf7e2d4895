import { advice, closestWord } from "../suggest.js";
import type { WordsAt } from "../words.js";
import type { YamlCursor } from "../yaml/cursor.js";
import type { DeclaredNames } from "./known.js";
import { chapterLinks } from "./markdown.js";
import { checkPlaceholders } from "./placeholders.js";

export function checkWords(found: WordsAt[], file: YamlCursor, known: DeclaredNames): void {
  for (const { path, words, wording, markdown } of found) {
    const place = file.below(...path);
    if (!words || !place.isValid()) continue;
    const needed = (!wording && known.appLocales) || known.locales;
    if (typeof words === "object") checkLocales(Object.keys(words), place, needed, known.locales);
    for (const [locale, text] of Object.entries(typeof words === "object" ? words : { "": words })) {
      checkPlaceholders(text, { path, wording, markdown }, place.below(locale), known);
      if (!markdown) continue;
      for (const { id } of chapterLinks(text)) place.below(locale).refer("chapter", id, known.chapters);
      if (path.at(-1) === "say") checkSay(text, place.below(locale));
    }
  }
}

/** Other braces are the author's own text. */
function checkSay(text: string, place: YamlCursor): void {
  const names = ["label", "value"];
  for (const [, name = ""] of text.matchAll(/\{(\w+)\}/g)) {
    if (closestWord(name, names)) place.refer("placeholder", name, names);
  }
}

function checkLocales(given: string[], place: YamlCursor, locales?: string[], allowed: string[] = []): void {
  if (given.length === 0) place.error("INVALID_VALUE", "This map by locale is empty.");
  if (!locales || given.length === 0) return;
  const missing = new Set(locales.filter((locale) => !given.includes(locale)));
  for (const key of given.filter((locale) => !locales.includes(locale) && !allowed.includes(locale))) {
    const suggestion = meantLocale(key, [...missing]);
    const message = `"${key}" is not one of the manual's locales. ${advice(suggestion, locales)}`;
    // Text for a language that is switched off is harmless, but a typo would show the wrong language.
    const isUnusedLocale = suggestion === undefined && /^[a-z]{2,3}(-\w+)*$/.test(key);
    place[isUnusedLocale ? "warn" : "error"]("UNKNOWN_LOCALE", message, {
      ...place.below(key).keyAt(),
      suggestion,
    });
    if (suggestion !== undefined) missing.delete(suggestion);
  }
  if (missing.size === 0) return;
  const standIn = given.find((locale) => locale === locales[0]) ?? given[0];
  const message = `"${place.path.at(-1)}" has no ${[...missing].join(", ")} translation, so ${standIn} stands in.`;
  place.warn("MISSING_TRANSLATION", message, { locale: [...missing][0] });
}

/** Any two-letter tag is within one typo of many others, so only letter case is corrected in them. */
export function meantLocale(key: string, locales: string[]): string | undefined {
  if (key.length > 2) return closestWord(key, locales);
  return locales.find((locale) => locale === key.toLowerCase());
}
