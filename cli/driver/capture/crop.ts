import {
  area,
  boundingBox,
  boxFromEdges,
  fractionInside,
  intersection,
  padBox,
  roundBox,
} from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";
import { writeTarget } from "../../report/text.js";
import { failStep, type StepContext } from "../session/context.js";
import { type Match, measure, toWindowBoxes } from "../targets/locate.js";
import type { StepTarget } from "../targets/resolve.js";
import type { Metrics } from "../window/emulation.js";
import type { PageBridge } from "../window/page-bridge.js";
import { clearMargin, evenMargin } from "./margin.js";

type Subject = StepTarget & { found: Match };

/** What a shot is of. */
export interface Subjects {
  rectangle?: Box;
  clips: (Subject & { padding?: number })[];
  marks: Subject[];
}

function requireVisible({ slot, target, found: { state, why, clear } }: Subject, least: number): void {
  const name = writeTarget(target);
  if (state === "hidden") failStep("TARGET_HIDDEN", `${name} would not be in the picture: ${why}.`, slot);
  if (state !== "offscreen" && clear < least)
    failStep("TARGET_COVERED", `${name} would be covered by ${why} in the picture.`, slot);
}

/** Where the picture lies in the window, and its marks in it. */
export interface Composition {
  size: Metrics;
  crop: Box;
  marks: Box[];
}

export async function compose({ bridge }: StepContext, subjects: Subjects): Promise<Composition> {
  const measured = async <Each extends Subject>(all: Each[]): Promise<Each[]> => {
    const refs = all.map(({ found }) => found);
    const now = await measure(bridge, refs);
    return all.map((each, index) => ({ ...each, found: now[index] ?? each.found }));
  };
  const [size, clips, marks, extents, rings] = await Promise.all([
    bridge.call(bridge.main, "windowSize"),
    measured(subjects.clips),
    measured(subjects.marks),
    Promise.all(subjects.clips.map(({ found }) => measureClip(bridge, found))),
    Promise.all(subjects.marks.map(({ found }) => measureRing(bridge, found))),
  ]);
  const now = { ...subjects, clips, marks };
  const crop = cropBox(now, extents, rings, size);
  if (clips.length > 0) {
    const shown = [...clips, ...marks].map(({ found }) => found);
    await clearMargin(
      bridge,
      crop,
      extents.map(({ box }) => box),
      shown,
    );
  }
  return { size, crop, marks: markBoxes(now, rings, crop, size) };
}

interface Extent {
  box: Box;
  /** It is text without a box around it. */
  bare: boolean;
}

async function measureClip(bridge: PageBridge, { frame, id }: Match): Promise<Extent> {
  const { box, bare } = await bridge.call(frame, "clipExtent", id);
  const [inWindow = box] = await toWindowBoxes(bridge, frame, [box]);
  return { box: inWindow, bare };
}

/** Gives nothing where the ring goes around the element's own box. */
async function measureRing(bridge: PageBridge, { frame, id }: Match): Promise<Box | undefined> {
  const box = await bridge.call(frame, "ringExtent", id);
  return box ? (await toWindowBoxes(bridge, frame, [box]))[0] : undefined;
}

function cropBox(
  { rectangle, clips, marks }: Subjects,
  extents: Extent[],
  rings: (Box | undefined)[],
  size: Metrics,
): Box {
  const window = boxFromEdges(0, 0, size.width, size.height);
  if (rectangle && fractionInside(rectangle, window) < 0.999) {
    failStep(
      "TARGET_OUT_OF_FRAME",
      `The rectangle reaches past the page, which is ${size.width}×${size.height}.`,
      ["clip"],
    );
  }
  if (clips.length === 0) return roundBox(rectangle ?? window);
  for (const clip of clips) {
    requireVisible(clip, 0.1);
    if (fractionInside(clip.found.box, clip.found.shown) < 0.9) {
      const message = `${writeTarget(clip.target)} is cut off by the window or by what holds it. Clip a smaller part, or use a larger \`screen\`.`;
      failStep("TARGET_OUT_OF_FRAME", message, clip.slot);
    }
  }
  const padded = boundingBox(extents.map(({ box }, index) => padBox(box, clips[index]?.padding ?? 0)));
  if (clips.some(({ padding }) => padding !== undefined)) return roundBox(intersection(padded, window));
  const marked = marks.map(({ found }, index) => rings[index] ?? found.box);
  const margin = evenMargin(
    padded,
    extents.some(({ bare }) => bare),
    marked,
    window,
  );
  return roundBox(intersection(padBox(padded, margin), window));
}

function markBoxes(
  { marks, clips, rectangle }: Subjects,
  rings: (Box | undefined)[],
  crop: Box,
  size: Metrics,
): Box[] {
  return marks.map((mark, index) => {
    const { found } = mark;
    requireVisible(mark, 0.5);
    const ring = rings[index];
    if (ring && fractionInside(ring, crop) >= 0.8 && fractionInside(found.box, found.shown) >= 0.8)
      return intersection(ring, crop);
    const part = intersection(found.shown, crop);
    // A pane that is larger than its own window is ringed as far as it shows.
    const oversized = found.box.height > size.height || found.box.width > size.width;
    if (area(part) > 0 && fractionInside(oversized ? found.shown : found.box, part) >= 0.8) return part;
    const advice =
      clips.length > 0 || rectangle
        ? "Add it to `clip`, or annotate it in another picture."
        : "Use `fullPage: true`, or annotate it in another picture.";
    return failStep(
      "TARGET_OUT_OF_FRAME",
      `${writeTarget(mark.target)} is outside the picture. ${advice}`,
      mark.slot,
    );
  });
}
