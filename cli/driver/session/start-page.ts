import { inLocale } from "../../manifest/edition.js";
import { localTarget, referredBy } from "../../manifest/targets.js";
import { resolveUrl } from "../../record/addresses.js";
import { writeTarget } from "../../report/text.js";
import { navigate } from "../actions/navigation.js";
import { showsVerify } from "../sign-in/signed-out.js";
import { findMatches } from "../targets/locate.js";
import { defaultTimeout } from "../window/injected-script.js";
import { currentRoute, type SessionState } from "./context.js";
import { throwIfPageFailed } from "./page-faults.js";
import type { StepRunner } from "./runner.js";
import type { SessionOptions } from "./set-up.js";
import { expandAddress, prepareVariables } from "./variables.js";

/** Goes to the chapter's start page, and makes sure that the sign-in holds there. */
export async function openStartPage(
  state: SessionState,
  runner: StepRunner,
  options: SessionOptions,
): Promise<void> {
  const { edition, chapter, byHand } = options;
  const timeout = defaultTimeout(state.project);
  const written = inLocale(chapter?.start, edition) ?? options.start ?? "";
  await prepareVariables(written, state.secrets, options.signal);
  const start = resolveUrl(state.home, expandAddress(written, state.secrets));
  state.log("opening the start page");
  await navigate(state, start, timeout);
  if (byHand) return;
  await runner.withWatchdog(timeout, async () => {
    await runner.waitUntilSettled(runner.nextBrowserStep());
    if (await verifySignIn(state, options, start)) return;
    await navigate(state, start, timeout);
    await runner.waitUntilSettled(runner.nextBrowserStep());
  });
  state.health.startRoute = currentRoute(state.pages.current);
  // Looking at a page is no reason to fail over what the page does by itself.
  if (!chapter && !options.readOnly) {
    runner.downgradeBlockedWrites();
    state.health.takeFault({ warnOnly: true });
  }
  throwIfPageFailed(state);
}

/** Fails when the sign-in does not hold. False when it had to leave the start page to find out. */
async function verifySignIn(
  state: SessionState,
  { signIn }: SessionOptions,
  start: string,
): Promise<boolean> {
  const { project, edition, time, pages, home, health, sessionCheck } = state;
  if (!signIn || !sessionCheck || health.allows("SIGN_IN_EXPIRED")) return true;
  const { role } = signIn;
  const verify = project.manual.roles?.[role]?.verify;
  const awaitVerify = (): Promise<boolean> => time.until(() => showsVerify(state, role), Boolean);
  const verified = !verify || (await awaitVerify());
  await sessionCheck.throwIfSignedOut(state, start);
  if (sessionCheck.isDeliberate) return true;
  await sessionCheck.throwIfUnauthorized(state);
  if (verified) return true;
  // Not every page of an app shows who is signed in, so the front page decides.
  const asksForPassword = (await findMatches(pages.current, { css: "input[type=password]" })).length === 1;
  if (pages.current.page.url() === start && start !== home && !asksForPassword) {
    await navigate(state, home, defaultTimeout(project));
    if (await awaitVerify()) return false;
  }
  const target = writeTarget(localTarget(referredBy(verify), edition));
  const evidence = `${target} is not on ${currentRoute(pages.current)}`;
  return sessionCheck.fail(state, evidence, ["manual", "roles", role, "verify"]);
}
