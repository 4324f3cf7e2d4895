import type { Box } from "../../report/problem.js";
import {
  clamp,
  contains,
  distance,
  enclosing,
  grown,
  nearestOnOutline,
  overlap,
  type Point,
  type Size,
  snapToPixels,
  squareAround,
} from "./geometry.js";

/** A picture to be marked. Every length is in its pixels, of which `scale` make a CSS pixel. */
export interface LayoutInput extends Size {
  scale: number;
  marks: { box: Box; arrow: boolean }[];
  occupied: Box[];
}

export interface Mark {
  /** The outer edge of the ring. */
  ring: Box;
  badge: Point;
  arrow: boolean;
}

export interface Layout {
  /** Of a badge. */
  radius: number;
  /** The width of a ring's line. */
  line: number;
  marks: Mark[];
}

interface Obstacle {
  box: Box;
  weight: number;
}

// Covering anything costs more than the longest line to a free spot.
const weights = { badge: 1e9, shortArrow: 500, ownRing: 400, occupied: 300, ring: 200, line: 100 };
const GAPS_IN_RADII = [0, 1, 2, 3.5, 5, 7];
const ARROW_IN_RADII = 3.5;

export function layOut(input: LayoutInput): Layout {
  const line = Math.max(2, Math.round(2.5 * input.scale));
  const radius = badgeRadius(input);
  const rings = input.marks.map(({ box }) => snapToPixels(ringAround(box, line, input), input));
  const taken: Obstacle[] = input.occupied.map((box) => ({ box, weight: weights.occupied }));
  const marks = rings.map((ring, index) => {
    const others = rings
      .filter((other) => !contains(other, ring))
      .map((box) => ({ box, weight: weights.ring }));
    const arrow = input.marks[index]?.arrow ?? false;
    const badge = bestSpot({ picture: input, ring, arrow, radius }, [...taken, ...others]);
    taken.push({ box: squareAround(badge, radius), weight: weights.badge });
    taken.push({ box: lineBox(ring, badge), weight: weights.line });
    return { ring, badge, arrow };
  });
  return { radius, line, marks };
}

/** A ring stands a little off its element, and closes in at the top where it would cross the label above. */
function ringAround(box: Box, line: number, { scale, occupied }: LayoutInput): Box {
  const gap = 2 * scale;
  const ring = grown(box, line + gap);
  const above = occupied.filter(
    (other) => other.y + other.height <= box.y + scale && overlap(other, ring) > 0,
  );
  const lowest = Math.max(ring.y, ...above.map((other) => other.y + other.height));
  const inset = Math.min(gap + line / 2, lowest - ring.y);
  return { ...ring, y: ring.y + inset, height: ring.height - inset };
}

/** A wide picture is shown smaller, so its badges are larger. They shrink only to fit in a tiny picture. */
function badgeRadius({ width, height, scale, marks }: LayoutInput): number {
  const wanted = clamp(width / scale / 85, 12, 18) * scale;
  const fitting = Math.min(width / 2, height / 2, Math.sqrt((width * height) / marks.length) / 4);
  return Math.max(0.5, Math.floor(Math.min(wanted, fitting)));
}

interface BadgeRequest {
  picture: Size;
  ring: Box;
  arrow: boolean;
  radius: number;
}

function bestSpot(wanted: BadgeRequest, all: Obstacle[]): Point {
  const { picture, ring, radius } = wanted;
  const reachable = grown(ring, 12 * radius);
  const near = all.filter(({ box }) => overlap(box, reachable) > 0);
  const beside = cheapest(spotsBeside(ring, radius), wanted, near);
  return beside.cost < weights.badge
    ? beside.spot
    : cheapest(spotsAnywhere(picture, radius), wanted, all).spot;
}

function cheapest(
  spots: Point[],
  wanted: BadgeRequest,
  obstacles: Obstacle[],
): { spot: Point; cost: number } {
  const { picture, radius } = wanted;
  let best = { spot: { x: radius, y: radius }, cost: Number.POSITIVE_INFINITY };
  for (const [order, { x, y }] of spots.entries()) {
    let cost = order / spots.length;
    if (cost >= best.cost) break;
    const spot = {
      x: clamp(Math.round(x), radius, picture.width - radius),
      y: clamp(Math.round(y), radius, picture.height - radius),
    };
    cost += reachCost(spot, wanted);
    if (cost < best.cost) cost += coverCost(spot, wanted, obstacles);
    if (cost < best.cost) best = { spot, cost };
  }
  return best;
}

/** A badge belongs against its ring, or an arrow's length from it. */
function reachCost(spot: Point, { ring, arrow, radius }: BadgeRequest): number {
  const gap = distance(spot, nearestOnOutline(ring, spot)) / radius - 1;
  if (!arrow) return 4 * Math.abs(gap);
  return gap < ARROW_IN_RADII - 1
    ? weights.shortArrow * (ARROW_IN_RADII - gap)
    : 4 * Math.max(0, gap - ARROW_IN_RADII);
}

function coverCost(spot: Point, { ring, radius }: BadgeRequest, obstacles: Obstacle[]): number {
  const badge = squareAround(spot, radius);
  const line = lineBox(ring, spot);
  let cost = (weights.ownRing * overlap(badge, ring)) / Math.min(ring.width * ring.height, 16 * radius ** 2);
  if (cost > 0) cost += weights.line;
  for (const { box, weight } of obstacles) {
    const covered = overlap(badge, box) / (badge.width * badge.height);
    if (covered > 0) cost += weight * (1 + covered);
    else if (overlap(line, box) > 0 && !contains(box, ring)) cost += weights.line / 4;
  }
  return cost;
}

function lineBox(ring: Box, badge: Point): Box {
  return enclosing([squareAround(badge, 1), squareAround(nearestOnOutline(ring, badge), 1)]);
}

/** In order of preference, so that the badges of a form line up: left, right, above, below, corners, inside. */
function spotsBeside(ring: Box, radius: number): Point[] {
  const right = ring.x + ring.width;
  const bottom = ring.y + ring.height;
  const xs = stopsAlong(ring.x, ring.width, radius);
  const ys = stopsAlong(ring.y, ring.height, radius);
  const around = (away: number) => [
    ...ys.map((y) => ({ x: ring.x - away, y })),
    ...ys.map((y) => ({ x: right + away, y })),
    ...xs.map((x) => ({ x, y: ring.y - away })),
    ...xs.map((x) => ({ x, y: bottom + away })),
    ...[ring.y - away, bottom + away].flatMap((y) => [ring.x - away, right + away].map((x) => ({ x, y }))),
  ];
  return [...GAPS_IN_RADII, -2, -2 - ARROW_IN_RADII].flatMap((gap) => around(radius * (1 + gap)));
}

/** The middle of a short side comes first, and the start of a long one. */
function stopsAlong(start: number, length: number, radius: number): number[] {
  const middle = start + length / 2;
  if (length <= 2 * radius) return [middle];
  const count = Math.min(8, Math.ceil(length / (2 * radius)));
  const stops = Array.from(
    { length: count },
    (_, i) => start + radius + ((length - 2 * radius) * i) / (count - 1),
  );
  return length < 7 * radius ? [middle, ...stops] : [...stops, middle];
}

function spotsAnywhere(picture: Size, radius: number): Point[] {
  const stops = (length: number) => {
    const stride = Math.max(radius, length / 60);
    return Array.from({ length: Math.ceil(length / stride) }, (_, i) => radius + i * stride);
  };
  return stops(picture.height).flatMap((y) => stops(picture.width).map((x) => ({ x, y })));
}
