import { around, centre } from "../boxes.js";
import type { Metrics } from "../display.js";
import { type Found, measure } from "../locating.js";
import type { Mutable } from "../page/muting.js";
import { isInView, scrollTo } from "../resolve.js";
import { failStep, type Turn } from "../scene.js";
import type { Ref } from "../view.js";
import { keepHover } from "./pointer.js";

const MOST_PIXELS = 250_000_000;
const LONGEST_SIDE = 100_000;
/** A page that is still growing after so many rounds loads more for ever. */
const GROWTH_ROUNDS = 8;

async function muteAll({ view }: Turn, kinds: Mutable[]): Promise<void> {
  await view.eachFrame((frame) => view.call(frame, "mute", kinds));
}

async function hasOpenMenu({ view, scene }: Turn): Promise<boolean> {
  return (
    !!scene.pointer || (await view.eachFrame((frame) => view.call(frame, "openedSomething"))).includes(true)
  );
}

/** Scrolls until all the elements are in view together. Where they cannot be, it scrolls no more than helps, and gives false. */
export async function bringIntoView(turn: Turn, refs: Ref[]): Promise<boolean> {
  const { view, time } = turn;
  const before = await measure(view, refs);
  if (before.every(isInView)) return true;
  const { height } = await view.call(view.main, "windowSize");
  // An element that is taller than the window is as much in view as it can be.
  const isAstray = (each: Found): boolean =>
    !isInView(each) && !(each.state === "seen" && each.box.height > height);
  if (!before.some(isAstray)) return false;
  await view.eachFrame((frame) =>
    view.call(
      frame,
      "markScroll",
      refs.filter((ref) => ref.frame === frame).map(({ id }) => id),
    ),
  );
  let now = before;
  for (const block of ["center", "together", "end", "start"] as const) {
    const first = now.find(isAstray);
    if (!first) break;
    if (block !== "together") await scrollTo(turn, first, block);
    else
      await view.call(
        first.frame,
        "scrollBy",
        first.id,
        centre(around(now.map(({ box }) => box))).y - height / 2,
      );
    now = await measure(view, refs);
  }
  if (now.some(isAstray) && before.every(({ state }) => state === "seen")) {
    await view.eachFrame((frame) => view.call(frame, "scrollBack"));
  }
  await keepHover(turn);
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
  turn: Turn,
  refs: Ref[] | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  const { view, time } = turn;
  const { main } = view;
  const usual = await view.call(main, "windowSize");
  const ids = refs && (await Promise.all(refs.map((ref) => idInMain(turn, ref))));
  const menu = await hasOpenMenu(turn);
  const size = { ...usual };
  await muteAll(turn, menu ? ["resize", "scroll"] : ["resize"]);
  try {
    for (let round = 0; ; round++) {
      const lack = await view.call(main, "lack", ids ?? null);
      if (lack.height < 1 && (lack.width < 1 || round > 0)) break;
      if (round === GROWTH_ROUNDS) {
        turn.warn(
          "PAGE_BUSY",
          "The page loads more whenever its end is shown, so the picture stops short of the end. Use `clip` to choose a part.",
        );
        break;
      }
      size.height += lack.height;
      if (round === 0) size.width += lack.width;
      checkSize(size);
      await view.call(main, "beforeGrowing");
      await view.resize(size);
      await view.call(main, "afterGrowing", size.height, !menu);
      time.restart(500);
      await time.settle();
    }
    await keepHover(turn);
    return await work();
  } finally {
    if (size.height !== usual.height || size.width !== usual.width) {
      await view.resize(usual);
      await view.call(main, "shrink", usual.height);
      await time.tick(0);
      await keepHover(turn);
      time.version++;
    }
    await muteAll(turn, []);
  }
}

async function idInMain({ view }: Turn, ref: Ref): Promise<number> {
  let outer = ref;
  for (let owner = await view.ownerOf(ref.frame); owner; owner = await view.ownerOf(owner.frame))
    outer = owner;
  return outer.id;
}
