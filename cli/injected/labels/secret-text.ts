import { findCredentials } from "../../secrets/credentials.js";
import { mergeSpans, replaceSpans, type Span } from "../../secrets/spans.js";
import { idToElement, selfAndAncestors } from "../dom/tree.js";
import { settings } from "../settings.js";
import { wrappedField } from "./naming.js";

const LONGEST_NAME = 120;
const TOKEN = /⟦secret(\d+)⟧/g;

let redacted = new Map<Element, string>();
let protectedTexts: string[] = [];

/** The elements that the chapter's pictures leave out, each with the text that stands in for it. */
export function setRedactedElements(elements: { id: number; standIn: string }[]): void {
  // The secret of a field is its value, which is never a name.
  const withText = elements.filter(({ id, standIn }) => standIn === "" || !wrappedField(idToElement(id)));
  redacted = new Map(withText.map(({ id, standIn }) => [idToElement(id), standIn]));
  protectedTexts = [];
}

export function redactedText(element: Element): string | undefined {
  return redacted.get(element);
}

export function isInsideRedacted(element: Element): boolean {
  return redacted.size > 0 && selfAndAncestors(element).some((each) => redacted.has(each));
}

export function holdsRedacted(element: Element): boolean {
  return [...redacted.keys()].some((each) => element.contains(each));
}

/**
 * Puts a token in the place of each known secret. The naming rules cut and trim texts, and a part of a secret
 * is something that nothing would recognise later.
 */
export function protectSecrets(text: string): string {
  return replaceSpans(
    text,
    secretSpans(text),
    ({ start, end }) => `⟦secret${protectedTexts.push(text.slice(start, end)) - 1}⟧`,
  );
}

export function secretSpans(text: string): Span[] {
  return mergeSpans([...settings.findSecrets(text), ...findCredentials(text)]);
}

/** A name as it leaves the page: short, and with its secrets whole, so that they are taken out like any other. */
export function finishName(name: string, longest = LONGEST_NAME): string {
  const letters = [...name];
  const cut = `${letters
    .slice(0, longest - 1)
    .join("")
    .replace(/⟦[^⟧]*$/, "")}…`;
  return (letters.length > longest ? cut : name).replace(TOKEN, (_, index) => protectedTexts[index] ?? "");
}
