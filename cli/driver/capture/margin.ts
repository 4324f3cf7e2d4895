import { area, boundingBox, boxFromEdges, fractionInside, padBox } from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";
import { type Match, toWindowBoxes } from "../targets/locate.js";
import type { PageBridge } from "../window/page-bridge.js";

/** Around a mark, for its ring and badge. */
const MARK_ROOM = 32;
/** Around text that has no box of its own. */
const TEXT_ROOM = 12;
/** A subject of this size has room inside it for badges. */
const LARGE = 120;
/** A wider `padding` is there to show the surroundings, so only its outer part counts as margin. */
const WIDEST_MARGIN = 48;

function gaps(inner: Box, outer: Box): number[] {
  return [
    inner.x - outer.x,
    inner.y - outer.y,
    outer.x + outer.width - inner.x - inner.width,
    outer.y + outer.height - inner.y - inner.height,
  ];
}

/** The one margin for all four sides of a clip without `padding`. */
export function evenMargin(subject: Box, bare: boolean, marks: Box[], window: Box): number {
  const markGaps = marks
    .filter((mark) => fractionInside(mark, subject) > 0.9)
    .flatMap((mark) => gaps(mark, subject));
  const wanted = Math.max(bare ? TEXT_ROOM : 0, ...markGaps.map((gap) => MARK_ROOM - gap));
  // The window may leave less. A side with almost no room is the edge of the screen, and does not narrow the others.
  const least = markGaps.length === 0 || Math.min(subject.width, subject.height) >= LARGE ? 6 : MARK_ROOM - 4;
  return Math.floor(Math.min(wanted, ...gaps(subject, window).filter((room) => room >= least)));
}

/** Until the page is unfrozen, keeps pieces of neighbouring text out of the margin around `extents`. */
export async function clearMargin(
  bridge: PageBridge,
  crop: Box,
  extents: Box[],
  subjects: Match[],
): Promise<void> {
  if (extents.some((extent) => gaps(extent, crop).every((gap) => gap < 1))) return;
  const core = padBox(crop, -WIDEST_MARGIN);
  const padded = gaps(boundingBox(extents), crop).some((gap) => gap > WIDEST_MARGIN) && area(core) > 0;
  const kept = padded ? [...extents, core] : extents;
  const frames = new Set(subjects.map(({ frame }) => frame));
  await Promise.all(
    [...frames].map(async (frame) => {
      const square = boxFromEdges(0, 0, 100, 100);
      const [placed = square] = await toWindowBoxes(bridge, frame, [square]);
      const scale = placed.width / square.width;
      const inFrame = ({ x, y, width, height }: Box): Box => ({
        x: (x - placed.x) / scale,
        y: (y - placed.y) / scale,
        width: width / scale,
        height: height / scale,
      });
      const ids = subjects.filter((subject) => subject.frame === frame).map(({ id }) => id);
      await bridge.call(frame, "hideCutText", inFrame(crop), kept.map(inFrame), ids);
    }),
  );
}
