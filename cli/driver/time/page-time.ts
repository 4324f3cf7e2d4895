import { setTimeout as sleep } from "node:timers/promises";
import type { TickResult } from "../../injected/clock/tick.js";
import type { LocalTarget } from "../../manifest/targets.js";
import type { OpenPages } from "../window/open-pages.js";
import { type ElementRef, PageGoneError } from "../window/page-bridge.js";
import { mergeTicks, minDefined, tickWindows } from "./ticks.js";

const TICK = 50;
/** How far page time runs on for timers, in ms: after a load, after an action, and while a toast is showing. */
export const HORIZON = { load: 2000, action: 1000, toast: 450 };
/** A change that follows another within this time belongs to it. */
const FOLLOW_UP = 300;
const LONGEST_MOTION = 6000;
/** Real time for what no timer or request announces. */
const GRACE = 100;
/** Real time beyond a step's timeout in which page time still waits for the network. */
const SLOW_MACHINE = 15_000;

function inTicks(ms: number): number {
  return Math.max(1, Math.ceil(ms / TICK)) * TICK;
}

/** Moves the time of a session's pages. It never moves while they wait for the network, so each run takes the same course. */
export class PageTime {
  /** Rises whenever the screen may have changed. */
  version = 0;
  /** Whether anything has happened since the start page loaded. */
  untouched = true;
  private now = 0;
  private began = 0;
  private changedAt = 0;
  private horizon = HORIZON.load;
  private settled = false;
  private last: TickResult = mergeTicks([]);
  private deadline = 0;
  private passingSince: number | undefined;

  constructor(
    private readonly pages: OpenPages,
    private readonly stepped: boolean,
    private timeout: number,
  ) {
    this.startTimeout(timeout);
  }

  get showsSpinner(): boolean {
    return this.last.spinner;
  }

  get live(): boolean {
    return this.last.live;
  }

  /** Whether the page is busy, or has a timer that is due soon. */
  get waitsOnTimer(): boolean {
    return !!this.last.busy || (this.last.due ?? Number.POSITIVE_INFINITY) < FOLLOW_UP;
  }

  /** A step begins, which may wait so long. */
  startTimeout(timeout: number): void {
    this.timeout = timeout;
    this.deadline = performance.now() + timeout;
  }

  /** An action is about to be made. */
  async begin(on?: ElementRef): Promise<void> {
    const bridge = this.pages.current;
    await bridge.eachFrame((frame) =>
      bridge.call(frame, "beginAction", on?.frame === frame ? on.id : undefined),
    );
    this.untouched = false;
    this.passingSince = undefined;
    this.restart(HORIZON.action);
  }

  /** The page has to settle again, with timers running for `horizon` more. */
  restart(horizon: number): void {
    this.version++;
    [this.began, this.changedAt, this.horizon, this.settled] = [
      this.now,
      this.now - FOLLOW_UP,
      horizon,
      false,
    ];
  }

  /** Something has changed that is no action of the reader's. */
  unsettle(): void {
    this.version++;
    this.settled = false;
  }

  async tick(ms: number, watch: LocalTarget[] = []): Promise<TickResult> {
    const tickResult = await tickWindows(this.pages, ms, watch, () => this.maxWait());
    this.now += ms;
    if (tickResult.fresh) this.restart(HORIZON.load);
    if (tickResult.changed) this.changedAt = this.now;
    if (tickResult.changed || this.last.endsIn !== undefined) this.version++;
    this.last = tickResult;
    return tickResult;
  }

  /** Lets the page finish what it has begun, but stops before a toast or a watched element leaves again. */
  async settle(watch: LocalTarget[] = []): Promise<void> {
    if (this.settled && !this.live) return;
    if (this.settled && !(await this.tick(0, watch)).changed) return;

    for (let step: number | undefined = TICK, rounds = 0; step !== undefined && rounds < 1000; rounds++) {
      const tickResult = await this.tick(step, watch);
      const passing = tickResult.passing || (tickResult.leavesIn ?? Number.POSITIVE_INFINITY) < HORIZON.load;
      this.passingSince = passing ? (this.passingSince ?? this.now - TICK) : undefined;
      step = (await this.stepWhileBusy(tickResult)) ?? this.stepToRest(tickResult);
    }
    this.settled = true;
    const bridge = this.pages.current;
    if (this.last.busy) await bridge.eachFrame((frame) => bridge.call(frame, "ignoreBusyIndicators"));
  }

