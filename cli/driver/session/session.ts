import type { Detail } from "../../injected/targets/inventory.js";
import { isKind } from "../../manifest/actions/index.js";
import { appEdition } from "../../manifest/edition.js";
import { frameLevel } from "../../manifest/media.js";
import type { Path, PlannedStep } from "../../manifest/project.js";
import type { LocalTarget } from "../../manifest/targets.js";
import type { Poll } from "../../record/health.js";
import type { LockEntry } from "../../record/lock.js";
import type { ElementInfo, Screen, StepRecord } from "../../record/record.js";
import { error, Failure, type Problem } from "../../report/problem.js";
import { disclose } from "../../secrets/disclose.js";
import { ELEMENT, PROBLEM, SCREEN, STEP } from "../../secrets/shapes.js";
import { sharedSecrets } from "../../secrets/shared.js";
import type { Secrets } from "../../secrets/store.js";
import { type Host, throwIfOutage } from "../browser/host.js";
import { capture, withMasks } from "../capture/capture.js";
import { FrameRecorder } from "../capture/frame-recorder.js";
import { AppHealth } from "../health/app-health.js";
import { AppMonitor } from "../health/monitor.js";
import { type InheritedRedaction, Redactor } from "../redaction/redactor.js";
import { SessionCheck } from "../sign-in/session-check.js";
import { ScreenInspector } from "../targets/inspector.js";
import { byFrame, findMatches } from "../targets/locate.js";
import { PageTime } from "../time/page-time.js";
import { Downloads } from "../window/downloads.js";
import { defaultTimeout, pageScripts } from "../window/injected-script.js";
import { OpenPages } from "../window/open-pages.js";
import { PageBridge, PageGoneError } from "../window/page-bridge.js";
import { type AppWindow, openWindow, type WindowOptions } from "../window/window.js";
import { CallLog, consoleErrors } from "./call-log.js";
import { currentRoute, type SessionState, StepFailure } from "./context.js";
import { EnteredValues } from "./entered-values.js";
import type { StepObserver } from "./observer.js";
import { findRootCause } from "./page-faults.js";
import { withPosition } from "./problem-position.js";
import { StepRunner } from "./runner.js";
import { openStartPage } from "./start-page.js";
import { prepareVariables } from "./variables.js";

export interface SessionOptions extends Omit<WindowOptions, "secrets" | "scripts"> {
  /** Whether `screenshot` steps keep their pixels, and frames are taken. */
  pictures: boolean;
  observers?: StepObserver[];
  /** What the chapter's last good run saw. */
  locked?: LockEntry;
  /** The elements that other chapters redact. */
  inherited?: InheritedRedaction[];
  /** The requests that are known to be held open. */
  polls?: Poll[];
  /** Accepts errors of the app that are new since the lock. */
  force?: boolean;
  /** Other chapters run beside this one, so it must not send over a WebSocket or sign in again. */
  concurrent?: boolean;
}

/** Page time that is run after the last step, for writes that come late. */
const LATE_WRITE_WINDOW = 30_000;

/** One window on the app. All that it gives out is free of the secrets known by then. */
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
    const { edition, chapter, pictures, signIn, byHand } = options;
    // A person cannot work a page whose time stands still.
    const manual = byHand ? { ...options.project.manual, clock: "real", random: "real" as const } : undefined;
    const project = manual ? { ...options.project, manual } : options.project;
    const secrets = sharedSecrets(options.project).secretsFor(edition, chapter);
    for (const secret of signIn?.secrets ?? []) secrets.add(secret);
    const redactor = new Redactor(project, edition, secrets, options.inherited);
    for (const { step } of chapter?.plan ?? []) if (isKind(step, "capture")) redactor.addRules(step);
    if (!chapter && options.policy !== "signIn") redactor.addAllRules(project.chapters);
    const scripts = pageScripts(project, edition, chapter);
    const window = await openWindow(host, { ...options, secrets, scripts });
    const settings = {
      script: scripts.join(";\n"),
      screen: edition.screen,
      timeout: defaultTimeout(project),
      byHand,
      remembered: secrets.remembered,
    };
    const { page, cdp } = window;
    const pages = new OpenPages(
      cdp ? new PageBridge(page, cdp, settings) : await PageBridge.open(page, settings),
      settings,
    );
    const time = new PageTime(pages, {
      stepped: project.manual.clock !== "real",
      timeout: settings.timeout,
      polls: options.polls,
      holdSocketSends: options.concurrent,
    });
    const inspector = new ScreenInspector(time, redactor);
    const scope = `${chapter?.id ?? (options.policy === "signIn" ? "sign-in" : "app")} ${edition.name}`;
    const callLog = new CallLog(window.context, secrets, scope);
    const state = {
      project,
      edition,
      home: window.home,
      pictures,
      pages,
      time,
      inspector,
      secrets,
      redactor,
      network: window.network,
      health: new AppHealth(
        new AppMonitor(window.context, window.network),
        window.network,
        time.polls,
        options,
      ),
      sessionCheck: signIn && new SessionCheck(signIn, chapter),
      downloads: new Downloads(window.context),
      desktop: window.desktop,
      entered: new EnteredValues(),
      log: (line: string) => callLog.log(line),
    };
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

  /** Runs the page on after the last step. What it then sends or asks is judged like the rest. */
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

  /** `spare` says that every step has ended well, so that no key or button is left pressed. */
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
