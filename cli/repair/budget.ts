import type { LockWrite } from "../record/lock.js";
import type { Write } from "../record/record.js";
import { stablePath, stableRequest } from "../record/stable.js";

interface Due {
  request: string;
  step: number;
  sent: boolean;
  fields?: string[];
}

/** The writes of the last good run. Each may leave once, and not before the step that sent it then. */
export class Budget {
  /** Whether writes that the lock does not know are stopped. */
  strict = true;
  /** How a known write's fields are held to the lock's: none may be `missing`, and none may be `added`. */
  readonly barred = { missing: false, added: false };
  /** While true no write leaves, known or not. */
  closed = false;
  /** The writes that were stopped. */
  readonly stopped: string[] = [];
  /** Whether any write has left. */
  spent = false;
  private readonly due: Due[];
  private reached = 0;

  constructor(writes: LockWrite[]) {
    this.due = writes.flatMap(({ request, steps, fields }) =>
      steps.map((step) => ({ request: stablePath(request), step, sent: false, fields })),
    );
  }

  /** `step` counts as the lock does. */
  reach(step: number): void {
    this.reached = Math.max(this.reached, step);
  }

  readonly permit = (write: Write): boolean => {
    const request = stableRequest(write);
    const due = this.due.find((each) => !each.sent && each.request === request && each.step <= this.reached);
    const fault = this.faultIn(due?.fields, write.fields);
    if (this.closed || (this.strict && !due) || fault) {
      this.stopped.push(request + fault);
      return false;
    }
    if (due) due.sent = true;
    this.spent = true;
    return true;
  };

  private faultIn(before?: string[], now?: string[]): string {
    if (!before || !now) return "";
    if (this.barred.added && now.some((name) => !before.includes(name))) return " with other fields";
    const missing = this.barred.missing && before.find((name) => !now.includes(name));
    return missing ? ` without "${missing}"` : "";
  }

  at(step: number): { request: string; sent: boolean }[] {
    return this.due.filter((each) => each.step === step);
  }

  unsent(): string[] {
    return this.due.filter(({ sent }) => !sent).map(({ request }) => request);
  }
}
