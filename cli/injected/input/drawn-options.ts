import { requireFrame } from "../clock/tick.js";
import { changes } from "../dom/changes.js";
import { elementBox, isFloating } from "../dom/geometry.js";
import { visibleText } from "../dom/text.js";
import {
  allElements,
  closest,
  containsDeep,
  descendants,
  elementToId,
  idToElement,
  renderedChildren,
  selfAndAncestors,
} from "../dom/tree.js";
import { hiddenReason, isShowing } from "../dom/visibility.js";

const OPTION = "[role=option], [role^=menuitem]";
/** How far a popup may stand from its list, in CSS pixels. */
const POPUP_GAP = 24;

/** The elements with words that showed before the list was opened. */
let before = new WeakSet<Element>();

function showsOwnText(element: Element): boolean {
  const hasText = [...renderedChildren(element)].some(
    (node) => node instanceof Text && node.data.trim() !== "",
  );
  return hasText && !hiddenReason(element) && !isCollapsed(element);
}

/** Some lists keep their options for screen readers in a box of no size. */
function isCollapsed(element: Element): boolean {
  return selfAndAncestors(element).some(
    (each) =>
      (each.clientHeight <= 1 || each.clientWidth <= 1) &&
      each !== document.body &&
      getComputedStyle(each).overflow !== "visible",
  );
}

/** The popup of a list that is open already: it holds what the list controls, or has just appeared beside it. */
function openPopups(list: Element): Element[] {
  const isApart = (each: Element): boolean => !containsDeep(each, list) && isShowing(each);
  const controlled = [list, ...descendants(list)].flatMap((each) => {
    const id = each.getAttribute("aria-controls") ?? each.getAttribute("aria-owns");
    const popup = id && (each.getRootNode() as Document).getElementById(id);
    return (popup && !hiddenReason(popup) && selfAndAncestors(popup).slice(0, 3).find(isApart)) || [];
  });
  const { x, y, width, height } = elementBox(list);
  const adjoins = (each: Element): boolean => {
    const box = elementBox(each);
    const gap = Math.min(Math.abs(box.y - y - height), Math.abs(y - box.y - box.height));
    return gap <= POPUP_GAP && box.x < x + width && x < box.x + box.width;
  };
  const appeared = [...changes.shown]
    .filter((each) => each.isConnected)
    .flatMap((each) => [each, ...descendants(each)])
    .filter((each) => isFloating(each) && isApart(each) && adjoins(each));
  return [...controlled, ...appeared];
}

/** Call before the click that opens a list. Whatever words appear after it are the options. */
export function beforeOpeningList(id: number): void {
  const popups = openPopups(idToElement(id));
  const outside = allElements().filter((each) => !popups.some((popup) => containsDeep(popup, each)));
  before = new WeakSet(outside.filter(showsOwnText));
}

/** Words that are split over inline elements, as a highlighted match is, make one option. */
function wholeLine(element: Element): Element {
  return selfAndAncestors(element).find((each) => getComputedStyle(each).display !== "inline") ?? element;
}

function optionElements(): Element[] {
  const worded = allElements().filter((each) => !before.has(each) && showsOwnText(each));
  const options = worded.filter((each) => !closest(each, "[aria-live], [role=tooltip], [role=status]"));
  return [...new Set(options.flatMap((each) => [wholeLine(each), each]))];
}

/** The options of the list that was opened, whether or not they have a role. */
export function drawnOptions(): { id: number; label: string; disabled: boolean }[] {
  return optionElements().map((each) => ({
    id: elementToId(each),
    label: visibleText(each),
    disabled: !!closest(each, "[aria-disabled=true]") || getComputedStyle(each).cursor === "not-allowed",
  }));
}

/** A virtual list holds only the options near its window. False when it did not move. */
export function scrollOptions(to: "start" | "on"): boolean {
  const options = optionElements();
  const option = options.findLast((each) => closest(each, OPTION)) ?? options.at(-1);
  const scroller = (option ? selfAndAncestors(option) : [])
    .slice(1, 7)
    .find(
      (each) => each.scrollHeight > each.clientHeight + 8 && getComputedStyle(each).overflowY !== "visible",
    );
  if (!scroller || scroller.matches("html, body")) return false;
  const top = scroller.scrollTop;
  scroller.scrollTo({ top: to === "start" ? 0 : top + scroller.clientHeight * 0.9, behavior: "instant" });
  requireFrame();
  return scroller.scrollTop !== top;
}
