import type { Mutable } from "../../injected/input/muting.js";
import { boundingBox, centre } from "../../record/boxes.js";
import { failStep, type StepContext } from "../session/context.js";
import { type Match, measure } from "../targets/locate.js";
import { isInView, scrollTo } from "../targets/resolve.js";
import type { Metrics } from "../window/emulation.js";
import type { ElementRef } from "../window/page-bridge.js";
import { keepHover } from "./pointer.js";

const MOST_PIXELS = 250_000_000;
const LONGEST_SIDE = 100_000;
/** A page that is still growing after so many rounds loads more for ever. */
const GROWTH_ROUNDS = 8;

async function muteAll({ bridge }: StepContext, kinds: Mutable[]): Promise<void> {
  await bridge.eachFrame((frame) => bridge.call(frame, "mute", kinds));
}

async function hasOpenMenu({ bridge, session: state }: StepContext): Promise<boolean> {
  return (
    !!state.pointer ||
    (await bridge.eachFrame((frame) => bridge.call(frame, "openedSomething"))).includes(true)
  );
}

/** Scrolls until all the elements are in view together. Where they cannot be, it scrolls no more than helps, and gives false. */
export async function bringIntoView(context: StepContext, refs: ElementRef[]): Promise<boolean> {
  const { bridge, time } = context;
  const before = await measure(bridge, refs);
  if (before.every(isInView)) return true;
  const { height } = await bridge.call(bridge.main, "windowSize");
  // An element that is taller than the window is as much in view as it can be.
  const isAstray = (each: Match): boolean =>
    !isInView(each) && !(each.state === "seen" && each.box.height > height);
  if (!before.some(isAstray)) return false;
  await bridge.eachFrame((frame) =>
    bridge.call(
      frame,
      "markScroll",
      refs.filter((ref) => ref.frame === frame).map(({ id }) => id),
    ),
  );
  let now = before;
  for (const block of ["center", "together", "end", "start"] as const) {
    const first = now.find(isAstray);
    if (!first) break;
    if (block !== "together") await scrollTo(context, first, block);
    else
      await bridge.call(
        first.frame,
        "scrollBy",
        first.id,
        centre(boundingBox(now.map(({ box }) => box))).y - height / 2,
      );
    now = await measure(bridge, refs);
  }
  if (now.some(isAstray) && before.every(({ state }) => state === "seen")) {
    await bridge.eachFrame((frame) => bridge.call(frame, "scrollBack"));
  }
  await keepHover(context);
  time.restart(300);
  await time.settle();
  return now.every(isInView);
}

function checkSize({ width, height, scale }: Metrics): void {
  if (width * height * scale ** 2 <= MOST_PIXELS && Math.max(width, height) * scale <= LONGEST_SIDE) return;
  const size = `${Math.round(width * scale)}×${Math.round(height * scale)}`;
  const limit = `${MOST_PIXELS / 1e6} million pixels, and ${LONGEST_SIDE} a side`;
  failStep(
    "PICTURE_TOO_LARGE",
    `The picture would be ${size} pixels; the limit is ${limit}. Clip it, or lower \`screen.scale\`.`,
  );
}

/** Does `work` in a window that is large enough for the whole page, or for all of `refs`. */
export async function inTallWindow<Result>(
  context: StepContext,
  refs: ElementRef[] | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  const { bridge, time } = context;
  const { main } = bridge;
  const usual = await bridge.call(main, "windowSize");
  const ids = refs && (await Promise.all(refs.map((ref) => idInMain(context, ref))));
  const menu = await hasOpenMenu(context);
  const size = { ...usual };
  await muteAll(context, menu ? ["resize", "scroll"] : ["resize"]);
  try {
    for (let round = 0; ; round++) {
      const lack = await bridge.call(main, "missingSize", ids ?? null);
      if (lack.height < 1 && (lack.width < 1 || round > 0)) break;
      if (round === GROWTH_ROUNDS) {
        context.warn(
          "PAGE_BUSY",
          "The page loads more whenever its end is shown, so the picture stops short of the end. Use `clip` to choose a part.",
        );
        break;
      }
      size.height += lack.height;
      if (round === 0) size.width += lack.width;
      checkSize(size);
      await bridge.call(main, "beforeGrowing");
      await bridge.resize(size);
      await bridge.call(main, "afterGrowing", size.height, !menu);
      time.restart(500);
      await time.settle();
    }
    await keepHover(context);
    return await work();
  } finally {
    if (size.height !== usual.height || size.width !== usual.width) {
      await bridge.resize(usual);
      await bridge.call(main, "shrink", usual.height);
      await time.tick(0);
      await keepHover(context);
      time.version++;
    }
    await muteAll(context, []);
  }
}

async function idInMain({ bridge }: StepContext, ref: ElementRef): Promise<number> {
  let outer = ref;
  for (let owner = await bridge.ownerOf(ref.frame); owner; owner = await bridge.ownerOf(owner.frame))
    outer = owner;
  return outer.id;
}
