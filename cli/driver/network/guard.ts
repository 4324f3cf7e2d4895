import { setTimeout as sleep } from "node:timers/promises";
import type { Write } from "../../record/record.js";
import type { Problem } from "../../report/problem.js";
import type { Secrets } from "../../secrets/store.js";
import { WriteAllowance } from "./allowance.js";
import type { HeldRequest, RequestOutcome } from "./request.js";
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
}

/** Errors that come before a byte of the request has left. */
const NEVER_LEFT = [
  "NameNotResolved",
  "ConnectionRefused",
  "ConnectionFailed",
  "AddressUnreachable",
  "InternetDisconnected",
];

/** The time for word of a broken answer to come from the page. */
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
  private readonly allowance: WriteAllowance;
  private readonly sent = new Map<string, Sent>();

  constructor(private readonly terms: GuardOptions) {
    this.allowance = new WriteAllowance(terms.chapter, terms.secrets);
  }

  /** Whether the write may leave. */
  async admit(request: HeldRequest, write: Write, permitted: boolean): Promise<boolean> {
    // A page that has given up on a write may send it again before we hear that it gave up.
    const repeated = (earlier: Sent): boolean =>
      earlier.request.body === request.body && sameAddress(earlier.request, request);
    await this.untilAnswered(repeated);
    if ([...this.sent.values()].some(repeated)) await sleep(FAILURE_EVENT_DELAY);
    this.writes.push(write);
    const refusal = permitted ? this.refusalOf(request, write) : problems.blocked(this.terms, write);
    if (refusal) {
      this.violations.push(refusal);
      return false;
    }
    write.outcome = "unknown";
    const deadline = Date.now() + (this.terms.project.manual.timeout ?? 10_000);
    this.sent.set(request.id, { request, write, deadline, pending: true });
    return true;
  }

  private refusalOf(request: HeldRequest, write: Write): Problem | undefined {
    const { terms } = this;
    if (terms.policy === "none") return problems.blocked(terms, write);
    for (const earlier of this.sent.values()) {
      if (earlier.lost && this.repeats(request, earlier))
        return problems.unknown(terms, earlier.write, earlier.lost);
    }
    if (terms.policy === "signIn") return undefined;
    const obstacle = this.allowance.spend(request, this.sent.get(request.redirectedFrom ?? "")?.request);
    return obstacle && problems.unexpected(terms, write, obstacle);
  }

  /** A retry may carry a new time or key in its body. Only a page that cancels as one types is trusted to mean a new write. */
  private repeats(request: HeldRequest, earlier: Sent): boolean {
    return (
      sameAddress(request, earlier.request) &&
      (this.matters(earlier) || request.body === earlier.request.body)
    );
  }

  ended(id: string, ending: RequestOutcome): void {
    const sent = this.sent.get(id);
    if (!sent?.pending) return;
    sent.pending = false;
    if (typeof ending === "number") {
      sent.write.status = ending;
      if (GATEWAY_LOST.includes(ending)) this.lose(sent, `a gateway answered ${ending} in the app's place`);
      else sent.write.outcome = "answered";
    } else if (NEVER_LEFT.includes(ending)) {
      sent.write.outcome = "stopped";
      if (this.matters(sent)) this.violations.push(problems.undelivered(this.terms, sent.write, ending));
    } else this.lose(sent, ending === "Aborted" ? CANCELLED : "the connection was dropped");
  }

  /** The browser tells only the page of a request that the page itself gave up. */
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
    this.lose(sent, "the connection was dropped halfway through the answer");
  }

  /** Waits for the answers to the writes under way. One that outlasts the manual's `timeout` is lost. */
  async untilAnswered(concerned: (sent: Sent) => boolean = () => true): Promise<void> {
    for (const sent of [...this.sent.values()].filter(concerned)) {
      while (sent.pending && Date.now() < sent.deadline && !this.terms.signal.aborted) await sleep(5);
      if (sent.pending) this.lose(sent, "no answer came in time");
    }
  }

  private lose(sent: Sent, why: string): void {
    Object.assign(sent, { pending: false, lost: why });
    const problem = problems.unknown(this.terms, sent.write, why);
    if (this.matters(sent)) this.violations.push(problem);
    else this.warnings.push({ ...problem, severity: "warning" });
  }

  /**
   * Pages routinely cancel requests, ignore a beacon's answer and report to services that are out of reach.
   * Those fail only a chapter that lists its writes.
   */
  private matters({ request, lost }: Sent): boolean {
    if (this.terms.chapter?.writes !== undefined) return true;
    const { hostname } = new URL(request.url);
    const toApp = this.terms.origins.some(
      (origin) => URL.canParse(origin) && new URL(origin).hostname === hostname,
    );
    return toApp && request.kind !== "beacon" && lost !== CANCELLED;
  }

  shortfall(): Problem[] {
    if (this.violations.length > 0 || this.terms.policy === "signIn") return [];
    return this.allowance.unspent().map((entry) => problems.missing(this.terms, entry));
  }
}

function sameAddress(one: { method: string; url: string }, other: { method: string; url: string }): boolean {
  return one.method === other.method && one.url.split(/[?#]/)[0] === other.url.split(/[?#]/)[0];
}
