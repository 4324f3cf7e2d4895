import type { Span } from "../../secrets/spans.js";
import { breaksLine } from "../dom/text.js";
import { isDrawn, isText, renderedChildren, renderedParent } from "../dom/tree.js";
import { shownValue } from "../labels/naming.js";

const SVG = "http://www.w3.org/2000/svg";

export type Pseudo = "marker" | "before" | "after";

/** A piece of drawn text: a text node, or an element that draws text which is in no node. */
export interface TextRun extends Span {
  source: Text | Element;
  pseudo?: Pseudo;
}

export interface RenderedText {
  text: string;
  runs: TextRun[];
  /** The part of `text` that each element draws. */
  extents: Map<Element, Span>;
}

/** The strings in a CSS value, without those of a `url()` and the alternative text after a slash. */
function quotedText(value: string): string {
  if (!value.includes('"')) return "";
  const tokens = [...value.matchAll(/url\("(?:[^"\\]|\\.)*"\)|"((?:[^"\\]|\\.)*)"|\//g)];
  const slash = tokens.findIndex(([token]) => token === "/");
  return (slash < 0 ? tokens : tokens.slice(0, slash))
    .map(([, part = ""]) => part.replace(/\\a ?/g, "\n").replace(/\\(["\\])/g, "$1"))
    .join("");
}

function pseudoText(element: Element, pseudo: Pseudo): string {
  // The parts of a drawing have none, and are a third of the elements in an app with icons.
  if (element.namespaceURI === SVG && element.localName !== "foreignObject") return "";
  return quotedText(getComputedStyle(element, `::${pseudo}`).content);
}

const WITH_OWN_TEXT = new Set(["img", "select", "input", "textarea"]);

function ownText(element: Element): string | undefined {
  if (!WITH_OWN_TEXT.has(element.localName)) return undefined;
  if (element instanceof HTMLImageElement) return element.naturalWidth === 0 ? element.alt : "";
  if (element instanceof HTMLSelectElement) {
    return element.multiple || element.size > 1
      ? [...element.querySelectorAll<HTMLOptionElement>("option, optgroup")]
          .map(({ label }) => label)
          .join("\n")
      : shownValue(element);
  }
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return undefined;
  const value = shownValue(element) ?? "";
  return value === "" ? element.placeholder : element.type === "password" ? "" : value;
}

/** All the text that a part of the document draws, in reading order, so that a secret is found however it is split. */
export function renderedText(root: Element): RenderedText {
  const rendered: RenderedText = { text: "", runs: [], extents: new Map() };
  const add = (source: Text | Element, text: string, pseudo?: Pseudo): void => {
    if (text === "") return;
    rendered.runs.push({
      source,
      pseudo,
      start: rendered.text.length,
      end: rendered.text.length + text.length,
    });
    rendered.text += text;
  };
  const visit = (element: Element): void => {
    const style = getComputedStyle(element);
    if (style.display === "none") return;
    const own = ownText(element);
    const gap = own !== undefined || breaksLine(element, style) ? "\n" : "";
    rendered.text += gap;
    const start = rendered.text.length;
    if (own !== undefined) add(element, own);
    else {
      const marker =
        style.display.includes("list-item") &&
        (pseudoText(element, "marker") || quotedText(style.listStyleType));
      if (marker) {
        add(element, marker, "marker");
        rendered.text += "\n";
      }
      add(element, pseudoText(element, "before"), "before");
      for (const child of renderedChildren(element)) {
        if (isText(child)) add(child, child.data);
        else if (isDrawn(child)) visit(child);
      }
      add(element, pseudoText(element, "after"), "after");
    }
    rendered.extents.set(element, { start, end: rendered.text.length });
    rendered.text += gap;
  };
  visit(root);
  return rendered;
}

export function runElement({ source }: TextRun): Element {
  return source instanceof Element ? source : (renderedParent(source) ?? document.documentElement);
}

export function runsIn({ runs }: RenderedText, { start, end }: Span): TextRun[] {
  return runs.filter((run) => run.start < end && run.end > start);
}
