import { roots } from "./tree.js";

/** A constructed sheet passes any content security policy, and its layer outranks the page's `!important`. */
export function withSheet(rules: string): () => void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`@layer { ${rules} }`);
  const holders = roots();
  for (const root of holders) root.adoptedStyleSheets.push(sheet);
  return () => {
    for (const root of holders)
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
  };
}

/** Sets inline styles with no transition, and returns a function that undoes it. */
export function restyle(element: Element, properties: Record<string, string>): () => void {
  const { style } = element as HTMLElement;
  const before = element.hasAttribute("style") ? style.cssText : undefined;
  for (const [name, value] of Object.entries({ transition: "none", ...properties })) {
    style.setProperty(name, value, "important");
  }
  return () => {
    style.cssText = `${before ?? ""}; transition: none !important`;
    // Reading a style makes the old values take effect while transitions are still off.
    getComputedStyle(element).color;
    style.cssText = before ?? "";
    if (before === undefined && element.getAttribute("style") === "") element.removeAttribute("style");
  };
}

/** Red, green, blue and alpha of a computed colour. */
export function parseColour(colour: string): number[] {
  const [red = 0, green = 0, blue = 0, alpha = 1] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
  return [red, green, blue, alpha];
}
