import { restyle, withSheet } from "../dom/styles.js";
import { descendantsOf } from "../dom/tree.js";

const COVER = "#98a2b3";
const MARK = "data-manualwright-covered";
const HIGHLIGHT = "manualwright-covered";

const NO_INK = {
  color: "transparent",
  "-webkit-text-fill-color": "transparent",
  "-webkit-text-stroke-color": "transparent",
  "text-decoration-color": "transparent",
  "text-shadow": "none",
};
/** Unlike opacity and visibility, a mask leaves the element where hit tests and measurements expect it. */
const UNSEEN = {
  ...NO_INK,
  "mask-image": "linear-gradient(transparent, transparent)",
  "mask-clip": "border-box",
};
const declarations = Object.entries(NO_INK)
  .map(([name, value]) => `${name}: ${value} !important;`)
  .join("");
const PSEUDO_RULES = `
  [${MARK}]::before, [${MARK}]::after { visibility: hidden !important; transition: none !important }
  ${["placeholder", "marker", "selection", "first-letter", "first-line"].map((part) => `[${MARK}]::${part} { ${declarations} }`).join("")}
  ::highlight(${HIGHLIGHT}) { color: ${COVER} !important; background-color: ${COVER} !important; text-shadow: none !important }`;

/**
 * Changes made to the page for one picture. Each is made to the element itself, never by laying something
 * over it, so whatever lies in front stays in front.
 */
export class Paint {
  private readonly undo: (() => void)[] = [];
  private readonly covered = new Set<Element>();
  private readonly highlight = new Highlight();
  private removeSheet: (() => void) | undefined;

  has(element: Element): boolean {
    return this.covered.has(element);
  }

  style(element: Element, properties: Record<string, string>): void {
    this.undo.push(restyle(element, properties));
  }

  cover(element: Element): void {
    this.prepare();
    // These draw their content in ways that no colour reaches.
    const opaque = element.matches(
      "iframe, embed, object, progress, meter, svg *, [type=checkbox], [type=radio]",
    );
    const fill = { background: COVER, "object-position": "-99999px -99999px", appearance: "none" };
    const { width, height } = getComputedStyle(element);
    // A drawing with no size of its own ignores `object-position`, so an outline fills the box from the inside too.
    const half = Math.ceil(Math.min(element.clientWidth, element.clientHeight) / 2) + 1;
    const inked = element.matches("img, canvas, video, [type=image]") && {
      outline: `${half}px solid ${COVER}`,
      "outline-offset": `-${half}px`,
    };
    this.blank(
      element,
      opaque
        ? UNSEEN
        : { ...NO_INK, ...fill, ...inked, ...(element.matches("select, input") && { width, height }) },
    );
    for (const inner of descendantsOf(element)) this.blank(inner, UNSEEN);
  }

  coverText(node: Text, start: number, end: number): void {
    this.prepare();
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    this.highlight.add(range);
  }

  blur(element: Element): void {
    this.style(element, { filter: "blur(6px)" });
    for (const each of [element, ...descendantsOf(element)]) this.covered.add(each);
  }

  /** Sets a text node's data or a field's value, and puts it back unless the app has changed it since. */
  rewrite<Key extends string>(owner: Record<Key, string>, key: Key, text: string): void {
    const before = owner[key];
    owner[key] = text;
    const written = owner[key];
    this.undo.push(() => {
      if (owner[key] === written) owner[key] = before;
    });
  }

  /** Whether every cover is still in force: the app may have rewritten an element's style. */
  holds(): boolean {
    return [...this.covered].every((element) => {
      const style = getComputedStyle(element);
      return (
        !element.isConnected ||
        !element.hasAttribute(MARK) ||
        style.webkitTextFillColor === "rgba(0, 0, 0, 0)"
      );
    });
  }

  remove(): void {
    this.removeSheet?.();
    CSS.highlights.delete(HIGHLIGHT);
    for (const restore of this.undo.reverse()) restore();
  }

  private blank(element: Element, properties: Record<string, string>): void {
    if (element.hasAttribute(MARK)) return;
    this.covered.add(element);
    element.setAttribute(MARK, "");
    this.undo.push(() => element.removeAttribute(MARK));
    this.style(element, properties);
  }

  private prepare(): void {
    this.removeSheet ??= withSheet(PSEUDO_RULES);
    CSS.highlights.set(HIGHLIGHT, this.highlight);
  }
}
