import { setFlagsFromString } from "node:v8";
import type { Where } from "../manifest/folder.js";
import { openProject } from "../manifest/load.js";
import type { Project } from "../manifest/project.js";
import type { Outcome } from "../report/problem.js";
import { idsOf, type Plan, planRun, type RunOptions } from "./plan.js";
import { withProjectLock } from "./project-lock.js";
import type { Progress } from "./publication.js";
import { Round } from "./round.js";
import type { Stage, StageOptions } from "./stage.js";
import type { RunResult } from "./summary.js";

export interface RunContext {
  signal: AbortSignal;
  progress: Progress;
}

/** Chapters × editions. The garbage of fewer is small, and changing a V8 flag slows the loading of Node's own modules. */
const LONG_RUN = 50;

/** `run`: starts the app and the browser if a chapter needs them, and stops them afterwards. */
export async function runProject(
  options: RunOptions,
  context: Where & RunContext,
): Promise<Outcome<RunResult>> {
  const plan = planRun(await openProject(context, idsOf(options)), options);
  // Left alone, V8 lets its heap grow to four times what is in use before it collects.
  if (plan.chapters.length * plan.editions.length > LONG_RUN) setFlagsFromString("--heap-growing-percent=40");
  const stage = new LazyStage({ mode: options.mode, headed: options.headed, signal: context.signal });
  // An app that we started stops inside the lock, or a waiting run would take it for one that stays.
  const work = () =>
    new Round(plan, context, () => stage.open(plan.project)).play().finally(() => stage.close());
  return withProjectLock(plan.project.root, work, context);
}

/** As `run`, on a stage that the caller keeps open. */
export function runOnStage(
  stage: Stage,
  {
    chapters,
    editions,
    progress = () => {},
    ...options
  }: RunOptions & Pick<Plan, "chapters" | "editions"> & { progress?: Progress },
): Promise<Outcome<RunResult>> {
  const { project, signal, mode } = stage;
  const plan = { project, options: { mode, ...options }, chapters, editions, broken: [], problems: [] };
  const context = { signal, progress };
  return withProjectLock(project.root, () => new Round(plan, context, async () => stage).play(), context);
}

/** A stage that is opened at its first use, so that a run with nothing to replay loads no browser code. */
export class LazyStage {
  private opening: Promise<Stage> | undefined;

  constructor(private readonly options: StageOptions) {}

  async open(project: Project): Promise<Stage> {
    this.opening ??= import("./stage.js").then(({ openStage }) => openStage(project, this.options));
    try {
      return { ...(await this.opening), project };
    } catch (cause) {
      this.opening = undefined;
      throw cause;
    }
  }

  async close(): Promise<void> {
    // Whoever opened it has been told why that failed.
    const stage = await this.opening?.catch(() => undefined);
    this.opening = undefined;
    await stage?.close();
  }
}
