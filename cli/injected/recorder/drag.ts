import { area, type Point } from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";
import { toBox } from "../dom/geometry.js";
import { stackAt } from "../dom/hit.js";
import { allElements, closest, containsDeep, selfAndAncestors } from "../dom/tree.js";
import { hiddenReason } from "../dom/visibility.js";
import { getTestId, isControl } from "../labels/naming.js";
import type { UserAction } from "./messages.js";
import { brittleness, describe, isSurface, offsetIn } from "./subject.js";

/** Where each element was before a drag moved anything. A replay aims at the page in that state. */
export type Layout = Map<Element, Box>;

export function readLayout(): Layout {
  return new Map(allElements().map((element) => [element, toBox(element.getBoundingClientRect())]));
}

function holds({ x, y, width, height }: Box, point: Point): boolean {
  return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
}

function dropElement(source: Element, point: Point, layout: Layout): Element | undefined {
  const size = (element: Element): number => area(layout.get(element) ?? { ...point, width: 0, height: 0 });
  const wasThere = (element: Element): boolean => {
    const box = layout.get(element);
    return (
      !!box &&
      Math.min(box.width, box.height) > 2 &&
      holds(box, point) &&
      element.isConnected &&
      !containsDeep(source, element)
    );
  };
  const under = stackAt(point).find(wasThere);
  // A list that sorts during the drag has moved the entry that was here.
  const inside = [...layout.keys()].filter(
    (each) => wasThere(each) && (!under || containsDeep(under, each)) && !hiddenReason(each),
  );
  const hit = inside.toReversed().sort((a, b) => size(a) - size(b))[0] ?? under;
  if (!hit) return undefined;
  const line = selfAndAncestors(hit).slice(0, 6);
  const isPeer = (each: Element): boolean =>
    each.localName === source.localName &&
    each.classList[0] === source.classList[0] &&
    !containsDeep(each, source) &&
    Math.abs(size(each) - size(source)) <= size(source);
  const isNamed = (each: Element): boolean =>
    isControl(each) ||
    getTestId(each) !== undefined ||
    each.matches("li, tr, [role], [aria-label], [aria-labelledby], [ondrop]");
  return line.find(isPeer) ?? line.slice(0, 4).find(isNamed) ?? hit;
}

/** The step for a drag that ends at `point`. `start` is where in the source it began. */
export function toDrag(source: Element, start: Point, point: Point, layout: Layout): UserAction | undefined {
  const under = dropElement(source, point, layout) ?? (isSurface(source) ? source : undefined);
  if (!under) return undefined;
  // A place in something that has a name lasts longer than the order of its parts.
  const goal =
    selfAndAncestors(under)
      .slice(0, 6)
      .find((each) => describe(each).target.nth === undefined) ?? under;
  const { target } = describe(goal);
  const sourceBox = layout.get(source);
  const free =
    goal !== under ||
    isSurface(goal) ||
    containsDeep(goal, source) ||
    (brittleness(target) >= 10 && !!sourceBox && area(layout.get(goal) ?? sourceBox) > 4 * area(sourceBox));
  return {
    action: "drag",
    at: isSurface(source) ? offsetIn(source, start, sourceBox) : undefined,
    to: { ...target, at: free ? offsetIn(goal, point, layout.get(goal)) : undefined },
  };
}

/** Whether a press that moved was a drag, a click that slipped, or neither, as when it selected text. */
export function judgeMove(
  source: Element,
  end: MouseEvent,
  layout: Layout,
  followed: boolean,
): "drag" | "click" | "none" {
  const { cursor } = getComputedStyle(source);
  const [now, before] = [source.getBoundingClientRect(), layout.get(source)];
  const stays =
    now.x === before?.x && now.y === before.y && holds(before, { x: end.clientX, y: end.clientY });
  const selects = getSelection()?.isCollapsed === false;
  const looksDraggable =
    /move|grab|resize|crosshair/.test(cursor) || !!closest(source, "[aria-roledescription], canvas");
  if ((followed || (looksDraggable && !selects)) && (!stays || isSurface(source))) return "drag";
  return stays && !selects ? "click" : "none";
}
