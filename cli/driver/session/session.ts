import type { Detail } from "../../injected/targets/inventory.js";
import { appEdition } from "../../manifest/edition.js";
import { frameLevel } from "../../manifest/media.js";
import type { Path, PlannedStep } from "../../manifest/project.js";
import type { LocalTarget } from "../../manifest/targets.js";
import type { ElementInfo, Screen, StepRecord } from "../../record/record.js";
import { error, Failure, type Problem } from "../../report/problem.js";
import { disclose } from "../../secrets/disclose.js";
import { ELEMENT, PROBLEM, SCREEN, STEP } from "../../secrets/shapes.js";
import type { Secrets } from "../../secrets/store.js";
import { type Host, throwIfOutage } from "../browser/host.js";
import { capture, withMasks } from "../capture/capture.js";
import { FrameRecorder } from "../capture/frame-recorder.js";
import { byFrame, findMatches, measure } from "../targets/locate.js";
import { SURVEY, type Survey, type SurveyedElement, surveyPage, toElementRefs } from "../targets/survey.js";
import { defaultTimeout } from "../window/injected-script.js";
import { type PageBridge, PageGoneError } from "../window/page-bridge.js";
import type { AppWindow } from "../window/window.js";
import { type CallLog, consoleErrors } from "./call-log.js";
import { currentRoute, type SessionState, StepFailure } from "./context.js";
import { findRootCause } from "./page-faults.js";
import { withPosition } from "./problem-position.js";
import { StepRunner } from "./runner.js";
import { type SessionOptions, setUpSession } from "./set-up.js";
import { openStartPage } from "./start-page.js";
import { prepareVariables } from "./variables.js";

/** Page time that is run after the last step, for writes that come late. */
const LATE_WRITE_WINDOW = 30_000;

/** One window on the app. Its return values have the secrets known so far removed. */
export class Session {
  private readonly runner: StepRunner;

  private constructor(
    private readonly host: Host,
    private readonly options: SessionOptions,
    readonly window: AppWindow,
    readonly state: SessionState,
    private readonly callLog: CallLog,
  ) {
    const { project, chapter, pictures, observers = [] } = options;
    const level = pictures && chapter && frameLevel(project.manual, chapter);
    const frames = level ? [new FrameRecorder(chapter, level)] : [];
    this.runner = new StepRunner(state, options, [callLog, ...observers, ...frames]);
  }

  /** Not yet at its start page. */
  static async create(host: Host, given: SessionOptions): Promise<Session> {
    const options = { ...given, edition: appEdition(given.edition) };
    const { window, state, callLog } = await setUpSession(host, options);
    return new Session(host, options, window, state, callLog);
  }

  get secrets(): Secrets {
    return this.state.secrets;
  }

  get warnings(): Problem[] {
    return disclose([...this.state.health.warnings, ...this.runner.warnings], this.secrets, PROBLEM);
  }

  get route(): string {
    return currentRoute(this.state.pages.current);
  }

  /** Goes to the chapter's start page, and makes sure that the sign-in holds there. */
  start(): Promise<void> {
    return this.withProblems(undefined, () => openStartPage(this.state, this.runner, this.options));
  }

  async perform(planned: PlannedStep): Promise<StepRecord> {
    const record = await this.withProblems(planned, async () => {
      await prepareVariables(planned.step, this.secrets, this.options.signal);
      return this.runner.run(planned);
    });
    return disclose(record, this.secrets, STEP);
  }

  /** The settled screen. `offscreen` adds what is only scrolled out of view. */
  async inspect({
    offscreen = true,
    detail,
  }: {
    offscreen?: boolean;
    detail?: Detail;
  } = {}): Promise<Screen> {
    const screen = await this.whenSettled((bridge) => this.state.inspector.screen(bridge, detail));
    const elements = screen.elements.filter(({ states }) => offscreen || !states.includes("offscreen"));
    return disclose({ ...screen, elements }, this.secrets, SCREEN);
  }

  /** The controls of the settled screen, with what says where each leads. `before` is the survey before a step. */
  async survey(before?: Survey): Promise<Survey> {
    const survey = await this.whenSettled((bridge) => surveyPage(this.state, bridge, before));
    return disclose(survey, this.secrets, SURVEY);
  }

  /** The most lasting targets for elements of the last survey. */
  async targetsFor(elements: SurveyedElement[]): Promise<LocalTarget[]> {
    const infos = await this.whenSettled(async (bridge) =>
      this.state.inspector.describe(bridge, await measure(bridge, toElementRefs(bridge, elements))),
    );
    return disclose(infos, this.secrets, ELEMENT).map(({ target }) => target);
  }

  /** What a step with this target would match now. */
  async find(target: LocalTarget): Promise<ElementInfo[]> {
    const elementInfos = await this.whenSettled(async (bridge) =>
      this.state.inspector.describe(bridge, await findMatches(bridge, target)),
    );
    return disclose(elementInfos, this.secrets, ELEMENT);
  }

  async text(within?: LocalTarget): Promise<string> {
    const texts = await this.whenSettled(async (bridge) => {
      await this.state.redactor.learnSecrets(bridge);
      if (!within) return bridge.eachFrame((frame) => bridge.call(frame, "read"));
      return byFrame(await findMatches(bridge, within), (frame, ids) =>
        Promise.all(ids.map((id) => bridge.call(frame, "read", id))),
      );
    });
    return disclose(texts.join("\n"), this.secrets);
  }

