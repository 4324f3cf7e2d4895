import { type RunningApp, resetApp, resolveMode, startApp } from "../driver/app/index.js";
import { type Host, openHost } from "../driver/index.js";
import type { SignIn } from "../driver/sign-in/index.js";
import { signIn } from "../driver/sign-in/index.js";
import type { Edition } from "../manifest/edition.js";
import type { Project } from "../manifest/project.js";
import type { Mode } from "../manifest/schema/manual.js";
import { signInLockId } from "../record/lock.js";
import { RememberedValues } from "./remembered.js";
import { lockedEntry } from "./tasks.js";

export interface RuntimeOptions {
  mode?: Mode;
  headed?: boolean;
  /** Holds for all that is done in this runtime. Without `writes` none gets through, and nothing is reset. */
  limits?: {
    writes: boolean;
    confine: boolean;
    /** `false`: no chapter that works a control or signs in is replayed to learn its secrets. */
    steps?: boolean;
  };
  signal: AbortSignal;
}

/** The app running and the browser open. `{ ...runtime, project }` is the same runtime with chapters loaded anew. */
export interface Runtime extends RuntimeOptions {
  project: Project;
  host: Host;
  remembered: RememberedValues;
  /** Puts the app's data back, which ends every sign-in. */
  reset(): Promise<void>;
  /** Signs in once between resets, and `again` when that sign-in has ended. */
  signIn(role: string, edition: Edition, options?: { again: boolean }): Promise<SignIn>;
  close(): Promise<void>;
}

export async function openRuntime(project: Project, options: RuntimeOptions): Promise<Runtime> {
  const { signal, limits } = options;
  const [app, host] = await openAppAndHost(project, options);
  const signIns = new Map<string, SignIn>();
  return {
    ...options,
    project,
    host,
    remembered: new RememberedValues(),
    async reset() {
      signIns.clear();
      if (limits?.writes !== false) await resetApp(project, signal);
    },
    async signIn(this: Runtime, role, edition, { again } = { again: false }) {
      const key = JSON.stringify([role, edition.name]);
      const known = again ? undefined : signIns.get(key);
      if (known) return known;
      const polls = (await lockedEntry(project, { chapter: { id: signInLockId(role) }, edition }))?.health
        ?.polls;
      const state = await signIn(host, { project: this.project, edition, role, signal, again, polls });
      signIns.set(key, state);
      return state;
    },
    close: () => host.close().finally(app.stop),
  };
}

/** Neither is left running when the other fails. */
async function openAppAndHost(project: Project, options: RuntimeOptions): Promise<[RunningApp, Host]> {
  const giveUp = new AbortController();
  const starting = startApp(project, {
    ...options,
    signal: AbortSignal.any([options.signal, giveUp.signal]),
  });
  // A desktop app is its own browser, so there is nothing to open until it runs.
  const ready = resolveMode(project, options.mode) === "web" ? Promise.resolve() : starting;
  const opening = ready.then(() => openHost(project, options));
  try {
    return await Promise.all([starting, opening]);
  } catch (cause) {
    giveUp.abort();
    await Promise.allSettled([opening.then((host) => host.close()), starting.then((app) => app.stop())]);
    throw cause;
  }
}
