import { setTimeout as sleep } from "node:timers/promises";
import type { Write } from "../../record/record.js";
import type { Problem } from "../../report/problem.js";
import type { Secrets } from "../../secrets/store.js";
import { WriteAllowance } from "./allowance.js";
import { type HeldRequest, isSameSite, type RequestOutcome } from "./request.js";
import * as problems from "./write-problems.js";

/**
 * `declared` lets through what the chapter's `writes` lists, or anything if it has none; `none` stops every
 * write; `signIn` lets every write through.
 */
export type WritePolicy = "declared" | "none" | "signIn";

interface Sent {
  request: HeldRequest;
  write: Write;
  deadline: number;
  pending: boolean;
  /** Why its outcome will never be known. */
  lost?: string;
  /** It answered an error that the chapter does not expect, which has not been reported yet. */
  refused?: boolean;
}

/** Errors that come before a byte of the request has left. */
const NOT_SENT_ERRORS = [
  "NameNotResolved",
  "ConnectionRefused",
  "ConnectionFailed",
  "AddressUnreachable",
  "InternetDisconnected",
];

/** The time that the page's event for a broken answer takes to reach us. */
const FAILURE_EVENT_DELAY = 25;
const GATEWAY_LOST = [502, 504];
const CANCELLED = "the page gave up waiting for it";

interface GuardOptions extends problems.WriteScope {
  policy: WritePolicy;
  origins: string[];
  secrets: Secrets;
  signal: AbortSignal;
}

/** Decides on each write of one window, and keeps count. */
export class WriteGuard {
  readonly writes: Write[] = [];
  readonly violations: Problem[] = [];
  readonly warnings: Problem[] = [];
  /** How long the step under way may wait, when that is longer than the manual's `timeout`. */
  stepTimeout = 0;
  private readonly allowance: WriteAllowance;
  private readonly sent = new Map<string, Sent>();

  constructor(private readonly options: GuardOptions) {
    this.allowance = new WriteAllowance(options.chapter, options.secrets);
  }

  /** Whether the write may leave. */
  async admit(request: HeldRequest, write: Write, permitted: boolean): Promise<boolean> {
    // A page that has given up on a write may send it again before we hear that it gave up.
    const repeated = (earlier: Sent): boolean =>
      earlier.request.body === request.body && sameAddress(earlier.request, request);
    await this.untilAnswered(repeated);
    if ([...this.sent.values()].some(repeated)) await sleep(FAILURE_EVENT_DELAY);
    this.writes.push(write);
    const refusal = permitted ? this.findRefusal(request, write) : problems.blocked(this.options, write);
    if (refusal) {
      this.violations.push(refusal);
      return false;
    }
    write.outcome = "unknown";
    const deadline = Date.now() + Math.max(this.stepTimeout, this.options.project.manual.timeout ?? 10_000);
    this.sent.set(request.id, { request, write, deadline, pending: true });
    return true;
  }

  private findRefusal(request: HeldRequest, write: Write): Problem | undefined {
    const { options } = this;
    if (options.policy === "none") return problems.blocked(options, write);
    for (const earlier of this.sent.values()) {
      if (earlier.lost && this.repeats(request, earlier))
        return problems.unknown(options, earlier.write, earlier.lost);
    }
    if (options.policy === "signIn") return undefined;
    const obstacle = this.allowance.spend(request, this.sent.get(request.redirectedFrom ?? "")?.request);
    return obstacle && problems.unexpected(options, write, obstacle);
  }

  /**
   * A retry may have a new timestamp or key in its body. A different body counts as a new write only where losing
   * the earlier one does not fail the chapter, as in search-as-you-type.
   */
  private repeats(request: HeldRequest, earlier: Sent): boolean {
    return (
      sameAddress(request, earlier.request) &&
      (this.failsChapter(earlier) || request.body === earlier.request.body)
    );
  }

