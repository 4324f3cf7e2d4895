import {
  type AppInstance,
  createInstance,
  type RunningApp,
  resetApp,
  resolveMode,
  startApp,
} from "../driver/app/index.js";
import { type Host, openHost } from "../driver/index.js";
import type { RecoverSignIn, SignIn } from "../driver/sign-in/index.js";
import { signIn } from "../driver/sign-in/index.js";
import type { Edition } from "../manifest/edition.js";
import type { Project } from "../manifest/project.js";
import type { Mode } from "../manifest/schema/manual.js";
import { signInLockId } from "../record/lock.js";
import { countInstances } from "./instances.js";
import type { Job } from "./job.js";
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
  recoverSignIn?: RecoverSignIn;
  /** A browser that the caller keeps open. */
  host?: Host | Promise<Host>;
  signal: AbortSignal;
}

/** The app running and the browser open. `{ ...runtime, project }` is the same runtime with chapters loaded anew. */
export interface Runtime extends RuntimeOptions {
  project: Project;
  host: Host;
  remembered: RememberedValues;
  /** The app was not running, and is stopped at `close`. */
  startedApp: boolean;
  /** One for each further instance of the app. */
  further: Runtime[];
  /** Puts the app's data back, which ends every sign-in. */
  reset(): Promise<void>;
  /** Signs in once between resets, and `again` when that sign-in has ended. */
  signIn(role: string, edition: Edition, options?: { again: boolean }): Promise<SignIn>;
  close(): Promise<void>;
}

/** With `jobs`, it starts as many of `app.instances` as they can use. */
export async function openRuntime(
  project: Project,
  options: RuntimeOptions,
  jobs: Job[] = [],
): Promise<Runtime> {
  // A browser on a Playwright server cannot be led to another port.
  const single =
    options.headed || resolveMode(project, options.mode) !== "web" || process.env.MANUALWRIGHT_BROWSER_SERVER;
  const count = single ? 1 : await countInstances(project, jobs);
  if (count <= 1) return openInstance(project, options);
  const instances = await Promise.all(
    Array.from({ length: count - 1 }, (_, index) => createInstance(project, index + 2)),
  );
  const giveUp = new AbortController();
  const shared = { ...options, signal: AbortSignal.any([options.signal, giveUp.signal]) };
  const first = openInstance(project, shared);
  const others = instances.map((instance) => openInstance(project, shared, instance));
  const close = async (): Promise<void> => {
    await Promise.allSettled([first, ...others].map(async (opening) => (await opening).close()));
  };
  try {
    const [runtime, ...further] = await Promise.all([first, ...others]);
    return { ...runtime, further, close };
  } catch (cause) {
    giveUp.abort();
    await close();
    throw cause;
  }
}

async function openInstance(
  project: Project,
  options: RuntimeOptions,
  instance?: AppInstance,
): Promise<Runtime> {
  const { signal, limits, recoverSignIn: recover } = options;
  const [app, host] = await openAppAndHost(project, { ...options, instance });
  const signIns = new Map<string, SignIn>();
  return {
    ...options,
    project,
    host,
    remembered: new RememberedValues(),
    startedApp: app.started,
    further: [],
    async reset() {
      signIns.clear();
      if (limits?.writes !== false) await resetApp(project, signal, instance);
    },
    async signIn(this: Runtime, role, edition, { again } = { again: false }) {
      const key = JSON.stringify([role, edition.name]);
      const known = again ? undefined : signIns.get(key);
      if (known) return known;
      const polls = (await lockedEntry(project, { chapter: { id: signInLockId(role) }, edition }))?.health
        ?.polls;
      const state = await signIn(host, {
        project: this.project,
        edition,
        role,
        signal,
        again,
        polls,
        recover,
      });
      signIns.set(key, state);
      return state;
    },
    close: () => (options.host ? app.stop() : host.close().finally(app.stop)),
  };
}

/** Neither is left running when the other fails. */
async function openAppAndHost(
  project: Project,
  options: RuntimeOptions & { instance?: AppInstance },
): Promise<[RunningApp, Host]> {
  const giveUp = new AbortController();
  const starting = startApp(project, {
    ...options,
    signal: AbortSignal.any([options.signal, giveUp.signal]),
  });
  // A desktop app is its own browser, so there is nothing to open until it runs.
  const ready = resolveMode(project, options.mode) === "web" ? Promise.resolve() : starting;
  const opening = ready.then(() => options.host ?? openHost(project, options));
  try {
    return await Promise.all([starting, opening]);
  } catch (cause) {
    giveUp.abort();
    await Promise.allSettled([
      opening.then((host) => (options.host ? undefined : host.close())),
      starting.then((app) => app.stop()),
    ]);
    throw cause;
  }
}
