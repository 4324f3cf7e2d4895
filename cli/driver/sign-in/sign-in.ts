import type { Edition } from "../../manifest/edition.js";
import type { PlannedStep, Project } from "../../manifest/project.js";
import { localTarget, referredBy } from "../../manifest/targets.js";
import type { Poll } from "../../record/health.js";
import { signInLockId } from "../../record/lock.js";
import type { ChapterRecord, StepRecord } from "../../record/record.js";
import { command, probeCommand } from "../../report/next.js";
import { Failure, fail } from "../../report/problem.js";
import { disclose } from "../../secrets/disclose.js";
import { RECORD } from "../../secrets/shapes.js";
import type { Host } from "../browser/host.js";
import { openSession, type Session } from "../session/session.js";
import { readSignIn } from "./file.js";
import { findView, isPartOfPage, signedOutViews } from "./signed-out.js";
import { captureSignIn, type SignIn } from "./state.js";
import { clockAdvice, findTokenConflict } from "./token-times.js";

export interface SignInOptions {
  project: Project;
  edition: Edition;
  role: string;
  signal: AbortSignal;
  /** The role's last sign-in has ended, so a saved one is of no use either. */
  again?: boolean;
  polls?: Poll[];
  recover?: RecoverSignIn;
}

/** Called when a step fails. It performs a step in its place, or else throws the failure. */
export type RecoverSignIn = (
  session: Session,
  options: Pick<SignInOptions, "project" | "edition" | "role">,
  planned: PlannedStep,
  failure: Failure,
) => Promise<StepRecord>;

/** A sign-in that `login` saved comes first. A role that also has steps uses them once that has expired. */
export async function signIn(host: Host, options: SignInOptions): Promise<SignIn> {
  const { project, role } = options;
  const steps = project.signIns[role] ?? [];
  const saved = options.again ? undefined : await readSignIn(project, role);
  if (saved && (steps.length === 0 || (await isStillValid(host, options, saved)))) return saved;
  if (steps.length > 0) return signInBySteps(host, options, steps);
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

async function signInBySteps(host: Host, options: SignInOptions, plan: PlannedStep[]): Promise<SignIn> {
  const { project, edition, role, recover } = options;
  const verify = verifyStep(project, role);
  const session = await openSession(host, { ...options, policy: "signIn", pictures: false });
  const { window, secrets } = session;
  try {
    // A desktop app stays signed in from one pass to the next, and then shows no form to fill.
    const signedIn = host.single && (await isSignedIn(session, options));
    if (signedIn && (host.role ?? role) !== role) {
      const message = `The desktop app is still signed in as ${host.role}, and the \`verify\` of ${role} shows for that role too. Give each role a \`verify\` of its own, and steps that begin by signing out.`;
      fail("SIGN_IN_REFUSED", message, {
        ...project.origin.at("roles", role),
        next: [command("probe", "--all")],
      });
    }
    host.role = role;
    if (signedIn) return await captureSignIn(window, role, secrets.list());
    const steps: StepRecord[] = [];
    for (const planned of verify ? [...plan, verify] : plan) {
      const performed = session.perform(planned).catch((cause: unknown) => {
        if (!recover || !(cause instanceof Failure)) throw cause;
        return recover(session, options, planned, cause);
      });
      steps.push(await performed.catch((cause) => failSignIn(cause, session, role, planned === verify)));
    }
    await session.inspect();
    await window.network.guard.untilAnswered();
    const stored = await captureSignIn(window, role, secrets.list());
    const views = await checkOutcome(session, options, steps, stored);
    const record: ChapterRecord = {
      chapter: signInLockId(role),
      locale: edition.locale,
      variant: edition.variant,
      start: steps[0]?.route ?? "/",
      steps,
      traffic: window.network.traffic(),
      health: session.state.health.summary(),
      state: [],
      environment: { browser: host.version, platform: process.platform },
    };
    await session.close({ reuseTab: true });
    return { ...stored, ...views, record: disclose(record, secrets, RECORD) };
  } finally {
    await session.close();
  }
}

/** Fails when the app has refused the steps. Gives what will show that the role is signed out again. */
async function checkOutcome(
  { state, window }: Session,
  { project, edition, role }: SignInOptions,
  steps: StepRecord[],
  stored: SignIn,
): Promise<Pick<SignIn, "signedOutViews" | "formStays">> {
  const { form, opener } = signedOutViews(steps);
  const views = [form, opener].filter((view) => view !== undefined);
  // The sign-in is known to have worked, so a view that still shows is no evidence of being signed out.
  if (project.manual.roles?.[role]?.verify || !form) {
    const shown = await Promise.all(views.map((view) => findView(state, view)));
    return { signedOutViews: views.filter((_view, index) => !shown[index]) };
  }
  const sent = window.network.traffic().writes.findLast(({ step }) => step > 0);
  const shown = form && (await findView(state, form));
  if (shown && sent && (sent.status ?? 0) >= 400) {
    const message = `The steps of the role ${role} did not sign it in: ${sent.method} ${sent.path} answered ${sent.status}, and the form is still there. Check its user name and password.`;
    const next = [probeCommand({ edition }, 0, "--all")];
    fail("SIGN_IN_REFUSED", message, { ...project.origin.at("roles", role), next });
  }
  const formStays = shown && (await isPartOfPage(state, shown)) && !(await findTokenConflict(state, stored));
  return { signedOutViews: views, formStays };
}

/** Keeps the step's own code and candidates, and says that it belongs to a sign-in. */
async function failSignIn(cause: unknown, session: Session, role: string, atVerify: boolean): Promise<never> {
  if (!(cause instanceof Failure)) throw cause;
  const [first, ...others] = cause.problems;
  const lead = atVerify
    ? `The steps of the role ${role} did not sign it in. Check its user name and password, and its \`verify\`.`
    : `The role ${role} cannot sign in.`;
  const stored = atVerify ? await captureSignIn(session.window, role, []).catch(() => undefined) : undefined;
  const clock = atVerify ? await clockAdvice(session.state, stored) : "";
  throw new Failure({ ...first, message: `${lead} ${first.message}${clock}` }, ...others);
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
