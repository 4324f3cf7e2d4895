import { chmod } from "node:fs/promises";
import { relative } from "node:path";
import type { BrowserContext, CDPSession, Page, Request } from "playwright";
import type { Edition } from "../../manifest/edition.js";
import type { Chapter, Project } from "../../manifest/project.js";
import { command } from "../../report/next.js";
import { type Problem, warning } from "../../report/problem.js";
import type { Secrets } from "../../secrets/store.js";
import { appOrigins, appUrl, urlOrigin } from "../app/address.js";
import type { AppInstance } from "../app/instance.js";
import type { Host } from "../browser/host.js";
import type { WritePolicy } from "../network/guard.js";
import type { Watcher } from "../network/interceptor.js";
import { loadMocks } from "../network/mocks.js";
import { Network } from "../network/network.js";
import type { SignIn } from "../sign-in/state.js";
import { pageToolsScript } from "../webmcp/page-tools.js";
import { openAttachedTab } from "./attached-tab.js";
import { openCleanPage, type PreparedPage } from "./clean-page.js";
import { prepareDesktopPage } from "./desktop-page.js";
import { muteSocketsScript } from "./mute-sockets.js";
import { seedStorage, setCookies } from "./storage.js";

export interface WindowOptions {
  project: Project;
  edition: Edition;
  chapter?: Chapter;
  signIn?: SignIn;
  policy: WritePolicy;
  /** Navigate to the app's origins only. */
  confine?: boolean;
  /** Drops writes, socket messages and GETs that act, and lets the page go on. A `readOnly` chapter implies it. */
  readOnly?: boolean;
  /** A person works the window, so it has its natural size. */
  byHand?: boolean;
  secrets: Secrets;
  /** They run in every frame before the app's own scripts, in any order. */
  scripts: string[];
  /** The file to write a Playwright trace to. */
  trace?: string;
  signal: AbortSignal;
}

export interface AppWindow {
  context: BrowserContext;
  page: Page;
  cdp?: CDPSession;
  network: Network;
  /** What `start` and `goto` are relative to: `app.url`, or the page that a desktop app showed when we attached. */
  home: string;
  origins: string[];
  instance?: AppInstance;
  desktop: boolean;
  /** Complete once the window has closed. */
  warnings: Problem[];
  /**
   * Waits for the answers to writes, and guards writes while the pages unload. `reuseTab` keeps the tab for a later
   * window.
   */
  close(options?: { reuseTab: boolean }): Promise<void>;
}

/** A clean tab, or a desktop app's window, that has not been navigated yet. */
export async function openWindow(host: Host, options: WindowOptions): Promise<AppWindow> {
  const { project, chapter, secrets, signal } = options;
  signal.throwIfAborted();
  const home = host.desktop?.home ?? appUrl(project);
  const origins = [...new Set([urlOrigin(home), ...appOrigins(project)])];
  const readOnly = options.readOnly || chapter?.readOnly;
  const network = new Network({
    ...options,
    readOnly,
    home,
    origins,
    mocks: await loadMocks(project, chapter, secrets),
  });
  const sources = [pageToolsScript, ...options.scripts, ...(readOnly ? [muteSocketsScript] : [])];
  const prepared = host.desktop
    ? await prepareDesktopPage(host, host.desktop, options, sources.join(";\n"), origins)
    : await (host.attached ? openAttachedTab : openCleanPage)(host, options, sources);
  const { context, page, cdp } = prepared;
  const warnings: Problem[] = [];
  const undo: (() => unknown)[] = [];
  let closing: Promise<void> | undefined;
  const shut = async (reuseTab: boolean): Promise<void> => {
    const requestsBefore = network.requestCount;
    await runCleanups(undo);
    // A request that a page made as it was left outlives it, and its answer might set a cookie after the wipe.
    const leftQuietly = (): boolean =>
      chapter?.writes === undefined || network.requestCount === requestsBefore;
    const returnToPool = await prepared.close(reuseTab && leftQuietly()).catch(() => undefined);
    if (returnToPool && !leftQuietly()) await context.close().catch(() => {});
    host.interceptor.forget(watcher, prepared.contextId);
    if (leftQuietly()) returnToPool?.();
  };
  const close: AppWindow["close"] = (how) => (closing ??= shut(!!how?.reuseTab && !signal.aborted));
  const watcher = createWatcher(prepared, network, close);
  try {
    undo.push(await seedStorage(page, options, origins));
    undo.push(listen(prepared, network));
    await Promise.all([host.interceptor.watch(watcher), setCookies(context, options, origins)]);
    if (options.trace !== undefined) undo.push(await startTrace(context, project, options.trace, warnings));
    if (host.desktop) network.cannotSee("The desktop app's own process");
    await prepared.guarded?.();
    undo.push(() => awaitLastWrites(prepared, network, options));
    const { instance, single: desktop } = host;
    return { context, page, cdp, network, home, origins, instance, desktop, warnings, close };
  } catch (cause) {
    await close();
    throw cause;
  }
}

