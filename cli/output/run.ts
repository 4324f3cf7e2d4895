import { setFlagsFromString } from "node:v8";
import type { Where } from "../manifest/folder.js";
import { openProject } from "../manifest/load.js";
import type { Project } from "../manifest/project.js";
import type { Job } from "../replay/job.js";
import type { Runtime, RuntimeOptions } from "../replay/runtime.js";
import type { Outcome } from "../report/problem.js";
import { withProjectLock } from "./files/project-lock.js";
import { chosenIds, planRun, type RunOptions, type RunPlan } from "./plan.js";
import { PlanRun } from "./plan-run.js";
import type { Progress } from "./publication.js";
import type { RunResult } from "./summary.js";

export interface RunContext {
  signal: AbortSignal;
  progress: Progress;
}

/** In chapters × editions. Shorter runs need no heap limit, and setting a V8 flag slows the loading of Node's modules. */
const LONG_RUN = 50;

/** `run`: starts the app and the browser if a chapter needs them, and stops them afterwards. */
export async function runProject(
  options: RunOptions,
  context: Where & RunContext,
): Promise<Outcome<RunResult>> {
  const plan = planRun(await openProject(context, chosenIds(options)), options);
  // Left alone, V8 lets its heap grow to four times what is in use before it collects.
  if (plan.chapters.length * plan.editions.length > LONG_RUN) setFlagsFromString("--heap-growing-percent=40");
  const runtime = new LazyRuntime({ mode: options.mode, headed: options.headed, signal: context.signal });
  // Stop our app before releasing the lock. A waiting run would otherwise find it up, and lose it a moment later.
  const work = () =>
    new PlanRun(plan, context, (jobs) => runtime.open(plan.project, jobs))
      .execute()
      .finally(() => runtime.close());
  return withProjectLock(plan.project.root, work, context);
}

/** As `run`, in a runtime that the caller keeps open. */
export function runInRuntime(
  runtime: Runtime,
  {
    chapters,
    editions,
    progress = () => {},
    ...options
  }: RunOptions & Pick<RunPlan, "chapters" | "editions"> & { progress?: Progress },
): Promise<Outcome<RunResult>> {
  const { project, signal, mode } = runtime;
  const plan = { project, options: { mode, ...options }, chapters, editions, broken: [], problems: [] };
  const context = { signal, progress };
  return withProjectLock(
    project.root,
    () => new PlanRun(plan, context, async () => runtime).execute(),
    context,
  );
}

/** A runtime that is opened at its first use, so that a run with nothing to replay loads no browser code. */
export class LazyRuntime {
  private opening: Promise<Runtime> | undefined;

  constructor(private readonly options: RuntimeOptions) {}

  async open(project: Project, jobs: Job[]): Promise<Runtime> {
    this.opening ??= import("../replay/runtime.js").then(({ openRuntime }) =>
      openRuntime(project, this.options, jobs),
    );
    try {
      return { ...(await this.opening), project };
    } catch (cause) {
      this.opening = undefined;
      throw cause;
    }
  }

  async close(): Promise<void> {
    // A failure to open was already thrown from `open`.
    const runtime = await this.opening?.catch(() => undefined);
    this.opening = undefined;
    await runtime?.close();
  }
}
