import { command } from "../report/next.js";
import { error, type Problem, type ProblemDetails } from "../report/problem.js";
import { actions, type DefinedAction } from "./actions/index.js";

type Placeholders = readonly ("label" | "value" | "place" | "sentence")[];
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

  start: ["label"],
  startAt: ["label", "value"],
  startAddress: ["value"],

  turnOn: ["label"],
  turnOff: ["label"],
  openTab: ["label"],
  expand: ["label"],
  collapse: ["label"],
  choose: ["label"],
  selectPath: ["label"],
  setSlider: ["label", "value"],
  fillLines: ["label"],
  typeLines: [],
  typeSecret: [],
  fillExample: ["label", "value"],
  uploadByDrop: ["label", "value"],
  uploadSeveral: ["label", "value"],

  tap: ["label"],
  doubleTap: ["label"],
  longPress: ["label"],
  tapUpload: ["label", "value"],
  tapDismiss: ["label"],

  withKeys: ["sentence", "value"],
  dialogAnswer: ["label", "value"],
  leaveAccept: [],
  leaveDismiss: [],
  downloaded: ["value"],
  tooltip: ["value"],

  inPlace: ["place", "sentence"],
  placeRow: ["label"],
  placeColumn: ["label"],
  placeCard: ["label"],
  placeGroup: ["label"],
  placeSection: ["label"],
  placeDialog: ["label"],
  placeUnnamedDialog: [],
  placeMenu: [],
  placeSidebar: [],
  placeHeader: [],
  placeHeaderRow: [],
  placeCalendar: [],
  placeBeside: ["label"],
  placeSeparator: [],

  unnamedEditor: [],
  unnamedSlider: [],
  unnamedSwitch: [],
  unnamedIcon: [],
  altIcon: ["label"],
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

  video: [],
  walkthrough: [],
  previousStep: [],
  nextStep: [],
  startAgain: [],
  finished: [],
  controlMissing: [],
} as const satisfies Record<string, Placeholders>;

export type SentenceKey = keyof typeof sentenceKeys;

/** Words around the web manual's text, for which English stands in after a warning. */
export const webPageExtras: SentenceKey[] = [
  "searchResults",
  "step",
  "linkTo",
  "realSize",
  "printChapter",
  "previous",
  "next",
];

export function missingSentence(locale: string, keys: string[], details: ProblemDetails = {}): Problem {
  const names = keys.map((key) => `"${key}"`).join(", ");
  const message = `The manual needs ${names} in ${locale}, which has no built-in sentences. Add ${keys.length > 1 ? "them" : "it"} under "sentences" in manual.yaml, or have the exported file translated.`;
  const next = [command("strings", "--export", `${locale}.po`, "--locale", locale)];
  return error("SENTENCE_MISSING", message, { file: "manifest/manual.yaml", locale, next, ...details });
}

const builtIn = ["en", "de", "es", "fr", "it", "pt", "ja", "ko", "zh-Hans", "zh-Hant"] as const;
export type SentenceLanguage = (typeof builtIn)[number];

/** Which of our own sets of sentences serves a locale, if any does: zh-TW is written in zh-Hant. */
export function findSentenceLanguage(locale: string): SentenceLanguage | undefined {
  // The first use of Intl.Locale loads its data, which `validate` would feel.
  const exact = builtIn.find((name) => name === locale);
  if (exact) return exact;
  const { language, script } = new Intl.Locale(locale).maximize();
  return builtIn.find((name) => name === language || name === `${language}-${script}`);
}
