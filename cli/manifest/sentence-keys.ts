import { actions, type DefinedAction } from "./actions/index.js";

type Placeholders = readonly ("label" | "value")[];
type ActionSentenceKey = Extract<DefinedAction, { sentence: object }>["sentence"]["key"];

const actionSentences = Object.fromEntries(
  actions.flatMap((action) =>
    "sentence" in action ? [[action.sentence.key, action.sentence.placeholders as Placeholders]] : [],
  ),
) as Record<ActionSentenceKey, Placeholders>;

/** The keys of `sentences` in manual.yaml, each with the placeholders that its text may use. */
export const sentenceKeys = {
  ...actionSentences,

  fillSecret: ["label"],
  fillEmpty: ["label"],
  typeAnywhere: ["value"],
  switchToMain: [],
  dialogAccept: ["value"],
  dialogDismiss: ["value"],

  unnamedButton: [],
  unnamedField: [],
  unnamedCheckbox: [],
  unnamedList: [],
  unnamedItem: [],

  altScreen: ["label"],
  altDialog: ["label"],
  altUntitled: [],
  altMarked: ["label", "value"],
  listSeparator: [],

  note: [],
  tip: [],
  warning: [],
  legendNumber: [],
  legendText: [],
  figure: [],
  contents: [],
  version: ["value"],
  search: [],
  noResults: [],
  language: [],
  darkMode: [],
  enlarge: [],
  close: [],
  skipToText: [],
  searchResults: ["value"],
  step: ["value"],
  linkTo: ["label"],
  realSize: [],
  printChapter: [],
  previous: [],
  next: [],
} as const satisfies Record<string, Placeholders>;

export type SentenceKey = keyof typeof sentenceKeys;

const builtIn = ["en", "zh-Hant", "zh-Hans", "ja"] as const;
export type SentenceLanguage = (typeof builtIn)[number];

/** Which of our own sets of sentences serves a locale, if any does: zh-TW is written in zh-Hant. */
export function sentenceLanguageOf(locale: string): SentenceLanguage | undefined {
  // The first use of Intl.Locale loads its data, which `validate` would feel.
  const exact = builtIn.find((name) => name === locale);
  if (exact) return exact;
  const { language, script } = new Intl.Locale(locale).maximize();
  return builtIn.find((name) => name === language || name === `${language}-${script}`);
}
