import { rememberedPattern } from "../../record/remembered.js";
import type { Box } from "../../report/problem.js";
import type { StepContext } from "../session/context.js";
import { toWindowBoxes } from "../targets/locate.js";

/** Where the window shows a remembered value. A secret one is covered, and so always looks the same. */
export async function rememberedBoxes({ bridge, secrets }: StepContext): Promise<Box[] | undefined> {
  const source = rememberedPattern(
    [...secrets.remembered.values()].filter((value) => !secrets.shownIn(value)),
  );
  if (source === undefined) return undefined;
  const boxes = await bridge.eachFrame(async (frame) =>
    toWindowBoxes(bridge, frame, await bridge.call(frame, "boxesMatching", source)),
  );
  return boxes.flat();
}
