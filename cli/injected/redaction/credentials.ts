import type { LineAbove } from "../../secrets/captions.js";
import {
  type Describe,
  findCredentials,
  findUnnamedKeys,
  mayHoldCredential,
} from "../../secrets/credentials.js";
import type { Span } from "../../secrets/spans.js";
import { cleanSpaces, visibleText } from "../dom/text.js";
import { closest, queryAll, roots, selfAndAncestors } from "../dom/tree.js";
import { FIELD, fieldLabels, getTestId, shownValue } from "../labels/naming.js";
import { type RenderedText, runElement, runsIn } from "./rendered-text.js";

const LINES_ABOVE = 5;
/** One of a list of keys or codes, which share the caption above the first. */
const LISTED_CODE = /^\s*(?:(?=\S*\d)[\w-]{8,}|\d{4,5} \d{4,5})\s*$/;
/** Menus and buttons lie between a caption and its value, and name neither. */
const NO_CAPTION = "nav, [role=navigation], [role=tablist], a[href], button, [role=button], select";

function columnHeading(element: Element): string {
  const cell = closest(element, "td, [role=cell], [role=gridcell]");
  const row = cell?.parentElement;
  const table = row && closest(row, "table, [role=table], [role=grid]");
  const first = table?.querySelector("thead th, tr:not(:has(td)) > th, [role=columnheader]");
  const heading = cell && row && first?.parentElement?.children[[...row.children].indexOf(cell)];
  return heading ? visibleText(heading) : "";
}

function linesAbove(rendered: RenderedText, { start }: Span): LineAbove[] {
  const lineStart = rendered.text.lastIndexOf("\n", start);
  // Above a heading, only the headings of the sections around it speak of what is below.
  let level = Number.POSITIVE_INFINITY;
  const lines: (LineAbove & { start: number })[] = [];
  for (const run of runsIn(rendered, { start: lineStart - 2000, end: lineStart }).reverse()) {
    const holder = runElement(run);
    if (closest(holder, NO_CAPTION) || holder.matches(FIELD)) continue;
    const text = rendered.text.slice(run.start, Math.min(run.end, lineStart));
    const last = lines.at(-1);
    if (last?.start === run.end) Object.assign(last, { start: run.start, text: text + last.text });
    else if (text.trim() && !LISTED_CODE.test(text)) {
      const own = Number(closest(holder, "h1, h2, h3, h4, h5, h6")?.localName[1] ?? Number.POSITIVE_INFINITY);
      if (own >= level && Number.isFinite(level)) continue;
      level = own;
      lines.push({ start: run.start, text, term: !!closest(holder, "dt, label, th") });
    }
    if (lines.length > LINES_ABOVE) break;
  }
  return lines.slice(0, LINES_ABOVE).map(({ text, term }) => ({ text: cleanSpaces(text), term }));
}

/** In an editor of variables or headers, a value's name is in the field before it: on its row, or above a "Value". */
function nameInFieldBefore(rendered: RenderedText, field: Element, { start }: Span): string {
  const run = runsIn(rendered, { start: start - 200, end: start }).findLast(
    (each) => runElement(each) !== field && runElement(each).matches(FIELD),
  );
  if (!run || runElement(run).matches(":placeholder-shown")) return "";
  const [name, value] = [runElement(run), field].map((each) => each.getBoundingClientRect()) as [
    DOMRect,
    DOMRect,
  ];
  const inRow = name.top < value.bottom && value.top < name.bottom;
  const isValue = fieldLabels(field).some((label) => /^(?:value|valeur|valor|wert|値|值)\W*$/i.test(label));
  return inRow || isValue ? rendered.text.slice(run.start, run.end) : "";
}

function describer(rendered: RenderedText): Describe {
  return (span) => {
    const [run] = runsIn(rendered, span);
    const element = run && runElement(run);
    // A link's text names a page, and a placeholder is an example.
    if (!element || closest(element, "a[href]") || element.matches(":placeholder-shown")) return undefined;
    const own = selfAndAncestors(element)
      .slice(0, 3)
      .filter((each) => {
        const { start = 0, end = 0 } = rendered.extents.get(each) ?? {};
        return (
          each === element ||
          cleanSpaces(rendered.text.slice(start, end)).length <= span.end - span.start + 12
        );
      });
    const names = own.flatMap((each) => [
      each.getAttribute("aria-label"),
      getTestId(each),
      each.id,
      each.getAttribute("name"),
    ]);
    const alone = cleanSpaces(rendered.text.slice(run.start, run.end)).length <= span.end - span.start;
    const ofField = element.matches(FIELD)
      ? [...fieldLabels(element), nameInFieldBefore(rendered, element, span)]
      : [];
    const labels = [...ofField, columnHeading(element)];
    // What an element is called says nothing of one word among the many in it.
    return { labels: alone ? [...labels, ...names.map(cleanSpaces)] : [], above: linesAbove(rendered, span) };
  };
}

export function credentialsIn(rendered: RenderedText): Span[] {
  return findCredentials(rendered.text, describer(rendered));
}

export function unnamedKeysIn(rendered: RenderedText): Span[] {
  return findUnnamedKeys(rendered.text, describer(rendered));
}

/** Most screens have no long word at all, and this tells so far sooner than `renderedText` would. */
export function mayShowCredential(): boolean {
  // biome-ignore lint/performance/useDomNodeTextContent: `textContent` has the scripts in it, and joins the words of two blocks.
  const texts = roots().map((root) => (root instanceof Document ? root.body?.innerText : root.textContent));
  return [...texts, ...queryAll("input, textarea").map(shownValue)].some((text) =>
    mayHoldCredential(text ?? ""),
  );
}
