import { appEdition, appLocales, createEdition, manualLocales } from "../../manifest/edition.js";
import type { Project } from "../../manifest/project.js";
import type { Words } from "../../manifest/schema/values.js";
import { chapterText } from "./chapter-text.js";
import { givenWords, quote } from "./checks.js";
import type { Composition, CompositionScope } from "./compose.js";
import { insertSteps } from "./insertion.js";
import { outcomeSentence, type Sign } from "./outcome-sentence.js";
import { type Dictionary, withWords } from "./proof/translation.js";
import { maskUnstable } from "./stable-words.js";
import { TypedSecrets } from "./typed-secrets.js";

export interface DraftScope extends CompositionScope {
  project: Project;
  id: string;
  title?: string;
  role?: string;
  start?: string;
  /** With `insertion`, the text of that chapter. */
  original?: string;
}

/** By a locale of the app, and then by the index of the step in the composition. */
export type Translations = Map<string, Dictionary[]>;

export interface DraftText {
  text: string;
  /** By name, the typed secrets that it reads. */
  variables: Map<string, string>;
}

export function writeDraft(
  scope: DraftScope,
  composition: Composition,
  { translations = new Map(), variants }: { translations?: Translations; variants?: string[] } = {},
): DraftText {
  const { project, id, role, start, recording, insertion, original } = scope;
  const locales = appLocales(project.manual);
  const steps = composition.steps.map(({ step }, index) =>
    withWords(
      step,
      (words) =>
        byLocale(locales, (locale) => translations.get(locale)?.[index]?.get(words)?.words ?? words) ?? words,
    ),
  );
  const { writes } = composition;
  const outcome = writeOutcome(scope, composition, translations);
  const secrets = new TypedSecrets(project, id, recording);
  const title = writeTitle(scope, translations);
  const text = insertion
    ? insertSteps(original ?? "", { ...insertion, ...secrets.protect({ steps, outcome }), writes })
    : chapterText({
        ...secrets.protect({ title, start }),
        role,
        variants,
        writes,
        ...secrets.protect({ steps, outcome }),
      });
  return { text, variables: secrets.variables };
}

/** One text when it is the same in every locale. */
function byLocale(locales: string[], write: (locale: string) => string | undefined): Words | undefined {
  const entries = locales.flatMap((locale): [string, string][] => {
    const text = write(locale);
    return text === undefined ? [] : [[locale, text]];
  });
  return new Set(entries.map(([, text]) => text)).size > 1 ? Object.fromEntries(entries) : entries[0]?.[1];
}

function inEachLocale(
  { manual }: Project,
  translations: Translations,
  write: (locale: string, dictionaries: Dictionary[], appLocale: string) => string | undefined,
): Words | undefined {
  return byLocale(manualLocales(manual), (locale) => {
    const shown = appEdition(createEdition(manual, locale)).locale;
    return write(locale, translations.get(shown) ?? [], shown);
  });
}

/** A title that is also the name of a control is translated as the app translates that. */
function writeTitle({ project, id, title: given }: DraftScope, translations: Translations): Words {
  const title = given?.trim() || id.replace(/[-_]+/g, " ").replace(/^./, (letter) => letter.toUpperCase());
  const translate = (_locale: string, dictionaries: Dictionary[]): string =>
    dictionaries
      .flatMap((each) => [...each])
      .find(([words]) => words.toLowerCase() === title.toLowerCase())?.[1].words ?? title;
  return inEachLocale(project, translations, translate) ?? title;
}

function writeOutcome(
  scope: DraftScope,
  { steps, sign }: Composition,
  translations: Translations,
): Words | undefined {
  const { project, recording, edition } = scope;
  const index = steps.findIndex(({ givesOutcome }) => givesOutcome);
  return inEachLocale(project, translations, (locale, dictionaries, appLocale) => {
    const entries = [...(dictionaries[index] ?? [])];
    const whole = entries.find(([words]) => sign?.words.includes(words))?.[1].whole;
    const translated: Sign | undefined =
      sign && whole !== undefined
        ? {
            ...sign,
            words: quote(maskUnstable(whole, { locale: appLocale, given: givenWords(recording.steps) })),
          }
        : undefined;
    // Words that were not read in this locale would be another language's.
    return outcomeSentence(
      project.manual,
      locale,
      appLocale === appEdition(edition).locale ? sign : translated,
    );
  });
}
