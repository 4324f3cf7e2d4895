import { readFile } from "node:fs/promises";
import type { Project } from "../manifest/project.js";
import { outputPath } from "../output/files/ledger.js";
import { boundingBox, fractionInside, padBox } from "../record/boxes.js";
import type { Shot } from "../record/record.js";
import type { OutputFile } from "../render/files.js";
import type { Box } from "../report/problem.js";
import type { DriftSite } from "./drift.js";
import { comparePixels, isPng, type PixelChange } from "./pixels.js";

/** A picture as it is now, and as it was if that is known. */
export interface PicturePair {
  name: string;
  place: DriftSite;
  before?: Uint8Array;
  after: Uint8Array;
  taken: Pick<Shot, "varying" | "crop" | "scale">;
}

export function published(project: Project, { path }: OutputFile): Promise<Buffer | undefined> {
  return readFile(outputPath(project, path)).catch(() => undefined);
}

/** Git LFS leaves a line of text in place of a picture that it has not fetched. */
export async function publishedPicture(project: Project, file: OutputFile): Promise<Buffer | undefined> {
  const old = await published(project, file);
  return old && (await isPng(old)) ? old : undefined;
}

export async function findChange({ before, after, taken }: PicturePair): Promise<PixelChange | undefined> {
  const change = before && (await comparePixels(before, after, taken.scale));
  return change && !showsOnlyRemembered(change, taken) ? change : undefined;
}

/** Changed patches reach a little beyond the text that caused them. */
function showsOnlyRemembered(
  { resized, regions }: PixelChange,
  { varying = [], crop, scale }: PicturePair["taken"],
): boolean {
  const lines = varying.map((box) => padBox(box, 16));
  const covered = ({ x, y, width, height }: Box): boolean => {
    const region = {
      x: crop.x + x / scale,
      y: crop.y + y / scale,
      width: width / scale,
      height: height / scale,
    };
    const touched = lines.filter((line) => fractionInside(region, line) > 0);
    return touched.length > 0 && fractionInside(region, boundingBox(touched)) > 0.99;
  };
  return !resized && regions.every(covered);
}

export function describeChange({ before, after, resized, regions }: PixelChange): string {
  if (resized)
    return `is now ${after.width} × ${after.height} pixels, and was ${before.width} × ${before.height}`;
  const parts = regions.map(({ x, y, width, height }) => {
    if (width * height > (after.width * after.height) / 3) return "throughout";
    const third = (middle: number, whole: number) => Math.min(2, Math.floor((3 * middle) / whole));
    const row = ["top", "", "bottom"][third(y + height / 2, after.height)];
    const column = ["left", "", "right"][third(x + width / 2, after.width)];
    return row || column ? `at the ${`${row} ${column}`.trim()}` : "in the middle";
  });
  const places = [...new Set(parts)];
  const where = places.length > 2 || places.includes("throughout") ? "throughout" : places.join(" and ");
  return `looks different ${where}`;
}
