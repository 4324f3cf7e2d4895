import { isDrawn, isText, renderedChildren } from "./tree.js";

/** Without invisible marks, and without the private characters that icon fonts draw. */
export function cleanSpaces(text: string | null | undefined): string {
  return (text ?? "")
    .replace(/[\u00ad\u200b\p{Co}]/gu, "")
    .replace(/\s+/g, " ")
    .trim();
}

export function breaksLine(element: Element, style: CSSStyleDeclaration): boolean {
  return element.localName === "br" || !/^(inline|contents|ruby)/.test(style.display);
}

export const BUTTON_INPUT = "input:is([type=button], [type=submit], [type=reset])";

export interface TextOptions {
  skip?(element: Element): boolean;
  cache?: Map<Element, string>;
}

const WITHOUT_TEXT = new Set(["textarea", "iframe", "canvas"]);

function rawText(element: Element, reading: TextOptions, style = getComputedStyle(element)): string {
  const known = reading.cache?.get(element);
  if (known !== undefined) return known;
  const name = element.localName;
  let text = "";
  if (name === "input" && element.matches(BUTTON_INPUT)) text = (element as HTMLInputElement).value;
  else if (name === "select" && element instanceof HTMLSelectElement && !element.multiple)
    text = element.selectedOptions[0]?.label ?? "";
  else if (!WITHOUT_TEXT.has(name)) {
    const folded = name === "details" && !element.hasAttribute("open");
    for (const child of renderedChildren(element)) {
      if (folded && child.nodeName !== "SUMMARY") continue;
      if (isText(child)) text += style.visibility === "visible" ? child.data : "";
      else if (isDrawn(child)) {
        const childStyle = getComputedStyle(child);
        if (childStyle.display !== "none" && !reading.skip?.(child))
          text += rawText(child, reading, childStyle);
      }
    }
  }
  if (breaksLine(element, style)) text = ` ${text} `;
  reading.cache?.set(element, text);
  return text;
}

/** The text that an element shows, through shadow roots and slots. */
export function visibleText(element: Element, reading: TextOptions = {}): string {
  return cleanSpaces(rawText(element, reading));
}
