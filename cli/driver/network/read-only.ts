import { actsByAddress, isStaticFile } from "./acting-address.js";
import type { RequestMatcher } from "./pattern.js";
import type { HeldRequest } from "./request.js";

/** A request that a read-only window did not send. */
export interface DroppedRequest {
  method: string;
  /** The path, with the origin in front when that is not the app's. */
  path: string;
  step: number;
  /** `write` by its method, `acts` by its address, and `held` for coming while `holdsReads` was set. */
  reason: "write" | "acts" | "held";
  /** It is a beacon, or goes to another site, so the screen does not depend on it. */
  incidental: boolean;
}

/** The rules of a window that must change nothing. The page goes on without what they drop. */
export class ReadOnlyRules {
  readonly dropped: DroppedRequest[] = [];
  /** While a control of unknown effect is tried, a script gets only what the window has fetched before. A new page ends that. */
  holdsReads = false;
  private readonly fetched = new Set<string>();

  /** `reads` are the requests that the manual vouches for. */
  constructor(
    private readonly home: string,
    private readonly reads: RequestMatcher[],
  ) {}

  /** Why the request must not leave, if it must not. */
  judge(request: HeldRequest, isWrite: boolean): DroppedRequest["reason"] | undefined {
    const { url, kind } = request;
    if (isWrite) return "write";
    if (this.reads.some((matches) => matches(request))) return undefined;
    if (url !== this.home && actsByAddress(url, this.home, kind === "page")) return "acts";
    // A poll differs from the last one only by its time.
    const timeless = url.replace(/\d{6,}/g, "");
    if (kind === "page") this.holdsReads = false;
    if (this.holdsReads && !isStaticFile(url) && !this.fetched.has(timeless)) return "held";
    this.fetched.add(timeless);
    return undefined;
  }
}
