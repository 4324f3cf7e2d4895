import { isKind } from "../../manifest/actions/index.js";
import type { Chapter, Path, PlannedStep } from "../../manifest/project.js";
import type { ChapterRecord, Screen } from "../../record/record.js";
import { error, Failure, hasErrors, type Problem } from "../../report/problem.js";
import { writeTarget } from "../../report/text.js";
import { type Host, throwIfOutage } from "../browser/host.js";
import { unmatchedRule } from "../redaction/required-matches.js";
import { withTestIdsOnly } from "../targets/candidates.js";
import { summarizeScreen } from "../targets/inspector.js";
import { StepFailure } from "./context.js";
import { withPosition } from "./problem-position.js";
import { readState } from "./server-state.js";
import { Session, type SessionOptions } from "./session.js";

export interface Replay {
  record: ChapterRecord;
  problems: Problem[];
  /** The lines of text in each step's picture. They are not stored. */
  pictured?: string[][];
  /** The moment of failure. Screen and picture are withheld when they might show a secret. */
  failure?: {
    screen?: Screen;
    png?: Uint8Array;
    /** Of the step in the chapter's `plan`. */
    index?: number;
    /** The target at fault. */
    slot?: Path;
  };
}

export type ReplayOptions = SessionOptions & { chapter: Chapter };

function isOutage({ problems }: Failure): boolean {
  return problems.some(({ code }) => code === "APP_DOWN" || code === "BROWSER_CRASHED");
}

/** One chapter in a session of its own. It throws only for an outage or an abort, never for the chapter's own fault. */
export async function replay(host: Host, options: ReplayOptions): Promise<Replay> {
  const { project, chapter, edition, signal } = options;
  const record: ChapterRecord = {
    chapter: chapter.id,
    locale: edition.locale,
    variant: edition.variant,
    start: "",
    steps: [],
    traffic: { writes: [], mocked: [], unseen: [] },
    state: [],
    environment: { browser: host.version, platform: process.platform },
  };
  let session: Session;
  try {
    session = await Session.create(host, options);
  } catch (thrown) {
    signal.throwIfAborted();
    await throwIfOutage(host, project, thrown);
    if (!(thrown instanceof Failure)) throw thrown;
    return { record, problems: thrown.problems.map((problem) => withPosition(problem, options)) };
  }
  let outcome: Replay | undefined;
  try {
    outcome = await play(session, options, record);
  } finally {
    await session.close({ spare: outcome?.problems.length === 0 });
  }
  return finalize(session, options, outcome);
}

async function play(session: Session, options: ReplayOptions, record: ChapterRecord): Promise<Replay> {
  const { project, chapter } = options;
  const state = async (): Promise<unknown[]> => {
    await session.window.network.guard.untilAnswered();
    return readState(session.window, project, chapter);
  };
  const noteState = (before: unknown[], after: unknown[]): void => {
    record.state = before.map((value, index) => ({
      request: chapter.state?.[index] ?? "",
      before: value,
      after: after[index],
    }));
  };
  let before: unknown[] = [];
  let current: PlannedStep | undefined;
  try {
    // An app that keeps its token in storage answers only once its page has loaded.
    const early = await state().catch(() => undefined);
    await session.start();
    before = early ?? (await state());
    record.start = session.route;
    for (current of chapter.plan) record.steps.push(await session.perform(current));
    if (!isKind(current?.step, "capture"))
      record.end = { ...summarizeScreen(await session.inspect()), route: session.route };
    await session.finish();
    noteState(before, await state());
    return { record, problems: [] };
  } catch (thrown) {
    if (!(thrown instanceof Failure) || isOutage(thrown)) throw thrown;
    const failure = await captureFailure(session, thrown, current);
    noteState(before, before.length > 0 ? await state().catch(() => []) : []);
    const slot = thrown instanceof StepFailure ? thrown.slot : undefined;
    const problems = failure ? thrown.problems : thrown.problems.map(withoutWords);
    return {
      record,
      problems,
      failure: { ...failure, index: current && chapter.plan.indexOf(current), slot },
    };
  }
}

/** While a shot's redaction matches nothing, any word on its screen may be the secret. */
async function captureFailure(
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
    return { screen: await session.inspect(), png: await session.picture() };
  } catch {
    // The first fault is the one to report.
    return {};
  }
}

export function withoutWords(problem: Problem): Problem {
  return { ...problem, candidates: problem.candidates && withTestIdsOnly(problem.candidates) };
}

/** Adds what is known only once the window has closed, and takes out the secrets that were learnt late. */
function finalize(session: Session, options: ReplayOptions, { record, problems, failure }: Replay): Replay {
  const { secrets, window, state } = session;
  const violation = window.network.firstViolation();
  const errors =
    violation && !problems.some(({ code }) => code === violation.code) ? [violation, ...problems] : problems;
  const leaks = state.redactor.leaks().map(({ planned, source }) => {
    const which = source ? `: that of ${writeTarget(source)}, which does not match this copy` : "";
    const message = `This picture shows a text that a later step treats as a secret${which}. Add the element that shows it here, or a \`pattern\`, to this shot's \`redact\`.`;
    return withPosition(error("SECRET_VISIBLE", message), options, planned);
  });
  const shortfall = hasErrors(errors) ? [] : window.network.missingWrites();
  const readings = record.state.map(({ request, before, after }) => ({
    request,
    before: secrets.scrubData(before),
    after: secrets.scrubData(after),
  }));
  return {
    record: {
      ...secrets.scrub({ ...record, steps: [], traffic: window.network.traffic() }),
      steps: record.steps.map((step) => session.scrubbed(step)),
      state: readings,
    },
    problems: secrets.scrub([...errors, ...leaks, ...shortfall, ...session.warnings, ...window.warnings]),
    pictured: options.chapter.plan.map((planned) => state.redactor.linesOf(planned)),
    failure: failure && secrets.scrub(failure),
  };
}
