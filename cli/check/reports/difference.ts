import pixelmatch from "pixelmatch";
import sharp from "sharp";
import type { PixelChange } from "../pixels.js";

function padded(png: Uint8Array, right: number, bottom: number): Promise<Buffer> {
  return sharp(png, { limitInputPixels: false })
    .ensureAlpha()
    .extend({ right, bottom, background: "#fff" })
    .raw()
    .toBuffer();
}

/** The old picture faded, with what changed in red. Smoothing outside the changed regions is left out. */
export async function differencePicture(
  old: Uint8Array,
  now: Uint8Array,
  change: PixelChange,
): Promise<Buffer> {
  const { before, after, resized, regions } = change;
  const [width, height] = [Math.max(before.width, after.width), Math.max(before.height, after.height)];
  const a = await padded(old, width - before.width, height - before.height);
  const b = await padded(now, width - after.width, height - after.height);
  const ignoreMask = new Uint8Array(width * height).fill(resized ? 0 : 1);
  for (const region of regions) {
    for (let y = Math.floor(region.y); y < Math.min(height, region.y + region.height); y++) {
      ignoreMask.fill(0, y * width + region.x, y * width + Math.min(width, region.x + region.width));
    }
  }
  const output = Buffer.alloc(a.length);
  pixelmatch(a, b, output, width, height, { threshold: 0.02, includeAA: true, alpha: 0.25, ignoreMask });
  return sharp(output, { raw: { width, height, channels: 4 }, limitInputPixels: false })
    .png()
    .toBuffer();
}
