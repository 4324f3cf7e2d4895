import type { OverlayOptions } from "sharp";
import type { Box } from "../../report/problem.js";
import { inkOn } from "../colour.js";
import {
  distance,
  enclosing,
  grown,
  nearestOnOutline,
  type Size,
  snapToPixels,
  squareAround,
} from "./geometry.js";
import { GLYPHS } from "./glyphs.js";
import type { Layout, Mark } from "./layout.js";

const GLYPH_ADVANCE = 9;

/** librsvg draws at most 32767 rows at once, and a long page has more. */
const TILE_ROWS = 2000;

/** The marks as tiles to lay over the picture. They cover only the rows and columns that hold a mark. */
export function drawOverlays(
  layout: Layout,
  picture: Size,
  accent: string,
  badges: string[],
): OverlayOptions[] {
  const { marks, radius } = layout;
  const shapes = [
    ...marks.map((mark) => halo(mark, layout, picture)),
    ...marks.map((mark) => ring(mark, layout, picture, accent) + pointer(mark, layout, accent)),
    ...marks.map((mark, index) => badge(mark, badges[index] ?? "", radius, accent)),
  ].join("");
  const extents = marks.map((mark) => enclosing([mark.ring, squareAround(mark.badge, radius)]));
  const area = snapToPixels(grown(enclosing(extents), radius), picture);
  return Array.from({ length: Math.ceil(area.height / TILE_ROWS) }, (_, index) => {
    const top = index * TILE_ROWS;
    return tile({ ...area, y: area.y + top, height: Math.min(TILE_ROWS, area.height - top) }, shapes);
  });
}

/** Rings without badges. The picture is no larger than the window. */
export function drawRings(layout: Layout, picture: Size, accent: string): OverlayOptions {
  const { marks, line } = layout;
  const shapes = marks.map(
    (mark) => ring(mark, layout, picture, "#fff", 0.6 * line) + ring(mark, layout, picture, accent),
  );
  const area = grown(enclosing(marks.map((mark) => mark.ring)), line);
  return tile(snapToPixels(area, picture), shapes.join(""));
}

function tile({ x, y, width, height }: Box, shapes: string): OverlayOptions {
  const frame = `width="${width}" height="${height}" viewBox="${x} ${y} ${width} ${height}"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${frame} fill="none">${shapes}</svg>`;
  return { input: Buffer.from(svg), left: x, top: y };
}

/** The ring, wider by `edge`. */
function ring({ ring: outer }: Mark, { line }: Layout, picture: Size, colour: string, edge = 0): string {
  const { x, y, width, height } = grown(outer, -Math.min(line, outer.width - 0.5, outer.height - 0.5) / 2);
  // At the picture's edge the ring lies on the element, whose corners would stick out of round ones.
  const atEdge =
    Math.min(
      outer.x,
      outer.y,
      picture.width - outer.x - outer.width,
      picture.height - outer.y - outer.height,
    ) <= 0;
  const frame = `x="${x}" y="${y}" width="${width}" height="${height}" rx="${atEdge ? 0 : 2 * line}"`;
  return `<rect ${frame} stroke="${colour}" stroke-width="${line + edge}"/>`;
}

/** A white edge lifts a mark off a photograph, a dark bar, or an app in the accent's own colour. */
function halo(mark: Mark, layout: Layout, picture: Size): string {
  const circle = `<circle cx="${mark.badge.x}" cy="${mark.badge.y}" r="${layout.radius + layout.line / 2}" fill="#fff"/>`;
  return (
    ring(mark, layout, picture, "#fff", 0.6 * layout.line) +
    circle +
    (mark.arrow ? pointer(mark, layout, "#fff", layout.line) : "")
  );
}

/** The line or arrow from a badge to its ring, wider by `edge`. */
function pointer(mark: Mark, { line, radius }: Layout, colour: string, edge = 0): string {
  const tip = nearestOnOutline(grown(mark.ring, mark.arrow ? line / 2 : -line), mark.badge);
  const length = distance(mark.badge, tip);
  const angle = (Math.atan2(tip.y - mark.badge.y, tip.x - mark.badge.x) * 180) / Math.PI;
  const head = mark.arrow ? Math.max(0, Math.min(1.2 * radius, length - radius)) : 0;
  return (
    `<g transform="translate(${mark.badge.x} ${mark.badge.y}) rotate(${angle})" stroke="${colour}" stroke-linejoin="round">` +
    `<path d="M0 0H${length - head / 2}" stroke-width="${(mark.arrow ? 1.4 : 0.8) * line + edge}"/>` +
    `<path d="M${length} 0l${-head} ${-0.55 * head}v${1.1 * head}z" fill="${colour}" stroke-width="${edge}"/></g>`
  );
}

function badge({ badge: { x, y } }: Mark, text: string, radius: number, accent: string): string {
  const glyphs = [...text].map(
    (sign, place) => `<path transform="translate(${place * GLYPH_ADVANCE})" d="${GLYPHS[sign]}"/>`,
  );
  const width = glyphs.length * GLYPH_ADVANCE - 3;
  const size = radius * Math.min(0.082, 1.08 / width);
  return (
    `<circle cx="${x}" cy="${y}" r="${radius}" fill="${accent}"/>` +
    `<g transform="translate(${x} ${y}) scale(${size}) translate(${-width / 2} -5)" stroke="${inkOn(accent)}"` +
    ` stroke-width="1.9" stroke-linecap="round" stroke-linejoin="round">${glyphs.join("")}</g>`
  );
}
