import type { ManualFile } from "../manifest/schema/manual.js";

const WHITE = "#ffffff";
const BLACK = "#000000";
const READABLE_CONTRAST = 4.6;

/** The accent as `#rrggbb`. */
export function accentColour(manual: ManualFile): string {
  const accent = (manual.theme?.accent ?? "#d92d20").toLowerCase();
  return accent.length === 4 ? accent.replace(/\w/g, "$&$&") : accent;
}

/** The colour of a bold digit on a badge. */
export function inkOn(background: string): string {
  return contrast(background, WHITE) >= 3 ? WHITE : BLACK;
}

/** `colour`, darkened or lightened just enough to be read as text on `background`. */
export function readableOn(background: string, colour: string): string {
  const goal = luminance(background) > 0.5 ? 0 : 255;
  let shade = colour;
  while (contrast(shade, background) < READABLE_CONTRAST) {
    const nearer = channels(shade).map(
      (value) => value + Math.sign(goal - value) * Math.ceil(Math.abs(goal - value) / 16),
    );
    shade = `#${Buffer.from(nearer).toString("hex")}`;
  }
  return shade;
}

function channels(colour: string): number[] {
  return [...Buffer.from(colour.slice(1), "hex")];
}

function luminance(colour: string): number {
  const [red = 0, green = 0, blue = 0] = channels(colour)
    .map((value) => value / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** As WCAG 2 defines it. */
function contrast(a: string, b: string): number {
  const ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}
