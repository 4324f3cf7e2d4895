import { centre, intersection } from "../../record/boxes.js";
import { requireFrame } from "../clock/tick.js";
import { clippingAncestors, elementBox, scrolls, windowBox, windowScrolls } from "../dom/geometry.js";
import { withPointerEvents } from "../dom/hit.js";
import { descendants, idToElement } from "../dom/tree.js";
import {
  checkVisibility,
  isFrozenColumn,
  openModal,
  pinnedAncestor,
  visiblePart,
} from "../dom/visibility.js";

/** Room that is left between an element and a fixed bar. */
const BAR_GAP = 8;
const MAX_BARS = 4;

interface ScrollPosition {
  scroller: Element;
  top?: number;
  left?: number;
}

let locked: ScrollPosition[] = [];

/**
 * `scrollIntoView` also moves boxes whose overflow is hidden, in this document and in those around it, which no
 * reader can do. This notes the ones around an element, and `unlockScroll` puts them back.
 */
export function lockScroll(id: number): void {
  const { containers } = clippingAncestors(visiblePart(idToElement(id)));
  const axes = (each: Element): boolean[] =>
    each === pageScroller() ? windowScrolls() : [scrolls(each, "overflowX"), scrolls(each, "overflowY")];
  locked = [...containers, pageScroller()].map((scroller) => {
    const [across, down] = axes(scroller);
    return {
      scroller,
      left: across ? undefined : scroller.scrollLeft,
      top: down ? undefined : scroller.scrollTop,
    };
  });
}

export function unlockScroll(): void {
  for (const { scroller, top, left } of locked.splice(0))
    scroller.scrollTo({ top, left, behavior: "instant" });
}

export function scrollTo(id: number, block: ScrollLogicalPosition): void {
  const element = visiblePart(idToElement(id));
  lockScroll(id);
  element.scrollIntoView({ block, inline: block === "center" ? "nearest" : "center", behavior: "instant" });
  unlockScroll();
  requireFrame();
  // A table may have a frozen row and several frozen columns, and passing one can show the next.
  for (let bars = 0; bars < MAX_BARS && scrollPastBar(element); bars++) requireFrame();
}

/** Scrolls an element out from under a fixed or sticky bar. Where it cannot all show, its start does. False when nothing moved. */
function scrollPastBar(element: Element): boolean {
  const { bar, cover, box } = withPointerEvents(() =>
    checkVisibility(element, { modal: openModal(), thorough: true }),
  );
  const pinned = bar && cover && pinnedAncestor(cover);
  if (!pinned) return false;
  const over = pinned.getBoundingClientRect();
  const sideways = isFrozenColumn(pinned) || over.height > 0.8 * innerHeight;
  const inner = clippingAncestors(element).containers.find(
    (each) => (sideways ? hiddenWidth(each) : hiddenHeight(each)) > 1,
  );
  if (!inner && !windowScrolls()[sideways ? 0 : 1]) return false;
  const port = inner ? intersection(elementBox(inner), windowBox()) : windowBox();
  const [start, size] = sideways ? (["x", "width"] as const) : (["y", "height"] as const);
  const distance =
    centre(over)[start] < centre(port)[start]
      ? box[start] - over[start] - over[size] - BAR_GAP
      : Math.min(box[start] + box[size] - over[start] + BAR_GAP, Math.max(0, box[start] - port[start]));
  const scroller = inner ?? pageScroller();
  const before = scroller.scrollLeft + scroller.scrollTop;
  scroller.scrollBy({ [sideways ? "left" : "top"]: distance, behavior: "instant" });
  return scroller.scrollLeft + scroller.scrollTop !== before;
}

let marked: ScrollPosition[] = [];

/** Notes the scroll positions around some elements, for `scrollBack`. */
export function markScroll(ids: number[]): void {
  const scrollers = new Set([
    pageScroller(),
    ...ids.flatMap((id) => clippingAncestors(idToElement(id)).containers),
  ]);
  marked = [...scrollers].map((scroller) => ({
    scroller,
    top: scroller.scrollTop,
    left: scroller.scrollLeft,
  }));
}

export function scrollBack(): void {
  for (const { scroller, top, left } of marked.splice(0))
    scroller.scrollTo({ top, left, behavior: "instant" });
  requireFrame();
}

export function hiddenHeight(element: Element): number {
  return scrolls(element, "overflowY") ? Math.max(0, element.scrollHeight - element.clientHeight) : 0;
}

export function hiddenWidth(element: Element): number {
  return scrolls(element, "overflowX") ? Math.max(0, element.scrollWidth - element.clientWidth) : 0;
}

export function pageScroller(): Element {
  return document.scrollingElement ?? document.documentElement;
}

/** What scrolls when the reader turns the wheel over an element. */
function nearestScroller(element: Element): Element {
  const near = [element, ...descendants(element), ...clippingAncestors(element).containers];
  return near.find((each) => hiddenHeight(each) > 1) ?? pageScroller();
}

/** Scrolls a list to its start, or on by most of its height. False when it did not move. */
export function scrollList(id: number, to: "start" | "on"): boolean {
  const list = nearestScroller(idToElement(id));
  const before = list.scrollTop;
  list.scrollTo({ top: to === "start" ? 0 : before + list.clientHeight * 0.9, behavior: "instant" });
  requireFrame();
  return list.scrollTop !== before;
}

/** Scrolls a grid sideways: to a position, or on by most of its width. Gives where it was, unless it did not move. */
export function scrollAcross(id: number, to: number | "on"): number | undefined {
  const grid = idToElement(id);
  const near = [grid, ...descendants(grid), ...clippingAncestors(grid).containers];
  const pane = near.find((each) => hiddenWidth(each) > 1);
  if (!pane) return undefined;
  const before = pane.scrollLeft;
  const way = getComputedStyle(pane).direction === "rtl" ? -1 : 1;
  pane.scrollTo({ left: to === "on" ? before + way * pane.clientWidth * 0.8 : to, behavior: "instant" });
  requireFrame();
  return pane.scrollLeft === before ? undefined : before;
}

export function scrollBy(id: number, distance: number): void {
  const { containers } = clippingAncestors(idToElement(id));
  const scroller =
    containers.find((each) => hiddenHeight(each) > 1) ?? (windowScrolls()[1] ? pageScroller() : undefined);
  scroller?.scrollBy({ top: distance, behavior: "instant" });
  requireFrame();
}
