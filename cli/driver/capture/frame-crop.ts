import { area, boundingBox, centre, fractionInside, intersection, padBox } from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";

/** CSS pixels. At this width a picture fills a column of text at about its real size. */
const USUAL = { width: 640, height: 360 };
/** A larger dialog would be too small to read, so only a part of it is shown. */
const LARGEST_POPUP = { width: 900, height: 640 };
const MARGIN = 24;
const SHIFTS = [0, -16, 16, -32, 32, -56, 56, -88, 88];

interface CropInput {
  window: Box;
  /** What gets a ring. */
  subjects: Box[];
  popup?: Box;
  /** Lines of text, which an edge should not cut through. */
  lines: Box[];
}

/** The part of the window that a step picture shows. */
export function cropAround({ window, subjects, popup, lines }: CropInput): Box {
  if (subjects.length === 0) return window;
  const fits = popup && popup.width <= LARGEST_POPUP.width && popup.height <= LARGEST_POPUP.height;
  const needed = intersection(padBox(boundingBox(fits ? [...subjects, popup] : subjects), MARGIN), window);
  const width = Math.min(window.width, Math.ceil(Math.max(USUAL.width, needed.width)));
  const height = Math.min(window.height, Math.ceil(Math.max(USUAL.height, needed.height)));
  const middle = centre(needed);
  const start = (wanted: number, room: number): number => Math.round(Math.max(0, Math.min(room, wanted)));
  const candidates = SHIFTS.flatMap((down) =>
    SHIFTS.map((across) => ({
      x: start(middle.x - width / 2 + across, window.width - width),
      y: start(middle.y - height / 2 + down, window.height - height),
      width,
      height,
    })),
  );
  const isCut = (line: Box, crop: Box): boolean =>
    area(intersection(line, crop)) > 0 && fractionInside(line, crop) < 0.98;
  const cost = (crop: Box): number =>
    fractionInside(needed, crop) < 0.99
      ? Number.POSITIVE_INFINITY
      : lines.filter((line) => isCut(line, crop)).length;
  return candidates
    .map((crop) => ({ crop, cost: cost(crop) }))
    .reduce((best, next) => (next.cost < best.cost ? next : best)).crop;
}
