import { area, boundingBox } from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";
import { withoutObserving } from "../dom/changes.js";
import { clipped, clippingAncestors, elementBox, isFloating, windowBox } from "../dom/geometry.js";
import { restyle } from "../dom/styles.js";
import {
  allElements,
  containsDeep,
  descendants,
  idToElement,
  renderedParent,
  selfAndAncestors,
} from "../dom/tree.js";
import { isShowing, openModal, visiblePart } from "../dom/visibility.js";
import { hiddenHeight, pageScroller } from "../input/scrolling.js";
import { openListIn } from "../input/select-list.js";
import { waitForWindowSize } from "./window-size.js";

// A tall picture is taken by making the window tall, so that lazy content loads, fixed bars sit at the
// picture's edges, and redaction is verified on exactly what is captured.

/** Room above and below a clipped element, for sticky bars and padding. */
const BAR_ROOM = 600;

const undo: (() => void)[] = [];
let panes: { pane: Element; height: number }[] = [];
/** For each frame that fills the window, how much of its document is out of sight. */
let frameOverflow = new Map<Element, number>();
let heights = new Map<Element, number>();

/** An element's box with the menus that hang out of it. */
export function boxWithPopups(id: number): Box {
  const element = visiblePart(idToElement(id));
  const inside = descendants(element);
  const owned = [element, ...inside].flatMap((each) => {
    const opened =
      each.matches("[aria-expanded=true]") &&
      (each.getAttribute("aria-controls") ?? each.getAttribute("aria-owns"));
    return (opened && document.getElementById(opened)) || [];
  });
  const hanging = [...[...inside, ...owned].filter(isFloating), openListIn(element) ?? []]
    .flat()
    .filter(isShowing);
  const worded = hanging.filter((each) => each.textContent?.trim() || each.querySelector("img, svg, input"));
  return boundingBox([elementBox(element), ...worded.map((each) => clipped(each, elementBox(each)).shown)]);
}

function isLarge(element: Element): boolean {
  return element.clientHeight > 0.5 * innerHeight && area(elementBox(element)) > 0.3 * area(windowBox());
}

function isMainPane(element: Element): boolean {
  return (
    isLarge(element) && hiddenHeight(element) > 1 && !element.matches("html, textarea") && isShowing(element)
  );
}

function overflow(pane: Element): number {
  return frameOverflow.get(pane) ?? hiddenHeight(pane);
}

/** Whether a frame holds the page's main content, and so is opened out like a pane. */
export function isMainContentFrame(id: number): boolean {
  const [frame, modal] = [idToElement(id), openModal()];
  return isLarge(frame) && isShowing(frame) && (!modal || containsDeep(modal, frame));
}

export function frameHeight(id: number): number {
  return idToElement(id).clientHeight;
}

export function holdsMainPane(ids: number[]): boolean {
  return ids.map(idToElement).some((element) => [element, ...descendants(element)].some(isMainPane));
}

function panesFor(ids: number[] | null): Element[] {
  if (!ids) {
    const modal = openModal();
    const main = allElements().filter(isMainPane);
    return main.filter((pane) => !modal || containsDeep(modal, pane) || containsDeep(pane, modal));
  }
  return ids.map(idToElement).flatMap((element) => {
    const { height } = elementBox(element);
    const short = clippingAncestors(element).containers.filter(
      (each) => hiddenHeight(each) > 1 && (ids.length > 1 || each.clientHeight < height - 1),
    );
    return [...[element, ...descendants(element)].filter(isMainPane), ...short];
  });
}

