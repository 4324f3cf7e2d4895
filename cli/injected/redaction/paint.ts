import { restyle, withSheet } from "../dom/styles.js";
import { descendants, selfAndAncestors } from "../dom/tree.js";
import type { Pseudo } from "./rendered-text.js";

const COVER = "#98a2b3";
const MARK = "data-manualwright-covered";
const UNSELECTED = "data-manualwright-unselected";
const HIGHLIGHT = "manualwright-covered";

const TRANSPARENT_TEXT = {
  color: "transparent",
  "-webkit-text-fill-color": "transparent",
  "-webkit-text-stroke-color": "transparent",
  "text-decoration-color": "transparent",
  "text-shadow": "none",
  // Text that could not be rewritten is laid out as dots, which are all of one width.
  "-webkit-text-security": "disc",
};
/** Unlike opacity and visibility, a mask leaves the element where hit tests and measurements expect it. */
const INVISIBLE = {
  ...TRANSPARENT_TEXT,
  "mask-image": "linear-gradient(transparent, transparent)",
  "mask-clip": "border-box",
};
const declarations = Object.entries(TRANSPARENT_TEXT)
  .map(([name, value]) => `${name}: ${value} !important;`)
  .join("");
const pseudoRules = (pseudo: string): string => `
  [data-manualwright-${pseudo}]::${pseudo} { content: attr(data-manualwright-${pseudo}) !important }
  [${MARK}-${pseudo}]::${pseudo} { ${declarations} background: ${COVER} !important }`;
const PSEUDO_RULES = `
  [${MARK}]::before, [${MARK}]::after { visibility: hidden !important; transition: none !important }
  ${["placeholder", "marker", "selection", "first-letter", "first-line"].map((part) => `[${MARK}]::${part} { ${declarations} }`).join("")}
  :is([${MARK}], [${UNSELECTED}])::selection { background: transparent !important }
  ${["marker", "before", "after"].map(pseudoRules).join("")}
  ::highlight(${HIGHLIGHT}) { color: transparent !important; text-decoration: none !important; background-color: ${COVER} !important; text-shadow: none !important }`;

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
    if (element.matches("input, textarea"))
      this.style(element, { "field-sizing": "fixed", "scrollbar-width": "none" });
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
        ? INVISIBLE
        : {
            ...TRANSPARENT_TEXT,
            ...fill,
            ...inked,
            ...(element.matches("select, input") && { width, height }),
          },
    );
    for (const inner of descendants(element)) this.blank(inner, INVISIBLE);
  }

  coverText(node: Text, start: number, end: number): void {
    this.prepare();
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    this.highlight.add(range);
  }

  coverPseudo(element: Element, pseudo: Pseudo): void {
    this.setAttribute(element, `${MARK}-${pseudo}`, "");
  }

  /** The page's own `content` outranks ours when it is `!important` in a layer. */
  canRewritePseudo(element: Element, pseudo: Pseudo): boolean {
    this.prepare();
    element.setAttribute(`data-manualwright-${pseudo}`, MARK);
    const { content } = getComputedStyle(element, `::${pseudo}`);
    element.removeAttribute(`data-manualwright-${pseudo}`);
    return content.includes(MARK);
  }

  rewritePseudo(element: Element, pseudo: Pseudo, text: string): void {
    this.setAttribute(element, `data-manualwright-${pseudo}`, text);
  }

  hideSelection(field: Element): void {
    this.setAttribute(field, UNSELECTED, "");
  }

  hide(element: Element): void {
    this.setAttribute(element, "data-manualwright-hidden", "");
    this.style(element, { opacity: "0" });
  }

  setAttribute(element: Element, name: string, value: string): void {
    this.prepare();
    const before = element.getAttribute(name);
    element.setAttribute(name, value);
    this.undo.push(() =>
      before === null ? element.removeAttribute(name) : element.setAttribute(name, before),
    );
  }

  /** Call it before rewriting text in these elements: that drops a selection there, and may shorten what is scrolled. */
  keepPlace(elements: Element[]): void {
    const scrolled = [...new Set(elements.flatMap(selfAndAncestors))]
      .map((element) => ({ element, left: element.scrollLeft, top: element.scrollTop }))
      .filter(({ left, top }) => left !== 0 || top !== 0);
    const selection = getSelection();
    const { anchorNode, anchorOffset = 0, focusNode, focusOffset = 0 } = selection ?? {};
    const isRewritten = (node: Node): boolean =>
      node instanceof Text && elements.some((each) => each === node.parentNode);
    this.undo.push(() => {
      for (const { element, left, top } of scrolled) element.scrollTo({ left, top, behavior: "instant" });
      if (!anchorNode || !focusNode || ![anchorNode, focusNode].some(isRewritten)) return;
      const within = (node: Node, offset: number): number =>
        Math.min(offset, node instanceof Text ? node.length : node.childNodes.length);
      selection?.setBaseAndExtent(
        anchorNode,
        within(anchorNode, anchorOffset),
        focusNode,
        within(focusNode, focusOffset),
      );
    });
  }

  blur(element: Element): void {
    this.style(element, { filter: "blur(6px)" });
    for (const each of [element, ...descendants(element)]) this.covered.add(each);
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
    this.setAttribute(element, MARK, "");
    this.style(element, properties);
  }

  private prepare(): void {
    this.removeSheet ??= withSheet(PSEUDO_RULES);
    CSS.highlights.set(HIGHLIGHT, this.highlight);
  }
}
