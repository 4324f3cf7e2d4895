import type { SessionOptions } from "../driver/index.js";
import { roleIn } from "../manifest/edition.js";
import type { Poll } from "../record/health.js";
import { inheritedRedactions } from "./other-chapters.js";
import type { Runtime } from "./runtime.js";
import { allLockedPolls, lockedEntry } from "./tasks.js";

export interface SessionRequest
  extends Omit<SessionOptions, "project" | "signal" | "locked" | "inherited" | "polls"> {
  /** In place of the role that the chapter or the variant names. A `signIn` goes before either. */
  role?: string;
  /** Goes on where a redaction no longer covers what it did at the last good run. */
  acceptLapsed?: boolean;
  /** Shared by windows with one start page: its sockets and event streams that say nothing. Only the first waits for them. */
  silentChannels?: Map<string, Poll>;
}

/** Adds the sign-in, what the locks say, and the limits of the runtime. */
export async function toSessionOptions<Request extends SessionRequest>(
  runtime: Runtime,
  request: Request,
): Promise<Request & SessionOptions> {
  const { project, signal, limits } = runtime;
  const { edition, chapter, role = roleIn(project.manual, edition, chapter) } = request;
  const signsIn = role !== undefined && request.policy !== "signIn";
  const locked = chapter && (await lockedEntry(project, { chapter, edition }));
  const polls = chapter ? locked?.health?.polls : await allLockedPolls(project, edition);
  return {
    ...request,
    project,
    signal,
    signIn: request.signIn ?? (signsIn ? await runtime.signIn(role, edition) : undefined),
    locked,
    observers: [
      ...(request.observers ?? []),
      ...(chapter ? [runtime.remembered.observer(chapter, edition)] : []),
    ],
    inherited: await inheritedRedactions(project, edition, chapter),
    polls: request.force ? undefined : [...(polls ?? []), ...(request.silentChannels?.values() ?? [])],
    policy: limits?.writes === false ? "none" : request.policy,
    confine: limits?.confine || request.confine,
  };
}
