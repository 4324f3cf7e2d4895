import type { Frame } from "playwright";
import type { LocalTarget } from "../manifest/targets.js";
import type { Box } from "../report/problem.js";
import type { Point } from "./boxes.js";
import { inReach, levelsOf } from "./levels.js";
import type { Located } from "./page/inventory.js";
import type { Aim } from "./page/pointer.js";
import type { Ref, View } from "./view.js";

/** An element with its place in the window, whichever frame it is in. */
export type Found = Located & Ref;

export async function lifted(view: View, frame: Frame, inner: Located[]): Promise<Found[]> {
  let all = inner;
  for (
    let owner = await view.ownerOf(frame);
    owner && all.length > 0;
    owner = await view.ownerOf(owner.frame)
  ) {
    all = await view.call(owner.frame, "lift", owner.id, all);
  }
  return all.map((each) => ({ ...each, frame }));
}

/** A frame's boxes in the window's coordinates. */
export async function liftedBoxes(view: View, frame: Frame, boxes: Box[]): Promise<Box[]> {
  const places = boxes.map((box): Located => ({ id: 0, state: "hidden", box, shown: box, clear: 0 }));
  return (await lifted(view, frame, places)).map(({ box }) => box);
}

export async function levelsIn(view: View, frame: Frame, targets: LocalTarget[]): Promise<LocalTarget[][]> {
  const owner = await view.ownerOf(frame);
  if (!owner) return targets.map(levelsOf);
  return view.call(owner.frame, "levelsInside", owner.id, await levelsIn(view, owner.frame, targets));
}

/** For each target, every element that it names in any frame, seen or not, before `nth` is applied. */
export async function locate(view: View, targets: LocalTarget[]): Promise<Found[][]> {
  if (targets.length === 0) return [];
  const byFrame = await view.eachFrame(async (frame) => {
    const found = await view.call(frame, "locate", await levelsIn(view, frame, targets));
    return Promise.all(found.map((all) => lifted(view, frame, all)));
  });
  return targets.map((_, index) => byFrame.flatMap((found) => found[index] ?? []));
}

/** The matches that count: hidden twins and twins under a modal are ignored. */
export function counted(found: Found[], { nth }: LocalTarget): Found[] {
  const reachable = found.filter(inReach);
  return nth ? reachable.slice(nth - 1, nth) : reachable;
}

export async function matches(view: View, target: LocalTarget): Promise<Found[]> {
  const [found = []] = await locate(view, [target]);
  return counted(found, target);
}

/** Asks each frame about its own elements, and gives the answers in the order of `refs`. */
export async function byFrame<Answer>(
  refs: Ref[],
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

export function measure(view: View, refs: Ref[]): Promise<Found[]> {
  return byFrame(refs, async (frame, ids) => lifted(view, frame, await view.call(frame, "measure", ids)));
}

/** Where in the window the pointer reaches an element, or what keeps it from that. */
export async function aimAt(view: View, { frame, id }: Ref, enabled: boolean, at?: Point): Promise<Aim> {
  const aim = await view.call(frame, "aim", id, enabled, at);
  if (!("point" in aim)) return aim;
  let { point } = aim;
  for (let owner = await view.ownerOf(frame); owner; owner = await view.ownerOf(owner.frame)) {
    const { x, y, scale } = await view.call(owner.frame, "placement", owner.id);
    point = { x: x + point.x * scale, y: y + point.y * scale };
    const blocker = await view.call(owner.frame, "blockerOver", owner.id, point);
    if (blocker) return { blocker };
  }
  return { point };
}
