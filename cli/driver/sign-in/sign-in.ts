import type { Edition } from "../../manifest/edition.js";
import type { PlannedStep, Project } from "../../manifest/project.js";
import { localTarget, referredBy } from "../../manifest/targets.js";
import { signInLockId } from "../../record/lock.js";
import type { ChapterRecord, StepRecord } from "../../record/record.js";
import { command } from "../../report/next.js";
import { Failure, fail } from "../../report/problem.js";
import type { Host } from "../browser/host.js";
import { openSession, type Session } from "../session/session.js";
import { readSignIn } from "./file.js";
import { captureSignIn, type SignIn } from "./state.js";

export interface SignInOptions {
  project: Project;
  edition: Edition;
  role: string;
  signal: AbortSignal;
}

/** A sign-in that `login` saved comes first. A role that also has steps uses them once that has expired. */
export async function signIn(host: Host, options: SignInOptions): Promise<SignIn> {
  const { project, role } = options;
  const steps = project.signIns[role] ?? [];
  const saved = await readSignIn(project, role);
  if (saved && (steps.length === 0 || (await isStillValid(host, options, saved)))) return saved;
  if (steps.length > 0) return bySteps(host, options, steps);
  fail("SIGN_IN_MISSING", `The role ${role} has no \`steps\`, and nobody has signed it in on this machine.`, {
    ...project.origin.at("roles", role),
    next: [command("login", role)],
  });
}

async function isStillValid(host: Host, options: SignInOptions, saved: SignIn): Promise<boolean> {
  try {
    const session = await openSession(host, { ...options, signIn: saved, policy: "signIn", pictures: false });
    await session.close();
    return true;
  } catch (cause) {
    if (cause instanceof Failure && cause.problems[0].code === "SIGN_IN_EXPIRED") return false;
    throw cause;
  }
}

async function bySteps(host: Host, options: SignInOptions, plan: PlannedStep[]): Promise<SignIn> {
  const { project, edition, role } = options;
  const verify = verifyStep(project, role);
  const session = await openSession(host, { ...options, policy: "signIn", pictures: false });
  const { window, secrets } = session;
  try {
    // A desktop app stays signed in from one pass to the next, and then shows no form to fill.
    if (host.single && (await isSignedIn(session, options)))
      return await captureSignIn(window, role, secrets.list());
    const steps: StepRecord[] = [];
    for (const planned of verify ? [...plan, verify] : plan) {
      steps.push(
        await session.perform(planned).catch((cause) => failSignIn(cause, role, planned === verify)),
      );
    }
    await session.inspect();
    await window.network.guard.untilAnswered();
    const record: ChapterRecord = {
      chapter: signInLockId(role),
      locale: edition.locale,
      variant: edition.variant,
      start: steps[0]?.route ?? "/",
      steps,
      traffic: window.network.traffic(),
      state: [],
      environment: { browser: host.version, platform: process.platform },
    };
    return { ...(await captureSignIn(window, role, secrets.list())), record: secrets.scrub(record) };
  } finally {
    await session.close();
  }
}

/** Keeps the step's own code and candidates, and says that it belongs to a sign-in. */
function failSignIn(cause: unknown, role: string, atVerify: boolean): never {
  if (!(cause instanceof Failure)) throw cause;
  const [first, ...others] = cause.problems;
  const lead = atVerify
    ? `The steps of the role ${role} did not sign it in. Check its user name and password, and its \`verify\`.`
    : `The role ${role} cannot sign in.`;
  throw new Failure({ ...first, message: `${lead} ${first.message}` }, ...others);
}

/** Whether the role's `verify` is on the screen now. Without one, it never is. */
export async function isSignedIn(
  session: Session,
  { project, edition, role }: SignInOptions,
): Promise<boolean> {
  const verify = project.manual.roles?.[role]?.verify;
  return verify !== undefined && (await session.find(localTarget(referredBy(verify), edition))).length > 0;
}

/** The role's `verify` as a step that waits for it. */
export function verifyStep(project: Project, role: string): PlannedStep | undefined {
  const { steps = [], verify } = project.manual.roles?.[role] ?? {};
  if (!verify) return undefined;
  const path = ["roles", role, "verify"];
  return {
    step: { action: "waitFor", target: referredBy(verify) },
    number: steps.length + 1,
    origin: { file: project.origin.file, path, at: (...below) => project.origin.at(...path, ...below) },
  };
}
