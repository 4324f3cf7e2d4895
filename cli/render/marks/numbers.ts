import sharp from "sharp";
import { area } from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";
import { inkOn } from "../colour.js";
import { clamp, overlap, type Size } from "./geometry.js";
import { GLYPHS } from "./glyphs.js";

const TAG_HEIGHT = 14;
const DIGIT_WIDTH = 8;
/** Neighbours differ in colour, so that a tag can be matched to its outline where they crowd. */
const COLOURS = ["#d92d20", "#175cd3", "#067647", "#9e165f", "#b54708", "#5925dc"];

export interface NumberedBox {
  number: number;
  box: Box;
}

/** The first spot at a corner of the box that covers no other tag: outside it if there is room, to spare its words. */
function placeTag({ number, box }: NumberedBox, window: Size, taken: Box[]): Box {
  const [width, height] = [String(number).length * DIGIT_WIDTH + 4, TAG_HEIGHT];
  const xs = [box.x, box.x + box.width - width, box.x - width, box.x + width, box.x + 2 * width];
  const ys = [box.y - height + 3, box.y + box.height - 3, box.y];
  const spots = ys.flatMap((y) =>
    xs.map((x) => ({
      x: clamp(x, 0, window.width - width),
      y: clamp(y, 0, window.height - height),
      width,
      height,
    })),
  );
  const covered = spots.map((spot) => taken.reduce((sum, other) => sum + overlap(spot, other), 0));
  return spots[covered.indexOf(Math.min(...covered))] as Box;
}

function rectangle({ x, y, width, height }: Box, paint: string): string {
  return `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="2" ${paint}/>`;
}

function digits(number: number, { x, y }: Box, ink: string): string {
  const paths = [...String(number)].map(
    (digit, place) =>
      `<path transform="translate(${x + 3.3 + place * DIGIT_WIDTH} ${y + 2.5}) scale(.9)" d="${GLYPHS[digit]}"/>`,
  );
  return `<g stroke="${ink}" stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round">${paths.join("")}</g>`;
}

/** Outlines each box on a capture of the window, and tags it with its number. Lengths are in CSS pixels. */
export async function drawNumbers(png: Uint8Array, window: Size, boxes: NumberedBox[]): Promise<Buffer> {
  const taken: Box[] = [];
  // A container shares its corner with its first child, which needs it more.
  const marks = boxes
    .toSorted((a, b) => area(a.box) - area(b.box))
    .map((each) => {
      const colour = COLOURS[each.number % COLOURS.length] as string;
      const tag = placeTag(each, window, taken);
      taken.push(tag);
      return {
        outline: rectangle(each.box, `stroke="${colour}" stroke-width="1.5"`),
        tag: rectangle(tag, `fill="${colour}" stroke="#fff"`) + digits(each.number, tag, inkOn(colour)),
      };
    });
  const image = sharp(png, { limitInputPixels: false });
  const { width, height } = await image.metadata();
  const frame = `width="${width}" height="${height}" viewBox="0 0 ${window.width} ${window.height}"`;
  const shapes = [...marks.map(({ outline }) => outline), ...marks.map(({ tag }) => tag)].join("");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${frame} fill="none">${shapes}</svg>`;
  return image
    .composite([{ input: Buffer.from(svg) }])
    .png()
    .toBuffer();
}
