import { area, centre, intersection, type Point } from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";
import { clipped, clippingAncestors, elementBox, toBox, windowBox } from "./geometry.js";
import {
  clickThroughElements,
  isForcingPointerEvents,
  pointsIn,
  stackAt,
  withoutForcing,
  withPointerEvents,
} from "./hit.js";
import { cachedRead } from "./read-cache.js";
import {
  closest,
  containsDeep,
  getShadowRoot,
  queryAll,
  renderedParent,
  selfAndAncestors,
  tiedLabels,
} from "./tree.js";

/** `offscreen` can be scrolled to, and `underBar` can be scrolled out from under a sticky bar. */
export type VisibilityState = "visible" | "offscreen" | "underBar" | "covered" | "hidden";

export interface Visibility {
  state: VisibilityState;
  box: Box;
  /** The part of `box` that is in the window and not clipped. */
  shown: Box;
  /** The share of `shown` that nothing lies over. */
  clear: number;
  /** For `hidden`, how. */
  why?: string;
  cover?: Element;
  /** What lies over it is a sticky bar. */
  bar?: boolean;
}

export const effectiveOpacity = cachedRead((element: Element): number => {
  const parent = renderedParent(element);
  return Number(getComputedStyle(element).opacity) * (parent ? effectiveOpacity(parent) : 1);
});

const cutToNothing = cachedRead((element: Element): boolean => {
  const style = getComputedStyle(element);
  const parent = renderedParent(element);
  return (
    (/^rect\([01]px, [01]px, [01]px, [01]px\)/.test(style.clip) && /absolute|fixed/.test(style.position)) ||
    /^inset\((50|100)%\)|^circle\(0(px|%)/.test(style.clipPath) ||
    (!!parent && cutToNothing(parent))
  );
});

/** Why an element is not painted, if it is not. */
export const hiddenReason = cachedRead((element: Element): string | undefined => {
  const boxed = (each: Element): boolean => getComputedStyle(each).display !== "contents";
  if (!element.checkVisibility() && !selfAndAncestors(element).find(boxed)?.checkVisibility())
    return "it is not displayed";
  if (getComputedStyle(element).visibility !== "visible") return "its visibility is hidden";
  if (effectiveOpacity(element) < 0.05) return "it is transparent";
  if (cutToNothing(element)) return "it is clipped away";
  return undefined;
});

export const EDITOR = ".cm-editor, .CodeMirror, .monaco-editor, .ace_editor";

/** What the reader sees of a control: a styled checkbox, file button, list or editor hides the real one behind a drawing. */
export function visiblePart(element: Element): Element {
  const takesKeys = element.matches(
    "textarea:not([aria-hidden=true]), [role=textbox]:not([contenteditable])",
  );
  if (takesKeys)
    return (
      (element.parentElement?.closest(EDITOR) && element.checkVisibility() && editorAround(element)) ||
      element
    );
  if (
    !element.matches(
      "input:is([type=checkbox], [type=radio], [type=file], [type=range], [role=combobox]), select",
    )
  )
    return element;
  const shows = (each: Element): boolean => !hiddenReason(each) && area(elementBox(each)) > 16;
  if (shows(element) && clipped(element, elementBox(element)).reachable) return element;
  const labels = tiedLabels(element);
  const around = selfAndAncestors(element).slice(1, element.matches("[role=combobox]") ? 4 : 2);
  const drawnOver = element.checkVisibility() ? around.filter((each) => area(elementBox(each)) < 40_000) : [];
  // A label that stands elsewhere in the form is the control's name, and not its drawing.
  const apart = labels.every((label) => !label.contains(element) && !around[0]?.contains(label));
  const overlaid = area(elementBox(element)) > 16 || apart;
  return (overlaid ? [...drawnOver, ...labels] : [...labels, ...drawnOver]).find(shows) ?? element;
}

/** Not for the fields of an editor's own search box. */
function editorAround(element: Element): Element | undefined {
  const { width, height } = element.getBoundingClientRect();
  return Math.min(width, height) < 16 ||
    hiddenReason(element) ||
    element.matches(".CodeMirror > div > textarea")
    ? closest(element, EDITOR)
    : undefined;
}

function parseAlpha(colour: string): number {
  return Number(/^rgba\(.*, ([\d.]+)\)$|\/ ([\d.]+)\)$/.exec(colour)?.slice(1).find(Boolean) ?? 1);
}

