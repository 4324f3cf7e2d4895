import { setTimeout as sleep } from "node:timers/promises";
import type { TickResult } from "../../injected/clock/tick.js";
import type { LocalTarget } from "../../manifest/targets.js";
import type { Poll } from "../../record/health.js";
import type { OpenPages } from "../window/open-pages.js";
import { type ElementRef, PageGoneError } from "../window/page-bridge.js";
import {
  FOLLOW_UP,
  HORIZON,
  showsTransient,
  stepOfWait,
  stepToRest,
  stepWhileWaiting,
  TICK,
  type Timeline,
} from "./decisions.js";
import { KnownPolls } from "./known-polls.js";
import { mergeTicks, tickWindows } from "./ticks.js";

export { HORIZON };

/** Real time to wait for a change that no timer or request accounts for. */
const IDLE_WAIT = 100;
/** Real time beyond a step's timeout in which page time still waits for the network. */
const SLOW_MACHINE_MARGIN = 15_000;

interface TimeOptions {
  /** False under a real clock. */
  stepped: boolean;
  timeout: number;
  polls?: Poll[];
  /** What an action makes the page send over a WebSocket does not leave it. */
  holdSocketSends?: boolean;
}

/** Moves the time of a session's pages. It never moves while they wait for the network, so each run takes the same course. */
export class PageTime {
  /** Rises whenever the screen may have changed. */
  version = 0;
  /** Whether anything has happened since the start page loaded. */
  untouched = true;
  readonly polls: KnownPolls;
  private readonly timeline: Timeline;
  private timeout = 0;
  private settled = false;
  private last: TickResult = mergeTicks([]);
  private deadline = 0;

  constructor(
    private readonly pages: OpenPages,
    private readonly options: TimeOptions,
  ) {
    const { stepped, timeout } = options;
    this.polls = new KnownPolls(options.polls);
    this.timeline = { now: 0, began: 0, changedAt: 0, horizon: HORIZON.load, stepped };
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

  /** Starts the timeout of a step. */
  startTimeout(timeout: number): void {
    this.timeout = timeout;
    this.deadline = performance.now() + timeout;
  }

  /** An action is about to be made. */
  async begin(on?: ElementRef): Promise<void> {
    const bridge = this.pages.current;
    await bridge.eachFrame((frame) =>
      bridge.call(
        frame,
        "beginAction",
        !!this.options.holdSocketSends,
        on?.frame === frame ? on.id : undefined,
      ),
    );
    this.untouched = false;
    this.timeline.transientSince = undefined;
    this.restart(HORIZON.action);
  }

  /** The page has to settle again, with timers running for `horizon` more. */
  restart(horizon: number): void {
    this.version++;
    const { now } = this.timeline;
    Object.assign(this.timeline, { began: now, changedAt: now - FOLLOW_UP, horizon });
    this.settled = false;
  }

  /** Something has changed that is no action of the reader's. */
  unsettle(): void {
    this.version++;
    this.settled = false;
  }

  async tick(ms: number, watch: LocalTarget[] = []): Promise<TickResult> {
    // A step's short timeout says how long its target may take, and does not make a slow answer a poll.
    const rules = { timeout: Math.max(this.timeout, this.options.timeout), polls: this.polls.all() };
    const tickResult = await tickWindows(this.pages, ms, watch, () => this.maxWait(), rules);
    this.polls.learn(tickResult.polls);
    this.timeline.now += ms;
    if (tickResult.fresh) this.restart(HORIZON.load);
    if (tickResult.changed) this.timeline.changedAt = this.timeline.now;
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
      const { timeline } = this;
      timeline.transientSince = showsTransient(tickResult)
        ? (timeline.transientSince ?? timeline.now - TICK)
        : undefined;
      step = (await this.stepWhileBusy(tickResult)) ?? stepToRest(timeline, tickResult);
    }
    this.settled = true;
    const bridge = this.pages.current;
    if (this.last.busy) await bridge.eachFrame((frame) => bridge.call(frame, "ignoreBusyIndicators"));
  }

  /** Calls `query` until `isDone` accepts its result or the step times out, and returns the last result. */
  async until<Answer>(
    query: () => Promise<Answer>,
    isDone: (answer: Answer) => boolean,
    watch: LocalTarget[] = [],
  ): Promise<Answer> {
    await this.settle(watch);
    const start = { page: this.timeline.now, real: performance.now() };
    let waitedIdle = false;
    for (;;) {
      const answer = await query().catch((thrown: unknown) =>
        thrown instanceof PageGoneError ? thrown : Promise.reject(thrown),
      );
      const found = !(answer instanceof PageGoneError) && isDone(answer);
      if (found && this.settled) return answer;
      if (found) {
        // What has just appeared may still be fading in; the time that this takes is not the step's.
        const before = this.timeline.now;
        await this.settle(watch);
        start.page += this.timeline.now - before;
        continue;
      }
      const waited = this.timeline.now - start.page;
      const step = await this.waitForNextTick(waited, performance.now() - start.real);
      if (step === undefined && waitedIdle) {
        if (answer instanceof PageGoneError) throw answer;
        return answer;
      }
      if (step === undefined) await sleep(IDLE_WAIT);
      const { changed, fresh } = await this.tick(step ?? 0, watch);
      waitedIdle = step === undefined && (!changed || waited >= this.timeout);
      if (!fresh) this.restart(0);
    }
  }

  /** Runs exactly so much page time, as `wait` does. */
  async pass(ms: number): Promise<void> {
    for (let left = ms; left > 0; ) {
      const step = left === ms ? Math.min(left, TICK) : stepOfWait(left, this.last);
      await this.tick(step);
      left -= step;
      if (this.live && this.timeline.stepped) await sleep(step);
    }
    this.restart(0);
  }

  /** Runs the timers that are still set, so that a late write happens while the guard is watching. */
  async runOut(ms: number): Promise<void> {
    await this.settle();
    if (!this.timeline.stepped) await this.tick(Math.min(ms, HORIZON.action));
    else if (this.last.due !== undefined && this.last.due <= ms) await this.tick(ms);
  }

  /** Each request has a limit of its own; this one is for a page that never stops making them. */
  private maxWait(): number {
    return Math.max(IDLE_WAIT, this.deadline + SLOW_MACHINE_MARGIN - performance.now());
  }

  private async stepWhileBusy({ busy }: TickResult): Promise<number | undefined> {
    if (!busy) return undefined;
    const { timeline } = this;
    const waited = timeline.now - timeline.began;
    const step = await this.waitForNextTick(waited, this.timeout - (this.deadline - performance.now()));
    // What replaces a skeleton may need time of its own.
    if (step !== undefined) timeline.horizon = Math.max(timeline.horizon, waited + step);
    return step;
  }

  private async waitForNextTick(pageTime: number, realTime: number): Promise<number | undefined> {
    const waiting = {
      pageTime,
      realTime,
      timeout: this.timeout,
      overdue: performance.now() >= this.deadline,
    };
    const next = stepWhileWaiting(waiting, this.last, this.timeline.stepped);
    if (next?.pause) await sleep(next.pause);
    return next?.ms;
  }
}
