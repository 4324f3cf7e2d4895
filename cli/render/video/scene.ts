// What the timeline hands to the page that draws it. Places on a screen are in its CSS pixels.
import type { Point } from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";

/** A stretch of the video in which one thing happens. A pair is eased from its first value to its second. */
export interface Scene {
  seconds: number;
  /** Which caption stands below the screen. */
  caption: number;
  /** Absent for the title. */
  screen?: number;
  /** The screen that this one fades in over. */
  fadesFrom?: number;
  /** The part of the screen that fills the stage. */
  view: [Box, Box];
  pointer?: [Point, Point];
  rings?: Box[];
  /** A mark spreads from the pointer. */
  click?: boolean;
  /** The text in this field appears letter by letter. `filled` is the screen that has all of it. */
  typing?: { filled: number; box: Box; backwards: boolean };
}

export interface Size {
  width: number;
  height: number;
}

export interface Film {
  /** The part of the video that shows the screen, in its pixels. The captions stand below it. */
  stage: Size;
  /** Of each screen. The page loads its picture from `screen/<index>`. */
  screens: Size[];
  /** The most that the view closes in. */
  zoom: number;
  scenes: Scene[];
  accent: string;
  touch: boolean;
}

export function isStill({ fadesFrom, view, pointer, click, typing }: Scene): boolean {
  const moves = (pair: [object, object] | undefined): boolean =>
    JSON.stringify(pair?.[0]) !== JSON.stringify(pair?.[1]);
  return fadesFrom === undefined && !click && !typing && !moves(view) && !moves(pointer);
}