  ended(id: string, ending: RequestOutcome): void {
    const sent = this.sent.get(id);
    if (!sent?.pending) return;
    sent.pending = false;
    if (typeof ending === "number") {
      sent.write.status = ending;
      this.allowance.noteAnswer(sent.request, ending);
      const expected = this.expects(sent.request, ending);
      if (GATEWAY_LOST.includes(ending) && !expected) {
        this.markUnknown(sent, `a gateway answered ${ending} in the app's place`);
        return;
      }
      sent.write.outcome = "answered";
      sent.refused = ending >= 400 && !expected && this.failsChapter(sent);
      // An app that renews its token after a 401 sends the write again.
      for (const earlier of ending < 400 ? this.sent.values() : [])
        if (earlier.write.status === 401 && sameAddress(earlier.request, sent.request))
          earlier.refused = false;
    } else if (NOT_SENT_ERRORS.includes(ending)) {
      sent.write.outcome = "stopped";
      if (this.failsChapter(sent))
        this.violations.push(problems.undelivered(this.options, sent.write, ending));
    } else this.markUnknown(sent, ending === "Aborted" ? CANCELLED : "the connection was dropped");
  }

  /** The writes that have answered an unexpected error since `clearRefused`. */
  refusedWrites(): Write[] {
    return [...this.sent.values()].flatMap(({ refused, write }) => (refused ? write : []));
  }

  clearRefused(): void {
    for (const sent of this.sent.values()) sent.refused = false;
  }

  /** Whether `writes` gives this status for the request. */
  expects(request: { method: string; url: string }, status: number): boolean {
    return this.allowance.expects(request, status);
  }

  /** A request that the page aborts is reported to the page's CDP session, and not to the interceptor. */
  cancelled(request: { method: string; url: string }): void {
    const sent = [...this.sent.values()].find((each) => each.pending && sameAddress(each.request, request));
    if (sent) this.ended(sent.request.id, "Aborted");
  }

  /** An answer that breaks off after its headers looks like a failure to the page, which may then send the write again. */
  cutOff(request: { method: string; url: string }): void {
    const sent = [...this.sent.values()].findLast(
      (each) => each.write.outcome === "answered" && sameAddress(each.request, request),
    );
    if (!sent) return;
    sent.write.outcome = "unknown";
    this.markUnknown(sent, "the connection was dropped halfway through the answer");
  }

  /** Waits for the answers to the writes under way. One that outlasts the manual's `timeout` is lost. */
  async untilAnswered(concerned: (sent: Sent) => boolean = () => true): Promise<void> {
    for (const sent of [...this.sent.values()].filter(concerned)) {
      while (sent.pending && Date.now() < sent.deadline && !this.options.signal.aborted) await sleep(5);
      if (sent.pending) this.markUnknown(sent, "no answer came in time");
    }
  }

  private markUnknown(sent: Sent, why: string): void {
    Object.assign(sent, { pending: false, lost: why });
    const problem = problems.unknown(this.options, sent.write, why);
    if (this.failsChapter(sent)) this.violations.push(problem);
    else this.warnings.push({ ...problem, severity: "warning" });
  }

  /**
   * Pages routinely cancel requests, ignore a beacon's answer and report to services that are out of reach.
   * Those fail only a chapter that lists its writes.
   */
  private failsChapter({ request, lost }: Sent): boolean {
    if (this.options.chapter?.writes !== undefined) return true;
    const toApp = this.options.origins.some((origin) => isSameSite(origin, request.url));
    return toApp && request.kind !== "beacon" && lost !== CANCELLED;
  }

  shortfall(): Problem[] {
    if (this.violations.length > 0 || this.options.policy === "signIn") return [];
    return [
      ...this.allowance.unspent().map((entry) => problems.missing(this.options, entry)),
      ...this.allowance
        .missingAnswers()
        .map(({ entry, status }) => problems.wrongStatus(this.options, entry, status)),
    ];
  }
}

function sameAddress(one: { method: string; url: string }, other: { method: string; url: string }): boolean {
  return one.method === other.method && one.url.split(/[?#]/)[0] === other.url.split(/[?#]/)[0];
}
