import type { Session } from "../driver/index.js";
import type { PlannedStep, Project } from "../manifest/project.js";
import { ChapterRun, type RunRequest } from "../replay/chapter-run.js";
import { openRuntime, type RuntimeOptions } from "../replay/runtime.js";
import type { Problem } from "../report/problem.js";

/** The way to the screen that `probe` lists. */
export interface Visit {
  project: Project;
  options: RuntimeOptions;
  request: RunRequest;
  /** The last step of the chapter to perform. */
  step?: number;
  after: PlannedStep[];
  /** Performs `after` from this index on, and gives the problems of the step that fails. */
  performAfter(session: Session, from: number): Promise<Problem[]>;
}

/** Gets a session to the screen, and lends it to `look`. */
export type Visitor = <Result>(
  visit: Visit,
  look: (session: Session, problems: Problem[]) => Promise<Result>,
) => Promise<Result>;

export const visitInNewBrowser: Visitor = async ({ project, options, request, step, performAfter }, look) => {
  const runtime = await openRuntime(project, options);
  try {
    const { session } = await ChapterRun.openAt(runtime, request, step);
    try {
      return await look(session, await performAfter(session, 0));
    } finally {
      await session.close();
    }
  } finally {
    await runtime.close();
  }
};
