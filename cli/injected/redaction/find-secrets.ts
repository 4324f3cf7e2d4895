import type { LocalTarget } from "../../manifest/targets.js";
import {
  createSecretFinder,
  isDistinctive,
  type KnownSecret,
  type SecretSpan,
} from "../../secrets/finder.js";
import { matchSpans, type Span } from "../../secrets/spans.js";
import { cacheUntilChange } from "../dom/changes.js";
import { memoize } from "../dom/read-cache.js";
import { cleanSpaces, visibleText } from "../dom/text.js";
import { descendants, idToElement, queryAll } from "../dom/tree.js";
import { hiddenReason } from "../dom/visibility.js";
import { FIELD, isPassword, shownValue, wrappedField } from "../labels/naming.js";
import { settings } from "../settings.js";
import { currentDom, type DomSnapshot } from "../targets/dom-snapshot.js";
import { credentialsIn, mayShowCredential, unnamedKeysIn } from "./credentials.js";
import { rowsWithSecrets } from "./fields.js";
import { hasMasks } from "./masks.js";
import { type RenderedText, renderedText, runElement, runsIn } from "./rendered-text.js";

/** Where a redaction's secret is to be found. */
export interface SecretSource {
  levels?: LocalTarget[];
  pattern?: string;
}

/** The secrets that a document holds now. */
export interface FoundSecrets {
  /** For each source. */
  texts: string[][];
  /** Those of password fields, and what `maxlength` has left of a known secret. */
  values: string[];
  credentials: string[];
  /** The parts of a known secret that a row of fields or boxes holds. */
  pieces: string[];
  /** Other chapters' secrets as this document has altered them. A digest of the secret would not find these again. */
  copies: KnownSecret[];
}

let sources: SecretSource[] = [];

/** The texts that an element gives away: all of it, its fields' values, and each part that looks like an identifier. */
function secretsIn(element: Element): string[] {
  // What a hidden twin holds is on no screen, and may be a template.
  if (hiddenReason(element)) return [];
  const values = [element, ...descendants(element)]
    .filter((each) => each.matches(FIELD))
    .map((each) => shownValue(each) ?? "");
  if (wrappedField(element)) return values;
  const { text } = renderedText(element);
  const parts = [...text.split("\n").map(cleanSpaces), ...text.split(/\s+/)];
  return [
    ...values,
    visibleText(element),
    ...parts.filter((part) => part.length >= 8 && /\d.*\d|@/.test(part)),
  ];
}

function visibleTexts(rendered: RenderedText, spans: Span[]): string[] {
  return spans
    .filter((span) => runsIn(rendered, span).some((run) => !hiddenReason(runElement(run))))
    .map(({ start, end }) => rendered.text.slice(start, end));
}

/** Whether the document draws a secret where a reader could see it. */
export function showsSecret(secret: KnownSecret): boolean {
  const rendered = renderedText(document.documentElement);
  return visibleTexts(rendered, createSecretFinder([secret])(rendered.text)).length > 0;
}

/** The texts of elements that draw one secret between them, each on a line or in a box of its own. */
function drawnPieces(rendered: RenderedText, spans: SecretSpan[]): string[] {
  return spans.flatMap((span) => {
    const runs = runsIn(rendered, span);
    const pieces = runs.map(({ start, end }) =>
      cleanSpaces(rendered.text.slice(Math.max(start, span.start), Math.min(end, span.end))),
    );
    return runs.length > 1 && !/\s/.test(span.secret.text ?? " ")
      ? pieces.filter((piece) => /\w/.test(piece))
      : [];
  });
}

const textsByValues = cacheUntilChange(() => new Map<string, RenderedText>());

/** A field's value changes without a mutation, so the text is kept only while the values stay too. */
function documentText(): RenderedText {
  const values = JSON.stringify(queryAll("input, textarea, select").map(shownValue));
  return memoize(() => renderedText(document.documentElement), textsByValues())(values);
}

/** Call it in the same task as whatever reads the page's words: the app may redraw a secret at any time. */
export function findSecrets(dom?: DomSnapshot): FoundSecrets {
  if (hasMasks() || !document.documentElement)
    return { texts: [], values: [], credentials: [], pieces: [], copies: [] };
  const shared = sources.some(({ levels }) => levels) ? (dom ?? currentDom()) : undefined;
  const needed = settings.secrets.length > 0 || mayShowCredential();
  const rendered = needed ? documentText() : { text: "", runs: [], extents: new Map() };
  const texts = sources.map(({ levels, pattern }) => {
    if (levels && shared) return shared.scopes(levels).flatMap(secretsIn);
    return pattern ? visibleTexts(rendered, matchSpans(rendered.text, new RegExp(pattern, "g"))) : [];
  });
  const credentials = visibleTexts(rendered, credentialsIn(rendered));
  // A label that holds one may be truncated before the driver knows the secret, so the page adds them itself.
  if (credentials.length > 0)
    settings.findSecrets = createSecretFinder([
      ...credentials.filter(isDistinctive).map((text) => ({ text, style: "cover" as const, detected: true })),
      ...settings.secrets,
    ]);
  const spans = settings.findSecrets(rendered.text);
  const rows = rowsWithSecrets().map((row) => row.map(({ value }) => value));
  const passwords = queryAll("input").flatMap((input) => (isPassword(input) && shownValue(input)) || []);
  return {
    texts,
    values: [...passwords, ...rows.filter((row) => row.length === 1).flat()],
    credentials: credentials.filter(isDistinctive),
    pieces: [...rows.flat(), ...drawnPieces(rendered, spans)],
    copies: spans.flatMap(({ start, end, secret }) => {
      const text = rendered.text.slice(start, end);
      return secret.from && text !== secret.text && isDistinctive(text) ? { ...secret, text } : [];
    }),
  };
}

/** Takes the secrets that the runner knows and where more may be, and gives those that are there. */
export function shareSecrets(secrets: KnownSecret[], where: SecretSource[]): FoundSecrets {
  [settings.secrets, sources] = [secrets, where];
  settings.findSecrets = createSecretFinder(secrets);
  return findSecrets();
}

/** The strings that may be keys, though the page does not say so. */
export function unnamedKeys(): string[] {
  const rendered = renderedText(document.documentElement);
  return visibleTexts(rendered, unnamedKeysIn(rendered));
}

/** All the text of the document, or that of some elements. */
export function drawnText(ids?: number[]): string[] {
  return ids?.map((id) => renderedText(idToElement(id)).text) ?? [documentText().text];
}
