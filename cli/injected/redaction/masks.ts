import type { LocalTarget } from "../../manifest/targets.js";
import type { MaskStyle } from "../../secrets/finder.js";
import { contains, matchSpans, mergeSpans, type Span } from "../../secrets/spans.js";
import { changes, withoutObserving } from "../dom/changes.js";
import { elementBox } from "../dom/geometry.js";
import { containsDeep, idToElement, queryAll, selfAndAncestors } from "../dom/tree.js";
import { wrappedField } from "../labels/naming.js";
import { settings } from "../settings.js";
import { credentialsIn } from "./credentials.js";
import { evenOutPasswords, rewriteOptions, rowsWithSecrets } from "./fields.js";
import { Paint } from "./paint.js";
import { type RenderedText, renderedText, runElement, runsIn } from "./rendered-text.js";
import { type Remnant, rewriteText } from "./rewrite.js";

/** Elements to take out of a picture. */
export interface ElementMask extends MaskStyle {
  ids: number[];
  /** Finds the elements again when the app redraws them during the capture. */
  levels?: LocalTarget[];
  /** Another chapter's entry. A field is covered for its text, and so not while it is empty. */
  inherited?: boolean;
}

/** What one document leaves out of a picture, besides every copy of a secret that it has been told of. */
export interface Masks {
  elements: ElementMask[];
  /** Texts in which a credential stays as it is. */
  revealed: string[];
  /** Patterns for the app's own address, the longest first, each with the address that readers know. */
  addresses: [source: string, replacement: string][];
  /** The picture is one that no step asked for, so taking it must leave alone what the user is in the middle of. */
  midTask?: boolean;
}

type Masked = Span & Partial<MaskStyle> & { element?: Element; isAddress?: boolean };

/** The element that holds these texts and nothing else, with the padding that wraps it closely. */
function wholeHolder(remnants: Remnant[]): Element | undefined {
  const holders = remnants.map(({ run }) => runElement(run));
  const line = selfAndAncestors(holders[0] ?? document.body).filter((each) =>
    holders.every((holder) => containsDeep(each, holder)),
  );
  const first = line[0];
  const length = remnants.reduce((sum, { start, end }) => sum + end - start, 0);
  const only = (element: Element): boolean =>
    !element.matches("body, html") &&
    !element.querySelector("button, a, img, svg, input") &&
    elementBox(element).height <= 3 * elementBox(first ?? element).height &&
    renderedText(element).text.replace(/\s/g, "").length <= length;
  if (!first || !only(first)) return undefined;
  const text = (element: Element): string => renderedText(element).text.trim();
  const wraps = (element: Element, index: number): boolean =>
    index === 0 ||
    (element.childElementCount === 1 &&
      elementBox(element).width <= elementBox(first).width + 64 &&
      only(element) &&
      text(element) === text(first));
  return line[line.findIndex((element, index) => !wraps(element, index)) - 1];
}

/** A highlight recolours ordinary text only, and a selection is painted over it. */
function takesHighlight({ run, rewritten }: Remnant): boolean {
  const holder = runElement(run);
  const style = getComputedStyle(holder);
  const plain = style.webkitTextFillColor === style.color && style.textShadow === "none";
  // Letters that are still there must all be of one width.
  const even = rewritten || /mono|courier|consolas|menlo/i.test(style.fontFamily);
  return holder instanceof HTMLElement && plain && even && getSelection()?.type !== "Range";
}

function coverRemnants(paint: Paint, remnants: Remnant[], style: MaskStyle["style"] = "cover"): void {
  if (remnants.every(({ run }) => paint.has(runElement(run)))) return;
  const whole = remnants.some(({ run }) => run.pseudo === "marker") ? undefined : wholeHolder(remnants);
  if (whole) paint[style === "blur" ? "blur" : "cover"](whole);
  for (const remnant of whole ? [] : remnants) {
    const { run, start, end } = remnant;
    if (run.pseudo) paint.coverPseudo(runElement(run), run.pseudo);
    else if (run.source instanceof Text && takesHighlight(remnant)) paint.coverText(run.source, start, end);
    else paint.cover(runElement(run));
  }
}

/** The copies of secrets and the credentials in a document's text, less those that are revealed. */
function secretSpans(rendered: RenderedText, revealed: string[]): Masked[] {
  const isRevealed = ({ start, end }: Span): boolean =>
    revealed.some((text) => text.includes(rendered.text.slice(start, end)));
  const copies = settings
    .findSecrets(rendered.text)
    .filter((span) => !(span.secret.detected && isRevealed(span)));
  return [
    ...copies.map(({ start, end, secret: { style, replacement } }) => ({ start, end, style, replacement })),
    ...credentialsIn(rendered).filter((span) => !isRevealed(span)),
  ];
}

