import type { LocalTarget } from "../../manifest/targets.js";
import { squeezed } from "../squeezed.js";
import { changes, unnoticed } from "./changes.js";
import { boxOf } from "./geometry.js";
import { holderOf, letteringOf, matchesIn, type Run } from "./lettering.js";
import { wrappedField } from "./naming.js";
import { Paint } from "./paint.js";
import type { Finder } from "./settings.js";
import { elementOf, holds, lineOf } from "./tree.js";

export interface Look {
  style: "cover" | "replace" | "blur" | "hide";
  replacement?: string;
}

/** What to take out of a picture: elements, or text wherever it is drawn. */
export interface Veil extends Look {
  ids?: number[];
  /** Finds the elements again when the app redraws them during the capture. */
  levels?: LocalTarget[];
  finder?: Finder;
}

/** The element that holds a match and nothing else, with the padding that wraps it closely. */
function wholeHolder(parts: Run[], text: string): Element | undefined {
  const holders = parts.map(holderOf);
  const line = lineOf(holders[0] ?? document.body).filter((each) =>
    holders.every((holder) => holds(each, holder)),
  );
  const first = line[0];
  const only = (element: Element): boolean =>
    !element.matches("body, html") &&
    !element.querySelector("button, a, img, svg, input") &&
    boxOf(element).height <= 3 * boxOf(first ?? element).height &&
    squeezed(letteringOf(element).text) === squeezed(text);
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

function isEditable(part: Run): boolean {
  return !!(holderOf(part) as HTMLElement).isContentEditable;
}

/** Puts other text in the place of some runs. False where the text cannot be changed, or an editor would save it. */
function rewrite(paint: Paint, parts: Run[], replacement: string): boolean {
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

function veilElement(paint: Paint, element: Element, { style, replacement = "" }: Look): void {
  if (style === "hide") paint.style(element, { opacity: "0" });
  else if (style === "blur") paint.blur(element);
  else if (style === "cover" || element.querySelector("canvas, img")) paint.cover(element);
  else {
    const { text, runs } = letteringOf(wrappedField(element) ?? element);
    const worded = runs.filter(({ start, end }) => text.slice(start, end).trim() !== "");
    const parts = worded.map(({ source, start, end }) => ({ source, start: 0, end: end - start }));
    if (!rewrite(paint, parts, replacement)) paint.cover(element);
  }
}

function veilText(paint: Paint, finder: Finder, look: Look, spared: string[]): void {
  // From the end, so that rewriting one match does not move the next.
  for (const { text, parts } of matchesIn(
    letteringOf(document.documentElement),
    new RegExp(...finder),
  ).reverse()) {
    if (
      spared.some((replacement) => replacement.includes(text)) ||
      parts.every((part) => paint.has(holderOf(part)))
    )
      continue;
    if (look.style === "replace" && rewrite(paint, parts, look.replacement ?? "")) continue;
    const whole = wholeHolder(parts, text);
    if (whole) veilElement(paint, whole, look.style === "blur" ? look : { style: "cover" });
    for (const part of whole ? [] : parts) {
      if (part.source instanceof Text && takesHighlight(holderOf(part)))
        paint.coverText(part.source, part.start, part.end);
      else paint.cover(holderOf(part));
    }
  }
}

let current: { paint: Paint; drawn: string } | undefined;

function drawnText(veils: Veil[]): string {
  return veils.some(({ finder }) => finder) ? letteringOf(document.documentElement).text : "";
}

/** Applies the veils, and applies them afresh whenever the app changes the page, before that change is painted. */
export function veil(veils: Veil[], findAgain: (levels: LocalTarget[]) => Element[]): () => boolean {
  const spared = veils.flatMap(({ replacement }) => replacement ?? []);
  const apply = (again: boolean): void =>
    unnoticed(() => {
      current?.paint.remove();
      const paint = new Paint();
      const elements = veils.map(({ ids = [], levels }) => [
        ...ids.map(elementOf),
        ...(again && levels ? findAgain(levels) : []),
      ]);
      veils.forEach((each, index) => {
        for (const element of new Set(elements[index])) veilElement(paint, element, each);
      });
      for (const each of veils) if (each.finder) veilText(paint, each.finder, each, spared);
      current = { paint, drawn: drawnText(veils) };
    });
  if (veils.length === 0) return () => true;
  apply(false);
  changes.listener = () => apply(true);
  // A field's value changes without a mutation, so the text is read once more.
  return () => !!current?.paint.holds() && current.drawn === drawnText(veils);
}

export function unveil(): void {
  changes.listener = undefined;
  if (current) unnoticed(() => current?.paint.remove());
  current = undefined;
}

export function isVeiled(element: Element): boolean {
  return !!current?.paint.has(element);
}
