import type { Session } from "../../driver/index.js";
import { type PageView, viewPage } from "../../driver/targets/index.js";
import type { OwnWindows } from "./own-windows.js";
import type { StepList } from "./step-list.js";

const INTERVAL = 200;
/** How long after a step or a new page the app may still be answering it. */
const WATCHED = 8000;

/** Reads what the page shows after the last step, again and again until the next one. */
export class Views {
  private timer?: NodeJS.Timeout;
  private changedAt = 0;
  /** Rises with each step, so that a reading which a step overtook is dropped. */
  private round = 0;

  constructor(
    private readonly session: Session,
    private readonly steps: StepList,
    private readonly windows: OwnWindows,
    private readonly onRead: () => void,
  ) {}

  /** A reading holds up the page, so the first one leaves time for the second click of a double click. */
  restart(delay = INTERVAL): void {
    this.stop();
    this.changedAt = performance.now();
    this.schedule(delay);
  }

  stop(): void {
    this.round++;
    clearTimeout(this.timer);
  }

  private schedule(delay: number): void {
    this.timer = setTimeout(() => void this.read(), delay);
  }

  private async read(): Promise<void> {
    const { round, steps } = this;
    const began = performance.now();
    const entry = steps.lastAction();
    const holder = entry ?? steps.opening;
    const earlier = entry && [steps.opening, ...steps.entries.slice(0, steps.entries.indexOf(entry))];
    const view = await this.view(earlier?.findLast((each) => each.view)?.view).catch(() => undefined);
    if (round !== this.round) return;
    if (view && JSON.stringify(view.texts) !== JSON.stringify(holder.view?.texts)) {
      // A toast may have come and gone.
      const gone = view.appeared.some(({ kind }) => kind === "message")
        ? []
        : (holder.view?.appeared.filter(({ kind }) => kind === "message") ?? []);
      holder.view = { ...view, appeared: [...gone, ...view.appeared] };
    }
    this.onRead();
    const waited = began - this.changedAt;
    const awaitsAnswer = holder.writes.some(({ outcome }) => outcome === "unknown") && waited < 8 * WATCHED;
    // A large page is read less often.
    if (waited < WATCHED || awaitsAnswer)
      this.schedule(Math.max(INTERVAL, waited / 5, 3 * Math.min(500, performance.now() - began)));
  }

  private async view(before: PageView | undefined): Promise<PageView | undefined> {
    const bridge = this.windows.bridge(this.steps.lastAction()?.popup);
    const { redactor } = this.session.state;
    if (bridge.page.url() === "about:blank") return undefined;
    const view = await viewPage(bridge, before);
    if (!redactor.isEmpty) await redactor.learnSecrets(bridge);
    return view;
  }
}