function maskDocument(
  paint: Paint,
  elements: (MaskStyle & { element: Element })[],
  { revealed, addresses, midTask }: Omit<Masks, "elements">,
): number {
  const rendered = renderedText(document.documentElement);
  const extent = (element: Element): Span => rendered.extents.get(element) ?? { start: 0, end: 0 };
  const styled = (...styles: string[]) => elements.filter(({ style }) => styles.includes(style));
  const removed = styled("cover", "replace").map(({ element, replacement }): Masked => {
    const replaces = replacement !== undefined && !element.querySelector("canvas, img");
    return replaces
      ? { ...extent(wrappedField(element) ?? element), element, replacement }
      : { ...extent(element), element };
  });
  const blurred = styled("blur").map(({ element }) => extent(element));
  const found = secretSpans(rendered, revealed).filter(
    (span) => span.style !== "blur" || !blurred.some((outer) => contains(outer, span)),
  );
  const secret: Masked[] = mergeSpans([...removed, ...found].filter(({ start, end }) => end > start));
  const published = addresses
    .flatMap(([source, replacement]) =>
      matchSpans(rendered.text, new RegExp(source, "g")).map((span) => ({
        ...span,
        replacement,
        isAddress: true,
      })),
    )
    .filter(({ start, end }) => !secret.some((span) => span.start < end && start < span.end));
  const spans = mergeSpans<Masked>([...secret, ...published]);
  const pieces = rowsWithSecrets()
    .flat()
    .filter((field) => field.type !== "password" && !spans.some((span) => contains(span, extent(field))));
  const remnants = rewriteText(paint, rendered, spans, midTask ? queryAll(":is(input, textarea):focus") : []);
  const isReplaced = (span: Masked): boolean =>
    spans.some(
      (each, index) =>
        each.replacement !== undefined && contains(each, span) && remnants[index]?.length === 0,
    ) && runsIn(rendered, span).some(({ start, end }) => rendered.text.slice(start, end).trim());
  const covered = removed.flatMap((span) =>
    span.replacement !== undefined && isReplaced(span) ? [] : (span.element ?? []),
  );
  rewriteOptions(paint, (select) => covered.some((element) => containsDeep(element, select)));
  for (const element of [...covered, ...pieces]) paint.cover(element);
  for (const [index, left] of remnants.entries()) {
    // An address that cannot be rewritten, as in an editor, is no secret and stays.
    coverRemnants(
      paint,
      left.filter(({ rewritten }) => rewritten || !spans[index]?.isAddress),
      spans[index]?.style,
    );
  }
  for (const { element } of styled("blur")) paint.blur(element);
  for (const { element } of styled("hide")) paint.hide(element);
  evenOutPasswords(paint);
  return (
    spans.length + removed.filter(({ start, end }) => end <= start).length + blurred.length + pieces.length
  );
}

let current: { paint: Paint; count: number; drawn: string } | undefined;

/**
 * Applies the masks, and applies them afresh whenever the app changes the page, before that change is painted.
 * Gives a test of whether they have held.
 */
export function applyMasks(
  { elements, revealed, addresses, midTask }: Masks,
  findAgain: (levels: LocalTarget[]) => Element[],
): () => boolean {
  const drawn = (): RenderedText => renderedText(document.documentElement);
  const apply = (again: boolean): void =>
    withoutObserving(() => {
      current?.paint.remove();
      const paint = new Paint();
      const found = elements.flatMap(({ ids, levels, inherited, ...style }) =>
        [...new Set([...ids.map(idToElement), ...(again && levels ? findAgain(levels) : [])])]
          .filter((element) => !(inherited && wrappedField(element)))
          .map((element) => ({ ...style, element })),
      );
      const count = maskDocument(paint, found, { revealed, addresses, midTask });
      current = { paint, count, drawn: count > 0 ? drawn().text : "" };
    });
  apply(false);
  changes.listener = () => apply(true);
  // A field's value changes without a mutation, so the text is read once more.
  return () =>
    !!current?.paint.holds() &&
    (current.count > 0 ? current.drawn === drawn().text : secretSpans(drawn(), revealed).length === 0);
}

export function removeMasks(): void {
  changes.listener = undefined;
  if (current) withoutObserving(() => current?.paint.remove());
  current = undefined;
}

export function hasMasks(): boolean {
  return current !== undefined;
}

/** How many texts and elements are taken out now. */
export function maskCount(): number {
  return current?.count ?? 0;
}

export function isMasked(element: Element): boolean {
  return !!current?.paint.has(element);
}
