import type { StepOf } from "../../manifest/schema/step.js";
import { referredBy } from "../../manifest/targets.js";
import type { Point } from "../../record/boxes.js";
import { writeTarget } from "../../report/text.js";
import { failStep, type StepContext } from "../session/context.js";
import { findClickPoint, findMatches, locate, type Match } from "../targets/locate.js";
import { failUnresolved } from "../targets/problems.js";
import { recordTargets } from "../targets/record-targets.js";
import {
  checkSelectors,
  ownTarget,
  resolve,
  resolveClickable,
  scrollTo,
  stepTarget,
} from "../targets/resolve.js";

const DRAG_MOVES = 8;
const MOST_PAGES = 2000;

/** Finds the step's target, records it, and begins the action on it. */
export async function locateClickable(
  context: StepContext,
  options?: { enabled?: boolean; at?: Point },
): Promise<Match & { point: Point }> {
  const own = ownTarget(context);
  const found = await resolveClickable(context, own, options);
  await recordTargets(context, [{ ...own, found }]);
  return found;
}

export async function clickOn(
  context: StepContext,
  found: Match & { point: Point },
  button: "left" | "right" = "left",
): Promise<void> {
  const { bridge } = context;
  const { point } = found;
  await Promise.all([context.act(found), bridge.call(found.frame, "beforeClick", found.id)]);
  context.session.pointer = { bridge, on: found, point, asked: false };
  // A click may close its own window before the browser has confirmed it.
  await bridge.page.mouse.click(point.x, point.y, { button }).catch((thrown: unknown) => {
    if (bridge === context.pages.main || !bridge.page.isClosed()) throw thrown;
  });
}

export async function click(
  context: StepContext,
  { action, at }: StepOf<"click" | "dblclick" | "rightclick">,
): Promise<void> {
  await clickOn(context, await locateClickable(context, { at }), action === "rightclick" ? "right" : "left");
  if (action !== "dblclick") return;
  // Apps that detect a double click themselves need time to pass between its two clicks.
  await context.time.tick(50);
  await context.bridge.page.mouse.down({ clickCount: 2 });
  await context.bridge.page.mouse.up({ clickCount: 2 });
}

export async function hover(context: StepContext, { at }: StepOf<"hover">): Promise<void> {
  const found = await locateClickable(context, { enabled: false, at });
  await context.act(found);
  await context.bridge.page.mouse.move(found.point.x, found.point.y);
  context.session.pointer = { bridge: context.bridge, on: found, point: found.point, asked: true };
}

export async function dismiss(context: StepContext): Promise<void> {
  const own = ownTarget(context);
  await checkSelectors(context, [own]);
  await context.time.settle([own.target]);
  if ((await findMatches(context.bridge, own.target)).length > 0)
    await clickOn(context, await locateClickable(context));
  else context.record.skipped = true;
}

export async function drag(context: StepContext, { at, to }: StepOf<"drag">): Promise<void> {
  const { bridge, time } = context;
  const { mouse } = bridge.page;
  const goal = stepTarget(context, referredBy(to), ["to"]);
  const from = await locateClickable(context, { at });
  const end = await resolve(context, goal);
  [context.record.value] = await recordTargets(context, [{ ...goal, found: end }]);
  let aim = await findClickPoint(bridge, end, false, to.at);
  await context.act(from);
  await mouse.move(from.point.x, from.point.y);
  await mouse.down();
  await time.tick(50);
  // Libraries start a drag only after a small move, and find the drop zone only from the moves after it.
  await mouse.move(from.point.x + 6, from.point.y + 6, { steps: 2 });
  if (!("point" in aim)) {
    await scrollTo(context, end);
    aim = await findClickPoint(bridge, end, false, to.at);
  }
  if (!("point" in aim)) {
    await bridge.page.keyboard.press("Escape");
    await mouse.up();
    const blocker = "blocker" in aim ? aim.blocker : "";
    failStep(
      "TARGET_COVERED",
      `The drag would end on ${blocker}, not on ${writeTarget(goal.target)}.`,
      goal.slot,
    );
  }
  for (let move = 1; move <= DRAG_MOVES + 1; move++) {
    const along = (axis: "x" | "y", point: Point): number =>
      from.point[axis] + (point[axis] - from.point[axis]) * Math.min(1, move / DRAG_MOVES);
    await mouse.move(along("x", aim.point), along("y", aim.point));
    if (move % 3 === 0) await time.tick(50);
  }
  await mouse.up();
  context.session.pointer = { bridge, on: end, point: aim.point, asked: false };
}

/** A virtual list holds only the rows near its window, so it is searched a page at a time. */
async function search(context: StepContext, list: Match): Promise<void> {
  const { target } = ownTarget(context);
  for (let page = 0; page < MOST_PAGES && (await findMatches(context.bridge, target)).length === 0; page++) {
    const moved = await context.bridge.call(list.frame, "scrollList", list.id, page === 0 ? "start" : "on");
    const { changed } = await context.time.tick(50);
    if (changed && moved && !context.time.waitsOnTimer) continue;
    // At its end, a list may load more.
    context.time.restart(moved ? 0 : 1000);
    await context.time.settle();
    if (!moved && page > 0 && !(await context.bridge.call(list.frame, "scrollList", list.id, "on"))) return;
    if (!moved) await context.time.tick(50);
  }
}

export async function scroll(context: StepContext, step: StepOf<"scroll">): Promise<void> {
  const own = ownTarget(context);
  await checkSelectors(context, [own]);
  if (step.in) {
    const scope = stepTarget(context, referredBy(step.in), ["in"]);
    const list = await resolve(context, scope);
    await recordTargets(context, [{ ...scope, found: list }]);
    await context.act();
    await search(context, list);
    const [all = []] = await locate(context.bridge, [own.target]);
    if (all.length === 0) await failUnresolved(context, own, all);
  }
  const found = await resolve(context, own);
  await recordTargets(context, [{ ...own, found }]);
  await context.act();
  await scrollTo(context, found);
}
