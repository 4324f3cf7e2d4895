import type { LocalTarget } from "../../manifest/targets.js";
import type { Finder } from "../../secrets/pattern.js";
import { tidy, visibleText } from "../dom/text.js";
import { descendantsOf, queryAll } from "../dom/tree.js";
import { hiddenReason } from "../dom/visibility.js";
import { FIELD, isPassword, shownValue, wrappedField } from "../labels/naming.js";
import { settings } from "../settings.js";
import { currentDom, type DomSnapshot } from "../targets/dom-snapshot.js";
import { matchesIn, renderedText, runElement } from "./rendered-text.js";

/** Where a redaction's secret is to be found. */
export interface SecretSource {
  levels?: LocalTarget[];
  finder?: Finder;
}

/** The secrets that a document holds now: for each source, and in its password fields. */
export interface FoundSecrets {
  texts: string[][];
  passwords: string[];
}

let sources: SecretSource[] = [];

/** The texts that an element gives away: all of it, its fields' values, and each part that looks like an identifier. */
function secretsIn(element: Element): string[] {
  // What a hidden twin holds is on no screen, and may be a template.
  if (hiddenReason(element)) return [];
  const values = [element, ...descendantsOf(element)]
    .filter((each) => each.matches(FIELD))
    .map((each) => shownValue(each) ?? "");
  if (wrappedField(element)) return values;
  const { text } = renderedText(element);
  const parts = [...text.split("\n").map(tidy), ...text.split(/\s+/)];
  return [
    ...values,
    visibleText(element),
    ...parts.filter((part) => part.length >= 8 && /\d.*\d|@/.test(part)),
  ];
}

/** The drawn texts that match a pattern. */
export function textsMatching(finder: Finder): string[] {
  const found = matchesIn(renderedText(document.documentElement), new RegExp(...finder));
  return found
    .filter(({ parts }) => parts.some((part) => !hiddenReason(runElement(part))))
    .map(({ text }) => text);
}

/** Call it in the same task as whatever reads the page's words: the app may redraw a secret at any time. */
export function findSecrets(dom?: DomSnapshot): FoundSecrets {
  const shared = sources.some(({ levels }) => levels) ? (dom ?? currentDom()) : undefined;
  return {
    texts: sources.map(({ levels, finder }) =>
      levels && shared ? shared.scopes(levels).flatMap(secretsIn) : finder ? textsMatching(finder) : [],
    ),
    passwords: queryAll("input").flatMap((input) => (isPassword(input) && shownValue(input)) || []),
  };
}

/** Takes the secrets that the runner knows and where more may be, and gives those that are there. */
export function shareSecrets(finders: Finder[], where: SecretSource[]): FoundSecrets {
  [settings.finders, sources] = [finders, where];
  return findSecrets();
}
