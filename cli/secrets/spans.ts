export const REDACTED = "[redacted]";

/** What a page draws under a cover in place of a secret, whatever the secret's length. No real text holds it. */
export const FILLER = "nxnxnxnxnx";

/** A part of a text, from `start` up to `end`. */
export interface Span {
  start: number;
  end: number;
}

export function matchSpans(text: string, pattern: RegExp): Span[] {
  return [...text.matchAll(pattern)]
    .filter(([found]) => found.trim() !== "")
    .map(({ 0: found, index }) => ({ start: index, end: index + found.length }));
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/**
 * In order, and without overlaps. A span inside another is dropped, and of two equal ones the first stays.
 * Two that overlap in part become one plain span, since what held for either does not hold for the whole.
 */
export function mergeSpans<Tagged extends Span>(spans: Tagged[]): (Span & Partial<Tagged>)[] {
  const merged: (Span & Partial<Tagged>)[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    if (!last || span.start >= last.end) merged.push(span);
    else if (span.end > last.end)
      merged[merged.length - 1] = { start: last.start, end: span.end } as Span & Partial<Tagged>;
  }
  return merged;
}

/** The spans are in order, and do not overlap. */
export function replaceSpans<Tagged extends Span>(
  text: string,
  spans: Tagged[],
  replace: (span: Tagged) => string,
): string {
  const pieces = spans.map(
    (span, index) => text.slice(spans[index - 1]?.end ?? 0, span.start) + replace(span),
  );
  return pieces.join("") + text.slice(spans.at(-1)?.end ?? 0);
}
