import { area, boundingBox, intersection } from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";
import { elementBox, isFloating, textBoxes, windowBox } from "../dom/geometry.js";
import { withReadCache } from "../dom/read-cache.js";
import { descendants, elementToId, idToElement, renderedChildren, selfAndAncestors } from "../dom/tree.js";
import { EDITOR, isShowing, paints, visiblePart } from "../dom/visibility.js";
import { drawnFrame, unitBoxes } from "../labels/field-frame.js";
import { INPUT, inputsIn } from "../labels/kinds.js";
import { boxWithPopups } from "./growing.js";

const DIALOG_OR_MODAL = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true]";
const FIELD_OR_COMBOBOX = "input, select, textarea, [role=combobox], [role=textbox]";
const CONTENT = `${FIELD_OR_COMBOBOX}, button, img, svg, canvas, video, iframe`;
/** How far a ring reaches from its element. */
const RING_REACH = 5;

/** What a clip to an element takes in. `bare` is text without a box around it, which needs a margin. */
export function clipExtent(id: number): { box: Box; bare: boolean } {
  return withReadCache(() => {
    const element = idToElement(id);
    const parts = dialogPanels(element) ?? [element];
    return {
      box: boundingBox([
        ...parts.map((part) => boxWithPopups(elementToId(part))),
        ...floatingLabels(element),
      ]),
      bare: !parts.some(hasFrame) && !element.matches(CONTENT) && hasText(element),
    };
  });
}

/** Where a ring belongs, when that is not around the element's own box. */
export function ringExtent(id: number): Box | undefined {
  return withReadCache(() => {
    const element = idToElement(id);
    const panels = dialogPanels(element);
    if (panels && panels[0] !== element) return boundingBox(panels.map(elementBox));
    const whole = wholeControl(element);
    const labels = [...floatingLabels(whole), ...(element.matches(INPUT) ? unitBoxes(whole) : [])];
    const isOwn = labels.length === 0 && whole === element;
    return isOwn ? undefined : boundingBox([elementBox(visiblePart(element)), elementBox(whole), ...labels]);
  });
}

/** A library's field is a bare input inside a drawn frame, its switch a knob on a track, and its slider a thumb. */
function wholeControl(element: Element): Element {
  if (!element.matches(INPUT) || element.matches(":is([type=checkbox], [type=radio]):not([role=switch])"))
    return element;
  const shown = visiblePart(element);
  const { width, height } = elementBox(shown);
  const near = selfAndAncestors(shown).slice(0, 5);
  if (element.matches("input[role=switch]"))
    return (
      near.findLast(
        (each) => !hasText(each) && elementBox(each).width < 80 && elementBox(each).height < height + 24,
      ) ?? element
    );
  const frame = drawnFrame(element);
  // A toolbar or a table cell has a frame too, around more than this field.
  const isOwn =
    inputsIn(frame).length <= 1 &&
    frame.querySelectorAll("a, button").length <=
      2 + frame.querySelectorAll("[class*=tag i], [class*=chip i]").length &&
    !frame.matches("td, th, header, [role=toolbar]");
  const fits =
    element.matches("[role=combobox], [role=slider], [type=range]") ||
    frame.matches(EDITOR) ||
    elementBox(frame).width < width + 160;
  return isOwn && fits && elementBox(frame).height < Math.max(height, 24) + 40 ? frame : element;
}

/** Libraries often put `role=dialog` on a layer that covers the window. The reader's dialog is what is drawn in it. */
function dialogPanels(element: Element): Element[] | undefined {
  return element.matches(DIALOG_OR_MODAL) || (isFloating(element) && coversWindow(element))
    ? drawnParts(element)
    : undefined;
}

function drawnParts(element: Element): Element[] {
  const children = [...renderedChildren(element)];
  if (
    isOpaque(element) ||
    element.matches(CONTENT) ||
    children.some((node) => node instanceof Text && hasText(node))
  )
    return [element];
  const inner = children
    .filter((node) => node instanceof Element)
    .filter(holdsContent)
    .flatMap(drawnParts);
  const framesThem = hasFrame(element) && !coversWindow(element) && !inner.every(isOpaque);
  return inner.length === 0 || framesThem ? [element] : inner;
}

function holdsContent(element: Element): boolean {
  return [element, ...descendants(element)].some(
    (each) =>
      (each.matches(CONTENT) ||
        [...renderedChildren(each)].some((node) => node instanceof Text && hasText(node))) &&
      isShowing(each),
  );
}

function hasText(node: Node): boolean {
  return Boolean(node.textContent?.trim());
}

function isOpaque(element: Element): boolean {
  return paints(element) && !/^rgba|\//.test(getComputedStyle(element).backgroundColor);
}

function hasFrame(element: Element): boolean {
  const { boxShadow, borderLeftWidth } = getComputedStyle(element);
  return paints(element) || boxShadow !== "none" || borderLeftWidth !== "0px";
}

function coversWindow(element: Element): boolean {
  return area(intersection(elementBox(element), windowBox())) > 0.9 * area(windowBox());
}

/** The text of a label that sits on a field's top edge, as in Material Design. */
function floatingLabels(element: Element): Box[] {
  const box = elementBox(element);
  const isSmall = (each: Element) => elementBox(each).height < box.height + 80;
  if (![element, ...descendants(element)].some((each) => each.matches(FIELD_OR_COMBOBOX))) return [];
  const group = selfAndAncestors(element).slice(0, 4).findLast(isSmall) ?? element;
  return descendants(group).flatMap((holder) => {
    const lines = [...renderedChildren(holder)]
      .filter((node) => node instanceof Text && hasText(node))
      .flatMap(textBoxes);
    const onEdge = lines.filter((line) => {
      const within = line.x >= box.x - RING_REACH && line.x < box.x + box.width;
      const depth = line.y + line.height - box.y;
      return within && line.y < box.y && depth > (isFloating(holder) ? -RING_REACH : line.height / 4);
    });
    return onEdge.length > 0 && isShowing(holder) ? onEdge : [];
  });
}
