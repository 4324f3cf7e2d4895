import type { Box } from "../report/problem.js";

export interface Point {
  x: number;
  y: number;
}

export function boxFromEdges(left: number, top: number, right: number, bottom: number): Box {
  return { x: left, y: top, width: Math.max(0, right - left), height: Math.max(0, bottom - top) };
}

export function intersection(a: Box, b: Box): Box {
  const [right, bottom] = [Math.min(a.x + a.width, b.x + b.width), Math.min(a.y + a.height, b.y + b.height)];
  return boxFromEdges(Math.max(a.x, b.x), Math.max(a.y, b.y), right, bottom);
}

export function boundingBox(boxes: Box[]): Box {
  const join = (a: Box, b: Box): Box => {
    const [right, bottom] = [
      Math.max(a.x + a.width, b.x + b.width),
      Math.max(a.y + a.height, b.y + b.height),
    ];
    return boxFromEdges(Math.min(a.x, b.x), Math.min(a.y, b.y), right, bottom);
  };
  return boxes.reduce(join, boxes[0] ?? boxFromEdges(0, 0, 0, 0));
}

export function padBox({ x, y, width, height }: Box, by: number): Box {
  return boxFromEdges(x - by, y - by, x + width + by, y + height + by);
}

export function roundBox({ x, y, width, height }: Box): Box {
  return boxFromEdges(Math.round(x), Math.round(y), Math.round(x + width), Math.round(y + height));
}

export function area({ width, height }: Box): number {
  return width * height;
}

export function centre({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

/** How much of `box` lies in `frame`, from 0 to 1. */
export function fractionInside(box: Box, frame: Box): number {
  return area(intersection(box, frame)) / (area(box) || 1);
}
