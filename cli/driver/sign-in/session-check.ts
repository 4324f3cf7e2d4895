import { definitionFor, isKind } from "../../manifest/actions/index.js";
import { acts } from "../../manifest/allow.js";
import type { Chapter, Path, PlannedStep } from "../../manifest/project.js";
import { namedBy } from "../../manifest/targets.js";
import { command, probeCommand } from "../../report/next.js";
import { allowAdvice } from "../health/app-health.js";
import { currentRoute, failStep, type SessionState } from "../session/context.js";
import { findSignInButton, namesButton, SESSION_WORDS } from "./signed-out.js";
import type { SignIn } from "./state.js";
import { clockAdvice } from "./token-times.js";

/** Watches that a role stays signed in, so that the sign-in form is never taken for the chapter's screen. */
export class SessionCheck {
  /** The chapter itself has signed out, or gone to the form. */
  private deliberate = false;

  constructor(
    private readonly signIn: SignIn,
    private readonly chapter?: Chapter,
  ) {}

  /** `label` is that of what the step operates. */
  noteStep(planned: PlannedStep, label = ""): void {
    const { step } = planned;
    const named = JSON.stringify([label, namedBy(step), "url" in step && step.url]);
    if (acts(step) && !definitionFor(step).entersValue) this.deliberate ||= SESSION_WORDS.test(named);
  }

  /** At the start page, `start` is the address that was asked for. */
  async throwIfSignedOut(state: SessionState, start?: string): Promise<void> {
    if (this.deliberate) return;
    const page = state.pages.documentResponse(state.pages.current.main);
    if (page?.status() === 401 && page.request().method() === "GET" && !state.health.acceptsErrorPage(page))
      await this.fail(state, "the app answers 401");
    const button = await findSignInButton(state, this.signIn);
    if (!button) return;
    const redirected = start !== undefined && state.pages.current.page.url() !== start;
    const steps = (this.chapter?.plan ?? []).flatMap(({ step }) => [
      step,
      ...(isKind(step, "capture") ? (step.annotate ?? []) : []),
    ]);
    const asked = start !== undefined && start !== state.home && SESSION_WORDS.test(new URL(start).pathname);
    this.deliberate =
      state.health.allows("SIGN_IN_EXPIRED") ||
      (!redirected && (asked || (await namesButton(state, steps, button))));
    if (!this.deliberate) await this.fail(state, `${currentRoute(state.pages.current)} asks to sign in`);
  }

  /**
   * An app may keep showing the user's name, and only fail to load their data. Some requests always answer 401, so
   * this fails only where the chapter can be retried with a new sign-in, which tells the two cases apart.
   */
  async throwIfUnauthorized(state: SessionState): Promise<void> {
    const { role, renewed } = this.signIn;
    const { project, network, health } = state;
    const repeatable = !network.guard.writes.some(({ step }) => step > 0) && !health.monitor.socketSends;
    const renewable = !renewed && !!project.signIns[role]?.length && (this.chapter || !health.step);
    if (!this.deliberate && repeatable && renewable && health.sawUnauthorized())
      await this.fail(state, "the app answers 401");
  }

  /** Whether the page is expected to lack the role's `verify`. */
  get isDeliberate(): boolean {
    return this.deliberate;
  }

  async fail(state: SessionState, evidence: string, slot: Path = []): Promise<never> {
    const { signIn } = this;
    const { role, renewed } = signIn;
    const { signIns } = state.project;
    const hasSteps = (signIns[role]?.length ?? 0) > 0;
    const clock = await clockAdvice(state, signIn);
    const cause = renewed ? "does not hold even after signing in again" : "has ended";
    const advice = state.health.step ? ` ${allowAdvice("SIGN_IN_EXPIRED")}` : "";
    const message = `The sign-in of the role ${role} ${cause}: ${evidence}.${clock}${advice}`;
    const next = [hasSteps ? probeCommand({ edition: state.edition }, 0, "--all") : command("login", role)];
    failStep("SIGN_IN_EXPIRED", message, slot, { next });
  }
}
