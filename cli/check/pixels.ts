import sharp from "sharp";
import type { Box } from "../report/problem.js";
import { coarseDifference, fits, type Pair, patchSide, reach } from "./patches.js";

export interface Size {
  width: number;
  height: number;
}

/** How two pictures differ. Sizes and boxes are in the pictures' own pixels. */
export interface PixelChange {
  before: Size;
  after: Size;
  resized: boolean;
  regions: Box[];
}

/** Text that is a fraction wider can round a clip out by this many CSS pixels. */
const slack = 2;
/** Past this many changed patches the check is sure, and the rest need only be outlined. */
const plenty = 300;
/** About as many patches as a sentence covers. */
const aSentence = 600;

async function blurred(png: Uint8Array, { width, height }: Size, scale: number, margin: number) {
  const { data, info } = await sharp(png, { limitInputPixels: false })
    .extract({ left: 0, top: 0, width, height })
    .removeAlpha()
    .toColourspace("srgb")
    .extend({ left: margin, top: margin, right: 2 * margin, bottom: 2 * margin, extendWith: "copy" })
    .blur({ sigma: Math.max(0.3, 0.6 * scale), precision: "float", minAmplitude: 0.02 })
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

/**
 * Other font smoothing alters all the text of a picture, and a small real change only some. So where
 * most strokes are as they were, the tolerance is tight. Hinting bends letters far more at scale 1 than at 2.
 */
function toleranceFor(ink: number, inkAltered: number, scale: number): number {
  if (inkAltered < Math.min(0.35 * ink, aSentence)) return 0.25;
  return scale < 2 ? 0.55 : 0.4;
}

function changedPatches(pair: Pair, size: Size, margin: number): Box[] {
  const side = patchSide * pair.scale;
  const suspects: Box[] = [];
  let [ink, inkAltered] = [0, 0];
  for (let y = 0; y < size.height - side / 2; y += side / 2) {
    for (let x = 0; x < size.width - side / 2; x += side / 2) {
      const { inked, differs } = coarseDifference(pair, x + margin, y + margin);
      if (inked) ink++;
      if (inked && differs) inkAltered++;
      if (differs) suspects.push({ x, y, width: side, height: side });
    }
  }
  const tolerance = toleranceFor(ink, inkAltered, pair.scale);
  const changed: Box[] = [];
  for (const patch of suspects) {
    if (!fits(pair, patch.x + margin, patch.y + margin, tolerance, changed.length < plenty))
      changed.push(patch);
  }
  return changed;
}

function union(a: Box, b: Box): Box {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

function mergeRegions(patches: Box[], gap: number): Box[] {
  const near = (a: Box, b: Box) => {
    const both = union(a, b);
    return both.width <= a.width + b.width + gap && both.height <= a.height + b.height + gap;
  };
  let regions: Box[] = [];
  for (const patch of patches) {
    const joined = regions.filter((region) => near(region, patch));
    regions = [...regions.filter((region) => !joined.includes(region)), joined.reduce(union, patch)];
  }
  return regions;
}

async function readSize(png: Uint8Array): Promise<Size> {
  const { width, height } = await sharp(png, { limitInputPixels: false }).metadata();
  return { width, height };
}

/** What a reader would see differ between two pictures, if anything. */
export async function comparePixels(
  old: Uint8Array,
  now: Uint8Array,
  scale: number,
): Promise<PixelChange | undefined> {
  if (Buffer.compare(old, now) === 0) return undefined;
  const [before, after] = await Promise.all([readSize(old), readSize(now)]);
  const shared = {
    width: Math.min(before.width, after.width),
    height: Math.min(before.height, after.height),
  };
  const grown = Math.max(Math.abs(before.width - after.width), Math.abs(before.height - after.height));
  if (grown > slack * scale) return { before, after, resized: true, regions: [] };
  const margin = Math.ceil((reach + patchSide / 2) * scale);
  const [a, b] = await Promise.all([
    blurred(old, shared, scale, margin),
    blurred(now, shared, scale, margin),
  ]);
  const regions = mergeRegions(changedPatches({ old: a, now: b, scale }, shared, margin), 24 * scale);
  return regions.length === 0 ? undefined : { before, after, resized: false, regions };
}

/** Whether the whole file decodes, which a header alone does not show. */
export function isPng(bytes: Uint8Array): Promise<boolean> {
  if (bytes.length === 0) return Promise.resolve(false);
  return sharp(bytes, { limitInputPixels: false })
    .resize(8, 8, { fit: "fill", kernel: "nearest" })
    .raw()
    .toBuffer()
    .then(
      () => true,
      () => false,
    );
}
