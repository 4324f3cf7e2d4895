import type { Box } from "../../report/problem.js";
import type { Point } from "../boxes.js";
import { whileUnchanged } from "./changes.js";
import { atAGlance } from "./glance.js";
import { withSheet } from "./styles.js";
import { allElements, shadowOf } from "./tree.js";

const SPOTS = [0.5, 0.15, 0.85];

/** Nine points of a box, the centre first. */
export function pointsIn({ x, y, width, height }: Box): Point[] {
  return SPOTS.flatMap((down) => SPOTS.map((across) => ({ x: x + width * across, y: y + height * down })));
}

/** The elements at a point, the topmost first, through shadow roots. */
export function stackAt(point: Point, root?: ShadowRoot): Element[] {
  return (root ?? document)
    .elementsFromPoint(point.x, point.y)
    .filter((element) => !root || root.contains(element) || root.host.contains(element))
    .flatMap((element) => {
      const inner = shadowOf(element);
      return inner && element.getRootNode() === (root ?? document)
        ? [...stackAt(point, inner), element]
        : element;
    });
}

const hasGhosts = whileUnchanged(() =>
  allElements().some((element) => getComputedStyle(element).pointerEvents === "none"),
);
let piercing = false;

export function isPiercing(): boolean {
  return piercing;
}

/** A reader sees what lets the pointer through, but the browser's hit test skips it. */
export function pierce<Result>(look: () => Result): Result {
  if (piercing) return look();
  piercing = true;
  // The sheet makes the browser work out every style twice more.
  const remove = hasGhosts() ? withSheet("* { pointer-events: auto !important }") : undefined;
  try {
    return atAGlance(look);
  } finally {
    remove?.();
    piercing = false;
  }
}
