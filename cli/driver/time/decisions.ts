import type { TickResult } from "../../injected/clock/tick.js";

/** The smallest step of page time, in ms. */
export const TICK = 50;
/** How far page time runs on for timers, in ms: after a load, after an action, and while a toast is showing. */
export const HORIZON = { load: 2000, action: 1000, toast: 450 };
/** A change that follows another within this time belongs to it. */
export const FOLLOW_UP = 300;
const LONGEST_MOTION = 6000;
const LONG_STEP = 5 * TICK;

/** Where page time stands, in ms. */
export interface Timeline {
  now: number;
  /** When the last action was made, or the last document loaded. */
  began: number;
  changedAt: number;
  /** How far past `began` timers are run. */
  horizon: number;
  /** Since when something has been on screen that will leave by itself. */
  transientSince?: number;
  /** False under a real clock. */
  stepped: boolean;
}

/** How long a step has waited for something, and may wait. */
export interface Waiting {
  pageTime: number;
  realTime: number;
  timeout: number;
  /** Its real time is spent. */
  overdue: boolean;
}

export interface NextTick {
  ms: number;
  /** Real time to let pass first. */
  pause: number;
}

export function minDefined(values: (number | undefined)[]): number | undefined {
  const known = values.filter((value) => value !== undefined);
  return known.length > 0 ? Math.min(...known) : undefined;
}

function roundUpToTick(ms: number): number {
  return Math.max(1, Math.ceil(ms / TICK)) * TICK;
}

export function showsTransient({
  hasTransient,
  leavesIn,
}: Pick<TickResult, "hasTransient" | "leavesIn">): boolean {
  return hasTransient || (leavesIn !== undefined && leavesIn < HORIZON.load);
}

/** The next step towards a page at rest, or nothing when it is there. It stops before a toast leaves. */
export function stepToRest(
  { now, began, changedAt, horizon, transientSince, stepped }: Timeline,
  { moving, due, counting }: Pick<TickResult, "moving" | "due" | "counting">,
): number | undefined {
  if (moving > 0 && now - began < horizon + LONGEST_MOTION)
    return roundUpToTick(Math.min(moving, due ?? moving));
  if (counting) return roundUpToTick(Math.max(due ?? 0, 2 * TICK));
  const end = began + (stepped ? horizon : Math.min(horizon, HORIZON.toast));
  const extended = Math.min(Math.max(end, changedAt + FOLLOW_UP), end + HORIZON.action);
  const limit = transientSince === undefined ? extended : Math.min(extended, transientSince + HORIZON.toast);
  return due !== undefined && now + roundUpToTick(due) <= limit ? roundUpToTick(due) : undefined;
}

/**
 * The next step while something is awaited, or nothing when it can no longer come. Page time leaps to the next
 * timer, unless something may arrive in real time: then it keeps pace with that.
 */
export function stepWhileWaiting(
  { pageTime, realTime, timeout, overdue }: Waiting,
  { live, due, endsIn }: Pick<TickResult, "live" | "due" | "endsIn">,
  stepped: boolean,
): NextTick | undefined {
  if (pageTime >= timeout) return undefined;
  if (live && !overdue)
    return stepped ? { ms: realTime < FOLLOW_UP ? 0 : TICK, pause: TICK } : { ms: TICK, pause: 0 };
  const next = minDefined([due, endsIn]);
  if (next === undefined || pageTime + next > timeout || !stepped) return undefined;
  return { ms: roundUpToTick(Math.max(next, pageTime > HORIZON.load ? LONG_STEP : 0)), pause: 0 };
}

/** The next step of a `wait` that has `left` to go. */
export function stepOfWait(left: number, { due, endsIn }: Pick<TickResult, "due" | "endsIn">): number {
  return Math.min(left, roundUpToTick(minDefined([due, endsIn]) ?? left));
}