  /** Asks until `look` is content or the step's time is spent, and gives its last answer. */
  async until<Answer>(
    look: () => Promise<Answer>,
    content: (answer: Answer) => boolean,
    watch: LocalTarget[] = [],
  ): Promise<Answer> {
    await this.settle(watch);
    const start = { page: this.now, real: performance.now() };
    let graced = false;
    for (;;) {
      const answer = await look().catch((thrown: unknown) =>
        thrown instanceof PageGoneError ? thrown : Promise.reject(thrown),
      );
      const found = !(answer instanceof PageGoneError) && content(answer);
      if (found && this.settled) return answer;
      if (found) {
        // What has just appeared may still be fading in; the time that this takes is not the step's.
        const before = this.now;
        await this.settle(watch);
        start.page += this.now - before;
        continue;
      }
      const waited = this.now - start.page;
      const step =
        waited < this.timeout
          ? await this.stepWhileWaiting(waited, performance.now() - start.real)
          : undefined;
      if (step === undefined && graced) {
        if (answer instanceof PageGoneError) throw answer;
        return answer;
      }
      if (step === undefined) await sleep(GRACE);
      const { changed, fresh } = await this.tick(step ?? 0, watch);
      graced = step === undefined && (!changed || waited >= this.timeout);
      if (!fresh) this.restart(0);
    }
  }

  /** Runs exactly so much page time, as `wait` does. */
  async pass(ms: number): Promise<void> {
    for (let left = ms; left > 0; ) {
      const step = Math.min(
        left,
        left === ms ? TICK : inTicks(minDefined([this.last.due, this.last.endsIn]) ?? left),
      );
      await this.tick(step);
      left -= step;
      if (this.live && this.stepped) await sleep(step);
    }
    this.restart(0);
  }

  /** Runs the timers that are still set, so that a late write happens while the guard is watching. */
  async runOut(ms: number): Promise<void> {
    await this.settle();
    if (!this.stepped) await this.tick(Math.min(ms, HORIZON.action));
    else if (this.last.due !== undefined && this.last.due <= ms) await this.tick(ms);
  }

  /** Each request has a limit of its own; this one is for a page that never stops making them. */
  private maxWait(): number {
    return Math.max(GRACE, this.deadline + SLOW_MACHINE - performance.now());
  }

  private async stepWhileBusy({ busy }: TickResult): Promise<number | undefined> {
    const waited = this.now - this.began;
    if (!busy || waited >= this.timeout) return undefined;
    const step = await this.stepWhileWaiting(waited, this.timeout - (this.deadline - performance.now()));
    // What replaces a skeleton may need time of its own.
    if (step !== undefined) this.horizon = Math.max(this.horizon, waited + step);
    return step;
  }

  private stepToRest({ moving, due }: TickResult): number | undefined {
    const { passingSince } = this;
    const waited = this.now - this.began;
    if (moving > 0 && waited < this.horizon + LONGEST_MOTION) return inTicks(Math.min(moving, due ?? moving));
    const horizon = this.began + (this.stepped ? this.horizon : Math.min(this.horizon, HORIZON.toast));
    const echo = Math.min(Math.max(horizon, this.changedAt + FOLLOW_UP), horizon + HORIZON.action);
    const limit = passingSince === undefined ? echo : Math.min(echo, passingSince + HORIZON.toast);
    return due !== undefined && this.now + inTicks(due) <= limit ? inTicks(due) : undefined;
  }

  /** Page time leaps to the next timer, unless something may arrive in real time: then it keeps pace with that. */
  private async stepWhileWaiting(waited: number, reallyWaited: number): Promise<number | undefined> {
    const { live, due, endsIn } = this.last;
    if (live && performance.now() < this.deadline) {
      if (this.stepped) await sleep(TICK);
      return reallyWaited < FOLLOW_UP && this.stepped ? 0 : TICK;
    }
    const next = minDefined([due, endsIn]);
    if (next === undefined || waited + next > this.timeout || !this.stepped) return undefined;
    return inTicks(Math.max(next, waited > HORIZON.load ? 5 * TICK : 0));
  }
}
