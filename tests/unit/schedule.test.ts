import fc from "fast-check";
import { expect, test } from "vitest";
import { schedule } from "../../cli/replay/schedule.js";

const chapter = fc.record({
  reader: fc.boolean(),
  writes: fc.constantFrom("never", "never", "always", "when the data is not empty", "in the last pass"),
  fails: fc.constantFrom("never", "never", "never", "always", "when the data is not empty"),
  needs: fc.array(fc.nat(20), { maxLength: 2 }),
  role: fc.constantFrom(undefined, undefined, "admin", "locked out"),
});
const manual = fc.record({
  chapters: fc.array(chapter, { maxLength: 12 }),
  passes: fc.subarray(["a", "b", "last"], { minLength: 1 }),
  resets: fc.boolean(),
});

function turnsOf({ chapters, passes }) {
  return passes.flatMap((pass) =>
    chapters.map((each, index) => {
      const needs = each.needs.filter((need) => need < index).map(String);
      return { ...each, id: String(index), pass, needs };
    }),
  );
}

const holds = (when, data, { pass }) =>
  when === "always" ||
  (when === "when the data is not empty" && data.length > 0) ||
  (when === "in the last pass" && pass === "last");

/** What the design promises, written without the scheduler. */
function oneWorker(tasks, resets) {
  const outcome = { takes: [], received: [] };
  let data = [];
  for (const pass of new Set(tasks.map((task) => task.pass))) {
    if (resets) data = [];
    const [failed, signedIn] = [new Set(), new Set()];
    for (const task of tasks.filter((each) => each.pass === pass)) {
      const blocked = task.needs.some((need) => failed.has(need));
      if (!blocked && task.role && !signedIn.has(task.role)) data = [...data, `${task.role} in ${pass}`];
      if (!blocked) signedIn.add(task.role);
      const runs = !blocked && task.role !== "locked out";
      const passed = runs && !holds(task.fails, data, task);
      outcome.takes.push({ task: pass + task.id, saw: runs ? data : "not run" });
      if (!passed) failed.add(task.id);
      if (!runs || !holds(task.writes, data, task)) continue;
      data = [...data, pass + task.id];
      outcome.received.push(pass + task.id);
    }
  }
  return outcome;
}

async function scheduled(tasks, resets, workers, pause) {
  const outcome = { takes: [], received: [] };
  const most = { together: 0, waiting: 0 };
  let [data, together, started] = [[], 0, new Set()];
  const alone = async (change) => {
    expect(together).toBe(0);
    await pause();
    return change();
  };
  await schedule(tasks, workers, {
    reset: () => alone(() => (data = resets ? [] : data)),
    signIn: (task) =>
      alone(() => {
        data = [...data, `${task.role} in ${task.pass}`];
        return task.role === "admin";
      }),
    async read(task) {
      most.together = Math.max(most.together, ++together);
      most.waiting = Math.max(most.waiting, started.add(task).size);
      await pause();
      together -= 1;
      return holds(task.writes, data, task) ? undefined : { saw: data };
    },
    write: (task) =>
      alone(() => {
        const saw = data;
        started = new Set();
        if (!holds(task.writes, saw, task)) return { saw };
        data = [...data, task.pass + task.id];
        outcome.received.push(task.pass + task.id);
        return { saw };
      }),
    async accept(task, { saw }) {
      await pause();
      started.delete(task);
      outcome.takes.push({ task: task.pass + task.id, saw });
      return !holds(task.fails, saw, task);
    },
    async skip(task) {
      started.delete(task);
      outcome.takes.push({ task: task.pass + task.id, saw: "not run" });
    },
  });
  return { outcome, most };
}

test("any number of workers, in any timing, gives what one worker in order gives", async () => {
  const property = fc.asyncProperty(
    manual,
    fc.integer({ min: 1, max: 4 }),
    fc.scheduler(),
    async (given, workers, timing) => {
      const tasks = turnsOf(given);
      const pause = () => timing.schedule(Promise.resolve());
      const { outcome, most } = await timing.waitFor(scheduled(tasks, given.resets, workers, pause));
      expect(outcome).toEqual(oneWorker(tasks, given.resets));
      expect(most.together).toBeLessThanOrEqual(workers);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 1000 });
});

const reader = { reader: true, writes: "never", fails: "never", needs: [] };
const tick = () => new Promise((resolve) => setImmediate(resolve));

test("readers run together across passes", async () => {
  const { most } = await scheduled(turnsOf({ chapters: [reader], passes: ["a", "b", "c"] }), true, 3, tick);
  expect(most.together).toBe(3);
});

test("a reader does not start beside one that it needs", async () => {
  const chapters = [reader, { ...reader, needs: [0] }, { ...reader, needs: [1] }];
  const { most } = await scheduled(turnsOf({ chapters, passes: ["a"] }), true, 3, tick);
  expect(most.together).toBe(1);
});

test("the results held in memory do not grow with the manual", async () => {
  const held = async (length) => {
    const tasks = turnsOf({ chapters: Array.from({ length }, () => reader), passes: ["a"] });
    return (await scheduled(tasks, true, 3, tick)).most.waiting;
  };
  expect(await held(300)).toBe(await held(30));
});

test("an outage ends the schedule once the running readers have ended", async () => {
  const tasks = turnsOf({ chapters: Array.from({ length: 10 }, () => reader), passes: ["a"] });
  const [accepted, running] = [[], new Set()];
  const work = {
    reset: tick,
    async read({ id }) {
      running.add(id);
      await tick();
      running.delete(id);
      if (id >= "2") throw new Error("down");
      return {};
    },
    accept: async ({ id }) => accepted.push(id) > 0,
  };
  await expect(schedule(tasks, 3, work)).rejects.toThrow("down");
  expect({ accepted, running: running.size }).toEqual({ accepted: ["0", "1"], running: 0 });
});
