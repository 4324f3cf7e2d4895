import { withoutObserving } from "../dom/changes.js";
import { clippingAncestors, elementBox } from "../dom/geometry.js";
import { restyle } from "../dom/styles.js";
import { closest, descendants, idToElement, selfAndAncestors } from "../dom/tree.js";
import { isShowing } from "../dom/visibility.js";
import { hiddenWidth } from "../input/scrolling.js";
import { waitForWindowSize } from "./window-size.js";

const TABLE = "table, [role=table], [role=grid], [role=treegrid]";
/** A grid that would be wider than this, in CSS pixels, is pictured as it shows: nobody could read all of it. */
const WIDEST_GRID = 4000;

const undo: (() => void)[] = [];
let panes: Element[] = [];
let widths = new Map<Element, number>();

/** The boxes that scroll sideways and so hide a part of an element, or of the table that it is a frame for. */
function findPanes(element: Element): Element[] {
  const { width, height } = elementBox(element);
  const around = clippingAncestors(element).containers.filter(
    (each) => hiddenWidth(each) > 1 && each.clientWidth < width - 1,
  );
  const holdsTable = (pane: Element): boolean =>
    hiddenWidth(pane) > 1 &&
    // A chapter that has scrolled sideways means to show those columns.
    pane.scrollLeft === 0 &&
    pane.scrollWidth <= WIDEST_GRID &&
    pane.clientWidth > 0.4 * width &&
    !!(closest(pane, TABLE) ?? pane.querySelector(TABLE)) &&
    elementBox(closest(pane, TABLE) ?? pane).height > 0.6 * height &&
    isShowing(pane);
  return [...around, ...[element, ...descendants(element)].filter(holdsTable)];
}

/** How much wider the window must be to show all the columns of some elements. */
export function missingWidth(ids: number[]): number {
  panes = ids.map(idToElement).flatMap(findPanes);
  const boxes = panes.flatMap((pane) => selfAndAncestors(pane)).filter((each) => !each.matches("html"));
  widths = new Map(boxes.reverse().map((each) => [each, elementBox(each).width]));
  return Math.max(0, ...panes.map(hiddenWidth));
}

/** Boxes of a fixed or a greatest width have not followed the window, so they are widened, outermost first. */
export async function afterWidening(windowWidth: number, by: number): Promise<void> {
  await waitForWindowSize("innerWidth", windowWidth);
  withoutObserving(() => {
    for (const [element, before] of widths) {
      if (elementBox(element).width >= before + by - 1 || panes.every((pane) => hiddenWidth(pane) <= 1))
        continue;
      undo.push(restyle(element, { "min-width": `${before + by}px`, "box-sizing": "border-box" }));
    }
  });
  // Virtual columns are drawn anew on a scroll.
  for (const pane of panes) pane.dispatchEvent(new Event("scroll"));
}

export async function restoreWidth(windowWidth: number): Promise<void> {
  await waitForWindowSize("innerWidth", windowWidth);
  withoutObserving(() => {
    for (const restore of undo.splice(0).reverse()) restore();
  });
}
