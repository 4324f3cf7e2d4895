import type { StepOf } from "../../manifest/schema/step.js";
import { referredBy } from "../../manifest/targets.js";
import { writeTarget } from "../../report/text.js";
import type { Point } from "../boxes.js";
import { aimAt, type Found, locate, matches } from "../locating.js";
import { checkSelectors, ownTarget, reach, resolve, scrollTo, wanted } from "../resolve.js";
import { failStep, type Turn } from "../scene.js";
import { sight } from "../sighting.js";
import { explain } from "../target-problems.js";

const DRAG_MOVES = 8;
const MOST_PAGES = 2000;

/** Finds the step's target, records it, and begins the action on it. */
export async function approach(
  turn: Turn,
  options?: { enabled?: boolean; at?: Point },
): Promise<Found & { point: Point }> {
  const own = ownTarget(turn);
  const found = await reach(turn, own, options);
  await sight(turn, [{ ...own, found }]);
  return found;
}

export async function clickOn(
  turn: Turn,
  found: Found & { point: Point },
  button: "left" | "right" = "left",
): Promise<void> {
  const { view } = turn;
  const { point } = found;
  await Promise.all([turn.act(found), view.call(found.frame, "beforeClick", found.id)]);
  turn.scene.pointer = { view, on: found, point, asked: false };
  // A click may close its own window before the browser has confirmed it.
  await view.page.mouse.click(point.x, point.y, { button }).catch((thrown: unknown) => {
    if (view === turn.views.main || !view.page.isClosed()) throw thrown;
  });
}

export async function click(
  turn: Turn,
  { action, at }: StepOf<"click" | "dblclick" | "rightclick">,
): Promise<void> {
  await clickOn(turn, await approach(turn, { at }), action === "rightclick" ? "right" : "left");
  if (action !== "dblclick") return;
  // Apps that detect a double click themselves need time to pass between its two clicks.
  await turn.time.tick(50);
  await turn.view.page.mouse.down({ clickCount: 2 });
  await turn.view.page.mouse.up({ clickCount: 2 });
}

export async function hover(turn: Turn, { at }: StepOf<"hover">): Promise<void> {
  const found = await approach(turn, { enabled: false, at });
  await turn.act(found);
  await turn.view.page.mouse.move(found.point.x, found.point.y);
  turn.scene.pointer = { view: turn.view, on: found, point: found.point, asked: true };
}

export async function dismiss(turn: Turn): Promise<void> {
  const own = ownTarget(turn);
  await checkSelectors(turn, [own]);
  await turn.time.settle([own.target]);
  if ((await matches(turn.view, own.target)).length > 0) await clickOn(turn, await approach(turn));
  else turn.record.skipped = true;
}

export async function drag(turn: Turn, { at, to }: StepOf<"drag">): Promise<void> {
  const { view, time } = turn;
  const { mouse } = view.page;
  const goal = wanted(turn, referredBy(to), ["to"]);
  const from = await approach(turn, { at });
  const end = await resolve(turn, goal);
  [turn.record.value] = await sight(turn, [{ ...goal, found: end }]);
  let aim = await aimAt(view, end, false, to.at);
  await turn.act(from);
  await mouse.move(from.point.x, from.point.y);
  await mouse.down();
  await time.tick(50);
  // Libraries start a drag only after a small move, and find the drop zone only from the moves after it.
  await mouse.move(from.point.x + 6, from.point.y + 6, { steps: 2 });
  if (!("point" in aim)) {
    await scrollTo(turn, end);
    aim = await aimAt(view, end, false, to.at);
  }
  if (!("point" in aim)) {
    await view.page.keyboard.press("Escape");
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
  turn.scene.pointer = { view, on: end, point: aim.point, asked: false };
}

/** A virtual list holds only the rows near its window, so it is searched a page at a time. */
async function search(turn: Turn, list: Found): Promise<void> {
  const { target } = ownTarget(turn);
  for (let page = 0; page < MOST_PAGES && (await matches(turn.view, target)).length === 0; page++) {
    const moved = await turn.view.call(list.frame, "scrollList", list.id, page === 0 ? "start" : "on");
    const { changed } = await turn.time.tick(50);
    if (changed && moved && !turn.time.waitsOnTimer) continue;
    // At its end, a list may load more.
    turn.time.restart(moved ? 0 : 1000);
    await turn.time.settle();
    if (!moved && page > 0 && !(await turn.view.call(list.frame, "scrollList", list.id, "on"))) return;
    if (!moved) await turn.time.tick(50);
  }
}

export async function scroll(turn: Turn, step: StepOf<"scroll">): Promise<void> {
  const own = ownTarget(turn);
  await checkSelectors(turn, [own]);
  if (step.in) {
    const scope = wanted(turn, referredBy(step.in), ["in"]);
    const list = await resolve(turn, scope);
    await sight(turn, [{ ...scope, found: list }]);
    await turn.act();
    await search(turn, list);
    const [all = []] = await locate(turn.view, [own.target]);
    if (all.length === 0) await explain(turn, own, all);
  }
  const found = await resolve(turn, own);
  await sight(turn, [{ ...own, found }]);
  await turn.act();
  await scrollTo(turn, found);
}
