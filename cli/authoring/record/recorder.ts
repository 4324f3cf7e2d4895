import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Frame } from "playwright";
import { urlOrigin } from "../../driver/app/index.js";
import type { Session } from "../../driver/index.js";
import type { PageMessage, PickPurpose, StepMessage, Subject } from "../../injected/recorder/messages.js";
import type { LocalTarget } from "../../manifest/targets.js";
import { command } from "../../report/next.js";
import { type Problem, warning } from "../../report/problem.js";
import { Secrets } from "../../secrets/store.js";
import { naming } from "../draft/checks.js";
import type { Recording } from "../draft/index.js";
import { Autosave } from "./autosave.js";
import { Channel } from "./channel.js";
import { writeAddress } from "./navigations.js";
import { OwnWindows } from "./own-windows.js";
import { panelLines } from "./panel-lines.js";
import { type Place, StepList } from "./step-list.js";
import { Uploads } from "./uploads.js";
import { Views } from "./views.js";

/** A page that shows a native dialog answers nothing, so nothing waits for one longer than this. */
const PAGE_TIMEOUT = 1000;
/** The time for the request of the last click to reach us. */
const LAST_REQUESTS = 50;
/** The page is not read between the keys of a word. */
const TYPING_PAUSE = 300;

interface RecorderOptions {
  id: string;
  /** Default: true. */
  panel?: boolean;
  save(recording: Recording): Promise<void>;
}

function atMost(work: Promise<unknown>): Promise<unknown> {
  return Promise.race([work, sleep(PAGE_TIMEOUT, undefined, { ref: false })]);
}

/** Turns what the windows of one session report into steps, and keeps the panel and the draft up to date. */
export class Recorder {
  hasBegun = false;
  private readonly steps = new StepList();
  private readonly channel: Channel;
  private readonly windows: OwnWindows;
  private readonly uploads: Uploads;
  private readonly views: Views;
  private readonly autosave = new Autosave(() => this.saveDraft());
  private readonly problems: Problem[] = [];
  /** The latest text of each password field, whether or not its step is kept. */
  private readonly passwords = new Map<string, string>();
  private readonly retargeting: Promise<unknown>[] = [];
  private readonly ending = new AbortController();
  private paused = false;
  private picking?: PickPurpose;
  private writesSeen = 0;
  private queue: Promise<void> = Promise.resolve();

  constructor(
    private readonly session: Session,
    private readonly options: RecorderOptions,
  ) {
    const { steps } = this;
    const { project, home, desktop } = session.state;
    this.channel = new Channel(project.manual.testIdAttribute);
    this.uploads = new Uploads(project.root);
    this.windows = new OwnWindows(session, {
      navigated: (place, url) =>
        this.amend(() => steps.append({ action: "goto", url: writeAddress(home, url) }, place)),
      // A desktop app saves its files by itself.
      downloaded: (url, name) => desktop || this.amend(() => steps.addDownload(url, name)),
      stayed: () => this.amend(() => steps.addAnswer({ accepted: false })),
    });
    this.views = new Views(session, steps, this.windows, () => this.autosave.schedule());
  }

  /** Call before the first page loads. */
  async install(): Promise<void> {
    const { page, context } = this.session.window;
    page.on("close", () => this.ending.abort());
    page.on("crash", () => {
      this.warn("The page crashed, which ended the recording.");
      this.ending.abort();
    });
    const receive = (frame: Frame, message: PageMessage): void => {
      const [place, live] = [this.windows.place(frame), this.hasBegun];
      this.enqueue(async () => {
        if (!(await this.windows.includes(frame.page()))) void this.channel.tell(frame);
        else if (live || message.kind === "ready") await this.receive(frame, message, place);
      });
    };
    await Promise.all([this.windows.adopt(page), this.channel.open(context, receive)]);
  }

  /** What came before was the replay. */
  begin(): void {
    if (this.hasBegun) return;
    this.hasBegun = true;
    this.writesSeen = this.session.window.network.guard.writes.length;
    this.views.restart();
    this.showState();
  }

  async untilEnded(signal: AbortSignal): Promise<{ recording: Recording; problems: Problem[] }> {
    const { page, network } = this.session.window;
    const ended = AbortSignal.any([signal, this.ending.signal]);
    if (!ended.aborted) await once(ended, "abort");
    await sleep(LAST_REQUESTS);
    await this.queue;
    this.stop();
    await Promise.all([
      atMost(Promise.all(this.retargeting)),
      network.guard.untilAnswered(() => !page.isClosed()),
    ]);
    await this.autosave.stop();
    this.collectWrites();
    await this.uploads.conclude(this.steps.entries.map(({ step }) => step));
    return { recording: this.recording(), problems: this.problems };
  }

  /** Adds a step that waits for an element, as a converted flow did. */
  addWait(frame: Frame, target: LocalTarget): void {
    const place = this.windows.place(frame);
    this.amend(() => this.steps.append({ action: "waitFor", ...naming(target) }, place));
  }

  /** Ends the recording, as closing the window does. */
  end(): void {
    this.ending.abort();
  }

  /** Leaves a desktop app's window, and the user's other tabs, as they were. */
  async remove(): Promise<void> {
    this.stop();
    const frames = this.windows.pages.flatMap((page) => page.frames());
    await atMost(Promise.all([...frames.map((frame) => this.channel.tell(frame)), this.channel.close()]));
  }

  private stop(): void {
    this.ending.abort();
    this.hasBegun = false;
    this.views.stop();
  }

