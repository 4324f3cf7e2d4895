import type { Path, PlannedStep } from "../manifest/project.js";
import type { LocalTarget } from "../manifest/targets.js";
import type { Screen, Seen, StepRecord } from "../record/record.js";
import { error, Failure, type Problem } from "../report/problem.js";
import { Eyes } from "./eyes.js";
import { type Host, throwIfOutage } from "./host.js";
import { byFrame, matches } from "./locating.js";
import { pageScripts, timeoutOf } from "./page-script.js";
import { placed } from "./placing.js";
import { Redactor } from "./redactor.js";
import { Runner } from "./runner.js";
import { routeOf, type Scene, StepFailure } from "./scene.js";
import { type Secrets, secretsOf } from "./secrets.js";
import { capture, whileVeiled } from "./shot/capture.js";
import { openStartPage } from "./start-page.js";
import { PageTime } from "./time.js";
import { Gone, View } from "./view.js";
import { Views } from "./views.js";
import { type AppWindow, openWindow, type WindowOptions } from "./window.js";

export interface SessionOptions extends Omit<WindowOptions, "secrets" | "scripts"> {
  /** Whether `screenshot` steps keep their pixels. */
  pictures: boolean;
}

/** Page time that is run after the last step, for writes that come late. */
const AFTERMATH = 30_000;

/** One window on the app. All that it gives out is free of the secrets known by then. */
export class Session {
  private readonly runner: Runner;

  private constructor(
    private readonly host: Host,
    private readonly options: SessionOptions,
    readonly window: AppWindow,
    readonly scene: Scene,
  ) {
    this.runner = new Runner(scene, window.network, options);
  }

  /** Not yet at its start page. */
  static async create(host: Host, options: SessionOptions): Promise<Session> {
    const { edition, chapter, pictures, signIn, byHand } = options;
    // A person cannot work a page whose time stands still.
    const manual = byHand ? { ...options.project.manual, clock: "real", random: "real" as const } : undefined;
    const project = manual ? { ...options.project, manual } : options.project;
    const secrets = secretsOf(options.project);
    for (const secret of signIn?.secrets ?? []) secrets.add(secret);
    const redactor = new Redactor(project, edition, secrets);
    for (const { step } of chapter?.plan ?? []) if (step.action === "screenshot") redactor.adopt(step);
    if (!chapter && options.policy !== "signIn") redactor.adoptAll(project.chapters);
    const scripts = pageScripts(project, edition, chapter);
    const window = await openWindow(host, { ...options, secrets, scripts });
    const settings = {
      script: scripts.join(";\n"),
      screen: edition.screen,
      timeout: timeoutOf(project),
      byHand,
    };
    const { page, cdp } = window;
    const views = new Views(cdp ? new View(page, cdp, settings) : await View.open(page, settings), settings);
    const time = new PageTime(views, project.manual.clock !== "real", settings.timeout);
    const eyes = new Eyes(time, redactor);
    const scene = { project, edition, home: window.home, pictures, views, time, eyes, secrets, redactor };
    return new Session(host, options, window, scene);
  }

  get secrets(): Secrets {
    return this.scene.secrets;
  }

  get warnings(): Problem[] {
    return this.secrets.scrub(this.runner.warnings);
  }

  get route(): string {
    return routeOf(this.scene.views.current);
  }

  /** Goes to the chapter's start page, and makes sure that the sign-in holds there. */
  start(): Promise<void> {
    return this.explaining(undefined, () => openStartPage(this.scene, this.runner, this.options));
  }

  async perform(planned: PlannedStep): Promise<StepRecord> {
    return this.scrubbed(await this.explaining(planned, () => this.runner.perform(planned)));
  }

  /** A step's record without the secrets known now, which may be more than were known when it ran. */
  scrubbed(record: StepRecord): StepRecord {
    const typed = /^(fill|type|goto|select)$/.test(record.action) && this.secrets.shownIn(record.value ?? "");
    return this.secrets.scrub(typed ? { ...record, value: undefined, secret: true } : record);
  }