  /** All that the window draws, with the values of its fields. */
  async drawnText(): Promise<string> {
    const texts = await this.whenSettled((bridge) =>
      bridge.eachFrame((frame) => bridge.call(frame, "drawnText")),
    );
    return disclose(texts.flat().join("\n"), this.secrets);
  }

  /** The window with every known secret covered, or nothing when that cannot be verified. */
  picture(): Promise<Uint8Array | undefined> {
    return this.whenSettled(async (bridge) => {
      const shoot = async (): Promise<Buffer> =>
        capture(bridge, await bridge.call(bridge.main, "windowSize"));
      const { result, masked } = await withMasks(this.state, bridge, this.state.redactor.all(), shoot);
      return masked ? result : undefined;
    });
  }

  /** A listing, and `picture` of the same moment with the screen as its masks have moved it. */
  async inspectWithPicture(): Promise<{ screen: Screen; picture?: { png: Uint8Array; screen: Screen } }> {
    const { inspector, redactor } = this.state;
    const taken = await this.whenSettled(async (bridge) => {
      const screen = await inspector.screen(bridge, "listing");
      const { result, masked } = await withMasks(this.state, bridge, redactor.all(), async () => ({
        png: await capture(bridge, await bridge.call(bridge.main, "windowSize")),
        screen: await inspector.underMasks(bridge, screen),
      }));
      return { screen, picture: masked ? result : undefined };
    });
    return disclose(taken, this.secrets, { screen: SCREEN, picture: { screen: SCREEN } });
  }

  /** Runs the page's remaining timers after the last step, so that late writes are checked too. */
  finish(): Promise<void> {
    const { project, chapter } = this.options;
    return this.withProblems(chapter?.plan.at(-1), async () => {
      this.state.time.startTimeout(defaultTimeout(project));
      if (chapter?.writes !== undefined)
        await this.runner.withWatchdog(LATE_WRITE_WINDOW, () => this.state.time.runOut(LATE_WRITE_WINDOW));
      if (this.state.pages.lostConnection) await throwIfOutage(this.host, project);
      await this.window.network.guard.untilAnswered();
      // A dialog, an error page or a failed load that comes now is in no picture.
      const violation = this.window.network.firstViolation() ?? this.state.health.takeWriteFaults()[0];
      if (violation) throw new Failure(violation);
    });
  }

  /** Pass `reuseTab` only when every step has passed, so that no key or button is left pressed. */
  async close({ reuseTab = false } = {}): Promise<void> {
    const { pages } = this.state;
    // A desktop app outlives the session, and must get its own time and size back.
    if (this.window.desktop) await pages.detach();
    await this.window.close({ reuseTab: reuseTab && !(await this.hasBackgroundWork()) });
    pages.stopListening();
    this.callLog.stopListening();
    this.state.health.monitor.stopListening();
    this.state.downloads.stopListening();
  }

  /** A request that outlives its page would be counted against the next chapter in this tab. */
  private async hasBackgroundWork(): Promise<boolean> {
    const { main } = this.state.pages;
    const ask = (): Promise<boolean[]> => main.eachFrame((frame) => main.call(frame, "hasBackgroundWork"));
    return (await this.runner.withWatchdog(0, ask).catch(() => [true])).includes(true);
  }

  private async whenSettled<Result>(query: (bridge: PageBridge) => Promise<Result>): Promise<Result> {
    const { time, pages, project } = this.state;
    time.startTimeout(defaultTimeout(project));
    const work = (): Promise<Result> =>
      time.until(
        () => query(pages.current),
        () => true,
      );
    // A person may leave a native dialog open for as long as they like.
    return this.withProblems(
      undefined,
      this.options.byHand ? work : () => this.runner.withWatchdog(defaultTimeout(project), work),
    );
  }

  /** Turns whatever went wrong into a problem with its real cause and its place. */
  private async withProblems<Result>(
    planned: PlannedStep | undefined,
    work: () => Promise<Result>,
  ): Promise<Result> {
    const { project, signal } = this.options;
    try {
      return await work();
    } catch (thrown) {
      signal.throwIfAborted();
      const violation = this.window.network.firstViolation();
      if (!violation) await throwIfOutage(this.host, project, thrown);
      if (!this.options.chapter) this.window.network.clearViolations();
      const closed = thrown instanceof PageGoneError || this.window.page.isClosed();
      const cause = violation ? thrown : await findRootCause(this.state, thrown);
      const own = cause instanceof Failure ? cause.problems[0] : undefined;
      const problem =
        violation ??
        own ??
        (closed
          ? error("WINDOW_NOT_FOUND", "The page closed or kept reloading during the step.")
          : undefined);
      if (!problem) throw thrown;
      const slot: Path = cause instanceof StepFailure && !violation ? cause.slot : [];
      const errors = await consoleErrors(this.state.pages.current.page).catch(() => []);
      const details = { callLog: this.callLog.lines(), ...(errors.length > 0 && { consoleErrors: errors }) };
      const placed = withPosition({ ...problem, ...details }, this.options, planned, slot);
      throw new StepFailure(disclose(placed, this.secrets, PROBLEM), slot);
    }
  }
}

/** A session at its start page. The caller closes it. */
export async function openSession(host: Host, options: SessionOptions): Promise<Session> {
  const session = await Session.create(host, options);
  try {
    await session.start();
    return session;
  } catch (thrown) {
    await session.close();
    throw thrown;
  }
}
