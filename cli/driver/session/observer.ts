import type { Point } from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";
import type { ElementRef } from "../window/page-bridge.js";
import type { StepContext } from "./context.js";

/** Where an input lands, in the window's CSS pixels. A key pressed at no element has none of these. */
export interface InputPlace {
  element?: ElementRef;
  point?: Point;
  box?: Box;
}

/** Listens to the step runner. What it reads from `context` still holds secrets. */
export interface StepObserver {
  before?(context: StepContext): void | Promise<void>;
  /** Just before each input reaches the page. A step may have several, or none. */
  input?(context: StepContext, place: InputPlace): void | Promise<void>;
  /** The step's input has been sent, and the page has yet to settle. */
  performed?(context: StepContext): void;
  /** The step has passed, and the page has settled. */
  after?(context: StepContext): void | Promise<void>;
}
