import type { PageView } from "../../driver/targets/index.js";
import type { Step } from "../../manifest/schema/step.js";
import type { LocalTarget } from "../../manifest/targets.js";
import type { Write } from "../../record/record.js";
import type { Secrets } from "../../secrets/store.js";

/** A step that the user took, with what only the live page knew of it. */
export interface RecordedStep {
  /**
   * In one locale, with its texts as they were typed: a password in the clear, and `${` as two plain characters.
   * The user's own pictures and notes are steps too.
   */
  step: Step;
  /** The route of the page when the step began. */
  route: string;
  /** What the page sent from this step until the next. Their `step` is not read. */
  writes: Write[];
  /** The label of the step's element. It names a password's variable. */
  label?: string;
  /** The form or dialog around the step's element: see `findForm`. */
  form?: LocalTarget;
  /** The page once the step had taken effect: see `viewPage`. Absent when the next step came first. */
  view?: PageView;
  /** The step's `text` or `answer` is a password. */
  password?: boolean;
}

/** All that has been recorded so far. */
export interface Recording {
  /** The page before the first step, and what it sent until then. */
  opening: { view?: PageView; writes: Write[] };
  steps: RecordedStep[];
  /** Those of the window. */
  secrets: Secrets;
}