/** How much taller and wider the window must be to show the whole page, or all of some elements. */
export function missingSize(
  ids: number[] | null,
  frames: [id: number, overflow: number][],
): { width: number; height: number } {
  const page = pageScroller();
  frameOverflow = new Map(frames.map(([id, height]) => [idToElement(id), height]));
  const found = [...panesFor(ids), ...frameOverflow.keys()];
  const needed = ids && boundingBox(ids.map((id) => elementBox(idToElement(id))));
  const tooWide = !needed || needed.width > innerWidth + 1;
  const pageLack =
    Math.min(page.scrollHeight, needed ? Math.ceil(needed.height) + BAR_ROOM : Number.POSITIVE_INFINITY) -
    innerHeight;
  const sideways =
    tooWide &&
    ![document.documentElement, document.body].some((each) =>
      /hidden|clip/.test(getComputedStyle(each).overflowX),
    );
  panes = found.map((pane) => ({ pane, height: pane.clientHeight }));
  return {
    width: sideways ? Math.max(0, page.scrollWidth - innerWidth) : 0,
    height: Math.max(0, pageLack, ...found.map(overflow)),
  };
}

/** Notes what growing will disturb: scroll positions, and heights that follow the window's. */
export function beforeGrowing(): void {
  const scopes = panes.length > 0 ? panes.map(({ pane }) => pane) : [document.body];
  const inFlow = (element: Element): boolean =>
    !selfAndAncestors(element).some(
      (each) =>
        !scopes.some((scope) => containsDeep(each, scope)) && getComputedStyle(each).position === "fixed",
    );
  const inner = scopes
    .flatMap((scope) => descendants(scope))
    .filter((each) => each instanceof HTMLElement && each.offsetHeight > innerHeight / 10);
  heights = new Map(inner.filter(inFlow).map((each) => [each, (each as HTMLElement).offsetHeight]));
  for (const scroller of [pageScroller(), ...panes.map(({ pane }) => pane)]) {
    const { scrollTop: top, scrollLeft: left } = scroller;
    undo.push(() => scroller.scrollTo({ top, left, behavior: "instant" }));
  }
}

/** A banner that is `100vh` tall would grow with the window for ever. */
function pinHeights(): void {
  const grown = (element: Element): boolean =>
    Math.abs((element as HTMLElement).offsetHeight - (heights.get(element) ?? 0)) > 1;
  for (let round = 0; round < 8; round++) {
    const changed = [...heights.keys()].filter(grown);
    const parents = new Set(changed.flatMap((each) => selfAndAncestors(each).slice(1)));
    const innermost = changed.filter((each) => !parents.has(each));
    if (innermost.length === 0) return;
    for (const element of innermost) {
      const height = `${heights.get(element)}px`;
      undo.push(restyle(element, { "min-height": height, "box-sizing": "border-box" }));
      if (grown(element)) undo.push(restyle(element, { height, "max-height": height }));
      heights.delete(element);
    }
  }
}

/** A pane of a fixed height does not grow with the window, so it is expanded to the height of its content. */
function expandPane(pane: Element): void {
  undo.push(
    restyle(pane, {
      height: `${pane.clientHeight + overflow(pane)}px`,
      "max-height": "none",
      flex: "none",
      "box-sizing": "content-box",
    }),
  );
  for (let outer = renderedParent(pane); outer && outer !== document.body; outer = renderedParent(outer)) {
    if (outer.scrollHeight > outer.clientHeight + 1)
      undo.push(restyle(outer, { height: "auto", "max-height": "none" }));
  }
}

export async function afterGrowing(windowHeight: number, announce: boolean): Promise<void> {
  await waitForWindowSize("innerHeight", windowHeight);
  withoutObserving(() => {
    pinHeights();
    for (const { pane, height } of panes)
      if (pane.clientHeight <= height && overflow(pane) > 1) expandPane(pane);
  });
  for (const scroller of [pageScroller(), ...panes.map(({ pane }) => pane)]) {
    scroller.scrollTo({ top: 0, behavior: "instant" });
    // Older lazy loaders and virtual lists look at the window only when it scrolls.
    if (announce)
      (scroller === pageScroller() ? document : scroller).dispatchEvent(
        new Event("scroll", { bubbles: scroller === pageScroller() }),
      );
  }
}

export async function restoreHeight(windowHeight: number): Promise<void> {
  await waitForWindowSize("innerHeight", windowHeight);
  withoutObserving(() => {
    for (const restore of undo.splice(0).reverse()) restore();
  });
}