  /** The settled screen. `offscreen` adds what is only scrolled out of view. */
  async look({ offscreen = true } = {}): Promise<Screen> {
    const screen = await this.settled((view) => this.scene.eyes.screen(view));
    const elements = screen.elements.filter(({ states }) => offscreen || !states.includes("offscreen"));
    return this.secrets.scrub({ ...screen, elements });
  }

  /** What a step with this target would match now. */
  async find(target: LocalTarget): Promise<Seen[]> {
    const seen = await this.settled(async (view) =>
      this.scene.eyes.describe(view, await matches(view, target)),
    );
    return this.secrets.scrub(seen);
  }

  async text(within?: LocalTarget): Promise<string> {
    const texts = await this.settled(async (view) => {
      await this.scene.redactor.learn(view);
      if (!within) return view.eachFrame((frame) => view.call(frame, "read"));
      return byFrame(await matches(view, within), (frame, ids) =>
        Promise.all(ids.map((id) => view.call(frame, "read", id))),
      );
    });
    return this.secrets.scrub(texts.join("\n"));
  }

  /** The window with every known secret covered, or nothing when that cannot be verified. */
  picture(): Promise<Uint8Array | undefined> {
    return this.settled(async (view) => {
      const shoot = async (): Promise<Buffer> => capture(view, await view.call(view.main, "windowSize"));
      const { result, veiled } = await whileVeiled(this.scene, view, this.scene.redactor.all(), shoot);
      return veiled ? result : undefined;
    });
  }

  /** Runs the page on after the last step. What it then sends or asks is judged like the rest. */
  finish(): Promise<void> {
    const { project, chapter } = this.options;
    return this.explaining(chapter?.plan.at(-1), async () => {
      this.scene.time.allow(timeoutOf(project));
      if (chapter?.writes !== undefined)
        await this.runner.watched(AFTERMATH, () => this.scene.time.runOut(AFTERMATH));
      if (this.scene.views.lostConnection) await throwIfOutage(this.host, project);
      // A dialog or an error page that comes now is in no picture.
      const breach = this.window.network.breach();
      if (breach) throw new Failure(breach);
    });
  }

  /** `spare` says that every step has ended well, so that no key or button is left pressed. */
  async close({ spare = false } = {}): Promise<void> {
    const { views } = this.scene;
    // A desktop app outlives the session, and must get its own time and size back.
    if (this.window.desktop) await views.detach();
    await this.window.close({ spare: spare && !(await this.isOutlived()) });
    views.stopListening();
  }

  /** What goes on after its page would pass for the doing of the tab's next chapter. */
  private async isOutlived(): Promise<boolean> {
    const { main } = this.scene.views;
    const ask = (): Promise<boolean[]> => main.eachFrame((frame) => main.call(frame, "isOutlived"));
    return (await this.runner.watched(0, ask).catch(() => [true])).includes(true);
  }

  private async settled<Result>(look: (view: View) => Promise<Result>): Promise<Result> {
    const { time, views, project } = this.scene;
    time.allow(timeoutOf(project));
    const work = (): Promise<Result> =>
      time.until(
        () => look(views.current),
        () => true,
      );
    // A person may leave a native dialog open for as long as they like.
    return this.explaining(
      undefined,
      this.options.byHand ? work : () => this.runner.watched(timeoutOf(project), work),
    );
  }

  /** Turns whatever went wrong into a problem with its real cause and its place. */
  private async explaining<Result>(
    planned: PlannedStep | undefined,
    work: () => Promise<Result>,
  ): Promise<Result> {
    const { project, signal } = this.options;
    try {
      return await work();
    } catch (thrown) {
      signal.throwIfAborted();
      const breach = this.window.network.breach();
      if (!breach) await throwIfOutage(this.host, project, thrown);
      if (!this.options.chapter) this.window.network.forgive();
      const closed = thrown instanceof Gone || this.window.page.isClosed();
      const own = thrown instanceof Failure ? thrown.problems[0] : undefined;
      const problem =
        breach ??
        own ??
        (closed
          ? error("WINDOW_NOT_FOUND", "The page closed or kept reloading during the step.")
          : undefined);
      if (!problem) throw thrown;
      const slot: Path = thrown instanceof StepFailure && !breach ? thrown.slot : [];
      throw new StepFailure(this.secrets.scrub(placed(problem, this.options, planned, slot)), slot);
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
