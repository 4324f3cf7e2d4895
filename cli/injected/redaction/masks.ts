import type { LocalTarget } from "../../manifest/targets.js";
import { normalizeText } from "../../record/normalize-text.js";
import type { Finder } from "../../secrets/pattern.js";
import { changes, withoutObserving } from "../dom/changes.js";
import { boxOf } from "../dom/geometry.js";
import { containsDeep, elementOf, selfAndAncestors } from "../dom/tree.js";
import { wrappedField } from "../labels/naming.js";
import { Paint } from "./paint.js";
import { matchesIn, renderedText, runElement, type TextRun } from "./rendered-text.js";

export interface MaskStyle {
  style: "cover" | "replace" | "blur" | "hide";
  replacement?: string;
}

/** What to take out of a picture: elements, or text wherever it is drawn. */
export interface Mask extends MaskStyle {
  ids?: number[];
  /** Finds the elements again when the app redraws them during the capture. */
  levels?: LocalTarget[];
  finder?: Finder;
}

/** The element that holds a match and nothing else, with the padding that wraps it closely. */
function wholeHolder(parts: TextRun[], text: string): Element | undefined {
  const holders = parts.map(runElement);
  const line = selfAndAncestors(holders[0] ?? document.body).filter((each) =>
    holders.every((holder) => containsDeep(each, holder)),
  );
  const first = line[0];
  const only = (element: Element): boolean =>
    !element.matches("body, html") &&
    !element.querySelector("button, a, img, svg, input") &&
    boxOf(element).height <= 3 * boxOf(first ?? element).height &&
    normalizeText(renderedText(element).text) === normalizeText(text);
  if (!first || !only(first)) return undefined;
  const wraps = (element: Element, index: number): boolean =>
    index === 0 ||
    (element.childElementCount === 1 && boxOf(element).width <= boxOf(first).width + 64 && only(element));
  return line[line.findIndex((element, index) => !wraps(element, index)) - 1];
}

/** A highlight recolours ordinary text only, and a selection is painted over it. */
function takesHighlight(holder: Element): boolean {
  const selected = getSelection()?.type === "Range";
  const style = getComputedStyle(holder);
  return (
    !selected &&
    holder instanceof HTMLElement &&
    style.webkitTextFillColor === style.color &&
    style.textShadow === "none"
  );
}

function isEditable(part: TextRun): boolean {
  return !!(runElement(part) as HTMLElement).isContentEditable;
}

/** Puts other text in the place of some runs. False where the text cannot be changed, or an editor would save it. */
function rewrite(paint: Paint, parts: TextRun[], replacement: string): boolean {
  const typed = (source: Node): source is HTMLInputElement =>
    (source instanceof HTMLTextAreaElement ||
      (source instanceof HTMLInputElement && /text|email|url|tel|search/.test(source.type))) &&
    source.value !== "";
  if (
    parts.length === 0 ||
    parts.some((part) => isEditable(part) || !(part.source instanceof Text || typed(part.source)))
  )
    return false;
  parts.forEach(({ source, start, end }, index) => {
    const spliced = (text: string): string =>
      text.slice(0, start) + (index === 0 ? replacement : "") + text.slice(end);
    if (source instanceof Text) paint.rewrite(source, "data", spliced(source.data));
    else if (typed(source)) paint.rewrite(source, "value", spliced(source.value));
  });
  return true;
}

function maskElement(paint: Paint, element: Element, { style, replacement = "" }: MaskStyle): void {
  if (style === "hide") paint.style(element, { opacity: "0" });
  else if (style === "blur") paint.blur(element);
  else if (style === "cover" || element.querySelector("canvas, img")) paint.cover(element);
  else {
    const { text, runs } = renderedText(wrappedField(element) ?? element);
    const worded = runs.filter(({ start, end }) => text.slice(start, end).trim() !== "");
    const parts = worded.map(({ source, start, end }) => ({ source, start: 0, end: end - start }));
    if (!rewrite(paint, parts, replacement)) paint.cover(element);
  }
}

function maskText(paint: Paint, finder: Finder, look: MaskStyle, spared: string[]): void {
  // From the end, so that rewriting one match does not move the next.
  for (const { text, parts } of matchesIn(
    renderedText(document.documentElement),
    new RegExp(...finder),
  ).reverse()) {
    if (
      spared.some((replacement) => replacement.includes(text)) ||
      parts.every((part) => paint.has(runElement(part)))
    )
      continue;
    if (look.style === "replace" && rewrite(paint, parts, look.replacement ?? "")) continue;
    const whole = wholeHolder(parts, text);
    if (whole) maskElement(paint, whole, look.style === "blur" ? look : { style: "cover" });
    for (const part of whole ? [] : parts) {
      if (part.source instanceof Text && takesHighlight(runElement(part)))
        paint.coverText(part.source, part.start, part.end);
      else paint.cover(runElement(part));
    }
  }
}

let current: { paint: Paint; drawn: string } | undefined;

function drawnText(masks: Mask[]): string {
  return masks.some(({ finder }) => finder) ? renderedText(document.documentElement).text : "";
}

/** Applies the veils, and applies them afresh whenever the app changes the page, before that change is painted. */
export function applyMasks(masks: Mask[], findAgain: (levels: LocalTarget[]) => Element[]): () => boolean {
  const spared = masks.flatMap(({ replacement }) => replacement ?? []);
  const apply = (again: boolean): void =>
    withoutObserving(() => {
      current?.paint.remove();
      const paint = new Paint();
      const elements = masks.map(({ ids = [], levels }) => [
        ...ids.map(elementOf),
        ...(again && levels ? findAgain(levels) : []),
      ]);
      masks.forEach((each, index) => {
        for (const element of new Set(elements[index])) maskElement(paint, element, each);
      });
      for (const each of masks) if (each.finder) maskText(paint, each.finder, each, spared);
      current = { paint, drawn: drawnText(masks) };
    });
  if (masks.length === 0) return () => true;
  apply(false);
  changes.listener = () => apply(true);
  // A field's value changes without a mutation, so the text is read once more.
  return () => !!current?.paint.holds() && current.drawn === drawnText(masks);
}

export function removeMasks(): void {
  changes.listener = undefined;
  if (current) withoutObserving(() => current?.paint.remove());
  current = undefined;
}

export function isMasked(element: Element): boolean {
  return !!current?.paint.has(element);
}