  /** Messages, navigations and downloads are taken in the order in which they came. */
  private enqueue(work: () => void | Promise<void>): void {
    this.queue = this.queue.then(work).catch((thrown: Error) => this.noteFault(thrown.name));
  }

  /** Changes the steps for something that the browser has reported. */
  private amend(change: () => void): void {
    if (!this.hasBegun) return;
    this.enqueue(() => {
      if (this.paused) return;
      this.collectWrites();
      change();
      this.views.restart();
      this.changed();
    });
  }

  private async receive(frame: Frame, message: PageMessage, place: Place): Promise<void> {
    const { steps } = this;
    if (this.hasBegun) this.collectWrites();
    switch (message.kind) {
      case "ready":
        if (this.hasBegun && !this.paused) this.views.restart();
        this.showState([frame]);
        return;
      case "navigate":
        if (message.url === undefined) void this.windows.noteScriptTraversal(frame.page());
        else steps.noteDeparture(message.url);
        return;
      case "password":
        this.passwords.set(message.field, message.text);
        break;
      case "step":
        if (!this.paused) this.addStep(frame, message, place);
        break;
      case "revise":
        steps.revise(message.key, message.does);
        break;
      case "files":
        await this.uploads.fill(steps.find(message.key)?.step, message.contents);
        break;
      case "dialog":
        if (message.password) this.passwords.set(`prompt ${this.passwords.size}`, message.answer ?? "");
        if (this.paused) return;
        steps.addAnswer(message);
        this.views.restart();
        break;
      case "fault":
        this.noteFault(message.reason);
        return;
      default:
        this.obey(frame, message, place);
    }
    this.changed();
  }

  /** A button of the panel, or the click after Annotate or Redact. */
  private obey(frame: Frame, message: PageMessage, place: Place): void {
    const { steps } = this;
    const { kind } = message;
    // What the page shows from now on is not the last step's doing.
    if (kind === "undo" || kind === "pause") this.views.stop();
    if (kind === "undo") steps.undo();
    if (kind === "pause") this.paused = !this.paused;
    if (kind === "finish") this.ending.abort();
    if (kind === "picture") steps.append({ action: "screenshot" }, place);
    if (kind === "note") steps.append({ action: "note", text: message.text }, place);
    if (kind === "picked") {
      if (message.purpose === "redact") this.session.secrets.add(message.text);
      const marked = steps.mark(message.purpose, message.subject.target, place);
      this.distinguish(frame, message.subject, (target) => Object.assign(marked, target));
    }
    if (kind !== "pick" && kind !== "picked") return;
    this.picking = kind === "pick" ? message.purpose : undefined;
    this.showState(this.windows.pages.flatMap((page) => page.frames()));
  }

  private addStep(frame: Frame, message: StepMessage, place: Place): void {
    const { does, subject, key } = message;
    const isNew = !this.steps.find(key);
    const entry = this.steps.add(message, place);
    if (entry && subject && isNew)
      this.distinguish(frame, subject, (target) => this.steps.retarget(entry, target));
    if (entry) this.uploads.expect(entry.step);
    this.views.restart(does.action === "fill" ? TYPING_PAUSE : undefined);
  }

  private distinguish(frame: Frame, subject: Subject, apply: (target: LocalTarget) => void): void {
    if (frame.page().frames().length === 1) return;
    const applying = this.windows.distinguish(frame, subject).then((target) => {
      if (target) apply(target);
      this.autosave.schedule();
    });
    this.retargeting.push(applying);
  }

  /** Gives the last step what the pages have sent since. What they send in a pause belongs to no step. */
  private collectWrites(): void {
    const { writes } = this.session.window.network.guard;
    if (!this.paused) this.steps.addWrites(writes.slice(this.writesSeen));
    this.writesSeen = writes.length;
  }

  /** A copy, since a password that is half typed must not stay a secret. */
  private secrets(): Secrets {
    const secrets = new Secrets();
    secrets.recognize = this.session.secrets.recognize;
    for (const secret of this.session.secrets.known()) secrets.learn(secret);
    for (const password of this.passwords.values()) secrets.add(password);
    return secrets;
  }

  private recording(): Recording {
    return { opening: this.steps.opening, steps: this.steps.toRecordedSteps(), secrets: this.secrets() };
  }

  private changed(): void {
    this.showState();
    this.autosave.schedule();
  }

  private async saveDraft(): Promise<void> {
    this.enqueue(() => this.collectWrites());
    await this.queue;
    await this.options.save(this.recording());
  }

  private showState(frames = this.windows.pages.map((page) => page.mainFrame())): void {
    if (!this.hasBegun || this.options.panel === false) return;
    const { paused, picking } = this;
    for (const frame of frames) {
      const lines = frame.parentFrame()
        ? undefined
        : panelLines(this.steps.entries, urlOrigin(frame.url()), this.secrets());
      void this.channel.tell(frame, { lines, paused, picking });
    }
  }

  private noteFault(reason: string): void {
    const { length } = this.steps.entries;
    this.warn(
      `After ${length} steps, the recorder failed to read an action (${reason.slice(0, 40)}). A step may be missing there.`,
    );
  }

  private warn(message: string): void {
    const { id } = this.options;
    if (this.problems.every((each) => each.message !== message))
      this.problems.push(
        warning("DRAFT_DOUBTFUL", message, { chapter: id, next: [command("run", "--chapter", id)] }),
      );
  }
}
