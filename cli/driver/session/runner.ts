import { isKind } from "../../manifest/actions/index.js";
import type { PlannedStep } from "../../manifest/project.js";
import type { Step } from "../../manifest/schema/step.js";
import { type LocalTarget, localTarget, namedBy, referredBy } from "../../manifest/targets.js";
import type { StepRecord } from "../../record/record.js";
import { Failure, type Problem, warning } from "../../report/problem.js";
import { handle } from "../actions/index.js";
import { errorPageReason } from "../actions/navigation.js";
import { parkPointer } from "../capture/pointer.js";
import type { Network } from "../network/network.js";
import { defaultTimeout } from "../window/injected-script.js";
import { currentRoute, failStep, type SessionState, type StepContext } from "./context.js";
import { type ProblemScope, withPosition } from "./problem-position.js";

/** Beyond a step's own timeout, real time that a page may go without answering. */
const HANG_TIMEOUT = 45_000;

/** The one step runner: chapters, `--after`, sign-ins and the MCP tools all go through it. */
export class StepRunner {
  readonly warnings: Problem[] = [];

  constructor(
    private readonly state: SessionState,
    private readonly network: Network,
    private readonly where: ProblemScope,
  ) {}

  async perform(planned: PlannedStep): Promise<StepRecord> {
    const { state } = this;
    const { step } = planned;
    const timeout = step.timeout ?? defaultTimeout(state.project);
    let acted = false;
    const context = this.createContext(planned, () => {
      acted = true;
    });
    state.time.startTimeout(timeout);
    state.retype = undefined;
    try {
      if (step.action === "wait") state.pages.answer = step.dialog;
      await this.withWatchdog(timeout, async () => {
        await handle(context, timeout);
        state.time.startTimeout(timeout);
        if (acted || step.action === "switchTo")
          await this.waitUntilSettled(this.nextBrowserStep(planned), context);
      });
      this.throwIfPageFailed(context.record, step);
    } finally {
      state.pages.answer = undefined;
    }
    return context.record;
  }

  /** Lets the page finish what an action began, with an eye on what the next step will want to see. */
  async waitUntilSettled(next: Step | undefined, context?: StepContext): Promise<void> {
    const { state } = this;
    // `wait` counts from the action, so that an author can choose a moment exactly.
    if (next?.action === "wait" && context?.planned.step.dialog === undefined)
      return void (await state.time.tick(0));
    const watch = next ? this.targetsOf(next) : [];
    if (context && isKind(next, "capture")) await parkPointer(context, watch);
    await state.time.settle(watch);
    for (let tries = 0; await state.retype?.(); tries++) {
      if (tries === 2)
        failStep(
          "ACTION_FAILED",
          "The page throws away the text each time it is typed. Wait for the page with `waitFor` first, or use `type`.",
        );
      await state.time.settle(watch);
    }
  }

  /** Fails for what went wrong beside the step itself, which is often the real cause of the step's own failure. */
  throwIfPageFailed(record?: StepRecord, step?: Step): void {
    const { pages } = this.state;
    const violation = this.network.firstViolation();
    if (violation) throw new Failure(violation);
    const raised = pages.dialogs.splice(0);
    const unexpected = raised.find(({ expected }) => !expected);
    if (unexpected) {
      const asked = `The page asked ${JSON.stringify(unexpected.question)} in a native ${unexpected.kind} dialog.`;
      failStep("DIALOG_UNEXPECTED", `${asked} Add \`dialog: accept\` or \`dialog: dismiss\` to the step.`, [
        "action",
      ]);
    }
    if (record) record.question = raised[0]?.question;
    if (step?.dialog && !record?.skipped && raised.length === 0) {
      failStep(
        "DIALOG_MISSING",
        "The step raised no native dialog. Remove `dialog`, and answer a dialog of the app's own with `click`.",
        ["dialog"],
      );
    }
    const fault = errorPageReason(this.state, pages.current.main);
    if (fault) failStep("HTTP_ERROR", `${fault}, so the window shows an error page.`);
  }

  /** Turns a write that was stopped into a warning. */
  downgradeBlockedWrites(): void {
    const violation = this.network.firstViolation();
    if (violation) this.warnings.push({ ...violation, severity: "warning" });
    this.network.clearViolations();
  }

  /** A script that never returns would otherwise hold the run for ever. */
  async withWatchdog<Result>(timeout: number, work: () => Promise<Result>): Promise<Result> {
    const began = performance.now();
    let watchdog: NodeJS.Timeout | undefined;
    const silent = new Promise<void>((resolve) => {
      const heard = (): number =>
        Math.max(began, ...this.state.pages.all().map((bridge) => bridge.lastAnswerAt));
      watchdog = setInterval(() => performance.now() - heard() > timeout + HANG_TIMEOUT && resolve(), 1000);
    });
    const hung = silent.then(() =>
      failStep("PAGE_HUNG", "The page stopped answering: one of its scripts may be in an endless loop."),
    );
    try {
      return await Promise.race([work(), hung]);
    } finally {
      clearInterval(watchdog);
    }
  }

  /** The next step of the chapter that touches the browser. */
  nextBrowserStep(planned?: PlannedStep): Step | undefined {
    const plan = this.where.chapter?.plan ?? [];
    const index = planned ? plan.indexOf(planned) : -1;
    if (planned && index < 0) return undefined;
    return plan.slice(index + 1).find(({ step }) => !isKind(step, "remark", "illustration"))?.step;
  }

  private targetsOf(step: Step): LocalTarget[] {
    if (step.action === "waitFor" && (step.state ?? "visible") !== "visible") return [];
    const { annotate = [], clip = [] } = isKind(step, "capture") ? step : {};
    const clips = "width" in clip ? [] : [clip].flat().map(referredBy);
    const named = [step, ...annotate].flatMap((holder) => namedBy(holder) ?? []);
    return [...named, ...clips].map((target) => localTarget(target, this.state.edition));
  }

  private createContext(planned: PlannedStep, acting: () => void): StepContext {
    const { state } = this;
    const { number, step } = planned;
    return {
      ...state,
      session: state,
      planned,
      record: { number, action: step.action, route: currentRoute(state.pages.current), snapshots: [] },
      get bridge() {
        return state.pages.current;
      },
      act: async (on) => {
        acting();
        this.network.step = number;
        state.pages.answer = step.dialog;
        if (state.pointer) state.pointer.asked = false;
        if (!step.action.endsWith("click") && !isKind(step, "point")) {
          await state.pages.current.eachFrame((frame) => state.pages.current.call(frame, "closeList"));
        }
        await state.time.begin(on);
      },
      warn: (code, message, slot) => {
        this.warnings.push(withPosition(warning(code, message), this.where, planned, slot));
      },
    };
  }
}
