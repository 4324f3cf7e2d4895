import { availableParallelism } from "node:os";
import type { DroppedRequest, Session } from "../../driver/index.js";
import type { Survey, SurveyedControl, SurveyedElement } from "../../driver/targets/index.js";
import type { Edition } from "../../manifest/edition.js";
import { planSteps } from "../../manifest/loading/after.js";
import type { LocalTarget } from "../../manifest/targets.js";
import type { Poll } from "../../record/health.js";
import type { StepRecord } from "../../record/record.js";
import { ChapterRun } from "../../replay/chapter-run.js";
import type { Runtime } from "../../replay/runtime.js";
import { fail, type Problem } from "../../report/problem.js";
import { writeTarget } from "../../report/text.js";
import { logVerbose } from "../../report/verbose.js";
import { REDACTED } from "../../secrets/spans.js";
import type { Secrets } from "../../secrets/store.js";
import { addressKind } from "./addresses.js";
import { hasMoved } from "./identity.js";
import type { AppBounds } from "./refusals.js";
import { controlKey, has, type Move } from "./screen.js";
import { toSteps } from "./steps.js";

/** In milliseconds: real time for the browser to go back, and page time for the page to follow. */
const BACK_TIMEOUT = 5000;
const BACK_HORIZON = 1000;

/** What all the windows of one exploration share. */
export interface Expedition {
  runtime: Runtime;
  edition: Edition;
  role?: string;
  /** Gathers what the windows learn. */
  secrets: Secrets;
  dropped: DroppedRequest[];
  silentChannels: Map<string, Poll>;
}

export type Progress = (text: string, count?: { done: number; total: number }) => void;

/** How many windows are open at once. */
export function countWorkers({ host, headed }: Runtime): number {
  return host.single || headed ? 1 : Math.min(availableParallelism() + 1, 4);
}

/** A read-only window on the app. Its methods throw a Failure where a chapter would fail. */
export class Visit {
  private failed = false;

  private constructor(
    readonly session: Session,
    private readonly expedition: Expedition,
    /** What went wrong on the start page, and would fail a chapter's first step. */
    readonly startFault: Problem | undefined,
  ) {}

  /** A clean window in which these moves have been made. The caller closes it. */
  static async open(expedition: Expedition, moves: Move[] = []): Promise<Visit> {
    const { runtime, edition, role, silentChannels } = expedition;
    const run = await ChapterRun.open(runtime, {
      edition,
      role,
      policy: "none",
      readOnly: true,
      confine: true,
      pictures: false,
      silentChannels,
    });
    try {
      await run.start();
      const visit = new Visit(run.session, expedition, run.session.state.health.takeFault());
      for (const move of moves) await visit.perform(...toSteps(move));
      return visit;
    } catch (thrown) {
      await run.close();
      throw thrown;
    }
  }

  get app(): AppBounds {
    const { home, network } = this.session.window;
    return { home, inApp: (url) => network.inApp(url) };
  }

  get dropped(): DroppedRequest[] {
    return this.session.window.network.readOnly?.dropped ?? [];
  }

  async perform(...steps: object[]): Promise<StepRecord | undefined> {
    let record: StepRecord | undefined;
    const failedBefore = this.failed;
    this.failed = true;
    for (const planned of planSteps(this.expedition.runtime.project, steps, "explore"))
      record = await this.session.perform(planned);
    this.failed = failedBefore;
    return record;
  }

  /** Nothing for an element whose target would hold a secret, or text that a manifest takes for a variable. */
  async targetsFor(elements: SurveyedElement[]): Promise<(LocalTarget | undefined)[]> {
    const isLiteral = (text: string): boolean => !text.includes(REDACTED) && !/\$\{|\{\{/.test(text);
    const targets = await this.session.targetsFor(elements);
    return targets.map((target) => (isLiteral(JSON.stringify(target)) ? target : undefined));
  }

  /** Works a control of the survey `before`. With `holdsReads`, what its script asks for does not reach the app. */
  async follow(
    action: Move["action"],
    control: SurveyedControl,
    before: Survey,
    { holdsReads = false } = {},
  ): Promise<{ move: Move; survey: Survey }> {
    const { session } = this;
    const [target] = await this.targetsFor([control]);
    if (!target) fail("TARGET_INVALID", "Its name holds a secret, or reads as a variable.");
    const move: Move = { action, control, target };
    const { pages, network } = session.state;
    const windows = pages.popups().length;
    if (network.readOnly) network.readOnly.holdsReads = holdsReads;
    try {
      await this.perform(...toSteps(move));
    } finally {
      if (network.readOnly) network.readOnly.holdsReads = false;
    }
    if (has(control, "opensWindow") && !hasMoved(before, { url: pages.current.page.url() }))
      await pages.awaitPopup(windows);
    if (
      pages
        .popups()
        .slice(windows)
        .some(({ page }) => network.inApp(page.url()))
    ) {
      move.opensWindow = true;
      await this.perform(...toSteps(move).slice(1));
    }
    // All of another page is new, and none of it for that reason a dialog.
    const survey = await session.survey(
      hasMoved(before, { url: pages.current.page.url() }) ? undefined : before,
    );
    logVerbose(() => `[explore] ${action} ${writeTarget(target)} leads to ${addressKind(survey.url)}`);
    return { move, survey };
  }

  /** The browser's Back. No chapter has it, so it only spares a new window. */
  async goBack(): Promise<void> {
    const { pages, time } = this.session.state;
    await pages.current.page.goBack({ waitUntil: "commit", timeout: BACK_TIMEOUT }).catch(() => {});
    if (!this.app.inApp(pages.current.page.url())) fail("OUTSIDE_APP", "There is no page to go back to.");
    time.restart(BACK_HORIZON);
  }

  async close(): Promise<void> {
    const { session, expedition } = this;
    for (const secret of session.secrets.known()) expedition.secrets.learn(secret);
    expedition.dropped.push(...this.dropped);
    await session.close({ reuseTab: !this.failed });
  }
}

/** The control in a later survey of its screen. */
export function findAgain({ controls }: Survey, control: SurveyedControl): SurveyedControl | undefined {
  const same = controls.filter(
    (each) => controlKey(each) === controlKey(control) && each.href === control.href,
  );
  return same.find(({ place }) => place === control.place) ?? same[0];
}
