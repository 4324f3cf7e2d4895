import { expect, test } from "vitest";
import { showsTransient, stepOfWait, stepToRest, stepWhileWaiting } from "../../cli/driver/time/decisions.js";
import { KnownPolls } from "../../cli/driver/time/known-polls.js";

const afterAction = { now: 50, began: 0, changedAt: -300, horizon: 1000, stepped: true };
const still = { moving: 0, counting: false };

test.each([
  ["rests with no timer", {}, {}, undefined],
  ["leaps to a timer within the horizon", {}, { due: 720 }, 750],
  ["takes a whole tick for a timer that is due", {}, { due: 0 }, 50],
  ["leaves a timer beyond the horizon", {}, { due: 1000 }, undefined],
  ["follows up a change at the horizon", { now: 1000, changedAt: 1000 }, { due: 300 }, 300],
  ["does not follow up changes for ever", { now: 2000, changedAt: 2000 }, { due: 50 }, undefined],
  ["runs an animation to its end", {}, { moving: 3000 }, 3000],
  ["stops at a timer during an animation", {}, { moving: 3000, due: 100 }, 100],
  ["gives up on motion that never ends", { now: 7000 }, { moving: 50 }, undefined],
  ["stops before a toast leaves", { transientSince: 0 }, { due: 600 }, undefined],
  ["runs a toast's first timers", { transientSince: 0 }, { due: 300 }, 300],
  ["follows a count beyond the horizon", { now: 4000 }, { counting: true, due: 16 }, 100],
  [
    "follows a count though its figure looks like a toast",
    { now: 900, transientSince: 0 },
    { counting: true, due: 250 },
    250,
  ],
  ["waits less under a real clock", { now: 450, stepped: false }, { due: 0 }, undefined],
])("settling %s", (_name, timeline, tick, expected) => {
  expect(stepToRest({ ...afterAction, ...timeline }, { ...still, ...tick })).toBe(expected);
});

const waiting = { pageTime: 0, realTime: 0, timeout: 10_000, overdue: false };

test.each([
  ["ends at once when nothing can come", {}, {}, true, undefined],
  ["leaps to the next timer", {}, { due: 3000 }, true, { ms: 3000, pause: 0 }],
  ["leaps to an animation's end", {}, { due: 3000, endsIn: 120 }, true, { ms: 150, pause: 0 }],
  ["leaves a timer beyond the timeout", { pageTime: 8000 }, { due: 3000 }, true, undefined],
  ["takes longer steps as it goes on", { pageTime: 3000 }, { due: 16 }, true, { ms: 250, pause: 0 }],
  ["first holds page time for a live page", {}, { live: true, due: 3000 }, true, { ms: 0, pause: 50 }],
  ["then keeps pace with real time", { realTime: 400 }, { live: true }, true, { ms: 50, pause: 50 }],
  [
    "goes back to timers when real time is spent",
    { overdue: true },
    { live: true, due: 500 },
    true,
    { ms: 500, pause: 0 },
  ],
  ["ends when page time is spent", { pageTime: 10_000 }, { live: true }, true, undefined],
  ["lets the tick itself sleep under a real clock", {}, { live: true }, false, { ms: 50, pause: 0 }],
  ["cannot leap under a real clock", { overdue: true }, { live: true, due: 0 }, false, undefined],
])("waiting %s", (_name, state, tick, stepped, expected) => {
  expect(stepWhileWaiting({ ...waiting, ...state }, { live: false, ...tick }, stepped)).toEqual(expected);
});

test.each([
  [500, {}, 500],
  [500, { due: 120 }, 150],
  [500, { due: 300, endsIn: 50 }, 50],
  [30, { due: 120 }, 30],
])("a wait with %i ms left and %j steps %i ms", (left, tick, expected) => {
  expect(stepOfWait(left, tick)).toBe(expected);
});

test.each([
  [{ hasTransient: true }, true],
  [{ hasTransient: false, leavesIn: 1500 }, true],
  [{ hasTransient: false, leavesIn: 4000 }, false],
  [{ hasTransient: false }, false],
])("%j shows something transient: %s", (tick, expected) => {
  expect(showsTransient(tick)).toBe(expected);
});

const poll = { request: "GET /updates", timeout: 10_000, answers: 0 };

test.each([
  ["timed out, and is new", [], ["timeout"], { doubtful: true, newlySilent: true }],
  [
    "timed out, and stays in doubt on later ticks",
    [],
    ["timeout", "known"],
    { doubtful: true, newlySilent: true },
  ],
  ["timed out, and then repeated", [], ["timeout", "repeats"], { doubtful: false, newlySilent: false }],
  ["is known to the lock", [poll], ["known"], { doubtful: false, newlySilent: false }],
  ["timed out again at a longer timeout", [poll], ["timeout"], { doubtful: true, newlySilent: false }],
])("a request that %s", (_name, locked, causes, expected) => {
  const polls = new KnownPolls(locked);
  for (const cause of causes) polls.learn([{ ...poll, cause }]);
  const { request } = poll;
  expect({ doubtful: polls.isDoubtful(request), newlySilent: polls.isNewlySilent(request) }).toEqual(
    expected,
  );
  expect(polls.toLocked()).toEqual([poll]);
});

test("a poll that the run did not meet leaves the lock", () => {
  expect(new KnownPolls([poll]).toLocked()).toEqual([]);
});
