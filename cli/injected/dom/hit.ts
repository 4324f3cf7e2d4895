import type { Point } from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";
import { cacheUntilChange, currentElements } from "./changes.js";
import { withReadCache } from "./read-cache.js";
import { overrideStyle } from "./styles.js";
import { getShadowRoot } from "./tree.js";

const FRACTIONS = [0.5, 0.15, 0.85];

/** Nine points of a box, the centre first. */
export function pointsIn({ x, y, width, height }: Box): Point[] {
  return FRACTIONS.flatMap((down) =>
    FRACTIONS.map((across) => ({ x: x + width * across, y: y + height * down })),
  );
}

/** The browser's own hit test. Styles are forced only once one is made, as many reads need none. */
export function elementsAt({ x, y }: Point, root: DocumentOrShadowRoot = document): Element[] {
  if (forcing) stopForcing ??= forcePointerEvents();
  return root.elementsFromPoint(x, y);
}

/** The elements at a point, the topmost first, through shadow roots. */
export function stackAt(point: Point, root?: ShadowRoot): Element[] {
  return elementsAt(point, root)
    .filter((element) => !root || root.contains(element) || root.host.contains(element))
    .flatMap((element) => {
      const inner = getShadowRoot(element);
      return inner && element.getRootNode() === (root ?? document)
        ? [...stackAt(point, inner), element]
        : element;
    });
}

/** The browser would work out the styles of what is not displayed just to answer, so that is left out. */
export const clickThroughElements = cacheUntilChange(() =>
  currentElements().filter(
    (each) => each.checkVisibility() && getComputedStyle(each).pointerEvents === "none",
  ),
);
let forcing = false;
let stopForcing: (() => void) | undefined;

function forcePointerEvents(): () => void {
  return overrideStyle(clickThroughElements(), "pointer-events", "auto");
}

/** Runs hit tests that may or may not find what lets the pointer through, which spares a change of styles. */
export function withoutForcing<Result>(read: () => Result): Result {
  const before = forcing;
  forcing = false;
  try {
    return read();
  } finally {
    forcing = before;
  }
}

export function isForcingPointerEvents(): boolean {
  return forcing;
}

/** A reader sees what lets the pointer through, but the browser's hit test skips it. */
export function withPointerEvents<Result>(read: () => Result): Result {
  if (forcing) return read();
  forcing = true;
  try {
    return withReadCache(read);
  } finally {
    stopForcing?.();
    stopForcing = undefined;
    forcing = false;
  }
}
