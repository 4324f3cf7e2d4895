import { containersOf, scrolls } from "./geometry.js";
import { faceOf } from "./sight.js";
import { disturb } from "./tick.js";
import { descendantsOf, elementOf } from "./tree.js";

export function scrollTo(id: number, block: ScrollLogicalPosition): void {
  faceOf(elementOf(id)).scrollIntoView({
    block,
    inline: block === "center" ? "nearest" : "center",
    behavior: "instant",
  });
  disturb();
}

let marked: { scroller: Element; top: number; left: number }[] = [];

/** Notes the scroll positions around some elements, for `scrollBack`. */
export function markScroll(ids: number[]): void {
  const scrollers = new Set([pageScroller(), ...ids.flatMap((id) => containersOf(elementOf(id)).containers)]);
  marked = [...scrollers].map((scroller) => ({
    scroller,
    top: scroller.scrollTop,
    left: scroller.scrollLeft,
  }));
}

export function scrollBack(): void {
  for (const { scroller, top, left } of marked.splice(0))
    scroller.scrollTo({ top, left, behavior: "instant" });
  disturb();
}

export function overflowOf(element: Element): number {
  return scrolls(element, "overflowY") ? Math.max(0, element.scrollHeight - element.clientHeight) : 0;
}

export function pageScroller(): Element {
  return document.scrollingElement ?? document.documentElement;
}

/** What scrolls when the reader turns the wheel over an element. */
function scrollerOf(element: Element): Element {
  const near = [element, ...descendantsOf(element), ...containersOf(element).containers];
  return near.find((each) => overflowOf(each) > 1) ?? pageScroller();
}

/** Scrolls a list to its start, or on by most of its height. False when it did not move. */
export function scrollList(id: number, to: "start" | "on"): boolean {
  const list = scrollerOf(elementOf(id));
  const before = list.scrollTop;
  list.scrollTo({ top: to === "start" ? 0 : before + list.clientHeight * 0.9, behavior: "instant" });
  disturb();
  return list.scrollTop !== before;
}

export function scrollBy(id: number, distance: number): void {
  const { containers } = containersOf(elementOf(id));
  const scroller = containers.find((each) => overflowOf(each) > 1) ?? pageScroller();
  scroller.scrollBy({ top: distance, behavior: "instant" });
  disturb();
}
