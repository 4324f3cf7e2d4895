import type { LocalTarget } from "../../manifest/targets.js";
import { area, centre, type Point } from "../../record/boxes.js";
import { createSecretFinder } from "../../secrets/finder.js";
import { elementBox, windowBox } from "../dom/geometry.js";
import { withPointerEvents } from "../dom/hit.js";
import { containsDeep, descendants, selfAndAncestors } from "../dom/tree.js";
import { findControl, INPUT } from "../labels/kinds.js";
import { findField, getTestId, hasControlRole, isControl } from "../labels/naming.js";
import { settings } from "../settings.js";
import { DomSnapshot } from "../targets/dom-snapshot.js";
import { findFormTarget } from "../targets/outcome.js";
import { uniqueTarget } from "../targets/unique.js";
import type { Subject } from "./messages.js";
import { hasHandler } from "./page/reactions.js";

/** How far above the element under the pointer its control may be. */
const MAX_DEPTH = 10;
const ENTRY = "tr, li, th, [role=row], [role=columnheader], [role=listitem], [role=gridcell]";
const MAX_ENTRY_HEIGHT = 160;

/** Lower is better: a test id, then words, then a selector, and order last. */
export function brittleness({ testid, css, nth, within }: LocalTarget): number {
  const own = (testid ? 0 : 1) + (css ? 10 : 0) + (nth ? 20 : 0);
  return own + (within ? brittleness(within) / 2 : 0);
}

export function isLarge(element: Element): boolean {
  return element.matches("html, body") || area(elementBox(element)) > 0.35 * area(windowBox());
}

/** Wrappers with a test id, through which a step reaches the same field or the same spot. */
function wrappers(element: Element): Element[] {
  const size = area(elementBox(element));
  return selfAndAncestors(element)
    .slice(1, 4)
    .filter((each) => getTestId(each) !== undefined && !isLarge(each))
    .filter((each) =>
      element.matches(INPUT) ? findField(each, INPUT) === element : area(elementBox(each)) <= 1.5 * size,
    );
}

/**
 * The target that `probe` gives the element. Where that needs `css` or `nth`, it is that of a wrapper or of one of
 * `standIns` that does not. `unquoted` are texts that it must not hold.
 */
export function describe(element: Element, standIns: Element[] = [], unquoted: string[] = []): Subject {
  const { findSecrets } = settings;
  if (unquoted.length > 0)
    settings.findSecrets = createSecretFinder(unquoted.map((text) => ({ text, style: "cover" })));
  try {
    return withPointerEvents(() => {
      const dom = new DomSnapshot();
      let target = uniqueTarget(element, dom, true);
      for (const other of [...wrappers(element), ...standIns]) {
        if (brittleness(target) < 5) break;
        const offered = uniqueTarget(other, dom, true);
        if (brittleness(offered) < Math.min(5, brittleness(target))) target = offered;
      }
      const label = (isControl(element) && dom.readerName(element)) || dom.label(element);
      return { target, label, form: findFormTarget(element, dom) };
    });
  } finally {
    settings.findSecrets = findSecrets;
  }
}

/** The control that a press on this element works, if there is one. */
export function controlAt(hit: Element): Element | undefined {
  const isOperable = (each: Element): boolean =>
    each.matches("label") ? findControl(each) !== each : isControl(each);
  const control = selfAndAncestors(hit).slice(0, MAX_DEPTH).find(isOperable);
  return control && (hasControlRole(control) || !isLarge(control)) ? control : undefined;
}

export interface Region {
  element: Element;
  /** It, or a box around it, has a handler for clicks. */
  listens: boolean;
  /** That handler is for this element alone. */
  handled: boolean;
}

/** For an element that is no control: the row or box that a reader would say they clicked. */
export function regionAt(hit: Element): Region {
  const icon = hit.closest("svg");
  const start = icon && !isSurface(icon) ? icon : hit;
  const isSmall = (each: Element): boolean => elementBox(each).height <= MAX_ENTRY_HEIGHT && !isLarge(each);
  const line = selfAndAncestors(start).slice(0, MAX_DEPTH);
  const owner = line.find((each) => hasHandler(each, "press") && !isLarge(each));
  // A handler on a whole list or table serves each of its entries.
  const entry = line
    .slice(0, owner ? line.indexOf(owner) + 1 : 4)
    .find((each) => (getTestId(each) !== undefined || each.matches(ENTRY)) && isSmall(each));
  const isOwn =
    owner && isSmall(owner) && (owner.matches(ENTRY) || !owner.querySelector(`${INPUT}, a, button, li, tr`));
  return { element: entry ?? (isOwn ? owner : start), listens: !!owner, handled: !!isOwn };
}

/** Where a click on this element would land too: what is under the pointer, what centres on it, and its words. */
export function standInsFor(hit: Element, element: Element): Element[] {
  const box = elementBox(element);
  const centresOnIt = (each: Element): boolean => {
    const { x, y } = centre(elementBox(each));
    return x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
  };
  const around = selfAndAncestors(element)
    .slice(1, 6)
    .filter((each) => each.matches(ENTRY) && centresOnIt(each) && area(elementBox(each)) < 4 * area(box));
  const under = selfAndAncestors(hit).filter((each) => each !== element && containsDeep(element, each));
  const words = descendants(element).filter(
    (each) => each.childElementCount === 0 && !isControl(each) && each.textContent?.trim(),
  );
  return [...around, ...under, ...words.slice(0, 2)];
}

/** On a drawing surface the place is a part of the step. */
export function isSurface(element: Element): boolean {
  const { width, height } = elementBox(element);
  return (
    (element.matches("canvas, svg, svg *, img[usemap]") && width > 150 && height > 80) || isLarge(element)
  );
}

export function offsetIn(element: Element, point: Point, box = elementBox(element)): Point {
  return { x: Math.round(point.x - box.x), y: Math.round(point.y - box.y) };
}
