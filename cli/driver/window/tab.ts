import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, BrowserContext, BrowserContextOptions, CDPSession, Page, Request } from "playwright";
import { urlOrigin } from "../app/address.js";
import type { Senders } from "../network/senders.js";

/** Playwright keeps an object for each request of a context, so a tab is closed after this many uses. */
const MAX_USES = 25;
const WIPE_TIMEOUT = 5000;

/**
 * A page in a browser context of its own. Starting one is a third of a short chapter's cost, and a large app loads
 * in half the time where its scripts have been compiled. So a tab is wiped and used again, unless its pages did
 * something whose traces a wipe is not sure to reach.
 */
export class Tab {
  private readonly scripts = new Map<string, { dispose(): Promise<void> }>();
  private readonly requests = new Set<Request>();
  private readonly origins = new Set<string>();
  private tainted = false;
  private uses = 0;

  private constructor(
    readonly context: BrowserContext,
    readonly page: Page,
    readonly cdp: CDPSession,
    readonly contextId: string | undefined,
  ) {
    const ended = (request: Request): unknown => this.requests.delete(request);
    context.on("requestfinished", ended).on("requestfailed", ended);
    context.on("request", (request) => {
      this.requests.add(request);
      // The browser remembers a password that came in an address.
      this.tainted ||= /^\w+:\/\/[^/]*@/.test(request.url());
    });
    context.on("response", (response) => {
      this.tainted ||= "accept-ch" in response.headers();
    });
    const mark = (): void => {
      this.tainted = true;
    };
    context.on("page", mark).on("serviceworker", mark);
    page.on("crash", mark);
    page.on("framenavigated", (frame) => {
      if (!/^(about|data):|^$/.test(frame.url())) this.origins.add(urlOrigin(frame.url()));
    });
  }

  static async open(
    browser: Browser,
    senders: Senders,
    options: BrowserContextOptions,
    prepare: (cdp: CDPSession) => Promise<void>,
  ): Promise<Tab> {
    const context = await browser.newContext(options);
    try {
      const page = await context.newPage();
      const cdp = await context.newCDPSession(page);
      const [contextId] = await Promise.all([senders.follow(cdp), prepare(cdp)]);
      context.on("page", (popup) => senders.followPage(popup));
      return new Tab(context, page, cdp, contextId);
    } catch (cause) {
      await context.close().catch(() => {});
      throw cause;
    }
  }

  /** These, and no others, run in each document from now on. The browser keeps one that stays compiled. */
  async load(sources: string[]): Promise<void> {
    const stale = [...this.scripts].filter(([source]) => !sources.includes(source));
    const fresh = sources.filter((source) => !this.scripts.has(source));
    for (const [source] of stale) this.scripts.delete(source);
    await Promise.all([
      ...stale.map(([, script]) => script.dispose()),
      ...fresh.map(async (source) => this.scripts.set(source, await this.context.addInitScript(source))),
    ]);
  }

  /** Clears all that the tab's pages stored. False when that is not certain: it must then be closed. */
  wipe(): Promise<boolean> {
    return Promise.race([this.erase().catch(() => false), sleep(WIPE_TIMEOUT, false, { ref: false })]);
  }

  /** An answer that is still to come might set a cookie after the wipe. */
  get isReusable(): boolean {
    return !this.tainted && this.requests.size === 0;
  }

  /** The request is answered in the browser, and never reaches the app. */
  private async openEmptyPage(origin: string): Promise<void> {
    const { page } = this;
    await page.route("**", (route) => route.fulfill({ contentType: "text/html", body: "" }));
    await page.goto(origin);
    await page.unrouteAll();
  }

  private async erase(): Promise<boolean> {
    const { cdp, page } = this;
    const [origin = ""] = this.origins;
    const confined = origin.startsWith("http") && this.origins.size === 1;
    if (!confined || !this.isReusable || ++this.uses >= MAX_USES) return false;
    // Session storage can be cleared only for an origin that is on the page.
    if (urlOrigin(page.url()) !== origin) await this.openEmptyPage(origin);
    // With its scripts stopped, the page cannot store or send anything as it goes.
    await Promise.all([
      cdp.send("Emulation.setScriptExecutionDisabled", { value: true }),
      // This removes the page's listeners, which could otherwise fire once scripts are enabled again.
      cdp.send("Runtime.evaluate", { expression: "document.open(); document.close()" }),
      cdp.send("DOMStorage.clear", { storageId: { storageKey: `${origin}/`, isLocalStorage: false } }),
    ]);
    await page.goto("about:blank", { waitUntil: "commit" });
    const [{ targetInfos }] = await Promise.all([
      cdp.send("Target.getTargets"),
      cdp.send("Emulation.setScriptExecutionDisabled", { value: false }),
      cdp.send("Runtime.evaluate", { expression: 'window.name = ""' }),
      // The frame remembers the pointer, and would have it hover the next page.
      page.mouse.move(-1, -1),
      cdp.send("Storage.clearDataForOrigin", { origin, storageTypes: "all" }),
      cdp.send("Network.clearBrowserCookies"),
      cdp.send("Network.clearBrowserCache"),
      // Turning the cache off is what empties the renderer's own.
      cdp.send("Network.setCacheDisabled", { cacheDisabled: true }),
      cdp.send("Network.setCacheDisabled", { cacheDisabled: false }),
    ]);
    // This fails until the browser process has committed the blank page, which may be after Playwright reports it.
    await cdp.send("Page.resetNavigationHistory");
    this.origins.clear();
    // A shared worker or a service worker outlives its page.
    const alone = targetInfos.filter((target) => target.browserContextId === this.contextId).length === 1;
    return alone && this.isReusable;
  }
}
