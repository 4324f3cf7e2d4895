import type { TickResult } from "../../injected/clock/tick.js";
import type { WaitRules } from "../../injected/clock/work.js";
import type { LocalTarget } from "../../manifest/targets.js";
import type { OpenPages } from "../window/open-pages.js";
import { type PageBridge, PageGoneError } from "../window/page-bridge.js";
import { minDefined } from "./decisions.js";

/** A chain of redirects, or of scripts that load scripts, is followed so far within one tick. */
const MAX_LOADS = 20;

export function mergeTicks(tickResults: TickResult[]): TickResult {
  return {
    moving: Math.max(0, ...tickResults.map(({ moving }) => moving)),
    leavesIn: minDefined(tickResults.map(({ leavesIn }) => leavesIn)),
    endsIn: minDefined(tickResults.map(({ endsIn }) => endsIn)),
    due: minDefined(tickResults.map(({ due }) => due)),
    busy: tickResults.find(({ busy }) => busy)?.busy,
    changed: tickResults.some(({ changed }) => changed),
    hasTransient: tickResults.some(({ hasTransient }) => hasTransient),
    counting: tickResults.some(({ counting }) => counting),
    polls: tickResults.flatMap(({ polls }) => polls),
    spinner: tickResults.some(({ spinner }) => spinner),
    live: tickResults.some(({ live }) => live),
    fresh: tickResults.some(({ fresh }) => fresh),
  };
}

/** Nothing when a document was replaced meanwhile. */
async function tickFrames(
  pages: OpenPages,
  ms: number,
  watch: LocalTarget[],
  maxWait: number,
  rules: WaitRules,
): Promise<TickResult | undefined> {
  const tickPage = (bridge: PageBridge): Promise<TickResult[][]> =>
    bridge.eachFrame(async (frame) => {
      if ((await bridge.frameOwner(frame))?.scripted === false) return [];
      const tickResult = await bridge.call(
        frame,
        "tick",
        ms,
        maxWait,
        bridge === pages.current ? watch.map((target) => bridge.fillIn(target)) : [],
        rules,
      );
      return [{ ...tickResult, fresh: tickResult.fresh && frame === bridge.main }];
    });
  try {
    return mergeTicks((await Promise.all(pages.all().map(tickPage))).flat(2));
  } catch (thrown) {
    if (!(thrown instanceof PageGoneError) || pages.main.page.isClosed()) throw thrown;
    return undefined;
  }
}

/** One tick of every frame in every window, with all that it starts to load. `maxWait` gives the real time that is left. */
export async function tickWindows(
  pages: OpenPages,
  ms: number,
  watch: LocalTarget[],
  maxWait: () => number,
  rules: WaitRules,
): Promise<TickResult> {
  const loaded = (): Promise<boolean> => pages.loaded(performance.now() + maxWait(), rules.timeout);
  await loaded();
  let tickResult = await tickFrames(pages, ms, watch, maxWait(), rules);
  for (let loads = 0; loads < MAX_LOADS && ((await loaded()) || !tickResult); loads++) {
    const after = await tickFrames(pages, 0, watch, maxWait(), rules);
    tickResult = after && { ...after, changed: true, fresh: after.fresh || !!tickResult?.fresh };
  }
  if (!tickResult) throw new PageGoneError("The page keeps loading new documents.");
  return tickResult;
}
