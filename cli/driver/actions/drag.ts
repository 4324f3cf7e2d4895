import { referredBy } from "../../manifest/targets.js";
import type { Point } from "../../record/boxes.js";
import { writeTarget } from "../../report/text.js";
import { failStep, type StepContext } from "../session/context.js";
import { findClickPoint, findMatches } from "../targets/locate.js";
import { ownTarget, type ResolvedTarget, resolve, scrollTo, stepTarget } from "../targets/resolve.js";
import type { ActionHandler } from "./handler.js";
import { type LocatedClickable, locateClickable } from "./pointer.js";

const MOVES = 8;
/**
 * Page time that the button stays down before the pointer moves, for each attempt. Libraries start a drag after 100
 * to 300 ms.
 */
const HOLD = [450, 1500];

interface LocatedDrag extends LocatedClickable {
  goal: ResolvedTarget;
  /** What `dragState` gave before the drag, and how many writes had been sent. */
  before?: { state: string | undefined; writes: number; scrolled: boolean };
}

export const drag: ActionHandler<"drag", LocatedDrag> = {
  async locate(context, step) {
    const { element, targets = [] } = await locateClickable(context, step);
    const to = stepTarget(context, referredBy(step.to), ["to"]);
    const goal = { ...to, found: await resolve(context, to) };
    return { element, goal, targets: [...targets, goal] };
  },

  async perform(context, step, located, attempt) {
    const { bridge, time, record } = context;
    const { mouse } = bridge.page;
    const { goal } = located;
    record.value = record.snapshots.at(-1)?.label;
    const from = attempt === 0 ? located.element : (await locateClickable(context, step)).element;
    located.element = from;
    const end = attempt === 0 ? goal.found : await resolve(context, goal);
    let hitTest = await findClickPoint(bridge, end, false, step.to.at);
    await context.act(from);
    await mouse.move(from.point.x, from.point.y);
    // Read under the pointer, so that what a hover shows is not taken for the drag's effect.
    await time.tick(0);
    const scrolled = !("point" in hitTest);
    const writes = context.network.guard.writes.length;
    located.before = { state: await readDragState(context, located, scrolled), writes, scrolled };
    await mouse.down();
    await time.tick(HOLD[attempt] ?? 0);
    // Libraries start a drag only after a small move, and find the drop zone only from the moves after it.
    await mouse.move(from.point.x + 6, from.point.y + 6, { steps: 2 });
    if (scrolled) {
      await scrollTo(context, end);
      hitTest = await findClickPoint(bridge, end, false, step.to.at);
    }
    if (!("point" in hitTest)) {
      await bridge.page.keyboard.press("Escape");
      await mouse.up();
      const blocker = "blocker" in hitTest ? hitTest.blocker : "";
      failStep(
        "TARGET_COVERED",
        `The drag would end on ${blocker}, not on ${writeTarget(goal.target)}.`,
        goal.slot,
      );
    }
    await moveInSteps(context, from.point, hitTest.point);
    await mouse.up();
    context.session.pointer = { bridge, on: end, point: hitTest.point, fromHover: false };
  },

  async verify(context, _step, located) {
    const { before, goal } = located;
    if (before?.state === undefined || context.network.guard.writes.length > before.writes) return undefined;
    if ((await readDragState(context, located, before.scrolled)) !== before.state) return undefined;
    const source = writeTarget(ownTarget(context).target);
    return `${source} was dragged to ${writeTarget(goal.target)}, and nothing happened. If it has a handle, name that, or give \`at\` for where to take hold or let go.`;
  },

  retries: 1,
};

async function moveInSteps({ bridge, time }: StepContext, from: Point, to: Point): Promise<void> {
  for (let move = 1; move <= MOVES + 1; move++) {
    const along = (axis: "x" | "y"): number =>
      from[axis] + (to[axis] - from[axis]) * Math.min(1, move / MOVES);
    await bridge.page.mouse.move(along("x"), along("y"));
    if (move % 3 === 0) await time.tick(50);
  }
}

/** Undefined where the effect cannot be read from the document, as on a canvas. */
async function readDragState(
  context: StepContext,
  { element, goal }: LocatedDrag,
  scrolled: boolean,
): Promise<string | undefined> {
  const { bridge } = context;
  // The app may have drawn the element anew in the same place.
  const [again, secondMatch] = await findMatches(bridge, ownTarget(context).target);
  const source = again && !secondMatch ? again : element;
  const states = await bridge.eachFrame((frame) => {
    const [from, to] = [source, goal.found].map((each) => (each.frame === frame ? each.id : -1));
    return bridge.call(frame, "dragState", from ?? -1, to ?? -1, !scrolled);
  });
  return states.includes(undefined) ? undefined : [bridge.page.url(), ...states].join("\n");
}
