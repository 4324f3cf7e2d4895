import type { Span } from "./spans.js";

/** A text reduced for comparing: in lower case, and without what an app may add when it echoes a secret. */
export interface Folded {
  text: string;
  /** For each code unit of `text`, where it came from. */
  starts: number[];
  ends: number[];
}

const PERCENT = "%(?:25)*";
const ESCAPE = new RegExp(
  [
    `${PERCENT}(?:[0-7][\\da-f]|[c-f][\\da-f](?:${PERCENT}[89ab][\\da-f]){1,3})`,
    "&(?:amp;)*(?:lt|gt|quot|apos|nbsp|sol|#\\d{1,6}|#x[\\da-f]{1,5});",
    "&(?:amp;)+",
    "\\\\+(?:u[\\da-f]{4}|x[\\da-f]{2}|[nrt])",
  ].join("|"),
  "gi",
);
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", quot: '"', apos: "'", nbsp: " ", sol: "/" };

/** Layout adds white space, JSON and shells add backslashes, and a form sends a space as a plus. */
const SPACING = /[\s\u00ad\u200b-\u200f\u2060\\+]/;
const PUNCTUATION = /[^\da-z\u00c0-\u1fff\u3040-\ud7ff]/i;

function decode(escaped: string): string {
  if (escaped.startsWith("%")) {
    const bytes = escaped.match(/[\da-f]{2}(?=%|$)/gi) ?? [];
    return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => Number.parseInt(byte, 16)));
  }
  const [, hex, decimal] = /[ux]([\da-f]+);?$|#(\d+);$/i.exec(escaped) ?? [];
  if (hex || decimal) return String.fromCodePoint(hex ? Number.parseInt(hex, 16) : Number(decimal));
  return escaped.startsWith("&") ? (ENTITIES[/(\w+);$/.exec(escaped.toLowerCase())?.[1] ?? ""] ?? "&") : " ";
}

function fold(source: string, escapes: Map<number, string>): Folded {
  const folded: Folded = { text: "", starts: [], ends: [] };
  for (let start = 0; start < source.length; ) {
    const escaped = escapes.get(start);
    const end = start + (escaped?.length ?? 1);
    const unit = escaped ? decode(escaped) : source.charAt(start);
    if (!SPACING.test(unit)) folded.text += unit.toLowerCase();
    while (folded.starts.length < folded.text.length) {
      folded.starts.push(start);
      folded.ends.push(end);
    }
    start = end;
  }
  return folded;
}

/** A text as it stands and, if it holds URL, HTML or JSON escapes, with those read. A secret may itself look escaped. */
export function foldings(source: string): [Folded, ...Folded[]] {
  const escapes = new Map([...source.matchAll(ESCAPE)].map(({ 0: escaped, index }) => [index, escaped]));
  const literal = fold(source, new Map());
  return escapes.size > 0 ? [literal, fold(source, escapes)] : [literal];
}

export function withoutPunctuation({ text, starts, ends }: Folded): Folded {
  const isKept = (_: unknown, index: number): boolean => !PUNCTUATION.test(text.charAt(index));
  return {
    text: text.split("").filter(isKept).join(""),
    starts: starts.filter(isKept),
    ends: ends.filter(isKept),
  };
}

/** Where a part of a folded text came from. */
export function sourceSpan({ starts, ends }: Folded, start: number, end: number): Span {
  return { start: starts[start] ?? 0, end: ends[end - 1] ?? 0 };
}
