import { withoutObserving } from "./changes.js";
import { roots } from "./tree.js";

/** Adds as much specificity as three ids, and excludes nothing. */
const SPECIFIC = ":not(#manualwright#manualwright#manualwright)";

/** A constructed sheet passes any content security policy. */
function adoptSheet(rules: string, holders: Iterable<Document | ShadowRoot>): () => void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(rules);
  for (const root of holders) root.adoptedStyleSheets.push(sheet);
  return () => {
    for (const root of holders)
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
  };
}

/** The layer outranks the page's `!important`. Adding or removing one restyles and lays out the whole page. */
export function withSheet(rules: string): () => void {
  return adoptSheet(`@layer { ${rules} }`, roots());
}

/**
 * Gives these elements, and any others of the same tag and classes, a value that the page's rules do not override.
 * Only they are restyled. The app sees a mutation only where its own `!important` is inline or in a layer, which
 * outranks any rule that we can add. Returns a function that undoes it.
 */
export function overrideStyle(elements: Element[], property: string, value: string): () => void {
  if (elements.length === 0) return () => {};
  const declaration = `{ ${property}: ${value} !important }`;
  const selectors = new Set(
    elements.map(({ localName, classList }) => [localName, ...classList].map(CSS.escape).join(".")),
  );
  const remove = adoptSheet(
    [...selectors].map((selector) => `${selector}${SPECIFIC} ${declaration}`).join("\n"),
    new Set(elements.map((element) => element.getRootNode() as Document | ShadowRoot)),
  );
  const outranked = elements.filter((each) => getComputedStyle(each).getPropertyValue(property) !== value);
  if (outranked.length === 0) return remove;
  const undo = withoutObserving(() => outranked.map((each) => restyle(each, { [property]: value })));
  return () => {
    remove();
    withoutObserving(() => {
      for (const restore of undo) restore();
    });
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
