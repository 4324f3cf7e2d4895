import type { Edition } from "../../manifest/edition.js";
import type { Chapter } from "../../manifest/project.js";
import type { Step } from "../../manifest/schema/step.js";
import type { Code } from "../../report/codes.js";
import { error, type Problem, type ProblemDetails, warning } from "../../report/problem.js";

/** A check of our own, run before the step at `index` of the plan. When it fails, so does the agent's edit. */
export interface ExtraCheck {
  index: number;
  step: Step;
  problem: Problem;
}

/** A step of the earlier chapter beside the step that stands for it now. */
export interface Pair<Kind extends Step = Step> {
  was: Kind;
  now: Kind;
  /** The places of `was` and of `now` in their plans. */
  row: number;
  index: number;
}

/** What the comparison of one chapter in one edition has found. Errors reject the work; warnings point at it. */
export class Findings {
  readonly problems: Problem[] = [];
  readonly extraChecks: ExtraCheck[] = [];

  constructor(
    readonly chapter: Chapter,
    readonly edition: Edition,
  ) {}

  /** `where` is a place in the plan, or a key of the chapter. */
  reject(code: Code, message: string, where: number | string): void {
    this.problems.push(error(code, message, this.place(where)));
  }

  warn(message: string, where: number | string, code: Code = "EDIT_POINTED_OUT"): void {
    this.problems.push(warning(code, message, this.place(where)));
  }

  rejectUnless(extraCheck: Omit<ExtraCheck, "problem">, code: Code, message: string, where: number): void {
    this.extraChecks.push({ ...extraCheck, problem: error(code, message, this.place(where)) });
  }

  private place(where: number | string): ProblemDetails {
    const { id, origin, plan } = this.chapter;
    const planned = typeof where === "number" ? (plan[where] ?? plan.at(-1)) : undefined;
    if (!planned) return { ...origin.at(where), chapter: id };
    return { ...planned.origin.at(), chapter: id, step: planned.number };
  }
}
