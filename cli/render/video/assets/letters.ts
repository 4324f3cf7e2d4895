import type { Box } from "../../../report/problem.js";

/** How far two colours may be apart, summed over the channels, and count as one. */
const TOLERANCE = 48;

export interface Letters {
  /** In the order in which they are typed. Letters that touch are one. */
  boxes: Box[];
  background: string;
}

/**
 * Finds the letters that a field has gained between two pictures of it. Typing is shown by uncovering them,
 * so the video holds no pixel that the redacted frames do not.
 */
export function findLetters(empty: ImageData | undefined, filled: ImageData, backwards: boolean): Letters {
  const { width, height } = filled;
  const pixels = new Uint32Array(filled.data.buffer);
  const before = empty && new Uint32Array(empty.data.buffer);
  const background = commonest(pixels);
  const isInk = (x: number, y: number): boolean => differ(pixels[y * width + x] ?? 0, background);
  const isNew = (x: number, y: number): boolean =>
    !before || differ(pixels[y * width + x] ?? 0, before[y * width + x] ?? 0);
  // A border or a focus ring runs the whole length of the field.
  const columns = range(0, width).filter((x) => !range(0, height).every((y) => isInk(x, y)));
  const hasText = (y: number): boolean => {
    const inked = columns.filter((x) => isInk(x, y)).length;
    return inked > 0 && inked < 0.95 * columns.length;
  };
  const boxes = runs(range(0, height).filter(hasText), 3).flatMap(([top, bottom]) => {
    const rows = range(top, bottom);
    const letters = runs(
      columns.filter((x) => rows.some((y) => isInk(x, y))),
      1,
    )
      .filter(([left, right]) => range(left, right).some((x) => rows.some((y) => isInk(x, y) && isNew(x, y))))
      .map(([left, right]) => ({
        x: left - 1,
        y: top - 1,
        width: right - left + 2,
        height: bottom - top + 2,
      }));
    return backwards ? letters.reverse() : letters;
  });
  return { boxes, background: `rgb(${channels(background).join()})` };
}

function channels(pixel: number): number[] {
  return [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255];
}

function differ(a: number, b: number): boolean {
  const others = a === b ? undefined : channels(b);
  return (
    !!others &&
    channels(a).reduce((sum, value, index) => sum + Math.abs(value - (others[index] ?? 0)), 0) > TOLERANCE
  );
}

function commonest(pixels: Uint32Array): number {
  const counts = new Map<number, number>();
  for (const pixel of pixels) counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
  return [...counts].reduce((best, next) => (next[1] > best[1] ? next : best))[0];
}

function range(start: number, end: number): number[] {
  return Array.from({ length: end - start }, (_, index) => start + index);
}

/** Rising numbers as stretches, each with its end left out. Those no more than `reach` apart are in one. */
function runs(numbers: number[], reach: number): [number, number][] {
  const found: [number, number][] = [];
  for (const number of numbers) {
    const last = found.at(-1);
    if (last && number - last[1] < reach) last[1] = number + 1;
    else found.push([number, number + 1]);
  }
  return found;
}
