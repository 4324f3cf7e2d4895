import { FILLER, replaceSpans, type Span } from "../../secrets/spans.js";
import type { Paint } from "./paint.js";
import { type RenderedText, runElement, runsIn, type TextRun } from "./rendered-text.js";

/** A part of the drawn text to take out. Without a `replacement`, filler takes its place. */
export interface Removal extends Span {
  replacement?: string;
}

/** Other text for a part of one run. */
interface Edit extends Span {
  text: string;
  covered: boolean;
}

/** Where filler now stands in a run, or where the secret still does if the run could not be rewritten. */
export interface Remnant extends Span {
  run: TextRun;
  rewritten: boolean;
}

/** Prose keeps its length to the nearest line, so that the page keeps its shape. */
const LINE = 80;

function fillerFor(text: string): string {
  const words = text.split(/\s+/);
  const length = words.join(" ").length;
  if (words.length < 8 || length < LINE) return FILLER;
  return Array.from({ length: Math.round(length / LINE) * 7 }, () => FILLER).join(" ");
}

function isTextField(source: Node): source is HTMLInputElement {
  const takesText = source instanceof HTMLInputElement && /text|email|url|tel|search/.test(source.type);
  return (takesText || source instanceof HTMLTextAreaElement) && source.value !== "";
}

/** An editor watches its own text and would save the change. A covered field has the same size whatever it holds. */
function canRewrite(paint: Paint, run: TextRun, replacing: boolean, keptFields: Node[]): boolean {
  const { source, pseudo } = run;
  if (source instanceof Text) return !(runElement(run) as HTMLElement).isContentEditable;
  if (pseudo) return paint.canRewritePseudo(source, pseudo);
  return (
    source.matches("img, input:is([type=button], [type=submit], [type=reset])") ||
    (replacing && isTextField(source) && !keptFields.includes(source))
  );
}

function editsFor(
  paint: Paint,
  rendered: RenderedText,
  removal: Removal,
  keptFields: Node[],
): [TextRun, Edit][] {
  const parts = runsIn(rendered, removal).flatMap((run) => {
    const start = Math.max(run.start, removal.start);
    const text = rendered.text.slice(start, Math.min(run.end, removal.end));
    return text.trim() ? { run, text: text.trim(), start: start + text.search(/\S/) - run.start } : [];
  });
  const replacement = parts.every(({ run }) => canRewrite(paint, run, true, keptFields))
    ? removal.replacement
    : undefined;
  return parts.map(({ run, text, start }, index) => {
    const before = parts[index - 1];
    const startsLine = !before || rendered.text.slice(before.run.end, run.start).includes("\n");
    // A box that holds one or two letters of a code has no room for more.
    const filler =
      text.length <= 2 && parts.length > 1 && parts.every((part) => part.text.length <= 2)
        ? "n"
        : startsLine
          ? fillerFor(text)
          : "";
    const written = replacement === undefined ? filler : index === 0 ? replacement : "";
    return [run, { start, end: start + text.length, text: written, covered: replacement === undefined }];
  });
}

function write(paint: Paint, { source, pseudo }: TextRun, text: string): void {
  if (source instanceof Text) paint.rewrite(source, "data", text);
  else if (pseudo) paint.rewritePseudo(source, pseudo, text);
  else if (source instanceof HTMLImageElement) paint.rewrite(source, "alt", text);
  else paint.rewrite(source as HTMLInputElement, "value", text);
}

/**
 * Replaces the text of secrets. Recolouring would leave a faint trace, and their widths would still show in the
 * layout. Returns, for each removal, what is left to cover. `keptFields` keep their values, since setting one would
 * lose its pending `change` event.
 */
export function rewriteText(
  paint: Paint,
  rendered: RenderedText,
  removals: Removal[],
  keptFields: Node[],
): Remnant[][] {
  const byRun = new Map<TextRun, Edit[]>();
  const remnants = removals.map((removal) =>
    editsFor(paint, rendered, removal, keptFields).flatMap(([run, edit]) => {
      if (!canRewrite(paint, run, !edit.covered, keptFields))
        return { run, start: edit.start, end: edit.end, rewritten: false };
      const earlier = byRun.get(run) ?? [];
      const start = earlier.reduce((at, each) => at + each.text.length - (each.end - each.start), edit.start);
      byRun.set(run, [...earlier, edit]);
      return edit.covered ? { run, start, end: start + edit.text.length, rewritten: true } : [];
    }),
  );
  paint.keepPlace([...byRun.keys()].map(runElement));
  for (const [run, edits] of byRun)
    write(
      paint,
      run,
      replaceSpans(rendered.text.slice(run.start, run.end), edits, ({ text }) => text),
    );
  return remnants;
}
