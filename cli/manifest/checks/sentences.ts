import { command } from "../../report/next.js";
import type { Problem } from "../../report/problem.js";
import { definitionFor, isKind } from "../actions/index.js";
import { manualLocales } from "../edition.js";
import type { Chapter, Project } from "../project.js";
import type { ManualFile } from "../schema/manual.js";
import { findSentenceLanguage, missingSentence, sentenceKeys, webPageExtras } from "../sentence-keys.js";
import { advice, closestWord } from "../suggest.js";
import type { YamlCursor } from "../yaml/cursor.js";
import { meantLocale } from "./words.js";

const keys = Object.keys(sentenceKeys);
const placeholdersByKey: Record<string, readonly string[]> = sentenceKeys;

export function checkSentences({ sentences = {} }: ManualFile, manual: YamlCursor, locales: string[]): void {
  if (!manual.below("sentences").isValid()) return;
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
    const lacking = webPageExtras.filter((key) => sentences[locale]?.[key] === undefined);
    if (findSentenceLanguage(locale) || lacking.length === 0) continue;
    const message = `There are no built-in sentences for ${locale}, so the web manual has English for ${lacking.join(", ")}. Add them under "sentences".`;
    manual.below("locales", index).warn("MISSING_TRANSLATION", message, {
      locale,
      next: [command("strings", "--export", `${locale}.po`, "--locale", locale)],
    });
  }
}

function checkSentence(key: string, text: string, place: YamlCursor): void {
  if (!keys.includes(key)) {
    const suggestion = closestWord(key, keys);
    place.error("UNKNOWN_KEY", `There is no sentence "${key}". ${advice(suggestion, keys)}`, {
      ...place.keyAt(),
      suggestion,
    });
    return;
  }
  const own = placeholdersByKey[key] ?? [];
  const tellsWhere =
    (own.includes("label") || key === "press") && !/^(start|place|alt|dialog|linkTo)/.test(key);
  for (const [, name = ""] of text.matchAll(/\{(\w+)\}/g))
    place.refer("placeholder", name, tellsWhere ? [...own, "place"] : own);
}

/** The sentences that a chapter is sure to print. Others depend on the screen, and are missed when a page is written. */
function keysInUse({ plan }: Chapter): string[] {
  return plan.flatMap(({ step, via }) => {
    if (isKind(step, "remark")) return step.kind ?? "note";
    if (isKind(step, "capture")) return step.annotate?.length ? ["altMarked", "listSeparator"] : [];
    const { sentence, element, entersValue } = definitionFor(step);
    const varies = element === "ifPresent" || entersValue === "typed" || "window" in step;
    return step.say === undefined && via?.say === undefined && sentence && !varies ? sentence.key : [];
  });
}

/** Not part of loading, since `strings` must be able to export and import the sentences that are missing. */
export function findMissingSentences({ manual, origin }: Project, chapters: Chapter[]): Problem[] {
  const used = [...new Set(chapters.flatMap(keysInUse))];
  return manualLocales(manual).flatMap((locale, index) => {
    const lacking = findSentenceLanguage(locale)
      ? []
      : used.filter((key) => manual.sentences?.[locale]?.[key] === undefined);
    return lacking.length > 0 ? missingSentence(locale, lacking, origin.at("locales", index)) : [];
  });
}
