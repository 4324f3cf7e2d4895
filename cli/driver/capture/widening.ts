import type { StepContext } from "../session/context.js";
import type { ElementRef } from "../window/page-bridge.js";
import { checkSize } from "./framing.js";
import { keepHover } from "./pointer.js";

/** Virtual columns may turn out wider once they are drawn. */
const ROUNDS = 3;

/** Does `work` in a window that is wide enough for all the columns of the tables that `refs` are, or hold. */
export async function inWideWindow(
  context: StepContext,
  refs: ElementRef[],
  work: () => Promise<void>,
): Promise<void> {
  const { bridge, time } = context;
  const { main } = bridge;
  const ids = refs.filter(({ frame }) => frame === main).map(({ id }) => id);
  let missingWidth = ids.length > 0 ? await bridge.call(main, "missingWidth", ids) : 0;
  if (missingWidth <= 1) return work();
  const usual = await bridge.call(main, "windowSize");
  const size = { ...usual };
  try {
    await bridge.call(main, "mute", ["resize"]);
    for (let round = 0; round < ROUNDS && missingWidth > 1; round++) {
      size.width += missingWidth;
      checkSize(size);
      await bridge.resize(size);
      await bridge.call(main, "afterWidening", size.width, missingWidth);
      time.restart(500);
      await time.settle();
      missingWidth = await bridge.call(main, "missingWidth", ids);
    }
    await keepHover(context);
    await work();
  } finally {
    await bridge.call(main, "mute", ["resize"]);
    await bridge.resize(usual);
    await bridge.call(main, "restoreWidth", usual.width);
    await time.tick(0);
    await keepHover(context);
    time.unsettle();
    await bridge.call(main, "mute", []);
  }
}
