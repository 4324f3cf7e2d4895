import type { Path } from "../manifest/project.js";
import type { Target } from "../manifest/schema/target.js";
import { type LocalTarget, localTarget, namedBy } from "../manifest/targets.js";
import { type Point, shareIn } from "./boxes.js";
import { levelsOf } from "./levels.js";
import { aimAt, counted, type Found, locate, measure } from "./locating.js";
import type { Aim } from "./page/pointer.js";
import { failStep, type Turn } from "./scene.js";
import { explain, failBlocked, failDisabled } from "./target-problems.js";
import type { Ref } from "./view.js";

/** A target with the place in its step that names it. */
export interface Wanted {
  slot: Path;
  target: LocalTarget;
}

export function wanted(turn: Turn, target: Target, slot: Path = []): Wanted {
  return { slot, target: localTarget(target, turn.edition) };
}

/** The step's own target, which `validate` has made sure of where the action needs one. */
export function ownTarget(turn: Turn): Wanted {
  return wanted(turn, namedBy(turn.planned.step) ?? { css: "body" });
}

export async function checkSelectors(turn: Turn, all: Wanted[]): Promise<void> {
  for (const { slot, target } of all) {
    for (const { css } of levelsOf(target)) {
      if (css === undefined || (await turn.view.call(turn.view.main, "isSelector", css))) continue;
      failStep(
        "TARGET_INVALID",
        `${JSON.stringify(css)} is not a CSS selector that the browser can read.`,
        slot,
      );
    }
  }
}

/** Waits until each target names exactly one element that a reader can see or scroll to. */
export async function resolveAll(turn: Turn, all: Wanted[]): Promise<Found[]> {
  const targets = all.map(({ target }) => target);
  await checkSelectors(turn, all);
  const single = (found: Found[][], index: number): boolean =>
    counted(found[index] ?? [], targets[index] ?? {}).length === 1;
  const found = await turn.time.until(
    () => locate(turn.view, targets),
    (each) => targets.every((_, index) => single(each, index)),
    targets,
  );
  for (const [index, one] of all.entries())
    if (!single(found, index)) await explain(turn, one, found[index] ?? []);
  return targets.flatMap((target, index) => counted(found[index] ?? [], target));
}

export async function resolve(turn: Turn, one: Wanted): Promise<Found> {
  const [found] = await resolveAll(turn, [one]);
  return found ?? explain(turn, one, []);
}

export function isInView({ state, box, shown, bar }: Found): boolean {
  return state === "seen" && !bar && shareIn(box, shown) > 0.98;
}

export async function scrollTo(turn: Turn, ref: Ref, block: ScrollLogicalPosition = "center"): Promise<void> {
  await turn.view.call(ref.frame, "scrollTo", ref.id, block);
  await turn.time.tick(0);
}

/** Scrolls only as far as it must: a scroll can close a menu, and changes the next picture. */
async function aimWithScrolling(turn: Turn, found: Found, enabled: boolean, at?: Point): Promise<Aim> {
  let aim: Aim =
    found.state === "seen" ? await aimAt(turn.view, found, enabled, at) : { blocker: found.why ?? "" };
  for (const block of ["center", "end", "start"] as const) {
    const [now] = "blocker" in aim ? await measure(turn.view, [found]) : [];
    if (!now || isInView(now)) break;
    await scrollTo(turn, found, block);
    aim = await aimAt(turn.view, found, enabled, at);
  }
  return aim;
}

/** Waits until the pointer can reach the one element that a target names. */
export async function reach(
  turn: Turn,
  one: Wanted,
  { enabled = true, at }: { enabled?: boolean; at?: Point } = {},
): Promise<Found & { point: Point }> {
  await checkSelectors(turn, [one]);
  const look = async (): Promise<{ all: Found[]; found?: Found; aim?: Aim }> => {
    const [all = []] = await locate(turn.view, [one.target]);
    const [found, twin] = counted(all, one.target);
    return found && !twin ? { all, found, aim: await aimWithScrolling(turn, found, enabled, at) } : { all };
  };
  const { all, found, aim } = await turn.time.until(look, (each) => !!each.aim && "point" in each.aim, [
    one.target,
  ]);
  if (!found || !aim) return explain(turn, one, all);
  if ("point" in aim) return { ...found, point: aim.point };
  return "blocker" in aim ? failBlocked(turn, one, aim.blocker) : failDisabled(turn, one);
}
