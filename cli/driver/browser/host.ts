import type { Browser, Page } from "playwright";
import type { Project } from "../../manifest/project.js";
import type { Mode } from "../../manifest/schema/manual.js";
import { command } from "../../report/next.js";
import { fail } from "../../report/problem.js";
import { isAppUp, resolveMode } from "../app/address.js";
import { type AppInstance, hostResolverFlag } from "../app/instance.js";
import { appDown } from "../app/lifecycle.js";
import { Interceptor } from "../network/interceptor.js";
import type { Tab } from "../window/tab.js";
import { attachToApp, attachToBrowser, launchElectron } from "./desktop.js";
import { connectBrowser, launchBrowser } from "./launch.js";

/** The browser, or the desktop app, that windows open in. */
export interface Host {
  mode: Mode;
  version: string;
  /** The browser's own, before any override. */
  userAgent: string;
  /** One window, and so one chapter at a time. */
  single: boolean;
  browser: Browser;
  headed: boolean;
  /** It is the user's own running browser, with tabs of theirs. */
  attached: boolean;
  /** Absent for the first instance of the app. */
  instance?: AppInstance;
  interceptor: Interceptor;
  /** Cleared tabs that can be reused, each with the settings that it was opened with. */
  idleTabs: { kind: string; tab: Tab }[];
  /** A desktop app's window, and its address when we attached. */
  desktop?: { page: Page; home: string };
  /** The role that a desktop app was last signed in as. */
  role?: string;
  close(): Promise<void>;
}

export interface HostOptions {
  mode?: Mode;
  headed?: boolean;
  /** The debugging address of a running browser to open windows in. Closing the host leaves it running. */
  attach?: string;
  instance?: AppInstance;
  signal: AbortSignal;
}

export interface Connection extends Pick<Host, "browser" | "desktop"> {
  /** Runs before the connection closes. */
  restore?(): Promise<void>;
  stop?(): Promise<void>;
}

/** Closes itself when `signal` aborts, which ends every wait in its windows. */
export async function openHost(project: Project, options: HostOptions): Promise<Host> {
  const { signal, instance } = options;
  const mode = resolveMode(project, options.mode);
  const { browser, desktop, restore, stop } = await connect(project, mode, options);
  const attached = options.attach !== undefined;
  const interceptor = new Interceptor(browser, { shared: attached });
  let closing: Promise<void> | undefined;
  const shut = async (): Promise<void> => {
    signal.removeEventListener("abort", close);
    await interceptor.closeWindows();
    await restore?.().catch(() => {});
    await browser.close().catch(() => {});
    await stop?.();
  };
  const close = (): Promise<void> => (closing ??= shut());
  signal.addEventListener("abort", close);
  if (signal.aborted) await close();
  signal.throwIfAborted();
  const [version, single, headed] = [browser.version(), mode !== "web", !!options.headed];
  const { userAgent } = await (await browser.newBrowserCDPSession()).send("Browser.getVersion");
  return {
    mode,
    version,
    userAgent,
    single,
    headed,
    attached,
    instance,
    browser,
    interceptor,
    idleTabs: [],
    desktop,
    close,
  };
}

async function connect(
  project: Project,
  mode: Mode,
  { headed, attach, instance, signal }: HostOptions,
): Promise<Connection> {
  if (mode === "electron") return launchElectron(project, signal);
  if (mode === "cdp") return attachToApp(project, signal);
  if (attach !== undefined) return { browser: await attachToBrowser(attach) };
  if (instance) return { browser: await launchBrowser({ flags: [hostResolverFlag(instance)] }) };
  const server = process.env.MANUALWRIGHT_BROWSER_SERVER;
  return { browser: server && !headed ? await connectBrowser(server) : await launchBrowser({ headed }) };
}

/**
 * Call it when a navigation, a step or Playwright has failed. It throws BROWSER_CRASHED or APP_DOWN, and returns if
 * the browser and the app both still answer.
 */
export async function throwIfOutage(host: Host, project: Project, cause?: unknown): Promise<void> {
  const crashed = cause instanceof Error && /\b(Target|Page) crashed\b/i.test(cause.message);
  if (crashed || !(await host.interceptor.browserAnswers()) || host.desktop?.page.isClosed()) {
    const message = host.single
      ? "The app closed or crashed during the run."
      : "The browser stopped during the run. If the machine is short of memory, use fewer workers.";
    fail(host.single ? "APP_DOWN" : "BROWSER_CRASHED", message, { next: [command("doctor")] });
  }
  if (!(await isAppUp(project, host.mode, host.instance?.port)))
    throw appDown(project, host.mode, "stopped answering during the run.");
}
