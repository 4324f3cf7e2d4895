import { inLocale } from "../manifest/edition.js";
import { inChapter, inEdition, inStep } from "../manifest/positions.js";
import type { Project } from "../manifest/project.js";
import type { Subject } from "../output/subjects.js";
import type { ChapterRecord } from "../record/record.js";
import { recordedStep } from "../record/step-ids.js";
import { error, type Problem, warning } from "../report/problem.js";
import { listWording, readable, sharedWording, type Wording } from "./wording.js";

function parseLocale(locale: string): { language: string; script?: string } {
  try {
    return new Intl.Locale(locale).maximize();
  } catch {
    return { language: locale };
  }
}

/** The words that a translator would change: not names such as API, Wi-Fi, OAuth or H264. */
function plainWords(text: string): string[] {
  const words = readable(text).match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:[-._/@][\p{L}\p{N}]+)*/gu) ?? [];
  return words.filter((word) => !/\p{N}|.\p{Lu}|[._/@]|^\p{sc=Latin}$/u.test(word));
}

/** Whether text for a language with a script of its own has ordinary words, and all in Latin letters. */
function inWrongScript(text: string, locale: string): boolean {
  const { script = "Latn" } = parseLocale(locale);
  return script !== "Latn" && plainWords(text).length > 0 && !/(?!\p{sc=Latin})\p{L}/u.test(text);
}

function listLabels(record: ChapterRecord): string[] {
  return record.steps.flatMap(({ snapshots, shot, screen }) => [
    ...[...snapshots, ...(shot?.controls ?? []), ...(screen?.controls ?? [])].map(({ label }) => label),
    ...(shot?.headings ?? []),
  ]);
}

function findTranslationFault({ words }: Wording, { edition, record }: Subject): string | undefined {
  const { locale, fallback } = edition;
  const text = inLocale(words, edition);
  // A word that the app itself shows in this language, such as a product's name, is right as it is.
  if (plainWords(text).length === 0 || (record && listLabels(record).includes(text))) return undefined;
  const foreign = parseLocale(locale).language !== parseLocale(fallback).language;
  if (typeof words === "string") return foreign ? "is one text for every language" : undefined;
  if (words[locale] === undefined)
    return foreign || !(fallback in words) ? `has no ${locale} text` : undefined;
  if (!foreign) return undefined;
  // Languages share single words, such as Status, but not sentences.
  const copied = text === words[fallback] && (plainWords(text).length > 2 || inWrongScript(text, locale));
  if (copied) return `is the same in ${locale} as in ${fallback}`;
  return plainWords(text).length > 2 && inWrongScript(text, locale)
    ? `is not written in ${locale}`
    : undefined;
}

function reviewProse({ chapter, edition: { locale, fallback } }: Subject): Problem[] {
  const [own, first] = [chapter.prose[locale], chapter.prose[fallback]];
  if (!first || plainWords(first.text).length === 0) return [];
  if (parseLocale(locale).language === parseLocale(fallback).language) return [];
  if (own && own.text.trim() !== first.text.trim()) return [];
  const message = own
    ? `This prose is a copy of ${first.file}. Translate it into ${locale}.`
    : `The prose in ${first.file} has no ${locale} version. Translate it as manifest/prose/${locale}/${chapter.id}.md.`;
  const place = own
    ? { file: own.file, line: 1, column: 1, chapter: chapter.id }
    : inChapter(chapter, "title");
  return [error("REVIEW_UNTRANSLATED", message, { ...place, locale })];
}

/** Only a warning: it is the app that must change, or the label is a name. */
function reviewLabels({ chapter, edition, record }: Subject): Problem[] {
  if (edition.locale === edition.fallback || edition.appLocale) return [];
  return chapter.plan.flatMap((planned) =>
    (recordedStep(record, planned)?.snapshots ?? []).flatMap(({ slot, label, fingerprint }) => {
      const isData = fingerprint.ancestors.some(({ role }) => role === "row" || role === "listitem");
      if (isData || !["button", "tab", "menuitem"].includes(fingerprint.role)) return [];
      if (!/^\p{Lu}/u.test(label) || !inWrongScript(label, edition.locale)) return [];
      const message = `The app shows “${label}” in ${edition.locale}, and the manual repeats it. Have the app translate it, or check that \`storage\` or \`cookies\` switch its language.`;
      const details = { ...inStep(chapter, planned, ...slot), ...inEdition(edition) };
      return [warning("REVIEW_UNTRANSLATED", message, details)];
    }),
  );
}

export function reviewTranslation(project: Project, subject: Subject): Problem[] {
  const { locale } = subject.edition;
  // A variable is often a name, and so rightly the same in every language.
  const snippets = sharedWording(project, subject.chapter, subject.edition).filter(
    ({ key }) => key === "snippet",
  );
  const wording = [...listWording(subject.chapter), ...snippets].flatMap((entry) => {
    const fault = findTranslationFault(entry, subject);
    if (!fault) return [];
    const message = `This \`${entry.key}\` ${fault}. Give its translation under \`${locale}:\`.`;
    return [error("REVIEW_UNTRANSLATED", message, { ...entry.place(locale), locale })];
  });
  return [...wording, ...reviewProse(subject), ...reviewLabels(subject)];
}
