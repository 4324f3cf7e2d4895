import { findCode } from "../checks/markdown.js";

export const SNIPPET_PREFIX = "snippet:";

/** A `{{name}}` in the author's wording. */
export interface Placeholder {
  /** Without the braces, and without spaces around it or after a colon. */
  name: string;
  offset: number;
  length: number;
  /** It stands in a Markdown code span or block. */
  inCode: boolean;
}

export function findPlaceholders(text: string, markdown: boolean): Placeholder[] {
  if (!text.includes("{{")) return [];
  const code = markdown ? findCode(text) : [];
  return [...text.matchAll(/\{\{([^{}\n]*)\}\}/g)].map(({ 0: whole, 1: name = "", index }) => ({
    name: name.trim().replace(/:\s+/, ":"),
    offset: index,
    length: whole.length,
    inCode: code.some(({ start, end }) => start <= index && index < end),
  }));
}

/** One for which `replace` gives nothing stays as it is. Replacements are not searched again. */
export function replacePlaceholders(
  text: string,
  markdown: boolean,
  replace: (placeholder: Placeholder) => string | undefined,
): string {
  return findPlaceholders(text, markdown).reduceRight((done, placeholder) => {
    const { offset, length } = placeholder;
    const replacement = replace(placeholder);
    return replacement === undefined
      ? done
      : done.slice(0, offset) + replacement + done.slice(offset + length);
  }, text);
}
