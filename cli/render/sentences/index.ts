import type { ManualFile } from "../../manifest/schema/manual.js";
import {
  findSentenceLanguage,
  missingSentence,
  type SentenceKey,
  type SentenceLanguage,
  sentenceKeys,
  webPageExtras,
} from "../../manifest/sentence-keys.js";
import { Failure } from "../../report/problem.js";
import { de } from "./de.js";
import { en } from "./en.js";
import { es, esContractions } from "./es.js";
import { fr } from "./fr.js";
import { it, itContractions } from "./it.js";
import { ja } from "./ja.js";
import { ko } from "./ko.js";
import { pt, ptContractions } from "./pt.js";
import { zhHans } from "./zh-hans.js";
import { zhHant } from "./zh-hant.js";

export type Sentences = Record<SentenceKey, string>;

const builtIn: Record<SentenceLanguage, Sentences> = {
  en,
  de,
  es,
  fr,
  it,
  pt,
  ja,
  ko,
  "zh-Hant": zhHant,
  "zh-Hans": zhHans,
};
const contractions: Partial<Record<SentenceLanguage, Record<string, string>>> = {
  es: esContractions,
  it: itContractions,
  pt: ptContractions,
};

/** The sentences of one locale: the manual's own, then ours for its language. */
export interface Language {
  find(key: SentenceKey): string | undefined;
  /**
   * The first of several keys that the manual words itself, else the first that we do: a manual that says
   * `click` in its own way does so for tabs too. Fails when the language has none of them.
   */
  choose(keys: SentenceKey[]): { key: SentenceKey; template: string };
  /** Merges a preposition with the article of a noun that follows it: "em o botão" is "no botão". */
  contract(template: string): string;
}

export function languageFor(manual: ManualFile, locale: string): Language {
  const name = findSentenceLanguage(locale);
  const own: Partial<Sentences> = manual.sentences?.[locale] ?? {};
  const ours: Partial<Sentences> = name ? builtIn[name] : {};
  const merged = Object.entries((name && contractions[name]) ?? {});
  return {
    find: (key) => own[key] ?? ours[key],
    choose(keys) {
      for (const sentences of [own, ours]) {
        const key = keys.find((each) => sentences[each] !== undefined);
        if (key) return { key, template: sentences[key] ?? "" };
      }
      throw new Failure(missingSentence(locale, keys.slice(-1)));
    },
    contract: (template) =>
      merged.reduce((text, [apart, joined]) => text.replaceAll(` ${apart}`, ` ${joined}`), template),
  };
}

/** By key. Reading one that the language lacks fails, so only what a format prints has to be there. */
export function sentencesFor(manual: ManualFile, locale: string): Sentences {
  const language = languageFor(manual, locale);
  const read = (key: SentenceKey): string =>
    language.find(key) ?? (webPageExtras.includes(key) ? en[key] : language.choose([key]).template);
  const keys = Object.keys(sentenceKeys) as SentenceKey[];
  const getters = keys.map((key) => [key, { enumerable: true, get: () => read(key) }]);
  return Object.defineProperties({}, Object.fromEntries(getters)) as Sentences;
}

/** What a translator works from: the sentence in the manual's first locale, or else in English. */
export function sourceSentence(manual: ManualFile, locale: string, key: SentenceKey): string {
  return languageFor(manual, locale).find(key) ?? en[key];
}

/** For the fixed words that are plain text, not Markdown. */
export function phrase(template: string, words: { label?: string; value?: string }): string {
  return template.replace(/\{(label|value)\}/g, (whole, name: "label" | "value") => words[name] ?? whole);
}
