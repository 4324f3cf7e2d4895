import { changes } from "../dom/changes.js";
import { isShowing } from "../dom/visibility.js";
import { settings } from "../settings.js";
import { real } from "./real.js";
import { pageTime } from "./timers.js";
import { waitRules } from "./work.js";

/** A figure that changes more slowly is a clock or a countdown. */
const LONGEST_GAP = 600;
/** An eased count slows down towards its end, while its script still runs with every frame. */
const LONGEST_EASED_GAP = 1200;
const FRAME = 20;
const TIME_OF_DAY = /\d:\d\d/;

interface Counter {
  value: number;
  began: number;
  changedAt: number;
  quickChanges: number;
  direction: number;
  reversals: number;
}

const counters = new Map<Element, Counter>();

function now(): number {
  return settings.stepped ? pageTime() : real.now();
}

function numberIn({ textContent }: Element): number | undefined {
  if (!textContent || textContent.length > 200 || TIME_OF_DAY.test(textContent)) return undefined;
  const numbers = textContent.replace(/(?<=\d)[,'’\u00a0\u202f](?=\d)/g, "").match(/\d+(\.\d+)?/g);
  return numbers?.reduce((sum, each) => sum + Number(each), 0);
}

function noteChange(element: Element, value: number): void {
  const time = now();
  const before = counters.get(element);
  if (before?.value === value) return;
  const gap = time - (before?.changedAt ?? Number.NEGATIVE_INFINITY);
  if (!before || gap > LONGEST_EASED_GAP) {
    counters.set(element, {
      value,
      began: time,
      changedAt: time,
      quickChanges: 0,
      direction: 0,
      reversals: 0,
    });
    return;
  }
  const direction = Math.sign(value - before.value);
  if (direction === -before.direction) before.reversals++;
  if (gap <= LONGEST_GAP) before.quickChanges++;
  Object.assign(before, { value, direction, changedAt: time });
}

/** A figure that wavers, or outlasts the timeout, is a live reading and has no end to wait for. */
function isCounting({ began, changedAt, quickChanges, reversals }: Counter, due: number): boolean {
  const fluctuates = reversals > 2 && reversals * 4 > quickChanges;
  const gap = due <= FRAME ? LONGEST_EASED_GAP : LONGEST_GAP;
  return (
    quickChanges > 0 && !fluctuates && now() - began < waitRules.timeout && now() - changedAt + due <= gap
  );
}

/** Call once a tick. Gives the figures that a script is still counting up or down, given when its next timer is due. */
export function trackCounters(due: number | undefined): Element[] {
  for (const element of changes.rewritten) {
    const value = numberIn(element);
    if (value !== undefined) noteChange(element, value);
  }
  changes.rewritten.clear();
  for (const element of counters.keys()) if (!element.isConnected) counters.delete(element);
  return [...counters].flatMap(([element, counter]) =>
    due !== undefined && isCounting(counter, due) && isShowing(element) ? element : [],
  );
}

/** The next action may start a count in a figure that has just come to rest. */
export function forgetEndedCounters(): void {
  for (const [element, { began }] of counters)
    if (now() - began < waitRules.timeout) counters.delete(element);
}
