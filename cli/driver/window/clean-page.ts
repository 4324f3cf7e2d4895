import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContext, BrowserContextOptions, CDPSession, Page } from "playwright";
import { pastes } from "../../manifest/pasting.js";
import { command } from "../../report/next.js";
import { fail } from "../../report/problem.js";
import type { Host } from "../browser/host.js";
import { errorSummary } from "../browser/launch.js";
import type { Sender } from "../network/senders.js";
import { emptyClipboard } from "./clipboard.js";
import { outerSizeScript, setViewport, shrinkWindow, stopAnimations } from "./emulation.js";
import { Tab } from "./tab.js";
import { headedUserAgent, overrideUserAgent } from "./user-agent.js";
import type { WindowOptions } from "./window.js";

/** A page with the edition's screen, language and time zone, and with our scripts in every frame. */
export interface PreparedPage {
  context: BrowserContext;
  page: Page;
  /** A session with the page that has set its screen and stopped its animations. */
  cdp?: CDPSession;
  /** The id of a context that is ours to close. */
  contextId?: string;
  owns(sender: Sender | undefined): boolean;
  /** Called once requests are being held. */
  guarded?(): Promise<void>;
  /** Makes the pages send what they send when a reader leaves them. */
  leave(): Promise<void>;
  /** With `reuseTab`, it may return a function that puts the cleared tab in the host's `idleTabs`. */
  close(idle: boolean): Promise<(() => void) | undefined>;
}

/** The time for a request made in `pagehide` to reach the browser process. */
const LAST_REQUESTS = 50;
/** The headless shell says "denied" here whatever has been granted. */
const NOTIFICATIONS_GRANTED =
  'globalThis.Notification && Object.defineProperty(Notification, "permission", { get: () => "granted" })';

/** A page that holds nothing from any earlier one. */
export async function openCleanPage(
  host: Host,
  options: WindowOptions,
  sources: string[],
): Promise<PreparedPage> {
  const settings = {
    ...contextSettings(options),
    userAgent: options.edition.userAgent ?? (host.headed ? undefined : headedUserAgent(host.userAgent)),
  };
  const kind = JSON.stringify(settings);
  const reusable = !host.headed && !settings.storageState && options.trace === undefined;
  const tab = (reusable && (await takeIdleTab(host, kind))) || (await openTab(host, options, settings));
  const { context, page, cdp, contextId } = tab;
  if (options.chapter && pastes(options.chapter, options.project.manual)) await emptyClipboard(cdp);
  const own = host.headed ? [] : [outerSizeScript(options.edition.screen)];
  if (settings.permissions?.includes("notifications")) own.push(NOTIFICATIONS_GRANTED);
  await tab.load([...own, ...sources]).catch((cause) => context.close().then(() => Promise.reject(cause)));
  return {
    context,
    page,
    cdp,
    contextId,
    owns: (sender) => sender?.contextId === contextId,
    leave: () => leavePages(context.pages()),
    async close(reuseTab) {
      if (reuseTab && reusable && (await tab.wipe())) return () => host.idleTabs.push({ kind, tab });
      await context.close();
      return undefined;
    },
  };
}

async function openTab(host: Host, options: WindowOptions, settings: BrowserContextOptions): Promise<Tab> {
  const { screen, locale, userAgent } = options.edition;
  const hideHeadless = (cdp: CDPSession) =>
    (host.headed && !userAgent) || overrideUserAgent(cdp, userAgent ?? host.userAgent, locale);
  const prepare = async (cdp: CDPSession): Promise<void> => {
    if (options.byHand) return;
    if (!host.headed) await shrinkWindow(cdp);
    await Promise.all([hideHeadless(cdp), stopAnimations(cdp), setViewport(cdp, screen, screen)]);
  };
  try {
    const tab = await Tab.open(host.browser, host.interceptor.senders, settings, prepare);
    // A popup may close before it can be reached.
    tab.context.on("page", (popup) =>
      tab.context
        .newCDPSession(popup)
        .then(hideHeadless)
        .catch(() => {}),
    );
    return tab;
  } catch (cause) {
    throw explainSettingError(options, cause);
  }
}

/** When none fits, the oldest is closed, so there are never more tabs than there were windows at once. */
async function takeIdleTab({ idleTabs }: Host, kind: string): Promise<Tab | undefined> {
  const place = idleTabs.findIndex((idle) => idle.kind === kind && idle.tab.isReusable);
  const [idle] = idleTabs.splice(Math.max(place, 0), 1);
  if (place >= 0) return idle?.tab;
  await idle?.tab.context.close().catch(() => {});
  return undefined;
}

function contextSettings({ project, edition, signIn, byHand }: WindowOptions): BrowserContextOptions {
  const { width, height, scale } = edition.screen;
  const { permissions = [], geolocation, app } = project.manual;
  // A headless browser refuses what any other grants to a click on "Copy".
  const granted = [
    ...permissions,
    ...(geolocation ? ["geolocation"] : []),
    ...(byHand ? [] : ["clipboard-write"]),
  ];
  const origins = signIn?.origins.filter(({ indexedDB }) => indexedDB?.length) ?? [];
  return {
    ...(byHand ? { viewport: null } : { viewport: { width, height }, deviceScaleFactor: scale }),
    locale: edition.locale,
    timezoneId: project.manual.timezone ?? "UTC",
    colorScheme: edition.colorScheme,
    hasTouch: !byHand && edition.touch,
    permissions: granted.length > 0 ? [...new Set(granted)] : undefined,
    geolocation,
    ignoreHTTPSErrors: app.ignoreHTTPSErrors,
    storageState: origins.length > 0 ? { cookies: [], origins } : undefined,
  };
}

export async function leavePages(pages: Page[]): Promise<void> {
  await Promise.allSettled(pages.map((page) => page.goto("about:blank", { timeout: 5000 })));
  await sleep(LAST_REQUESTS);
}

export function explainSettingError({ project }: WindowOptions, cause: unknown): unknown {
  const setting = /Invalid (timezone|locale)/i.exec(errorSummary(cause))?.[1]?.toLowerCase();
  if (setting === undefined) return cause;
  fail("SETTING_REFUSED", `The browser does not know this ${setting}: ${errorSummary(cause)}`, {
    ...project.origin.at(setting === "locale" ? "locales" : setting),
    next: [command("validate")],
  });
}