function coversMostOfWindow(element: Element): boolean {
  return area(intersection(elementBox(element), windowBox())) > 0.6 * area(windowBox());
}

/** Whether an element hides what lies behind it. Watermarks, ripples and click catchers do not. */
export function paints(element: Element): boolean {
  const style = getComputedStyle(element);
  const pictured = style.backgroundImage !== "none" && !/rgba|url/.test(style.backgroundImage);
  const solid = pictured || style.backdropFilter !== "none" || element.matches("img, video, iframe, :modal");
  return (solid ? 1 : parseAlpha(style.backgroundColor)) * effectiveOpacity(element) >= 0.25;
}

export function openModal(): Element | undefined {
  const shown = queryAll("dialog:modal, [aria-modal=true]").filter(
    (modal) => !hiddenReason(modal) && area(clipped(modal, elementBox(modal)).shown) > 0,
  );
  const onTop = (modal: Element): boolean =>
    pointsIn(clipped(modal, elementBox(modal)).shown).some((point) =>
      containsDeep(modal, stackAt(point)[0] ?? modal),
    );
  return shown.findLast(onTop);
}

export function isInLabelFor(element: Element, other: Element): boolean {
  return (closest(other, "label") as HTMLLabelElement | undefined)?.control === element;
}

const paintedClickThroughBoxes = cachedRead<void, Box[]>(() =>
  clickThroughElements().filter(paints).map(elementBox),
);

/** What lies over an element at a point: nothing is `null`, and `undefined` means that the element is not there. */
function coverAt(element: Element, point: Point, modal: Element | undefined): Element | null | undefined {
  if (modal || !isForcingPointerEvents()) return coverIn(stackAt(point), element, modal);
  const spot = { x: point.x - 1, y: point.y - 1, width: 2, height: 2 };
  const mayBeCovered = paintedClickThroughBoxes().some((box) => area(intersection(box, spot)) > 0);
  const isClear =
    !mayBeCovered &&
    (isOnTopAt(element, point) ||
      coverIn(
        withoutForcing(() => stackAt(point)),
        element,
      ) === null);
  return isClear ? null : coverIn(stackAt(point), element);
}

/** Asking for the topmost element is much quicker than asking for all at a point. */
function isOnTopAt(element: Element, { x, y }: Point): boolean {
  const top = document.elementFromPoint(x, y);
  return !!top && element.contains(top) && !getShadowRoot(top);
}

function coverIn(stack: Element[], element: Element, modal?: Element): Element | null | undefined {
  const depth = stack.findIndex((each) => containsDeep(element, each));
  if (depth < 0) return undefined;
  const above = stack
    .slice(0, depth)
    .filter((each) => !containsDeep(each, element) && !isInLabelFor(element, each));
  if (modal && above.some((each) => coversMostOfWindow(each) || containsDeep(modal, each))) return modal;
  return above.find(paints) ?? null;
}

const isSoleModal = cachedRead(
  (modal: Element) => modal.matches(":modal") && queryAll(":modal").length === 1,
);

