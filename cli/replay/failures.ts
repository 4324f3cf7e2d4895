import type { Replay } from "../driver/index.js";
import type { ChapterRecord, Write } from "../record/record.js";
import { Failure, isOutage, type Problem } from "../report/problem.js";

export function hasSessionEnded(problems: Problem[]): boolean {
  return problems.some(({ code }) => code === "SIGN_IN_EXPIRED");
}

/** Whether a step may have changed the app's data. A write that was refused for want of a sign-in has not. */
export function hasWritten({ traffic, health, given = [] }: ChapterRecord): boolean {
  const changes = ({ step, outcome, status }: Write): boolean =>
    step > 0 && outcome !== "stopped" && status !== 401 && status !== 403;
  return given.length > 0 || !!health?.socketSends || traffic.writes.some(changes);
}

/** Returns a chapter's own failure. Rethrows a bug, an abort, and the loss of the app or the browser. */
export function asChapterFailure(thrown: unknown): Failure {
  if (thrown instanceof Failure && !thrown.problems.some(isOutage)) return thrown;
  throw thrown;
}

export function throwFirstError({ problems }: Replay): void {
  const [first, ...others] = problems.filter(({ severity }) => severity === "error");
  if (first) throw new Failure(first, ...others);
}
