import type { Frame } from "playwright";
import { isReachable } from "../../injected/targets/chain.js";
import type { LocalTarget } from "../../manifest/targets.js";
import type { PageBridge } from "../window/page-bridge.js";
import { locate } from "./locate.js";

function inside(target: LocalTarget, outer: LocalTarget): LocalTarget {
  return { ...target, within: target.within ? inside(target.within, outer) : outer };
}

/**
 * For a target that is unique in its own frame, one that also leaves out its twins in other frames: by `scope` or by
 * its frame, else by order. The element itself may have gone.
 */
export async function distinguishFromOtherFrames(
  bridge: PageBridge,
  frame: Frame,
  target: LocalTarget,
  scope?: LocalTarget,
): Promise<LocalTarget> {
  if (bridge.frames().length === 1) return target;
  const owner = await bridge.frameOwner(frame);
  const [entry] = owner ? await bridge.call(owner.frame, "entries", [owner.id]) : [];
  const scopes = [entry?.info.target, target.within ? undefined : scope].flatMap((each) => each ?? []);
  const candidates = [target, ...scopes.map((outer) => inside(target, outer))];
  const twins = (await locate(bridge, candidates)).map((found) =>
    found.filter((each) => each.frame !== frame && isReachable(each)),
  );
  const alone = candidates.find((_, index) => twins[index]?.length === 0);
  const order = bridge.frames();
  const earlier = twins[0]?.filter((each) => order.indexOf(each.frame) < order.indexOf(frame)) ?? [];
  return alone ?? { ...target, nth: earlier.length + (target.nth ?? 1) };
}
