import type { Chapter } from "../../manifest/project.js";
import type { Secrets } from "../../secrets/store.js";
import { type Matcher, matcherFor } from "./pattern.js";
import type { HeldRequest } from "./request.js";

export interface AllowedWrite {
  index: number;
  request: string;
  count?: number;
  matches: Matcher;
  sent: number;
}

/** A chapter's `writes`, and how much of it is spent. A write counts against every entry that it matches. */
export class WriteAllowance {
  private readonly entries?: AllowedWrite[];

  constructor(chapter: Chapter | undefined, secrets: Secrets) {
    const listed = chapter?.writes === "none" ? [] : chapter?.writes;
    this.entries = listed?.map((entry, index) => ({
      ...entry,
      index,
      matches: matcherFor(secrets.expand(entry.request)),
      sent: 0,
    }));
  }

  /** Counts the write, or gives what stands in its way. One that a redirect repeats is not counted twice. */
  spend(request: HeldRequest, redirected?: HeldRequest): AllowedWrite | "unlisted" | undefined {
    if (!this.entries) return undefined;
    const matching = this.entries.filter(({ matches }) => matches(request));
    if (matching.length === 0) return "unlisted";
    const fresh = matching.filter(({ matches }) => !redirected || !matches(redirected));
    const full = fresh.find(({ count = Infinity, sent }) => sent >= count);
    if (!full) for (const entry of fresh) entry.sent += 1;
    return full;
  }

  /** An entry without a count asks for one write or more. */
  unspent(): AllowedWrite[] {
    return this.entries?.filter(({ count = 1, sent }) => sent < count) ?? [];
  }
}
