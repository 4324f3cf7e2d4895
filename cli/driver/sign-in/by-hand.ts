import { setTimeout as sleep } from "node:timers/promises";
import { command } from "../../report/next.js";
import { fail } from "../../report/problem.js";
import type { Host } from "../browser/host.js";
import { openSession, type Session } from "../session/session.js";
import { isSignedIn, type SignInOptions } from "./sign-in.js";
import { captureSignIn, type OriginState, type SignIn, storageOnScreen } from "./state.js";

const POLL_INTERVAL = 200;
const BINDING = "manualwrightPassword";

interface ByHandOptions extends SignInOptions {
  /** Called once the window is open. Settles if the person says, outside the window, that they have signed in. */
  ask(): Promise<unknown>;
}

/** Ends when the role's `verify` appears; without one, when the person says so or closes the window. */
export async function signInByHand(host: Host, options: ByHandOptions): Promise<SignIn> {
  const { project, role, signal } = options;
  const session = await openSession(host, {
    ...options,
    policy: "signIn",
    pictures: false,
    byHand: true,
  });
  const { window, secrets } = session;
  try {
    const passwords = await notePasswords(session);
    let confirmed = false;
    void options.ask().then(() => {
      confirmed = true;
    });
    let verified = false;
    // Session storage goes with the window, so it is read while the window is there.
    let lastStorage: OriginState[] = [];
    while (!verified && !confirmed && !window.page.isClosed()) {
      await sleep(POLL_INTERVAL, undefined, { signal });
      verified = await isSignedIn(session, options).catch(() => false);
      const storage = await storageOnScreen(window);
      if (storage.length > 0) lastStorage = storage;
    }
    const needsProof = project.manual.roles?.[role]?.verify !== undefined;
    if ((needsProof && !verified) || !host.browser.isConnected()) {
      const why = needsProof ? "its `verify` had not appeared" : "the browser had quit";
      fail("SIGN_IN_UNFINISHED", `The role ${role} was not signed in: ${why}. Nothing was saved.`, {
        ...project.origin.at("roles", role, "verify"),
        next: [command("login", role)],
      });
    }
    await window.network.guard.untilAnswered();
    return await captureSignIn(window, role, [...secrets.list(), ...passwords.values()], lastStorage);
  } finally {
    await session.close();
  }
}

/** The last text of each password field, so that it can be kept out of the saved sign-in. */
async function notePasswords({ window: { context, page } }: Session): Promise<Map<string, string>> {
  const passwords = new Map<string, string>();
  await context.exposeFunction(BINDING, (field: string, text: string) => void passwords.set(field, text));
  await context.addInitScript(reportPasswords, BINDING);
  await Promise.allSettled(page.frames().map((frame) => frame.evaluate(reportPasswords, BINDING)));
  return passwords;
}

/** Runs in the page. A field stays a password field after "show password" has changed its type. */
function reportPasswords(binding: string): void {
  const fields = new WeakMap<HTMLInputElement, string>();
  const report = (event: Event): void => {
    const [field] = event.composedPath();
    if (!(field instanceof HTMLInputElement)) return;
    if (field.type === "password" && !fields.has(field)) fields.set(field, String(Math.random()));
    if (fields.has(field) && field.value !== "") Reflect.get(window, binding)(fields.get(field), field.value);
  };
  for (const type of ["input", "focusin"]) addEventListener(type, report, true);
}
