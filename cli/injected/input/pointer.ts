import { area, intersection, type Point } from "../../record/boxes.js";
import { clipped, elementBox, toBox, windowBox } from "../dom/geometry.js";
import { pointsIn, stackAt } from "../dom/hit.js";
import { containsDeep, idToElement, selfAndAncestors } from "../dom/tree.js";
import { isInLabelFor, paints, visiblePart } from "../dom/visibility.js";
import { describeElement, hasControlRole, isDisabled } from "../labels/naming.js";

export type ClickPoint = { point: Point } | { blocker: string } | { disabled: true };

/** Whether a click on `hit` counts as a click on `element`. */
function reaches(element: Element, hit: Element): boolean {
  if (containsDeep(element, hit) || isInLabelFor(element, hit)) return true;
  if (getComputedStyle(element).pointerEvents === "none")
    return containsDeep(hit, element) || !paints(hit) || element instanceof SVGElement;
  // Widgets lay a clear part of themselves over their own text.
  const widget = selfAndAncestors(element)[2];
  const clear =
    !paints(hit) && !containsDeep(hit, element) && area(elementBox(hit)) < 0.1 * area(windowBox());
  // The value of a searchable list lies over its field.
  const yields =
    !hasControlRole(element) || (element.matches("input[role=combobox]") && !hasControlRole(hit));
  return clear && yields && !!widget && containsDeep(widget, hit);
}

function candidatePoints(element: Element, at: Point | undefined): Point[] {
  const box = elementBox(element);
  if (at) return [{ x: box.x + at.x, y: box.y + at.y }];
  const { shown } = clipped(element, box);
  const lines = [...element.getClientRects()].map((line) => intersection(toBox(line), shown)).filter(area);
  return (lines.length > 1 ? lines : [shown]).flatMap(pointsIn);
}

/** Where the pointer reaches an element, or what keeps it from that. `at` counts from the element's corner. */
export function clickPoint(id: number, needsEnabled: boolean, at?: Point): ClickPoint {
  const control = idToElement(id);
  const element = visiblePart(control);
  if (needsEnabled && isDisabled(control)) return { disabled: true };
  const hits = candidatePoints(element, at).map((point) => ({ point, hit: stackAt(point)[0] }));
  const open = hits.filter(({ hit }) => hit && (hit === control || reaches(element, hit)));
  // The middle of a row or a card may be a button of its own, which does something else.
  const isOther = (hit: Element | undefined): boolean =>
    !!hit &&
    selfAndAncestors(hit).some(
      (each) => each !== element && containsDeep(element, each) && hasControlRole(each),
    );
  const several = element.querySelectorAll("a, button, input").length > 1;
  const best = (several ? open.find(({ hit }) => !isOther(hit)) : undefined) ?? open[0];
  const inactive = hasControlRole(control) && getComputedStyle(element).pointerEvents === "none";
  if (needsEnabled && inactive && element === control) return { disabled: true };
  if (best) return { point: best.point };
  const blocker = hits[0]?.hit;
  return { blocker: blocker ? describeElement(blocker) : "the edge of the window" };
}

/** In a parent document: what keeps the pointer from a frame at a point. */
export function blockerOver(id: number, point: Point): string | undefined {
  const [hit] = stackAt(point);
  if (hit === idToElement(id)) return undefined;
  return hit ? describeElement(hit) : "the edge of the window";
}
