import type { Point } from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";
import { cacheUntilChange } from "./changes.js";
import { withReadCache } from "./read-cache.js";
import { withSheet } from "./styles.js";
import { allElements, getShadowRoot } from "./tree.js";

const FRACTIONS = [0.5, 0.15, 0.85];

/** Nine points of a box, the centre first. */
export function pointsIn({ x, y, width, height }: Box): Point[] {
  return FRACTIONS.flatMap((down) =>
    FRACTIONS.map((across) => ({ x: x + width * across, y: y + height * down })),
  );
}

/** The elements at a point, the topmost first, through shadow roots. */
export function stackAt(point: Point, root?: ShadowRoot): Element[] {
  return (root ?? document)
    .elementsFromPoint(point.x, point.y)
    .filter((element) => !root || root.contains(element) || root.host.contains(element))
    .flatMap((element) => {
      const inner = getShadowRoot(element);
      return inner && element.getRootNode() === (root ?? document)
        ? [...stackAt(point, inner), element]
        : element;
    });
}

const hasClickThroughElements = cacheUntilChange(() =>
  allElements().some((element) => getComputedStyle(element).pointerEvents === "none"),
);
let forcing = false;

export function isForcingPointerEvents(): boolean {
  return forcing;
}

/** A reader sees what lets the pointer through, but the browser's hit test skips it. */
export function withPointerEvents<Result>(read: () => Result): Result {
  if (forcing) return read();
  forcing = true;
  // The sheet makes the browser work out every style twice more.
  const remove = hasClickThroughElements() ? withSheet("* { pointer-events: auto !important }") : undefined;
  try {
    return withReadCache(read);
  } finally {
    remove?.();
    forcing = false;
  }
}
