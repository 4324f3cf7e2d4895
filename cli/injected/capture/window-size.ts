import { nextFrame } from "../clock/real.js";
import { requireFrame } from "../clock/tick.js";

/** A new window size reaches the page a moment after the driver has set it. */
export async function waitForWindowSize(side: "innerWidth" | "innerHeight", size: number): Promise<void> {
  for (let frames = 0; frames < 100 && Math.abs(window[side] - size) > 1; frames++) await nextFrame();
  requireFrame();
}
