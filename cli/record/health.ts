import { escapeRegExp } from "../report/escape-regexp.js";

/** A request or socket that is held open by design, so page time does not wait for it. */
export interface Poll {
  /** Such as `GET /api/updates?since=*` or `WebSocket /live`. */
  request: string;
  /** How long it was waited for, in ms. A longer `timeout` waits for it again. */
  timeout: number;
  /** How many of its first answers changed the page. Those are always waited for. */
  answers: number;
}

/**
 * The app's errors and long polls during a chapter, for the next run to compare with. Older Records and locks have
 * none.
 */
export interface Health {
  /** Loads that failed and errors that scripts threw, such as `GET /api/beta 404`. */
  errors: string[];
  polls?: Poll[];
  /** An action made the page send over a WebSocket. */
  socketSends?: boolean;
}

/** What the page logs when an action makes it send over a WebSocket. */
export const SOCKET_SEND_NOTICE = "manualwright:socket-send";

/** Whether a text from the lock stands for one of this run, in which secrets are not yet taken out. */
export function matchesLocked(locked: string, actual: string): boolean {
  if (!locked.includes("[redacted]")) return locked === actual;
  const parts = locked.split("[redacted]").map(escapeRegExp);
  return new RegExp(`^${parts.join(".+")}$`, "s").test(actual);
}

/** The `request` of a poll that is a socket or an event stream. */
export const CHANNEL = /^(WebSocket|EventSource) /;
