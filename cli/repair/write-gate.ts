import type { LockWrite } from "../record/lock.js";
import type { Write } from "../record/record.js";
import { stablePath, stableRequest } from "../record/stable.js";
import { rewording } from "./evidence/wording.js";

/** One sending of a write at the last good run. */
export interface KnownWrite {
  request: string;
  step: number;
  sent: boolean;
  fields?: string[];
}

/** `open` lets out what `run` would; `known` only the lock's writes, each once and not before its step; `closed` none. */
export type GateMode = "open" | "known" | "closed";

/** Holds the writes of a replay to those of the last good run. */
export class WriteGate {
  mode: GateMode = "open";
  /** Which differences in a known write's fields stop it, in the mode `known`. */
  strictFields = { missing: false, added: false };
  /** A write may go to a path that the known one has become, as `/login` to `/auth/login`. */
  allowsMoved = false;
  readonly stopped: string[] = [];
  /** The writes that left, and are not the lock's. */
  readonly unknown: { request: string; step: number }[] = [];
  anySent = false;
  private readonly known: KnownWrite[];
  private step = 0;

  constructor(writes: LockWrite[]) {
    this.known = writes.flatMap(({ request, steps, fields }) =>
      steps.map((step) => ({ request: stablePath(request), step, sent: false, fields })),
    );
  }

  /** `step` counts as the lock does. */
  reach(step: number): void {
    this.step = Math.max(this.step, step);
  }

  readonly permit = (write: Write): boolean => {
    const request = stableRequest(write);
    const due = this.known.filter(({ sent, step }) => !sent && step <= this.step);
    const exact = due.find((each) => each.request === request);
    const match =
      exact ??
      (this.allowsMoved
        ? due.find((each) => each.step === this.step && hasMoved(each.request, request))
        : undefined);
    const fault = this.mode === "known" && match ? this.describeFields(match.fields, write.fields) : "";
    const allowed = match ? fault === "" : this.mode === "open" || this.isHarmless(request);
    if (this.mode === "closed" || !allowed) {
      this.stopped.push(request + fault);
      return false;
    }
    if (match) match.sent = true;
    if (!exact) this.unknown.push({ request, step: write.step });
    this.anySent = true;
    return true;
  };

  /** The writes that a step has to send. What the app saves all the time is not among them. */
  dueAt(step: number): KnownWrite[] {
    return this.known.filter((each) => each.step === step && !this.isBackground(each.request));
  }

  unsent(): KnownWrite[] {
    return this.known.filter(({ sent }) => !sent);
  }

  private isHarmless(request: string): boolean {
    // A PUT that is sent twice leaves what it left the first time.
    const isOwn = this.known.some((each) => each.request === request && each.step === this.step);
    return (isOwn && request.startsWith("PUT ")) || this.isBackground(request);
  }

  /** Sent as the page loads, or put by several steps, as an autosave is. */
  private isBackground(request: string): boolean {
    const steps = new Set(
      [...this.known, ...this.unknown].flatMap((each) => (each.request === request ? each.step : [])),
    );
    return steps.has(0) || (request.startsWith("PUT ") && steps.size > 1);
  }

  private describeFields(before?: string[], now?: string[]): string {
    if (!before || !now) return "";
    if (this.strictFields.added && now.some((name) => !before.includes(name))) return " with other fields";
    const missing = this.strictFields.missing && before.find((name) => !now.includes(name));
    return missing ? ` without "${missing}"` : "";
  }
}

/** The same method and last segment, and a path that only gained segments or changed its version or a plural. */
function hasMoved(before: string, now: string): boolean {
  const [old, moved] = [before, now].map((request) =>
    request
      .replace(/^PATCH/, "PUT")
      .split("/")
      .flatMap((part) => (/^(v\d+|api)$/.test(part) ? [] : part.replace(/s$/, ""))),
  ) as [string[], string[]];
  const kept =
    old[0] === moved[0] && old.at(-1) === moved.at(-1) && old.every((part) => moved.includes(part));
  return kept && rewording(before, now) !== "contrary";
}
