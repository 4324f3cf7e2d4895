import { referredBy } from "../../manifest/targets.js";
import type { StepContext } from "../session/context.js";
import { findMatches, locate, type Match } from "../targets/locate.js";
import { failUnresolved } from "../targets/problems.js";
import { recordTargets } from "../targets/record-targets.js";
import { checkSelectors, ownTarget, resolve, scrollTo, stepTarget } from "../targets/resolve.js";
import type { ActionHandler, Located } from "./handler.js";

const MAX_PAGES = 2000;

export const scroll: ActionHandler<"scroll", Located & { first: Match }> = {
  /** With `in`, only the list can be located yet. */
  async locate(context, step) {
    const own = ownTarget(context);
    await checkSelectors(context, [own]);
    const named = step.in ? stepTarget(context, referredBy(step.in), ["in"]) : own;
    const first = await resolve(context, named);
    return { first, targets: [{ ...named, found: first }] };
  },

  async perform(context, step, { first }) {
    const found = step.in ? await findInList(context, first) : first;
    await context.act();
    await scrollTo(context, found);
  },
};

async function findInList(context: StepContext, list: Match): Promise<Match> {
  const own = ownTarget(context);
  await context.act();
  if (!(await searchColumns(context, list))) await scrollUntilFound(context, list);
  // A cell may be out of the page in both directions.
  await searchColumns(context, list, () => scrollUntilFound(context, list));
  const [all = []] = await locate(context.bridge, [own.target]);
  if (all.length === 0) await failUnresolved(context, own, all);
  const found = await resolve(context, own);
  await recordTargets(context, [{ ...own, found }]);
  return found;
}

/** Virtual columns are searched a page at a time too. Where the target is not found, the grid is scrolled back. */
async function searchColumns(
  context: StepContext,
  list: Match,
  searchRows?: () => Promise<void>,
): Promise<boolean> {
  const { bridge, time } = context;
  const isFound = async (): Promise<boolean> =>
    (await findMatches(bridge, ownTarget(context).target)).length > 0;
  const move = async (to: number | "on"): Promise<number | undefined> => {
    const from = await bridge.call(list.frame, "scrollAcross", list.id, to);
    if (from === undefined) return undefined;
    time.restart(0);
    await time.settle();
    return from;
  };
  if (await isFound()) return true;
  const origin = await move(0);
  for (let page = 0; page < MAX_PAGES; page++) {
    if (page > 0 || origin !== undefined) await searchRows?.();
    if (await isFound()) return true;
    if ((await move("on")) === undefined) break;
  }
  await move(origin ?? 0);
  return false;
}

/** A virtual list holds only the rows near its window, so it is searched a page at a time. */
async function scrollUntilFound(context: StepContext, list: Match): Promise<void> {
  const { target } = ownTarget(context);
  for (let page = 0; page < MAX_PAGES && (await findMatches(context.bridge, target)).length === 0; page++) {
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
