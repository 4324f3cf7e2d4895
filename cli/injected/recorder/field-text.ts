import { visibleText } from "../dom/text.js";
import { closest, selfAndAncestors } from "../dom/tree.js";
import { EDITOR } from "../dom/visibility.js";
import { SEGMENTED } from "../labels/kinds.js";

const TEXT_INPUT =
  "input:not([type=hidden], [type=checkbox], [type=radio], [type=file], [type=range], [type=button], [type=submit], [type=reset], [type=image]), textarea";
const EDITABLE = "[contenteditable]:not([contenteditable=false])";
/** What takes the keys of a code editor. */
const EDITOR_INPUT = `.native-edit-context, textarea:not([aria-hidden=true]), ${EDITABLE}`;
const EDITOR_LINE = ".cm-line, .CodeMirror-code .CodeMirror-line, .view-line, .ace_line";

/** With all of it selected, such a date is for a moment one editable text. */
const segmented = new WeakSet<Element>();

function isSegmented(element: Element): boolean {
  if (element.matches(SEGMENTED)) segmented.add(element);
  return segmented.has(element);
}

/** The field that takes what is typed at this element. */
export function textFieldAt(element: Element): Element | undefined {
  const date = closest(element, "button")
    ? undefined
    : selfAndAncestors(element).slice(0, 4).find(isSegmented);
  if (date) return date;
  if (element.matches(TEXT_INPUT)) return element.matches("[readonly], :disabled") ? undefined : element;
  if (Reflect.get(element, "editContext")) return element;
  if (element instanceof HTMLElement && element.isContentEditable)
    return closest(element, EDITABLE) ?? document.body;
  return closest(element, EDITOR)?.querySelector(EDITOR_INPUT) ?? undefined;
}

export function isMultiline(field: Element): boolean {
  return !field.matches("input") && !isSegmented(field);
}

/** A code editor draws its lines a moment after the key. */
export function editorAround(field: Element): Element | undefined {
  return field.matches(EDITOR_INPUT) ? closest(field, EDITOR) : undefined;
}

function plainSpaces(text: string): string {
  return text.replaceAll("\u00a0", " ").replace(/[\u200b\u200e\u2066-\u2069\ufeff]/g, "");
}

export function readText(field: Element): string {
  const editor = editorAround(field);
  if (editor) {
    const top = (line: Element): number => line.getBoundingClientRect().top;
    const lines = [...editor.querySelectorAll(EDITOR_LINE)].sort((a, b) => top(a) - top(b));
    const texts = lines.map((line) => (line.querySelector("[class*=placeholder]") ? "" : line.textContent));
    return plainSpaces(texts.join("\n"));
  }
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) return field.value;
  if (isSegmented(field)) {
    const parts = [...field.querySelectorAll("[role=spinbutton]")];
    const holder =
      parts[0] && selfAndAncestors(parts[0]).find((each) => parts.every((part) => each.contains(part)));
    const text = field.querySelector("input")?.value ?? visibleText(holder ?? field);
    return plainSpaces(text).replace(/\s*([/.:-])\s*/g, "$1");
  }
  return renderedLines(field);
}

/** `innerText` puts an empty line between paragraphs, and Enter makes one paragraph. */
export function renderedLines(element: Element): string {
  // biome-ignore lint/performance/useDomNodeTextContent: `textContent` has no line breaks.
  const text = plainSpaces((element as HTMLElement).innerText ?? "");
  return text.replaceAll("\n\n", "\n").replace(/\n+$/, "");
}
