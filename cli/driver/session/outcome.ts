import { isKind } from "../../manifest/actions/index.js";
import type { Path, PlannedStep } from "../../manifest/project.js";
import type { ChapterRecord, Screen } from "../../record/record.js";
import { error, type Failure, hasErrors, type Problem } from "../../report/problem.js";
import { writeTarget } from "../../report/text.js";
import { type Disclosed, disclose } from "../../secrets/disclose.js";
import { redactionIds } from "../../secrets/rules.js";
import { REPLAY } from "../../secrets/shapes.js";
import { unmatchedRule } from "../redaction/required-matches.js";
import { withTestIdsOnly } from "../targets/candidates.js";
import { StepFailure } from "./context.js";
import { withPosition } from "./problem-position.js";
import type { Session } from "./session.js";
import type { SessionOptions } from "./set-up.js";

export interface Replay {
  record: ChapterRecord;
  problems: Problem[];
  /** The moment of failure. Screen and picture are withheld when they might show a secret. */
  failure?: {
    screen?: Screen;
    png?: Uint8Array;
    /** All the text on the screen, so that a secret which is learnt later can be found in `png`. */
    text?: string;
    /** Of the step in the chapter's `plan`. */
    index?: number;
    /** The target at fault. */
    slot?: Path;
  };
}

/** What may be shown of a step's failure. */
export async function captureFailure(
  session: Session,
  thrown: Failure,
  planned?: PlannedStep,
): Promise<Pick<Replay, "problems" | "failure">> {
  const screen = await captureScreen(session, thrown, planned);
  const slot = thrown instanceof StepFailure ? thrown.slot : undefined;
  return {
    problems: screen ? thrown.problems : thrown.problems.map(withoutWords),
    failure: { ...screen, slot },
  };
}

/** While a shot's redaction matches nothing, any word on its screen may be the secret. */
async function captureScreen(
  session: Session,
  { problems }: Failure,
  planned?: PlannedStep,
): Promise<Replay["failure"]> {
  const { state } = session;
  if (problems.some(({ code }) => /^(PAGE_HUNG|REDACT_NO_MATCH|SECRET_VISIBLE)$/.test(code)))
    return undefined;
  try {
    if (
      isKind(planned?.step, "capture") &&
      (await unmatchedRule(state, state.redactor.addRules(planned.step)))
    )
      return undefined;
    return {
      screen: await session.inspect({ detail: "target" }),
      png: await session.picture(),
      text: await session.drawnText(),
    };
  } catch {
    // The first fault is the one to report.
    return {};
  }
}

export function withoutWords(problem: Problem): Problem {
  return {
    ...problem,
    consoleErrors: undefined,
    candidates: problem.candidates && withTestIdsOnly(problem.candidates),
  };
}

/** Adds what is known only once the window has closed, and takes out the secrets that were learnt late. */
export function concludeReplay(
  session: Session,
  options: SessionOptions,
  { record, problems, failure }: Replay,
): Disclosed<Replay> {
  const { secrets, window, state } = session;
  const violation = window.network.firstViolation();
  const errors =
    violation && !problems.some(({ code }) => code === violation.code) ? [violation, ...problems] : problems;
  const leaks = state.redactor.leaks().map(({ planned, source }) => {
    const which = source ? `: that of ${writeTarget(source)}, which does not match this copy` : "";
    const list = planned.shot ? "this picture's `redact`" : "`redact` in manual.yaml";
    const message = `This picture shows a text that a later step treats as a secret${which}. Add the element that shows it here, or a \`pattern\`, to ${list}.`;
    return withPosition(error("SECRET_VISIBLE", message), options, planned);
  });
  const shortfall = hasErrors(errors) ? [] : window.network.missingWrites();
  const all = [...errors, ...leaks, ...shortfall, ...session.warnings, ...window.warnings];
  const remembered = secrets.remembered.size > 0 ? [...secrets.remembered.values()] : undefined;
  const applied = redactionIds(options.project, options.chapter);
  const redactions = { applied, matched: applied.filter((id) => state.redactor.matched.has(id)) };
  const whole = {
    ...record,
    remembered,
    traffic: window.network.traffic(),
    health: state.health.summary(),
    redactions,
  };
  return disclose({ record: whole, problems: all, failure }, secrets, REPLAY);
}
