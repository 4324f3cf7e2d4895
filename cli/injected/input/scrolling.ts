import { requireFrame } from "../clock/tick.js";
import { clippingAncestors, scrolls } from "../dom/geometry.js";
import { descendantsOf, elementOf } from "../dom/tree.js";
import { visiblePart } from "../dom/visibility.js";

export function scrollTo(id: number, block: ScrollLogicalPosition): void {
  visiblePart(elementOf(id)).scrollIntoView({
    block,
    inline: block === "center" ? "nearest" : "center",
    behavior: "instant",
  });
  requireFrame();
}

let marked: { scroller: Element; top: number; left: number }[] = [];

/** Notes the scroll positions around some elements, for `scrollBack`. */
export function markScroll(ids: number[]): void {
  const scrollers = new Set([
    pageScroller(),
    ...ids.flatMap((id) => clippingAncestors(elementOf(id)).containers),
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

export function pageScroller(): Element {
  return document.scrollingElement ?? document.documentElement;
}

/** What scrolls when the reader turns the wheel over an element. */
function nearestScroller(element: Element): Element {
  const near = [element, ...descendantsOf(element), ...clippingAncestors(element).containers];
  return near.find((each) => hiddenHeight(each) > 1) ?? pageScroller();
}

/** Scrolls a list to its start, or on by most of its height. False when it did not move. */
export function scrollList(id: number, to: "start" | "on"): boolean {
  const list = nearestScroller(elementOf(id));
  const before = list.scrollTop;
  list.scrollTo({ top: to === "start" ? 0 : before + list.clientHeight * 0.9, behavior: "instant" });
  requireFrame();
  return list.scrollTop !== before;
}

export function scrollBy(id: number, distance: number): void {
  const { containers } = clippingAncestors(elementOf(id));
  const scroller = containers.find((each) => hiddenHeight(each) > 1) ?? pageScroller();
  scroller.scrollBy({ top: distance, behavior: "instant" });
  requireFrame();
}
