import { definitionFor, isKind } from "../../manifest/actions/index.js";
import type { PlannedStep } from "../../manifest/project.js";
import type { Step } from "../../manifest/schema/step.js";
import { localTarget, namedBy } from "../../manifest/targets.js";
import type { StepRecord } from "../../record/record.js";
import { type Problem, warning } from "../../report/problem.js";
import type { Located } from "../actions/handler.js";
import { handlerFor } from "../actions/index.js";
import { failInPdfWindow } from "../capture/pdf.js";
import { parkPointer } from "../capture/pointer.js";
import { recordTargets } from "../targets/record-targets.js";
import { ownTarget } from "../targets/resolve.js";
import { defaultTimeout } from "../window/injected-script.js";
import { ignorePageGone } from "../window/page-bridge.js";
import { currentRoute, failStep, type SessionState, type StepContext } from "./context.js";
import { finishDownloads } from "./download-faults.js";
import type { StepObserver } from "./observer.js";
import { prepareForDialog, throwIfAppFailed, throwIfPageFailed } from "./page-faults.js";
import { type ProblemScope, withPosition } from "./problem-position.js";
import { entersRemembered } from "./variables.js";

/** Beyond a step's own timeout, real time that a page may go without answering. */
const HANG_TIMEOUT = 45_000;
/** How often the values that a page threw away are entered again before one step. */
const MAX_REENTRIES = 2;

/** The step lifecycle: locate, perform, verify. Chapters, `--after`, sign-ins and the MCP tools all go through it. */
export class StepRunner {
  readonly warnings: Problem[] = [];

  constructor(
    private readonly state: SessionState,
    private readonly where: ProblemScope,
    private readonly observers: StepObserver[],
  ) {}

  async run(planned: PlannedStep): Promise<StepRecord> {
    const { state } = this;
    const context = this.createContext(planned, this.observers);
    try {
      await this.withWatchdog(context.timeout, async () => {
        throwIfAppFailed(state);
        state.health.step = planned;
        state.network.guard.stepTimeout = context.timeout;
        for (const observer of this.observers) await observer.before?.(context);
        if (needsPage(planned.step) && state.downloads.pdfPages.has(context.bridge.page)) failInPdfWindow();
        const found = await this.locate(context);
        if (found.targets) await recordTargets(context, found.targets);
        state.sessionCheck?.noteStep(planned, context.record.label);
        if (maySendForm(context)) {
          await state.entered.requireComplete(context);
          await state.entered.requireUnchanged(context, "before");
        }
        await this.performAndVerify(context, found, this.nextBrowserStep(planned));
        if (maySendForm(context)) await state.entered.requireUnchanged(context, "after");
        if (isKind(planned.step, "operate")) await finishDownloads(context);
        if (isKind(planned.step, "capture")) await state.sessionCheck?.throwIfSignedOut(state);
        await state.sessionCheck?.throwIfUnauthorized(state);
        throwIfPageFailed(state, context);
        await this.updateEnteredValues(context);
        if (entersRemembered(planned.step)) context.record.example = true;
        for (const observer of this.observers) await observer.after?.(context);
      });
    } finally {
      state.pages.answer = undefined;
    }
    return context.record;
  }

  /** While the step waits for its target, the page may throw away what earlier steps entered. That is entered again. */
  private async locate(context: StepContext): Promise<Located> {
    const { step } = context.planned;
    for (let reentries = 0; ; reentries++) {
      context.time.startTimeout(context.timeout);
      const found = await handlerFor(step).locate(context, step);
      const lost = isKind(step, "operate", "capture") ? await context.entered.findLost(context) : [];
      if (!lost[0]) return found;
      if (reentries === MAX_REENTRIES) {
        const message = `The page keeps throwing away what step ${lost[0].number} entered. Before that step, wait for the page with \`waitFor\`.`;
        failStep("ACTION_FAILED", message);
      }
      for (const planned of lost) {
        context.log(`the page threw away what step ${planned.number} entered; entering it again`);
        const again = this.createContext(planned, []);
        await this.performAndVerify(again, await handlerFor(planned.step).locate(again, planned.step));
      }
    }
  }

