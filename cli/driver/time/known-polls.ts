import type { PollReport } from "../../injected/clock/polls.js";
import { CHANNEL, matchesLocked, type Poll } from "../../record/health.js";

/** The long polls and silent sockets of one session: those that the lock knows, and those that it has met. */
export class KnownPolls {
  private readonly observed = new Map<string, Poll>();
  private readonly timedOut = new Set<string>();

  constructor(private readonly locked: Poll[] = []) {}

  learn(reports: PollReport[]): void {
    for (const { cause, ...poll } of reports) {
      if (cause === "timeout") this.timedOut.add(poll.request);
      if (cause === "repeats") this.timedOut.delete(poll.request);
      if (cause !== "known" || !this.observed.get(poll.request)?.timeout)
        this.observed.set(poll.request, poll);
    }
  }

  /** What the page need not wait for. */
  all(): Poll[] {
    return [...this.observed.values(), ...this.locked.filter(({ request }) => !this.observed.has(request))];
  }

  /** For the lock. */
  toLocked(): Poll[] {
    return [...this.observed.values()].sort((a, b) => (a.request < b.request ? -1 : 1));
  }

  /** The sockets and event streams that gave no message in a whole timeout. */
  silentChannels(): Poll[] {
    return this.toLocked().filter(({ request }) => this.timedOut.has(request) && CHANNEL.test(request));
  }

  /** Whether a request that has no answer yet might be a slow one, for all that this run and the lock show. */
  isDoubtful(request: string): boolean {
    return this.timedOut.has(request) || !this.all().some((poll) => matchesLocked(poll.request, request));
  }

  /** Whether it got no answer in the whole timeout, which did not happen in the run that the lock records. */
  isNewlySilent(request: string): boolean {
    return this.timedOut.has(request) && !this.locked.some((poll) => matchesLocked(poll.request, request));
  }
}
