import { inLocale } from "../../manifest/edition.js";
import { localTarget, referredBy } from "../../manifest/targets.js";
import { command } from "../../report/next.js";
import { writeTarget } from "../../report/text.js";
import { navigate, resolveUrl } from "../actions/navigation.js";
import { findMatches, locate } from "../targets/locate.js";
import { defaultTimeout } from "../window/injected-script.js";
import { currentRoute, failStep, type SessionState } from "./context.js";
import { throwIfPageFailed } from "./page-faults.js";
import type { StepRunner } from "./runner.js";
import type { SessionOptions } from "./session.js";

/** Goes to the chapter's start page, and makes sure that the sign-in holds there. */
export async function openStartPage(
  state: SessionState,
  runner: StepRunner,
  options: SessionOptions,
): Promise<void> {
  const { edition, chapter, byHand } = options;
  const timeout = defaultTimeout(state.project);
  const start = resolveUrl(state.home, state.secrets.expand(inLocale(chapter?.start, edition) ?? ""));
  state.log("opening the start page");
  await navigate(state, start, timeout);
  if (byHand) return;
  await runner.withWatchdog(timeout, async () => {
    await runner.waitUntilSettled(runner.nextBrowserStep());
    if (await verifySignIn(state, options, start)) return;
    await navigate(state, start, timeout);
    await runner.waitUntilSettled(runner.nextBrowserStep());
  });
  // Looking at a page is no reason to fail over a write that the page sends by itself.
  if (!chapter) runner.downgradeBlockedWrites();
  throwIfPageFailed(state);
}

/** Fails when the sign-in does not hold. False when it had to leave the start page to find out. */
async function verifySignIn(
  state: SessionState,
  { signIn }: SessionOptions,
  start: string,
): Promise<boolean> {
  const { project, edition, time, pages, home } = state;
  const { verify, steps } = project.manual.roles?.[signIn?.role ?? ""] ?? {};
  if (!signIn || !verify) return true;
  const target = localTarget(referredBy(verify), edition);
  const look = async (): Promise<boolean> =>
    (await locate(pages.current, [target])).flat().some(({ state }) => state !== "hidden");
  if (await time.until(look, Boolean)) return true;
  // Not every page of an app shows who is signed in, so the front page decides.
  const asksForPassword = (await findMatches(pages.current, { css: "input[type=password]" })).length === 1;
  if (pages.current.page.url() === start && start !== home && !asksForPassword) {
    await navigate(state, home, defaultTimeout(project));
    if (await time.until(look, Boolean)) return false;
  }
  const cause = steps ? "has expired, or is not kept by the browser" : "has expired";
  const message = `The sign-in of the role ${signIn.role} ${cause}: ${writeTarget(target)} is not on ${currentRoute(pages.current)}.`;
  const next = [steps ? command("probe", "--all") : command("login", signIn.role)];
  failStep("SIGN_IN_EXPIRED", message, ["manual", "roles", signIn.role, "verify"], { next });
}
