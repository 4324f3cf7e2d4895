import { isDrawn, renderedChildren } from "./tree.js";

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

function rawText(element: Element, reading: TextOptions): string {
  const known = reading.cache?.get(element);
  if (known !== undefined) return known;
  const style = getComputedStyle(element);
  let text = "";
  if (element.matches(BUTTON_INPUT)) text = (element as HTMLInputElement).value;
  else if (element instanceof HTMLSelectElement && !element.multiple)
    text = element.selectedOptions[0]?.label ?? "";
  else if (!element.matches("textarea, iframe, canvas")) {
    const folded = element.matches("details:not([open])");
    for (const child of renderedChildren(element)) {
      if (folded && child.nodeName !== "SUMMARY") continue;
      if (child instanceof Text && style.visibility === "visible") text += child.data;
      if (!isDrawn(child) || reading.skip?.(child) || getComputedStyle(child).display === "none") continue;
      text += rawText(child, reading);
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
