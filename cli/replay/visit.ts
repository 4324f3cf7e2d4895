import { openSession, replay, type Session, type SessionOptions } from "../driver/index.js";
import { type Edition, roleIn } from "../manifest/edition.js";
import type { Chapter } from "../manifest/project.js";
import { needsOf } from "../manifest/select.js";
import { Failure } from "../report/problem.js";
import type { Runtime } from "./runtime.js";

export interface Visit extends Pick<SessionOptions, "policy" | "confine" | "pictures" | "trace" | "byHand"> {
  edition: Edition;
  /** In place of the role that the chapter or the variant names. */
  role?: string;
  chapter?: Chapter;
  /** The last step to perform; 0 is the start page. Default: all of them. */
  step?: number;
}

/** A session at the point that a run would have reached. The caller closes it. */
export async function visit(runtime: Runtime, where: Visit): Promise<Session> {
  const { chapter, edition, step = Number.POSITIVE_INFINITY } = where;
  if (chapter) await runtime.reset();
  for (const need of chapter ? needsOf(runtime.project, [chapter]) : [])
    await replayNeed(runtime, need, edition);
  const session = await openSession(runtime.host, await sessionOptions(runtime, where));
  try {
    for (const planned of chapter?.plan ?? []) if (planned.number <= step) await session.perform(planned);
    return session;
  } catch (cause) {
    await session.close();
    throw cause;
  }
}

/** Signed in, and within the stage's limits. */
export async function sessionOptions(runtime: Runtime, where: Visit): Promise<SessionOptions> {
  const { project, signal, limits } = runtime;
  const {
    edition,
    chapter,
    pictures,
    trace,
    byHand,
    role = roleIn(project.manual, edition, chapter),
  } = where;
  const policy = limits?.writes === false ? "none" : where.policy;
  const confine = limits?.confine || where.confine;
  const signIn = role === undefined ? undefined : await runtime.signIn(role, edition);
  return { project, edition, chapter, signIn, policy, confine, pictures, trace, byHand, signal };
}

async function replayNeed(runtime: Runtime, chapter: Chapter, edition: Edition): Promise<void> {
  const options = await sessionOptions(runtime, { chapter, edition, policy: "declared", pictures: false });
  const { problems } = await replay(runtime.host, { ...options, chapter });
  const [first, ...others] = problems.filter(({ severity }) => severity === "error");
  if (first) throw new Failure(first, ...others);
}
