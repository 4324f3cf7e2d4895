import { boundingBox, centre, fractionInside, padBox } from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";
import { clamp } from "../marks/geometry.js";
import type { Size } from "./scene.js";

const LARGEST_STAGE = { width: 1280, height: 880 };
/** A phone's screen is narrower than a caption should be. */
const NARROWEST_STAGE = 640;
const MARGIN = 48;

/** H.264 in yuv420p needs even sides. */
export function even(length: number): number {
  return 2 * Math.round(length / 2);
}

/** Chooses the part of each screen that the video shows. */
export class Camera {
  readonly stage: Size;
  /** Enough to show a wide screen at a little over its real size. A phone's is large enough as it is. */
  readonly zoom: number;

  constructor({ width, height }: Size) {
    const scale = Math.min(LARGEST_STAGE.width / width, LARGEST_STAGE.height / height);
    this.stage = { width: even(Math.max(NARROWEST_STAGE, width * scale)), height: even(height * scale) };
    this.zoom = width < height ? 1 : clamp(1.15 / scale, 1.25, 1.6);
  }

  /** In the stage's proportions, so a screen of another shape has room at its sides. */
  whole({ width, height }: Size): Box {
    const scale = Math.min(this.stage.width / width, this.stage.height / height);
    const [across, down] = [this.stage.width / scale, this.stage.height / scale];
    return { x: (width - across) / 2, y: (height - down) / 2, width: across, height: down };
  }

  /** It stays at `current` when that is close enough and shows the subjects well. */
  closeOn(screen: Size, subjects: Box[], current: Box): Box {
    const whole = this.whole(screen);
    const needed = padBox(boundingBox(subjects), MARGIN);
    const zoom = clamp(Math.min(whole.width / needed.width, whole.height / needed.height), 1, this.zoom);
    const [width, height] = [whole.width / zoom, whole.height / zoom];
    if (current.width === width && fractionInside(needed, current) > 0.999) return current;
    const { x, y } = centre(needed);
    return {
      x: clamp(x - width / 2, whole.x, whole.x + whole.width - width),
      y: clamp(y - height / 2, whole.y, whole.y + whole.height - height),
      width,
      height,
    };
  }
}
