import { breaksLine } from "../dom/text.js";
import { childrenOf, isDrawn, parentOf } from "../dom/tree.js";
import { shownValue } from "../labels/naming.js";

/** A piece of drawn text: a text node, or an element that draws text which is in no node. */
export interface TextRun {
  source: Text | Element;
  start: number;
  end: number;
}

export interface RenderedText {
  text: string;
  runs: TextRun[];
}

function pseudoText(element: Element, pseudo: string): string {
  const { content } = getComputedStyle(element, pseudo);
  if (!content.includes('"') || content.startsWith("url(")) return "";
  return [...content.matchAll(/"((?:[^"\\]|\\.)*)"/g)]
    .map(([, part = ""]) => part.replace(/\\(["\\])/g, "$1"))
    .join("");
}

function ownText(element: Element): string | undefined {
  if (element instanceof HTMLImageElement) return element.naturalWidth === 0 ? element.alt : "";
  if (element instanceof HTMLSelectElement) {
    return element.multiple || element.size > 1
      ? [...element.options].map(({ label }) => label).join("\n")
      : shownValue(element);
  }
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return undefined;
  const value = shownValue(element) ?? "";
  return value === "" ? element.placeholder : element.type === "password" ? "" : value;
}

/** All the text that a part of the document draws, in reading order, so that a secret is found however it is split. */
export function renderedText(root: Element): RenderedText {
  const rendered: RenderedText = { text: "", runs: [] };
  const add = (source: Text | Element, text: string): void => {
    if (text === "") return;
    rendered.runs.push({ source, start: rendered.text.length, end: rendered.text.length + text.length });
    rendered.text += text;
  };
  const visit = (element: Element): void => {
    const style = getComputedStyle(element);
    if (style.display === "none") return;
    const own = ownText(element);
    const gap = own !== undefined || breaksLine(element, style) ? "\n" : "";
    rendered.text += gap;
    add(element, own ?? pseudoText(element, "::before"));
    for (const child of own === undefined ? childrenOf(element) : []) {
      if (child instanceof Text) add(child, child.data);
      else if (isDrawn(child)) visit(child);
    }
    if (own === undefined) add(element, pseudoText(element, "::after"));
    rendered.text += gap;
  };
  visit(root);
  return rendered;
}

export function runElement({ source }: TextRun): Element {
  return source instanceof Element ? source : (parentOf(source) ?? document.documentElement);
}

/** Each match of a pattern, as the runs that it touches with its own offsets in each. */
export function matchesIn(
  { text, runs }: RenderedText,
  pattern: RegExp,
): { text: string; parts: TextRun[] }[] {
  return [...text.matchAll(pattern)]
    .filter(([found]) => found.trim() !== "")
    .map(({ 0: found, index }) => ({
      text: found,
      parts: runs
        .filter(({ start, end }) => start < index + found.length && end > index)
        .map(({ source, start, end }) => ({
          source,
          start: Math.max(index, start) - start,
          end: Math.min(index + found.length, end) - start,
        })),
    }));
}
