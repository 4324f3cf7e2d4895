import type { Frame } from "playwright";
import type { ClickPoint } from "../../injected/input/pointer.js";
import { isReachable, targetChain } from "../../injected/targets/chain.js";
import type { ElementPosition } from "../../injected/targets/inventory.js";
import type { LocalTarget } from "../../manifest/targets.js";
import type { Point } from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";
import type { ElementRef, PageBridge } from "../window/page-bridge.js";

/** An element with its place in the window, whichever frame it is in. */
export type Match = ElementPosition & ElementRef;

export async function toWindowCoordinates(
  bridge: PageBridge,
  frame: Frame,
  inner: ElementPosition[],
): Promise<Match[]> {
  let all = inner;
  for (
    let owner = await bridge.frameOwner(frame);
    owner && all.length > 0;
    owner = await bridge.frameOwner(owner.frame)
  ) {
    all = await bridge.call(owner.frame, "toParentCoordinates", owner.id, all);
  }
  return all.map((each) => ({ ...each, frame }));
}

/** A frame's boxes in the window's coordinates. */
export async function toWindowBoxes(bridge: PageBridge, frame: Frame, boxes: Box[]): Promise<Box[]> {
  const places = boxes.map((box): ElementPosition => ({ id: 0, state: "hidden", box, shown: box, clear: 0 }));
  return (await toWindowCoordinates(bridge, frame, places)).map(({ box }) => box);
}

export async function chainsInFrame(
  bridge: PageBridge,
  frame: Frame,
  targets: LocalTarget[],
): Promise<LocalTarget[][]> {
  const owner = await bridge.frameOwner(frame);
  if (!owner) return targets.map((target) => targetChain(bridge.fillIn(target)));
  return bridge.call(
    owner.frame,
    "chainsInside",
    owner.id,
    await chainsInFrame(bridge, owner.frame, targets),
  );
}

/** For each target, every element that it names in any frame, seen or not, before `nth` is applied. */
export async function locate(bridge: PageBridge, targets: LocalTarget[]): Promise<Match[][]> {
  if (targets.length === 0) return [];
  const byFrame = await bridge.eachFrame(async (frame) => {
    const found = await bridge.call(frame, "locate", await chainsInFrame(bridge, frame, targets));
    return Promise.all(found.map((all) => toWindowCoordinates(bridge, frame, all)));
  });
  return targets.map((_, index) => byFrame.flatMap((found) => found[index] ?? []));
}

/** The matches that count: hidden twins and twins under a modal are ignored. */
export function reachableMatches(found: Match[], { nth }: LocalTarget): Match[] {
  const reachable = found.filter(isReachable);
  return nth ? reachable.slice(nth - 1, nth) : reachable;
}

export async function findMatches(bridge: PageBridge, target: LocalTarget): Promise<Match[]> {
  const [found = []] = await locate(bridge, [target]);
  return reachableMatches(found, target);
}

/** Asks each frame about its own elements, and gives the answers in the order of `refs`. */
export async function byFrame<Answer>(
  refs: ElementRef[],
  ask: (frame: Frame, ids: number[]) => Promise<Answer[]>,
): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (const frame of new Set(refs.map((ref) => ref.frame))) {
    const own = [...refs.entries()].filter(([, ref]) => ref.frame === frame);
    const given = await ask(
      frame,
      own.map(([, { id }]) => id),
    );
    for (const [index, [place]] of own.entries()) answers[place] = given[index] as Answer;
  }
  return answers;
}

export function measure(bridge: PageBridge, refs: ElementRef[]): Promise<Match[]> {
  return byFrame(refs, async (frame, ids) =>
    toWindowCoordinates(bridge, frame, await bridge.call(frame, "measure", ids)),
  );
}

/** Where in the window the pointer reaches an element, or what keeps it from that. */
export async function findClickPoint(
  bridge: PageBridge,
  { frame, id }: ElementRef,
  enabled: boolean,
  at?: Point,
): Promise<ClickPoint> {
  const hitTest = await bridge.call(frame, "clickPoint", id, enabled, at);
  if (!("point" in hitTest)) return hitTest;
  let { point } = hitTest;
  for (let owner = await bridge.frameOwner(frame); owner; owner = await bridge.frameOwner(owner.frame)) {
    const { x, y, scale } = await bridge.call(owner.frame, "placement", owner.id);
    point = { x: x + point.x * scale, y: y + point.y * scale };
    const blocker = await bridge.call(owner.frame, "blockerOver", owner.id, point);
    if (blocker) return { blocker };
  }
  return { point };
}
