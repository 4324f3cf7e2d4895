import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContext, CDPSession, Page } from "playwright";
import { command } from "../report/next.js";
import { fail } from "../report/problem.js";
import { reasonOf } from "./browser.js";
import type { Host } from "./host.js";
import type { Sender } from "./network/senders.js";
import type { WindowOptions } from "./window.js";

/** A page with the edition's screen, language and time zone, and with our scripts in every frame. */
export interface Surface {
  context: BrowserContext;
  page: Page;
  /** A session with the page that others may use too. */
  cdp?: CDPSession;
  /** The id of a context that is ours to close. */
  contextId?: string;
  owns(sender: Sender | undefined): boolean;
  /** Called once requests are being held. */
  guarded?(): Promise<void>;
  /** Makes the pages send what they send when a reader leaves them. */
  leave(): Promise<void>;
  close(): Promise<void>;
}

/** The time for a request made in `pagehide` to reach the browser process. */
const LAST_REQUESTS = 50;

export async function freshSurface(host: Host, options: WindowOptions, source: string): Promise<Surface> {
  const { project, edition, signIn, byHand } = options;
  const { width, height, scale } = edition.screen;
  const origins = signIn?.origins.filter(({ indexedDB }) => indexedDB?.length) ?? [];
  const context = await host.browser.newContext({
    ...(byHand ? { viewport: null } : { viewport: { width, height }, deviceScaleFactor: scale }),
    locale: edition.locale,
    timezoneId: project.manual.timezone ?? "UTC",
    colorScheme: edition.colorScheme,
    // A headless browser refuses what any other grants to a click on "Copy".
    permissions: byHand ? undefined : ["clipboard-write"],
    storageState: origins.length > 0 ? { cookies: [], origins } : undefined,
  });
  try {
    await context.addInitScript(source);
    const page = await context.newPage();
    const cdp = await context.newCDPSession(page);
    const contextId = await host.interceptor.senders.follow(cdp);
    context.on("page", (popup) => follow(host, popup).catch(() => {}));
    const leave = (): Promise<void> => leavePages(context.pages());
    const owns = (sender?: Sender): boolean => sender?.contextId === contextId;
    return { context, page, cdp, contextId, owns, leave, close: () => context.close() };
  } catch (cause) {
    await context.close().catch(() => {});
    throw explained(options, cause);
  }
}

export async function leavePages(pages: Page[]): Promise<void> {
  await Promise.allSettled(pages.map((page) => page.goto("about:blank", { timeout: 5000 })));
  await sleep(LAST_REQUESTS);
}

export async function follow(host: Host, page: Page): Promise<string | undefined> {
  return host.interceptor.senders.follow(await page.context().newCDPSession(page));
}

export function explained({ project }: WindowOptions, cause: unknown): unknown {
  const setting = /Invalid (timezone|locale)/i.exec(reasonOf(cause))?.[1]?.toLowerCase();
  if (setting === undefined) return cause;
  fail("SETTING_REFUSED", `The browser does not know this ${setting}: ${reasonOf(cause)}`, {
    ...project.origin.at(setting === "locale" ? "locales" : setting),
    next: [command("validate")],
  });
}
