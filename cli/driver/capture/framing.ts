import type { Frame } from "playwright";
import type { MutedEvent } from "../../injected/input/muting.js";
import { boundingBox, centre } from "../../record/boxes.js";
import { failStep, type StepContext } from "../session/context.js";
import { type Match, measure } from "../targets/locate.js";
import { isInView, scrollTo } from "../targets/resolve.js";
import type { Metrics } from "../window/emulation.js";
import type { ElementRef } from "../window/page-bridge.js";
import { keepHover } from "./pointer.js";

const MAX_PIXELS = 250_000_000;
const LONGEST_SIDE = 100_000;
/** A page that is still growing after so many rounds loads more for ever. */
const GROWTH_ROUNDS = 8;

async function muteAll({ bridge }: StepContext, kinds: MutedEvent[]): Promise<void> {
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
  const needsScrolling = (each: Match): boolean =>
    !isInView(each) && !(each.state === "visible" && each.box.height > height);
  if (!before.some(needsScrolling)) return false;
  await bridge.eachFrame((frame) =>
    bridge.call(
      frame,
      "markScroll",
      refs.filter((ref) => ref.frame === frame).map(({ id }) => id),
    ),
  );
  let now = before;
  for (const block of ["center", "together", "end", "start"] as const) {
    const first = now.find(needsScrolling);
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
  if (now.some(needsScrolling) && before.every(({ state }) => state === "visible")) {
    await bridge.eachFrame((frame) => bridge.call(frame, "scrollBack"));
  }
  await keepHover(context);
  time.restart(300);
  await time.settle();
  return now.every(isInView);
}

export function checkSize({ width, height, scale }: Metrics): void {
  if (width * height * scale ** 2 <= MAX_PIXELS && Math.max(width, height) * scale <= LONGEST_SIDE) return;
  const size = `${Math.round(width * scale)}×${Math.round(height * scale)}`;
  const limit = `${MAX_PIXELS / 1e6} million pixels, and ${LONGEST_SIDE} a side`;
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
  const frames = await growingFrames(context, main, refs);
  /** Parents first, each once its own height is known. */
  const inEachFrame = async (
    work: (frame: Frame, height: number) => Promise<void>,
    height: number,
  ): Promise<void> => {
    for (const { frame, owner } of flatten(frames))
      await work(frame, owner ? await bridge.call(owner.frame, "frameHeight", owner.id) : height);
  };
  const menu = await hasOpenMenu(context);
  const size = { ...usual };
  await muteAll(context, menu ? ["resize", "scroll"] : ["resize"]);
  try {
    for (let round = 0; ; round++) {
      const missing = await missingSize(context, frames);
      if (missing.height < 1 && (missing.width < 1 || round > 0)) break;
      if (round === GROWTH_ROUNDS) {
        context.warn(
          "PAGE_BUSY",
          "The page loads more whenever its end is shown, so the picture stops short of the end. Use `clip` to choose a part.",
        );
        break;
      }
      size.height += missing.height;
      if (round === 0) size.width += missing.width;
      checkSize(size);
      await inEachFrame((frame) => bridge.call(frame, "beforeGrowing"), size.height);
      await bridge.resize(size);
      await inEachFrame((frame, height) => bridge.call(frame, "afterGrowing", height, !menu), size.height);
      time.restart(500);
      await time.settle();
    }
    await keepHover(context);
    return await work();
  } finally {
    if (size.height !== usual.height || size.width !== usual.width) {
      await bridge.resize(usual);
      await inEachFrame((frame, height) => bridge.call(frame, "restoreHeight", height), usual.height);
      await time.tick(0);
      await keepHover(context);
      time.version++;
    }
    await muteAll(context, []);
  }
}

/** A document that is opened out for a tall picture, with the frames in it that are too. */
interface GrowingFrame {
  frame: Frame;
  owner?: ElementRef;
  /** The elements to show, or the frames that hold them. `null` is the whole document. */
  ids: number[] | null;
  children: GrowingFrame[];
}

async function growingFrames(context: StepContext, frame: Frame, refs?: ElementRef[]): Promise<GrowingFrame> {
  const { bridge } = context;
  const ids = refs ? (await Promise.all(refs.map((ref) => idIn(context, frame, ref)))).flat() : null;
  const children: GrowingFrame[] = [];
  for (const child of bridge.frames().filter((each) => each.parentFrame() === frame)) {
    const owner = await bridge.frameOwner(child);
    if (!owner?.scripted || !(await bridge.call(frame, "isMainContentFrame", owner.id))) continue;
    const inner = await growingFrames(context, child, refs);
    if (inner.ids?.length !== 0) children.push({ ...inner, owner });
  }
  return { frame, ids, children };
}

function flatten(root: GrowingFrame): GrowingFrame[] {
  return [root, ...root.children.flatMap(flatten)];
}

async function missingSize(
  context: StepContext,
  { frame, ids, children }: GrowingFrame,
): Promise<Omit<Metrics, "scale">> {
  const overflows = children.map(
    async (child): Promise<[number, number]> => [
      child.owner?.id ?? -1,
      (await missingSize(context, child)).height,
    ],
  );
  const frames = (await Promise.all(overflows)).filter(([, height]) => height > 1);
  return context.bridge.call(frame, "missingSize", ids, frames);
}

/** The element itself if it is in this frame, else the frame in this one that holds it, if any does. */
async function idIn({ bridge }: StepContext, frame: Frame, ref: ElementRef): Promise<number[]> {
  let outer: ElementRef | undefined = ref;
  while (outer && outer.frame !== frame) outer = await bridge.frameOwner(outer.frame);
  return outer ? [outer.id] : [];
}