function findCovers(
  element: Element,
  shown: Box,
  modal: Element | undefined,
  thorough: boolean,
): (Element | null)[] {
  // All that is outside the browser's own modal is inert, so no hit test would find it.
  if (modal && isSoleModal(modal)) return [modal];
  const lines = [...element.getClientRects()].map((line) => intersection(toBox(line), shown)).filter(area);
  const covers: (Element | null)[] = [];
  // A bar that hides only the first lines of a tall element lies beyond the nine points.
  const edges = thorough
    ? [2, shown.height - 2].map((down) => ({ x: centre(shown).x, y: shown.y + down }))
    : [];
  for (const point of [...(lines.length > 1 ? lines : [shown]).flatMap(pointsIn), ...edges]) {
    const cover = coverAt(element, point, modal);
    if (cover !== undefined) covers.push(cover);
    if (cover === null && !thorough) return [null];
  }
  // So does a frozen column that hides only the first letters of a wide one.
  for (const across of thorough && covers.length > 0 ? [2, shown.width - 2] : []) {
    const cover = coverAt(element, { x: shown.x + across, y: centre(shown).y }, modal);
    if (cover && isFrozenColumn(cover) && isBar(cover, element)) covers.push(cover);
  }
  if (covers.length > 0) return covers;
  if (modal?.matches(":modal")) return [modal];
  // The hit test never finds an inert element, so what is found in its place decides.
  if (closest(element, "[inert]")) {
    const found = pointsIn(shown).map((point) => stackAt(point).find((each) => !containsDeep(each, element)));
    return found.map((each) => (each && (modal ?? (paints(each) ? each : null))) ?? null);
  }
  return isForcingPointerEvents()
    ? [null]
    : withPointerEvents(() => findCovers(element, shown, modal, thorough));
}

/** The fixed or sticky element that holds this one in place. */
export function pinnedAncestor(element: Element): Element | undefined {
  return selfAndAncestors(element).find((each) => /fixed|sticky/.test(getComputedStyle(each).position));
}

/** Whether an element stays in place only while its container scrolls sideways. */
export function isFrozenColumn(element: Element): boolean {
  const { position, top, bottom, left, right } = getComputedStyle(pinnedAncestor(element) ?? element);
  return (
    position === "sticky" && top === "auto" && bottom === "auto" && (left !== "auto" || right !== "auto")
  );
}

function isBar(cover: Element, element: Element): boolean {
  const bar = pinnedAncestor(cover);
  if (!bar || containsDeep(bar, element) || coversMostOfWindow(bar)) return false;
  // A dialog is closed, not scrolled past. Its own heading and buttons are bars to what is in it.
  const dialog = closest(cover, "dialog, [role$=dialog]");
  if (dialog && !containsDeep(dialog, element)) return false;
  const { containers, fixed } = clippingAncestors(element);
  const scrollers = fixed ? containers : [...containers, document.documentElement];
  return scrollers.some(
    (each) => each.scrollHeight > each.clientHeight || each.scrollWidth > each.clientWidth,
  );
}

export interface VisibilityOptions {
  modal: Element | undefined;
  /** Try every point, rather than stop at the first that is clear. */
  thorough?: boolean;
  /** Judge only this part of the element. */
  part?: Box;
}

export function checkVisibility(
  control: Element,
  { modal, thorough = false, part }: VisibilityOptions,
): Visibility {
  const element = visiblePart(control);
  const why = hiddenReason(element);
  const box = part ?? (why ? toBox(element.getBoundingClientRect()) : elementBox(element));
  const hidden = (how: string): Visibility => ({ state: "hidden", box, shown: box, clear: 0, why: how });
  if (why) return hidden(why);
  if (area(box) <= 2) return hidden("it has no size");
  const { shown, reachable } = clipped(element, box);
  const behind = modal && !containsDeep(modal, element) && !containsDeep(element, modal) ? modal : undefined;
  if (area(shown) === 0) {
    if (behind) return { state: "covered", box, shown, clear: 0, cover: behind };
    return reachable
      ? { state: "offscreen", box, shown, clear: 0 }
      : hidden("it is clipped away or off the screen");
  }
  const covers = findCovers(element, shown, behind, thorough);
  const cover = covers.find((each) => each !== null);
  const clear = covers.filter((each) => each === null).length / covers.length;
  const bar = !behind && [...new Set(covers)].some((each) => !!each && isBar(each, element));
  return { state: clear > 0 ? "visible" : bar ? "underBar" : "covered", box, shown, clear, cover, bar };
}

/** Whether any of an element is painted in the window, whatever lies over it. */
export function isShowing(element: Element): boolean {
  return !hiddenReason(element) && area(clipped(element, elementBox(element)).shown) > 0;
}
