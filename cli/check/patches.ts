/** Red, green and blue bytes, row by row. */
interface Raster {
  data: Uint8Array;
  width: number;
  height: number;
}

/** Two blurred pictures of one size, with `scale` pixels to a CSS pixel. */
export interface Pair {
  old: Raster;
  now: Raster;
  scale: number;
}

/** The side of a patch in CSS pixels: about one letter. */
export const patchSide = 6;
/** How far, in CSS pixels, smoothing and hinting can move a stroke. */
export const reach = 1;

const samples = patchSide * patchSide;
const offsets = [0, -1 / 3, 1 / 3, -2 / 3, 2 / 3, -1, 1].map((share) => share * reach);
/** Smoothing makes strokes this many times heavier or lighter. */
const heavier = 1.4;
/** Levels of 255 that no reader can tell apart. */
const unseenLevels = 6;
const leastContrast = 48;

/** One patch, channel after channel, read between pixels where `left` and `top` are fractions. */
function sample({ data, width }: Raster, left: number, top: number, scale: number, into: Float32Array): void {
  const level = (index: number) => data[index] ?? 0;
  for (let index = 0; index < samples; index++) {
    const x = left + (index % patchSide) * scale;
    const y = top + Math.floor(index / patchSide) * scale;
    const [across, down] = [x % 1, y % 1];
    for (let channel = 0; channel < 3; channel++) {
      const upper = (Math.floor(y) * width + Math.floor(x)) * 3 + channel;
      const lower = upper + width * 3;
      into[channel * samples + index] =
        (level(upper) * (1 - across) + level(upper + 3) * across) * (1 - down) +
        (level(lower) * (1 - across) + level(lower + 3) * across) * down;
    }
  }
}

function measure(levels: Float32Array): { mean: number; spread: number; range: number } {
  let [sum, squares, low, high] = [0, 0, 255, 0];
  for (const level of levels) {
    sum += level;
    squares += level * level;
    low = Math.min(low, level);
    high = Math.max(high, level);
  }
  const mean = sum / samples;
  return { mean, spread: Math.sqrt(Math.max(0, squares / samples - mean * mean) + 1), range: high - low };
}

const before = new Float32Array(samples * 3);
const after = new Float32Array(samples * 3);
const channels = [0, 1, 2].map((channel) => {
  const part = (levels: Float32Array) => levels.subarray(channel * samples, (channel + 1) * samples);
  return [part(before), part(after)] as const;
});

/** Weight changes a stroke's red, green and blue alike. This is how far they are from having done so. */
function hueShift(spreads: (readonly [old: number, now: number])[]): number {
  const total = (side: 0 | 1) => spreads.reduce((sum, spread) => sum + spread[side], 0);
  const weight = total(0) / total(1);
  const shift = Math.max(...spreads.map(([old, now]) => Math.abs(old - now * weight)));
  return shift / Math.max(total(0) / 3, leastContrast / 4);
}

/** What is left of the difference once stroke weight is evened out, as a share of the patch's contrast. */
function misfit(): number {
  let [left, contrast, tint] = [0, 0, 0];
  const spreads: [number, number][] = [];
  for (const [old, now] of channels) {
    const [a, b] = [measure(old), measure(now)];
    spreads.push([a.spread, b.spread]);
    const gain = Math.sqrt(Math.min(heavier, Math.max(1 / heavier, a.spread / b.spread)));
    for (let index = 0; index < samples; index++) {
      const difference = ((old[index] ?? 0) - a.mean) / gain - ((now[index] ?? 0) - b.mean) * gain;
      left = Math.max(left, Math.abs(difference));
    }
    contrast = Math.max(contrast, a.range, b.range);
    tint = Math.max(tint, Math.abs(a.mean - b.mean));
  }
  const shape = Math.max(0, left - unseenLevels) / Math.max(contrast, leastContrast);
  // Where there are no strokes to grow heavier, any visible change of colour is a real one.
  const colour = Math.max(0, tint - unseenLevels) / (contrast + unseenLevels);
  return Math.max(shape, colour, hueShift(spreads));
}

/** A quick look at a patch: whether it differs, and whether it holds ink, which unlike a border has edges both ways. */
export function coarseDifference(
  { old, now, scale }: Pair,
  left: number,
  top: number,
): { inked: boolean; differs: boolean } {
  const [right, below] = [Math.ceil(scale) * 3, Math.ceil(scale) * old.width * 3];
  let [across, down, difference] = [0, 0, 0];
  for (let row = 0; row < patchSide; row++) {
    const line = Math.round(top + row * scale) * old.width;
    for (let column = 0; column < patchSide; column++) {
      const pixel = (line + Math.round(left + column * scale)) * 3;
      const green = old.data[pixel + 1] ?? 0;
      across = Math.max(across, Math.abs(green - (old.data[pixel + 1 + right] ?? 0)));
      down = Math.max(down, Math.abs(green - (old.data[pixel + 1 + below] ?? 0)));
      for (let index = pixel; index < pixel + 3; index++) {
        difference = Math.max(difference, Math.abs((old.data[index] ?? 0) - (now.data[index] ?? 0)));
      }
    }
  }
  return { inked: Math.min(across, down) > leastContrast / 2, differs: difference > unseenLevels };
}

/** Whether a patch fits its counterpart within `tolerance`, in place or, with `search`, at some offset within reach. */
export function fits(pair: Pair, x: number, y: number, tolerance: number, search: boolean): boolean {
  const { old, now, scale } = pair;
  const tried = search ? offsets : [0];
  sample(old, x, y, scale, before);
  return tried.some((down) =>
    tried.some((across) => {
      sample(now, x + across * scale, y + down * scale, scale, after);
      return misfit() <= tolerance;
    }),
  );
}
