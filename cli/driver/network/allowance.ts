import type { Chapter } from "../../manifest/project.js";
import type { Secrets } from "../../secrets/store.js";
import { matcherFor, type RequestMatcher } from "./pattern.js";
import type { HeldRequest } from "./request.js";

export interface AllowedWrite {
  index: number;
  request: string;
  count?: number;
  /** The answers that the chapter expects. */
  statuses: number[];
  answered: Set<number>;
  matches: RequestMatcher;
  sent: number;
}

/** A chapter's `writes`, and how much of it is spent. A write counts against every entry that it matches. */
export class WriteAllowance {
  private readonly entries?: AllowedWrite[];

  constructor(chapter: Chapter | undefined, secrets: Secrets) {
    const listed = chapter?.writes === "none" ? [] : chapter?.writes;
    if (!listed) return;
    this.entries = [];
    for (const [index, { request, count, status = [] }] of listed.entries()) {
      const statuses = [status].flat();
      // One request that is listed once for each of its answers is one allowance.
      const sameRequest = this.entries.find(
        (entry) => entry.request === request && entry.statuses.length + statuses.length > 0,
      );
      if (sameRequest) {
        sameRequest.count =
          sameRequest.count === undefined || count === undefined ? undefined : sameRequest.count + count;
        sameRequest.statuses.push(...statuses);
        continue;
      }
      const matches = matcherFor(secrets.expand(request));
      this.entries.push({ index, request, count, statuses, answered: new Set(), matches, sent: 0 });
    }
  }

  /**
   * Counts the write, or returns why it is refused: the entry that is used up, or `unlisted`. A redirect is not
   * counted again.
   */
  spend(request: HeldRequest, redirected?: HeldRequest): AllowedWrite | "unlisted" | undefined {
    if (!this.entries) return undefined;
    const matching = this.entries.filter(({ matches }) => matches(request));
    if (matching.length === 0) return "unlisted";
    const fresh = matching.filter(({ matches }) => !redirected || !matches(redirected));
    const full = fresh.find(({ count = Infinity, sent }) => sent >= count);
    if (!full) for (const entry of fresh) entry.sent += 1;
    return full;
  }

  noteAnswer(request: HeldRequest, status: number): void {
    for (const { matches, answered } of this.entries ?? []) if (matches(request)) answered.add(status);
  }

  expects(request: { method: string; url: string }, status: number): boolean {
    return !!this.entries?.some(({ matches, statuses }) => statuses.includes(status) && matches(request));
  }

  missingAnswers(): { entry: AllowedWrite; status: number }[] {
    return (this.entries ?? []).flatMap((entry) =>
      entry.statuses
        .filter((status) => entry.sent > 0 && !entry.answered.has(status))
        .map((status) => ({ entry, status })),
    );
  }

  /** An entry without a count asks for one write or more. */
  unspent(): AllowedWrite[] {
    return this.entries?.filter(({ count = 1, sent }) => sent < count) ?? [];
  }
}
