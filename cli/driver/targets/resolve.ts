import type { ClickPoint } from "../../injected/input/pointer.js";
import { targetChain } from "../../injected/targets/chain.js";
import type { Path } from "../../manifest/project.js";
import type { Target } from "../../manifest/schema/target.js";
import { type LocalTarget, localTarget, namedBy } from "../../manifest/targets.js";
import { fractionInside, type Point } from "../../record/boxes.js";
import { writeTarget } from "../../report/text.js";
import { failStep, type StepContext } from "../session/context.js";
import type { ElementRef } from "../window/page-bridge.js";
import { findClickPoint, locate, type Match, measure, reachableMatches } from "./locate.js";
import { failBlocked, failDisabled, failUnresolved } from "./problems.js";

/** A target with the place in its step that names it. */
export interface StepTarget {
  slot: Path;
  target: LocalTarget;
}

/** A target with the element that it named. `matches` says how many did, when that was more than one. */
export interface ResolvedTarget extends StepTarget {
  found: Match;
  matches?: number;
}

export function stepTarget(context: StepContext, target: Target, slot: Path = []): StepTarget {
  return { slot, target: localTarget(target, context.edition) };
}

/** The step's own target, which `validate` has made sure of where the action needs one. */
export function ownTarget(context: StepContext): StepTarget {
  return stepTarget(context, namedBy(context.planned.step) ?? { css: "body" });
}

export async function checkSelectors(context: StepContext, all: StepTarget[]): Promise<void> {
  for (const { slot, target } of all) {
    for (const { css } of targetChain(context.bridge.fillIn(target))) {
      if (css === undefined || (await context.bridge.call(context.bridge.main, "isSelector", css))) continue;
      failStep(
        "TARGET_INVALID",
        `${JSON.stringify(css)} is not a CSS selector that the browser can read.`,
        slot,
      );
    }
  }
}

/** Waits until each target names exactly one element that a reader can see or scroll to. */
export async function resolveAll(context: StepContext, all: StepTarget[]): Promise<Match[]> {
  const targets = all.map(({ target }) => target);
  await checkSelectors(context, all);
  for (const target of targets) context.log(`waiting for ${writeTarget(target)} to be visible`);
  const single = (found: Match[][], index: number): boolean =>
    reachableMatches(found[index] ?? [], targets[index] ?? {}).length === 1;
  const found = await context.time.until(
    () => locate(context.bridge, targets),
    (each) => targets.every((_, index) => single(each, index)),
    targets,
  );
  for (const [index, one] of all.entries())
    if (!single(found, index)) await failUnresolved(context, one, found[index] ?? []);
  return targets.flatMap((target, index) => reachableMatches(found[index] ?? [], target));
}

export async function resolve(context: StepContext, one: StepTarget): Promise<Match> {
  const [found] = await resolveAll(context, [one]);
  return found ?? failUnresolved(context, one, []);
}

export function isInView({ state, box, shown, bar }: Match): boolean {
  return state === "visible" && !bar && fractionInside(box, shown) > 0.98;
}

export async function scrollTo(
  context: StepContext,
  ref: ElementRef,
  block: ScrollLogicalPosition = "center",
): Promise<void> {
  const { bridge } = context;
  const owners: ElementRef[] = [];
  for (let owner = await bridge.frameOwner(ref.frame); owner; owner = await bridge.frameOwner(owner.frame))
    owners.push(owner);
  await Promise.all(owners.map(({ frame, id }) => bridge.call(frame, "lockScroll", id)));
  await bridge.call(ref.frame, "scrollTo", ref.id, block);
  await Promise.all(owners.map(({ frame }) => bridge.call(frame, "unlockScroll")));
  await context.time.tick(0);
}

/** Scrolls only as far as it must: a scroll can close a menu, and changes the next picture. */
async function scrollToClickPoint(
  context: StepContext,
  found: Match,
  enabled: boolean,
  at?: Point,
): Promise<ClickPoint> {
  let hitTest: ClickPoint =
    found.state === "visible"
      ? await findClickPoint(context.bridge, found, enabled, at)
      : { blocker: found.why ?? "" };
  for (const block of ["center", "end", "start"] as const) {
    const [now] = "blocker" in hitTest ? await measure(context.bridge, [found]) : [];
    if (!now || isInView(now)) break;
    await scrollTo(context, found, block);
    hitTest = await findClickPoint(context.bridge, found, enabled, at);
  }
  return hitTest;
}

/** Waits until the pointer can reach the one element that a target names. */
export async function resolveClickable(
  context: StepContext,
  one: StepTarget,
  { enabled = true, at }: { enabled?: boolean; at?: Point } = {},
): Promise<Match & { point: Point }> {
  await checkSelectors(context, [one]);
  context.log(
    `waiting for ${one.slot.length === 0 ? writeTarget(one.target) : one.slot.join(".")} to take a click`,
  );
  const query = async (): Promise<{ all: Match[]; found?: Match; aim?: ClickPoint }> => {
    const [all = []] = await locate(context.bridge, [one.target]);
    const [found, secondMatch] = reachableMatches(all, one.target);
    return found && !secondMatch
      ? { all, found, aim: await scrollToClickPoint(context, found, enabled, at) }
      : { all };
  };
  const {
    all,
    found,
    aim: hitTest,
  } = await context.time.until(query, (each) => !!each.aim && "point" in each.aim, [one.target]);
  if (!found || !hitTest) return failUnresolved(context, one, all);
  if ("point" in hitTest) return { ...found, point: hitTest.point };
  return "blocker" in hitTest ? failBlocked(context, one, hitTest.blocker) : failDisabled(context, one);
}