  private async performAndVerify(context: StepContext, found: Located, next?: Step): Promise<void> {
    const { step } = context.planned;
    const handler = handlerFor(step);
    for (let attempt = 0; ; attempt++) {
      await handler.perform?.(context, step, found, attempt);
      for (const observer of this.observers) observer.performed?.(context);
      context.time.startTimeout(context.timeout);
      if (context.session.lastInput === context.planned || isKind(step, "navigate"))
        await this.waitUntilSettled(next, context);
      // A document that has been replaced holds nothing to check.
      const verify = async (): Promise<string | undefined> =>
        handler.verify?.(context, step, found, attempt).catch(ignorePageGone);
      // Before a `wait`, the page has not been settled yet.
      const fault = (await verify()) && (await context.time.settle().then(verify));
      // Where the step dismisses a question, that nothing happens is what it shows.
      if (!fault || step.dialog === "dismiss") return;
      context.log(`attempt ${attempt + 1} did not take effect`);
      // An unanswered dialog or a stopped write is the cause, and `throwIfPageFailed` reports that.
      if (context.pages.dialogs.some(({ expected }) => !expected) || context.network.firstViolation()) return;
      if (attempt >= (handler.retries ?? 0)) failStep("ACTION_FAILED", fault);
    }
  }

  private async updateEnteredValues(context: StepContext): Promise<void> {
    const { step } = context.planned;
    if (isKind(step, "check")) context.entered.forget(ownTarget(context).target);
    const opensTab = context.record.snapshots[0]?.fingerprint.role === "tab";
    const staysInForm =
      fillsInForm(step) || opensTab || ("key" in step && /^(?:shift\+)?tab$/i.test(step.key));
    if (isKind(step, "operate", "navigate")) await context.entered.afterInput(context, staysInForm);
  }

  /** Lets the page finish what an action began, but keeps on screen what the next step needs. */
  async waitUntilSettled(next: Step | undefined, context?: StepContext): Promise<void> {
    const { time, edition, log } = this.state;
    const handler = next && handlerFor(next);
    if (handler?.countsTime && context?.planned.step.dialog === undefined) return void (await time.tick(0));
    const needed = next ? (handler?.watches?.(next) ?? [namedBy(next) ?? []].flat()) : [];
    const watch = needed.map((target) => localTarget(target, edition));
    log("waiting for the page to settle");
    if (context && isKind(next, "capture")) await parkPointer(context, watch);
    await time.settle(watch);
  }

  /** Turns a write that was stopped into a warning. */
  downgradeBlockedWrites(): void {
    const { network } = this.state;
    const violation = network.firstViolation();
    if (violation) this.warnings.push({ ...violation, severity: "warning" });
    network.clearViolations();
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

  private createContext(planned: PlannedStep, observers: StepObserver[]): StepContext {
    const { state } = this;
    const { id, number, step } = planned;
    const route = currentRoute(state.pages.current);
    const context: StepContext = {
      ...state,
      session: state,
      planned,
      timeout: step.timeout ?? defaultTimeout(state.project),
      record: { stepId: id, number, action: step.action, route, snapshots: [] },
      get bridge() {
        return state.pages.current;
      },
      act: async (on) => {
        for (const observer of observers)
          await observer.input?.(context, { element: on, point: on?.point, box: on?.box });
        state.lastInput = planned;
        state.dialogTexts = [];
        state.network.step = number;
        prepareForDialog(context);
        if (state.pointer) state.pointer.fromHover = false;
        if (!handlerFor(step).keepsSelectOpen)
          await context.bridge.eachFrame((frame) => context.bridge.call(frame, "closeList"));
        await state.time.begin(on);
      },
      warn: (code, message, slot) => {
        this.warnings.push(withPosition(warning(code, message), this.where, planned, slot));
      },
    };
    return context;
  }
}

function needsPage(step: Step): boolean {
  return isKind(step, "capture") || namedBy(step) !== undefined;
}

function fillsInForm(step: Step): boolean {
  return isKind(step, "operate") && definitionFor(step).entersValue !== undefined;
}

/** Enter, or a click on a button. */
function maySendForm({ planned: { step }, record }: StepContext): boolean {
  if (!isKind(step, "operate") || fillsInForm(step)) return false;
  return "key" in step ? /enter|return/i.test(step.key) : record.snapshots[0]?.fingerprint.role === "button";
}
