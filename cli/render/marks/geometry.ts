import type { Box } from "../../report/problem.js";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

function boxBetween(left: number, top: number, right: number, bottom: number): Box {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function grown(box: Box, by: number): Box {
  return boxBetween(box.x - by, box.y - by, box.x + box.width + by, box.y + box.height + by);
}

export function squareAround(centre: Point, radius: number): Box {
  return grown({ ...centre, width: 0, height: 0 }, radius);
}

export function overlap(a: Box, b: Box): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return width > 0 && height > 0 ? width * height : 0;
}

export function contains(outer: Box, inner: Box): boolean {
  return (
    outer.x <= inner.x &&
    outer.y <= inner.y &&
    outer.x + outer.width >= inner.x + inner.width &&
    outer.y + outer.height >= inner.y + inner.height
  );
}

export function enclosing(boxes: Box[]): Box {
  return boxBetween(
    Math.min(...boxes.map((box) => box.x)),
    Math.min(...boxes.map((box) => box.y)),
    Math.max(...boxes.map((box) => box.x + box.width)),
    Math.max(...boxes.map((box) => box.y + box.height)),
  );
}

/** The whole pixels of `box` that lie in a picture; at least one. */
export function snapToPixels(box: Box, picture: Size): Box {
  const left = clamp(Math.round(box.x), 0, picture.width - 1);
  const top = clamp(Math.round(box.y), 0, picture.height - 1);
  const right = clamp(Math.round(box.x + box.width), left + 1, picture.width);
  const bottom = clamp(Math.round(box.y + box.height), top + 1, picture.height);
  return boxBetween(left, top, right, bottom);
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function nearestOnOutline(box: Box, point: Point): Point {
  const right = box.x + box.width;
  const bottom = box.y + box.height;
  const x = clamp(point.x, box.x, right);
  const y = clamp(point.y, box.y, bottom);
  const onSides = [
    { x: box.x, y },
    { x: right, y },
    { x, y: box.y },
    { x, y: bottom },
  ];
  return onSides.reduce((best, next) => (distance(next, point) < distance(best, point) ? next : best));
}
