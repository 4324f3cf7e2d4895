/** A request that the browser holds until we decide on it. */
export interface HeldRequest {
  id: string;
  /** The id of the request whose redirect this follows. */
  redirectedFrom?: string;
  method: string;
  url: string;
  /** Names are in lower case. */
  headers: Record<string, string>;
  /** Absent when there is none, or when it is a file or a stream. */
  body?: string;
  kind: "page" | "frame" | "beacon" | "other";
  /** The browser gives the script of a worker no type of its own. */
  mayStartWorker?: boolean;
}

export interface Reply {
  status: number;
  headers: Record<string, string>;
  body: Uint8Array;
}

export type RequestDecision =
  | { stop: true }
  | { reply: Reply }
  /**
   * `headers` replace the request's own for this hop. `awaited` asks to be told of the answer. `append` is added to
   * an answer that is a script.
   */
  | { headers?: Record<string, string>; awaited?: boolean; append?: string };

/** An HTTP status, or Chromium's name for the network error. */
export type RequestOutcome = number | string;

export function isSafe(method: string): boolean {
  return ["GET", "HEAD", "OPTIONS"].includes(method);
}

/** Whether two addresses are on one host, or on hosts such as `app.example.com` and `api.example.com`. */
export function isSameSite(one: string, other: string): boolean {
  const site = (url: string): string | undefined => {
    const hostname = URL.canParse(url) ? new URL(url).hostname : undefined;
    if (!hostname || /^[\d.]+$|:/.test(hostname)) return hostname;
    if (hostname.endsWith(".localhost")) return "localhost";
    return /([^.]+\.((com?|org|net|ac|gov|or|ne)\.\w\w|[^.]+))$/.exec(hostname)?.[0] ?? hostname;
  };
  return site(one) !== undefined && site(one) === site(other);
}
