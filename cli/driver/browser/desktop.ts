import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import type { Browser, Page } from "playwright";
import type { Project } from "../../manifest/project.js";
import { command } from "../../report/next.js";
import { fail } from "../../report/problem.js";
import { projectSecrets } from "../../secrets/store.js";
import { appUrl, readinessUrl, urlOrigin } from "../app/address.js";
import { appDown, START_TIMEOUT } from "../app/lifecycle.js";
import { type AppProcess, spawnInProject } from "../app/process.js";
import { requireNoUnsavedWork } from "../window/unsaved-work.js";
import { saveUserSettings } from "../window/user-settings.js";
import { chromium } from "./chromium.js";
import type { Connection } from "./host.js";
import { errorSummary, PIXEL_FLAGS } from "./launch.js";

/** Attaches to a running app. Closing the connection leaves the app as it is. */
export async function attachToApp(project: Project, signal: AbortSignal): Promise<Connection> {
  const address = readinessUrl(project, "cdp") ?? "";
  const browser = await connectOver(address).catch((cause) => {
    throw appDown(project, "cdp", `is no debugging address that can be attached to: ${errorSummary(cause)}`);
  });
  const { url, endpoint } = project.manual.app;
  const home = endpoint === undefined || url === undefined ? undefined : appUrl(project);
  const connection = await withWindow(project, browser, home, signal);
  const { page } = connection.desktop;
  try {
    // Each chapter checks again. This check comes before `app.reset`.
    const session = await page.context().newCDPSession(page);
    await requireNoUnsavedWork(session, project);
    return { ...connection, restore: await saveUserSettings(page, session, project) };
  } catch (cause) {
    await browser.close();
    throw cause;
  }
}

/** Attaches to a running browser, and leaves its tabs alone. */
export async function attachToBrowser(address: string): Promise<Browser> {
  const browser = await connectOver(address).catch((cause) => {
    // The path of such an address is its key.
    const reason = errorSummary(cause).replace(/\b(?:wss?|https?):\/\/\S+/g, "its address");
    const message = `No browser can be attached to at ${urlOrigin(address)}: ${reason}. Start it with --remote-debugging-port, which Chrome 136 and later ignore without a --user-data-dir of its own.`;
    return fail("BROWSER_MISSING", message, {
      next: [
        `chrome --remote-debugging-port=${new URL(address).port || 9222} --user-data-dir=recording-profile`,
      ],
    });
  });
  // Playwright dismisses every dialog that nobody listens for.
  for (const context of browser.contexts()) context.on("dialog", () => {});
  return browser;
}

/**
 * Starts the app with a debugging port and attaches to that. Unlike Playwright's own launcher, this
 * needs no Node inspector, which packaged apps switch off.
 */
export async function launchElectron(project: Project, signal: AbortSignal): Promise<Connection> {
  const { executable, url, args = executable === undefined ? ["."] : [] } = project.manual.app;
  const secrets = projectSecrets(project);
  const home = url === undefined ? undefined : appUrl(project);
  const program = await findElectron(project, signal);
  const given = args.map((arg) => secrets.expand(arg));
  // Chapters click real buttons, so they never run on the user's own profile unless `args` names it.
  const profile = given.some((arg) => /^--user-data-dir\b/.test(arg))
    ? undefined
    : await mkdtemp(join(tmpdir(), "manualwright-profile-"));
  const flags = [
    "--remote-debugging-port=0",
    ...PIXEL_FLAGS,
    ...(profile === undefined ? [] : [`--user-data-dir=${profile}`]),
    // Chromium refuses to start as root with its sandbox on.
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ];
  const app = spawnInProject(project, program, [...given, ...flags]);
  const stop = async (): Promise<void> => {
    await app.stop();
    if (profile !== undefined) await rm(profile, { recursive: true, force: true, maxRetries: 3 });
  };
  try {
    const browser = await connectOver(await debuggingAddress(project, app, signal));
    return { ...(await withWindow(project, browser, home, signal)), stop };
  } catch (cause) {
    await stop();
    throw cause;
  }
}

async function findElectron(project: Project, signal: AbortSignal): Promise<string> {
  const { executable } = project.manual.app;
  if (executable !== undefined) {
    const named = projectSecrets(project).expand(executable);
    return /[\\/]/.test(named) ? resolve(project.root, named) : named;
  }
  // The package exports the path of its binary. It may download that first, and print to standard output.
  const script = 'console.log("\\n" + require("electron"))';
  try {
    const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=commonjs", "-e", script], {
      cwd: project.root,
      signal,
    });
    return stdout.trim().split("\n").at(-1) ?? "";
  } catch {
    signal.throwIfAborted();
    const message =
      "The project has no `electron` package with a binary. Install it, or name the app in `app.executable`.";
    fail("APP_DOWN", message, {
      ...project.origin.at("app", "mode"),
      next: ["npm install --save-dev electron"],
    });
  }
}

async function debuggingAddress(project: Project, app: AppProcess, signal: AbortSignal): Promise<string> {
  const deadline = startDeadline(project);
  let end: 0 | string | undefined;
  while (end === undefined && Date.now() < deadline) {
    const address = /DevTools listening on (ws:\S+)\s/.exec(app.output())?.[1];
    if (address !== undefined) return address;
    end = await Promise.race([app.ended, sleep(25, undefined, { signal })]);
  }
  const why =
    end === 0
      ? "ended at once, as apps do when another copy is running"
      : (end ?? "opened no debugging port");
  fail("APP_DOWN", `The app ${why}.${app.outputTail()}`, {
    ...project.origin.at("app", "executable"),
    next: [command("doctor")],
  });
}

function connectOver(address: string): Promise<Browser> {
  // Electron refuses the download settings that Playwright otherwise applies.
  return chromium().connectOverCDP(address, { noDefaults: true });
}

/** Of several windows, takes the one at the origin of `home`, else the first. */
async function withWindow(
  project: Project,
  browser: Browser,
  home: string | undefined,
  signal: AbortSignal,
): Promise<Required<Pick<Connection, "browser" | "desktop">>> {
  const deadline = startDeadline(project);
  const usable = (page: Page): boolean =>
    home === undefined
      ? !/^(devtools:|chrome[\w-]*:|about:|$)/.test(page.url())
      : !page.url().startsWith("devtools:");
  while (browser.isConnected() && !signal.aborted && Date.now() < deadline) {
    const pages = browser.contexts().flatMap((context) => context.pages().filter(usable));
    const page = pages.find((each) => urlOrigin(each.url()) === urlOrigin(home ?? "")) ?? pages[0];
    if (page) return { browser, desktop: { page, home: home ?? page.url() } };
    await sleep(25);
  }
  await browser.close();
  signal.throwIfAborted();
  fail("APP_DOWN", "The app has no window with a page in it.", {
    ...project.origin.at("app"),
    next: [command("doctor")],
  });
}

function startDeadline({ manual }: Project): number {
  return Date.now() + (manual.app.startTimeout ?? START_TIMEOUT);
}
