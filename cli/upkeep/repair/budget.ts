import type { LockWrite } from "../../record/lock.js";
import { stablePath, stableRequest } from "../../record/stable.js";

interface Due {
  request: string;
  step: number;
  sent: boolean;
}

/** The writes of the last good run. Each may leave once, and not before the step that sent it then. */
export class Budget {
  /** Whether writes that the lock does not know are stopped. */
  strict = true;
  /** While true no write leaves, known or not. */
  closed = false;
  /** The writes that were stopped. */
  readonly stopped: string[] = [];
  /** Whether any write has left. */
  spent = false;
  private readonly due: Due[];
  private reached = 0;

  constructor(writes: LockWrite[]) {
    this.due = writes.flatMap(({ request, steps }) =>
      steps.map((step) => ({ request: stablePath(request), step, sent: false })),
    );
  }

  /** `step` counts as the lock does. */
  reach(step: number): void {
    this.reached = Math.max(this.reached, step);
  }

  readonly permit = (write: { method: string; path: string }): boolean => {
    const request = stableRequest(write);
    const due = this.due.find((each) => !each.sent && each.request === request && each.step <= this.reached);
    if (this.closed || (this.strict && !due)) {
      this.stopped.push(request);
      return false;
    }
    if (due) due.sent = true;
    this.spent = true;
    return true;
  };

  at(step: number): { request: string; sent: boolean }[] {
    return this.due.filter((each) => each.step === step);
  }

  unsent(): string[] {
    return this.due.filter(({ sent }) => !sent).map(({ request }) => request);
  }
}
