import { settings } from "../../../injected/settings.js";
import type { Tour, TourAction } from "../tour.js";
import { Card } from "./card.js";
import { findControls } from "./find.js";
import { GestureWatcher, WATCHED_EVENTS } from "./gestures.js";

const TICK = 100;
/** Milliseconds between two searches of the page. A search that is slow waits ten times its own length. */
const SEARCH_PAUSE = 250;
/** Milliseconds that the app gets to show a control before the card says that it is missing. */
const PATIENCE = 1500;

export interface Position {
  step: number;
  action: number;
}

export interface PlayerListener {
  moved(position: Position): void;
  ended(): void;
}

/** One tour under way. It points and listens, and never acts for the user. */
export class Player {
  private readonly card: Card;
  private readonly listening = new AbortController();
  private readonly timer = setInterval(() => this.tick(), TICK);
  private watcher: GestureWatcher | undefined;
  private controls: Element[] = [];
  private nextSearch = 0;
  private lastSeen = 0;
  private isReturn = false;

  constructor(
    readonly tour: Tour,
    private position: Position,
    private readonly listener: PlayerListener,
  ) {
    settings.testIdAttribute = tour.testIdAttribute;
    this.card = new Card(tour, {
      previous: () => this.moveTo({ step: this.position.step - 1, action: 0 }, true),
      next: () => this.moveTo({ step: this.position.step + 1, action: 0 }),
      close: () => this.end(),
    });
    const options = { capture: true, signal: this.listening.signal };
    for (const type of WATCHED_EVENTS) addEventListener(type, (event) => this.hear(event), options);
    addEventListener("pagehide", () => this.watcher?.isUnderWay && this.advance(), options);
    this.moveTo(position);
  }

  end(): void {
    this.stop();
    this.listener.ended();
  }

  /** Leaves the saved position as it is. */
  stop(): void {
    clearInterval(this.timer);
    this.listening.abort();
    this.card.remove();
  }

  private get action(): TourAction | undefined {
    return this.tour.steps[this.position.step]?.actions[this.position.action];
  }

  private advance(): void {
    const { step, action } = this.position;
    const hasMore = this.tour.steps[step]?.actions[action + 1];
    this.moveTo(hasMore ? { step, action: action + 1 } : { step: step + 1, action: 0 });
  }

  /** `isReturn`: the user went back to read, so a step that is done already must not move on by itself. */
  private moveTo(position: Position, isReturn = false): void {
    this.position = position;
    this.isReturn = isReturn;
    this.watcher = this.action && new GestureWatcher(this.action);
    this.controls = [];
    this.nextSearch = 0;
    this.lastSeen = performance.now();
    this.card.show(this.tour.steps[position.step], position.step === 0);
    this.listener.moved(position);
    // The event that completed the last action is still on its way to the app, and the card must not move under it.
    setTimeout(() => this.tick());
  }

  private hear(event: Event): void {
    const { watcher, action, card } = this;
    const isEscape = event instanceof KeyboardEvent && event.key === "Escape" && !event.isComposing;
    if (!event.composedPath().includes(card.host) && watcher && action) {
      this.isReturn = false;
      if (event.type === "pointerdown" || !this.controls[0]?.isConnected) this.search();
      if (watcher.hears(event, this.controls)) {
        this.advance();
        // Leaving a field, by Enter or by pressing on a button, may be the next action too.
        if (action.gesture === "fill" && event.type !== "input") this.hear(event);
        return;
      }
    }
    if (!isEscape) return;
    // This Escape is for the tour, and must not close the dialog that the user is filling in.
    event.preventDefault();
    event.stopImmediatePropagation();
    this.end();
  }

  private tick(): void {
    if (this.listening.signal.aborted) return;
    const { action, card } = this;
    const now = performance.now();
    if (now >= this.nextSearch || this.controls[0]?.isConnected === false) this.search();
    const [control] = this.controls;
    if (control || !action?.target) this.lastSeen = now;
    const isMissing = now - this.lastSeen > PATIENCE;
    const isDone = this.watcher?.sees(this.controls) || (isMissing && action?.optional);
    if (isDone && !this.isReturn) {
      this.advance();
      return;
    }
    card.pointAt(control);
    card.sayMissing(isMissing, this.position.step === 0);
  }

  private search(): void {
    const began = performance.now();
    this.controls = this.action ? findControls(this.action, this.card.host) : [];
    const ended = performance.now();
    this.nextSearch = ended + Math.max(SEARCH_PAUSE, 10 * (ended - began));
  }
}
