import { command } from "../../report/next.js";
import type { ManualFile } from "../schema/manual.js";
import { sentenceKeys, sentenceLanguageOf } from "../sentence-keys.js";
import { advice, closest } from "../suggest.js";
import type { YamlCursor } from "../yaml/cursor.js";
import { meantLocale } from "./words.js";

const keys = Object.keys(sentenceKeys);
const placeholdersOf: Record<string, readonly string[]> = sentenceKeys;

export function checkSentences({ sentences = {} }: ManualFile, manual: YamlCursor, locales: string[]): void {
  if (!manual.below("sentences").sound()) return;
  for (const [locale, own] of Object.entries(sentences)) {
    const place = manual.below("sentences", locale);
    if (!locales.includes(locale)) {
      const suggestion = meantLocale(locale, locales);
      const message = `"${locale}" is not one of the manual's locales. ${advice(suggestion, locales)}`;
      place[suggestion ? "error" : "warn"]("UNKNOWN_LOCALE", message, { ...place.keyAt(), suggestion });
    }
    for (const [key, text] of Object.entries(own)) checkSentence(key, text, place.below(key));
  }
  for (const [index, locale] of locales.entries()) {
    if (Object.hasOwn(sentences, locale) || sentenceLanguageOf(locale)) continue;
    const message = `There are no built-in sentences for ${locale}, so steps are written in English. Add them under "sentences".`;
    manual.below("locales", index).warn("MISSING_TRANSLATION", message, {
      locale,
      next: [command("strings", "--export", `${locale}.po`, "--locale", locale)],
    });
  }
}

function checkSentence(key: string, text: string, place: YamlCursor): void {
  if (!keys.includes(key)) {
    const suggestion = closest(key, keys);
    place.error("UNKNOWN_KEY", `There is no sentence "${key}". ${advice(suggestion, keys)}`, {
      ...place.keyAt(),
      suggestion,
    });
    return;
  }
  for (const [, name = ""] of text.matchAll(/\{(\w+)\}/g))
    place.refer("placeholder", name, placeholdersOf[key]);
}