/** Last first. A browser that has crashed fails each of them, and that is reported elsewhere. */
async function runCleanups(undo: (() => unknown)[]): Promise<void> {
  for (const work of undo.toReversed())
    await Promise.resolve()
      .then(work)
      .catch(() => {});
}

function createWatcher(prepared: PreparedPage, network: Network, close: () => Promise<void>): Watcher {
  return {
    interceptsAll: network.interceptsAll,
    owns: prepared.owns,
    decide: (request) => network.decide(request),
    ended: (id, ending) => network.ended(id, ending),
    reportUnattributed: (request) => network.reportUnattributed(request),
    reportException: (request, thrown) => network.reportException(request, thrown),
    close,
  };
}

const BROKEN_OFF = /CONNECTION_|CONTENT_LENGTH_MISMATCH|INCOMPLETE_CHUNKED_ENCODING|PROTOCOL_ERROR|TIMED_OUT/;

function listen({ context, page }: PreparedPage, network: Network): () => void {
  const failed = (request: Request): void => {
    const { errorText = "" } = request.failure() ?? {};
    const address = { method: request.method().toUpperCase(), url: request.url() };
    // Chromium also calls a request aborted when its answer has no body, or is a download.
    if (errorText === "net::ERR_ABORTED" && !request.existingResponse()) network.guard.cancelled(address);
    if (BROKEN_OFF.test(errorText) && request.existingResponse()) network.guard.cutOff(address);
  };
  const opened = (socket: { url(): string }): void => network.cannotSee("WebSocket", socket.url());
  const watch = (each: Page): unknown => each.on("websocket", opened);
  watch(page);
  context.on("page", watch).on("requestfailed", failed);
  return () => {
    page.off("websocket", opened);
    context.off("page", watch).off("requestfailed", failed);
  };
}

async function startTrace(
  context: BrowserContext,
  project: Project,
  path: string,
  warnings: Problem[],
): Promise<() => Promise<void>> {
  await context.tracing.start({ screenshots: true, snapshots: true });
  return async () => {
    await context.tracing.stop({ path });
    await chmod(path, 0o600);
    const file = relative(project.root, path);
    const message = `The trace ${file} holds passwords, cookies and unredacted screens. Do not commit or share it.`;
    warnings.push(
      warning("TRACE_HOLDS_SECRETS", message, { next: [command("playwright", "show-trace", path)] }),
    );
  };
}

/** Only a chapter that lists its writes waits for its pages to unload. In any other, their last requests are dropped. */
async function awaitLastWrites(
  prepared: PreparedPage,
  network: Network,
  { chapter, signal }: WindowOptions,
): Promise<void> {
  await network.guard.untilAnswered();
  if (chapter?.writes !== undefined && !signal.aborted) await prepared.leave();
  network.sealed = true;
  await network.guard.untilAnswered();
}
