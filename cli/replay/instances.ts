import pLimit from "p-limit";
import type { Project } from "../manifest/project.js";
import { warning } from "../report/problem.js";
import type { Job } from "./job.js";
import type { RunListener } from "./passes.js";
import type { Runtime } from "./runtime.js";
import { groupByReplay } from "./shared-editions.js";
import { type ChapterTask, planTasks } from "./tasks.js";

/** Replays tasks in one runtime, pass by pass. */
type ReplayTasks = (runtime: Runtime, tasks: ChapterTask[], listener: RunListener) => Promise<void>;

/** A pass that has ended, and of which the listener has not been told. */
interface HeldPass {
  calls: ((listener: RunListener) => unknown)[];
  /** The chapter that saw the port of the further instance that it ran on. */
  sawPort?: string;
}

function groupByPass(tasks: ChapterTask[]): ChapterTask[][] {
  const names = new Set(tasks.map(({ pass }) => pass));
  return [...names].map((name) => tasks.filter(({ pass }) => pass === name));
}

function usableInstances({ manual, signIns }: Project, tasks: ChapterTask[]): number {
  const { instances = 1, reset } = manual.app;
  const passes = groupByPass(tasks).length;
  // Chapters that only read run together on one instance.
  if (tasks.every(({ reader }) => reader)) return 1;
  // A sign-in that a person has made is known to the first instance alone.
  if (tasks.some(({ role }) => role !== undefined && !signIns[role]?.length)) return 1;
  return reset === undefined && passes > instances ? 1 : Math.min(instances, passes);
}

/** How many instances of the app these jobs can keep busy. */
export async function countInstances(project: Project, jobs: Job[]): Promise<number> {
  if (project.manual.app.instances === undefined) return 1;
  return usableInstances(project, await planTasks(project, [...groupByReplay(jobs).keys()]));
}

/** Deals the passes to the runtime's instances. The listener hears what it would hear from one, in the same order. */
export async function replayOnInstances(
  runtime: Runtime,
  tasks: ChapterTask[],
  listener: RunListener,
  replay: ReplayTasks,
): Promise<void> {
  const { project } = runtime;
  const further = runtime.further.slice(0, usableInstances(project, tasks) - 1);
  if (further.length === 0) return replay(runtime, tasks, listener);
  const first = { runtime, inTurn: pLimit(1) };
  const lanes = [first, ...further.map((each) => ({ runtime: { ...each, project }, inTurn: pLimit(1) }))];
  const stop = new AbortController();
  const passes = groupByPass(tasks).map((pass, index) => {
    const { runtime: own, inTurn } = lanes[index % lanes.length] ?? first;
    const held: HeldPass = { calls: [] };
    const told = index === 0 ? listener : holdingListener(held, own.host.instance?.port, stop.signal);
    const done = inTurn(() => (stop.signal.aborted ? undefined : replay(own, pass, told)));
    // It is awaited in its turn, and must not count as unhandled until then.
    done.catch(() => {});
    return { pass, held, done };
  });
  try {
    for (const { pass, held, done } of passes) {
      await Promise.allSettled([done]);
      if (held.sawPort === undefined) {
        for (const call of held.calls.splice(0)) await call(listener);
        await done;
        continue;
      }
      const message = `The ${pass[0]?.pass} pass was run again on the first instance, as the app showed another instance's port in ${held.sawPort}. Have the app take its address from \`app.url\` or the Host header, and only listen on PORT.`;
      listener.problem(warning("INSTANCE_UNUSED", message, project.origin.at("app", "instances")));
      await first.inTurn(() => replay(runtime, pass, listener));
    }
  } finally {
    stop.abort();
    await Promise.allSettled(passes.map(({ done }) => done));
  }
}

function holdingListener(held: HeldPass, port: string | undefined, stopped: AbortSignal): RunListener {
  return {
    async jobFinished(task, result) {
      stopped.throwIfAborted();
      if (port !== undefined && mentions(result, port)) {
        held.sawPort ??= `"${task.id}"`;
        throw new Error("The pass is of no use.");
      }
      held.calls.push((listener) => listener.jobFinished(task, result));
    },
    signedIn: async (...args) => void held.calls.push((listener) => listener.signedIn?.(...args)),
    learnt: (replay) => held.calls.push((listener) => listener.learnt?.(replay)),
    problem(problem) {
      if (port !== undefined && mentions(problem, port)) held.sawPort ??= "its sign-in";
      held.calls.push((listener) => listener.problem(problem));
    },
  };
}

/** Whether any text in a result has this number. */
function mentions(value: unknown, port: string): boolean {
  if (typeof value === "string") return value.includes(port) && value.split(/[^\da-f]/i).includes(port);
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return false;
  return Object.values(value).some((part) => mentions(part, port));
}
