import { area, boundingBox, boxFromEdges, intersection, padBox } from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";
import { cachedRead } from "./read-cache.js";
import { renderedChildren, selfAndAncestors } from "./tree.js";

export const windowBox = cachedRead<void, Box>(() => boxFromEdges(0, 0, innerWidth, innerHeight));

export function toBox({ x, y, width, height }: Box): Box {
  return { x, y, width, height };
}

export function isFloating(element: Element): boolean {
  return /fixed|absolute/.test(getComputedStyle(element).position);
}

export function textBoxes(node: Node): Box[] {
  const range = document.createRange();
  range.selectNodeContents(node);
  return [...range.getClientRects()].map(toBox);
}

/** An element without a box of its own, such as a wrapper of floats, is as large as what it holds. */
export function elementBox(element: Element): Box {
  const own = toBox(element.getBoundingClientRect());
  if (area(own) > 0) return own;
  const style = getComputedStyle(element);
  if (element instanceof SVGGeometryElement && own.width + own.height > 0) {
    return padBox(own, Math.max(1, Number.parseFloat(style.strokeWidth) / 2));
  }
  if (style.display === "none" || style.overflow !== "visible") return own;
  const inner = [...renderedChildren(element)].flatMap((child) => {
    if (!(child instanceof Element)) return textBoxes(child);
    return getComputedStyle(child).visibility === "visible" ? elementBox(child) : [];
  });
  return boundingBox(inner.filter((box) => area(box) > 0));
}

/** Where a frame's or a scroller's content is drawn, and by how much transforms and zoom enlarge it. */
export function contentBox(element: Element): Box & { scale: number } {
  const outer = element.getBoundingClientRect();
  if (!(element instanceof HTMLElement)) return { ...toBox(outer), scale: 1 };
  const [scale, scaleY] = [
    outer.width / (element.offsetWidth || 1),
    outer.height / (element.offsetHeight || 1),
  ];
  const [x, y] = [outer.x + element.clientLeft * scale, outer.y + element.clientTop * scaleY];
  return { x, y, width: element.clientWidth * scale, height: element.clientHeight * scaleY, scale };
}

const holdsFixed = cachedRead((element: Element): boolean => {
  const style = getComputedStyle(element);
  const effects = [style.transform, style.translate, style.scale, style.filter, style.perspective];
  return effects.some((value) => value !== "none") || /paint|layout|strict|content/.test(style.contain);
});

const readLayout = cachedRead((element: Element) => {
  const style = getComputedStyle(element);
  return {
    position: style.position,
    boxless: style.display === "contents",
    clips: clips(element, style),
    onTop: element.matches(":modal, :popover-open"),
  };
});

/** The ancestors that can clip and scroll an element, nearest first. A positioned element escapes some. */
export function clippingAncestors(element: Element): { containers: Element[]; fixed: boolean } {
  const containers: Element[] = [];
  let position = "static";
  for (const ancestor of selfAndAncestors(element)) {
    const layout = readLayout(ancestor);
    const escaped = position === "fixed" || (position === "absolute" && layout.position === "static");
    if (layout.boxless || (escaped && !holdsFixed(ancestor))) continue;
    if (ancestor !== element && layout.clips) containers.push(ancestor);
    position = layout.position;
    if (layout.onTop) break;
  }
  return { containers, fixed: position === "fixed" };
}

function clips(element: Element, style: CSSStyleDeclaration): boolean {
  if (element === document.documentElement) return false;
  // The body's overflow belongs to the window, unless the root has one of its own.
  if (element === document.body && getComputedStyle(document.documentElement).overflow === "visible")
    return false;
  if (style.display === "inline" && element instanceof HTMLElement) return false;
  return style.overflow !== "visible" || /paint|strict|content/.test(style.contain);
}

/** Script-drawn scrollbars sit on an element whose overflow is hidden. */
export function scrolls(element: Element, axis: "overflowX" | "overflowY"): boolean {
  const overflow = getComputedStyle(element)[axis];
  if (overflow !== "hidden") return overflow === "auto" || overflow === "scroll";
  const hasDrawnBar = !!element.nextElementSibling?.matches("[class*=scrollbar i]:not(:has(* *))");
  return hasDrawnBar || /(^|\s)ps(\s|$)|scroll/i.test(element.getAttribute("class") ?? "");
}

/** All that scrolling can bring into `port`. */
function scrollRange(scroller: Element, port: Box, scale: number, [across, down]: boolean[]): Box {
  const styled = scroller === document.scrollingElement ? (document.body ?? scroller) : scroller;
  const style = getComputedStyle(styled);
  const overflowWidth = across ? (scroller.scrollWidth - scroller.clientWidth) * scale : 0;
  const overflowHeight = down ? (scroller.scrollHeight - scroller.clientHeight) * scale : 0;
  const x =
    port.x - (across ? scroller.scrollLeft * scale : 0) - (style.direction === "rtl" ? overflowWidth : 0);
  const upward = style.flexDirection === "column-reverse";
  const y = port.y - (down ? scroller.scrollTop * scale : 0) - (upward ? overflowHeight : 0);
  return { x, y, width: port.width + overflowWidth, height: port.height + overflowHeight };
}

export function windowScrolls(): boolean[] {
  const root = getComputedStyle(document.documentElement);
  const style = root.overflow === "visible" && document.body ? getComputedStyle(document.body) : root;
  return [style.overflowX, style.overflowY].map((overflow) => !/hidden|clip/.test(overflow));
}

/** What a container shows now, and all that it could be scrolled to. */
const viewportAndRange = cachedRead((container: Element): [port: Box, range: Box] => {
  const { overflowX, overflowY } = getComputedStyle(container);
  const port = contentBox(container);
  if (overflowX === "visible" && overflowY !== "visible") Object.assign(port, { x: -1e7, width: 2e7 });
  if (overflowY === "visible" && overflowX !== "visible") Object.assign(port, { y: -1e7, height: 2e7 });
  const axes = [scrolls(container, "overflowX"), scrolls(container, "overflowY")];
  return [port, scrollRange(container, port, port.scale, axes)];
});

const windowRange = cachedRead<void, Box>(() =>
  scrollRange(document.scrollingElement ?? document.documentElement, windowBox(), 1, windowScrolls()),
);

const isNegligible = (box: Box): boolean => box.width < 1 || box.height < 1 || area(box) <= 2;

/** The part of `box` that shows through the element's containers, and whether scrolling could show any of it. */
export function clipped(element: Element, box: Box): { shown: Box; reachable: boolean } {
  const { containers, fixed } = clippingAncestors(element);
  let shown = box;
  let reach = box;
  const pass = (port: Box, range: Box): void => {
    shown = intersection(shown, port);
    reach = intersection(reach, range);
    if (!isNegligible(reach) && isNegligible(intersection(reach, port))) reach = port;
  };
  for (const container of containers) pass(...viewportAndRange(container));
  pass(windowBox(), fixed ? windowBox() : windowRange());
  return {
    shown: isNegligible(shown) ? { ...shown, width: 0, height: 0 } : shown,
    reachable: !isNegligible(reach),
  };
}
