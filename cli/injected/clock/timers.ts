import { replace, unpatch } from "../dom/patch.js";

interface Timer {
  due: number;
  run(): void;
  every?: number;
}

const FRAME = 16;
/** This many clock reads without a tick mean a busy loop that waits for time to pass. */
const BUSY_LOOP_READINGS = 200_000;

const timers = new Map<number, Timer>();
// Far above the browser's own ids, which a page that we attach to may still hold.
let lastId = 1e9;
let elapsed = 0;
let readings = 0;
let depth = 0;
let fired = 0;

/** Page time since this document began, in ms. */
export function pageTime(): number {
  return elapsed;
}

/** How many timers have run. None does while the page's work is awaited. */
export function timersFired(): number {
  return fired;
}

export function readClock(): number {
  if (++readings > BUSY_LOOP_READINGS && readings % 100 === 0) elapsed++;
  return elapsed;
}

function schedule(delay: number, run: () => void, every?: number): number {
  timers.set(++lastId, { due: elapsed + delay, run, every });
  return lastId;
}

function earliest(): [number, Timer] | undefined {
  let first: [number, Timer] | undefined;
  for (const entry of timers) if (!first || entry[1].due < first[1].due) first = entry;
  return first;
}

export function untilNextTimer(): number | undefined {
  const first = earliest();
  return first && Math.max(0, first[1].due - elapsed);
}

/** Moves page time on, calling `between` after each timer. */
export async function runTimers(ms: number, between: () => Promise<void>): Promise<void> {
  const end = elapsed + ms;
  readings = 0;
  for (let next = earliest(); next && next[1].due <= end; next = earliest()) {
    const [id, timer] = next;
    depth = timer.due > elapsed ? 0 : depth + 1;
    elapsed = Math.max(elapsed, timer.due);
    if (timer.every === undefined) timers.delete(id);
    else timer.due = elapsed + timer.every;
    fired++;
    try {
      timer.run();
    } catch (thrown) {
      reportError(thrown);
    }
    await between();
  }
  elapsed = Math.max(elapsed, end);
}

export function installTimers(): void {
  const timeout = (repeats: boolean) => {
    return (handler: TimerHandler, wait?: number, ...args: unknown[]): number => {
      // As in the HTML standard, a long chain of immediate timers is slowed down, so that time passes.
      const delay = Math.max(Number(wait) | 0, repeats || depth > 50 ? 4 : 0);
      const run = (): void =>
        (typeof handler === "function" ? handler : new Function(handler)).apply(window, args);
      return schedule(delay, run, repeats ? delay : undefined);
    };
  };
  replace(window, "setTimeout", timeout(false));
  replace(window, "setInterval", timeout(true));
  replace(window, "requestAnimationFrame", (draw: FrameRequestCallback) =>
    schedule(FRAME - (elapsed % FRAME), () => draw(elapsed)),
  );
  replace(window, "requestIdleCallback", (work: IdleRequestCallback) =>
    schedule(FRAME, () => {
      let left = 50;
      work({ didTimeout: false, timeRemaining: () => Math.max(0, left--) });
    }),
  );
  for (const name of [
    "clearTimeout",
    "clearInterval",
    "cancelAnimationFrame",
    "cancelIdleCallback",
  ] as const) {
    const original = window[name].bind(window);
    replace(window, name, (id: number) => void (timers.delete(Number(id)) || original(id)));
  }
}

/** Gives a page that outlives the run its own time back. The app holds our ids, so it clears timers through us. */
export function releaseClock(): void {
  unpatch();
  if (timers.size === 0) return;
  const handed = new Map<number, number>();
  for (const [id, { due, run, every }] of timers) {
    handed.set(
      id,
      every === undefined ? window.setTimeout(run, due - elapsed) : window.setInterval(run, every),
    );
  }
  timers.clear();
  const clear = window.clearTimeout.bind(window);
  for (const name of ["clearTimeout", "clearInterval"])
    replace(window, name, (id: number) => clear(handed.get(id) ?? id));
}
