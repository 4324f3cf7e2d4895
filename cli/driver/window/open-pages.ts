import type { BrowserContext, Dialog, Frame, Page, Request, Response } from "playwright";
import { type BridgeSettings, PageBridge } from "./page-bridge.js";

const POLL_INTERVAL = 200;
const POPUP_TIMEOUT = 3000;

export interface NativeDialog {
  kind: string;
  question: string;
  expected: boolean;
}

/** The windows of one session, and what they are loading. Our code in the page follows fetch and XHR itself. */
export class OpenPages {
  /** How to answer a native dialog. */
  answer: "accept" | "dismiss" | undefined;
  /** What to type into a prompt that is accepted. Without it, the prompt keeps its own text. */
  promptText: string | undefined;
  readonly dialogs: NativeDialog[] = [];
  /** A request found no server. The page may hide that, and show stale data or an apology. */
  lostConnection = false;
  private readonly opened: PageBridge[] = [];
  private readonly opening = new Set<Promise<void>>();
  /** When each began. */
  private readonly loads = new Map<Request, number>();
  /** The addresses of new windows whose request Playwright has not reported yet, and when each was opened. */
  private readonly unrequested = new Map<string, number>();
  private readonly documents = new WeakMap<Frame, Response>();
  private readonly early = new Map<string, Response>();
  private readonly waiters = new Set<() => void>();
  private chosen: PageBridge | undefined;

  constructor(
    readonly main: PageBridge,
    private readonly options: BridgeSettings,
  ) {
    const context: BrowserContext = main.page.context();
    context.on("page", this.onPage).on("dialog", this.onDialog).on("request", this.onRequest);
    context.on("response", this.onResponse).on("requestfinished", this.onEnd).on("requestfailed", this.onEnd);
    this.watchWindowOpen(main);
  }

  /** The window that steps act on: the main one again once a popup has closed. */
  get current(): PageBridge {
    return this.chosen && !this.chosen.page.isClosed() ? this.chosen : this.main;
  }

  choose(bridge: PageBridge): void {
    this.chosen = bridge;
  }

  popups(): PageBridge[] {
    return this.opened.filter(({ page }) => !page.isClosed());
  }

  /** Waits for a popup beyond the first `known`. Playwright announces one only once its document has come. */
  async awaitPopup(known = 0): Promise<void> {
    if (this.popups().length <= known && this.opening.size === 0)
      await this.main.page
        .context()
        .waitForEvent("page", { timeout: POPUP_TIMEOUT })
        .catch(() => {});
    await Promise.all(this.opening);
  }

  all(): PageBridge[] {
    return [this.main, ...this.popups()];
  }

  /** The answer that a frame's document came in. */
  documentResponse(frame: Frame): Response | undefined {
    return this.documents.get(frame) ?? this.early.get(frame.url());
  }

  /** Waits for documents, scripts, styles, images and fonts: `timeout` each, until `deadline`. True if there were any. */
  async loaded(deadline: number, timeout = this.options.timeout): Promise<boolean> {
    let waited = this.opening.size > 0;
    await Promise.all(this.opening);
    for (;;) {
      const lastLoadEnds = Math.max(...this.loads.values()) + timeout;
      const lastWindowEnds = Math.max(...this.unrequested.values()) + POPUP_TIMEOUT;
      const left = Math.min(deadline, Math.max(lastLoadEnds, lastWindowEnds)) - performance.now();
      if (left <= 0) return waited;
      waited = true;
      const ended = await new Promise<boolean>((resolve) => {
        const timer = setTimeout(resolve, Math.min(left, POLL_INTERVAL), false).unref();
        this.waiters.add(() => {
          clearTimeout(timer);
          resolve(true);
        });
      });
      if (!ended) await this.forgetSharedWorkers();
    }
  }

  /** The opener reports a new window at once. Its request can come after the opener has settled. */
  private watchWindowOpen({ cdp }: PageBridge): void {
    cdp.on("Page.windowOpen", this.onWindowOpen);
    cdp.send("Page.enable").catch(() => {});
  }

  /** Playwright tells when a shared worker's script is asked for, and never when it has come. */
  private async forgetSharedWorkers(): Promise<void> {
    const { targetInfos = [] } = (await this.main.cdp.send("Target.getTargets").catch(() => {})) ?? {};
    const scripts = targetInfos.filter(({ type }) => type === "shared_worker").map(({ url }) => url);
    for (const request of this.loads.keys()) if (scripts.includes(request.url())) this.loads.delete(request);
  }

  stopListening(): void {
    const context = this.main.page.context();
    context.off("page", this.onPage).off("dialog", this.onDialog).off("request", this.onRequest);
    context
      .off("response", this.onResponse)
      .off("requestfinished", this.onEnd)
      .off("requestfailed", this.onEnd);
    for (const { cdp } of this.all()) cdp.off("Page.windowOpen", this.onWindowOpen);
  }

  async detach(): Promise<void> {
    this.stopListening();
    await Promise.allSettled(this.all().map(({ cdp }) => cdp.detach()));
  }

  private readonly onPage = (page: Page): void => {
    const opening: Promise<void> = PageBridge.open(page, this.options)
      .then(
        (bridge) => {
          this.opened.push(bridge);
          this.watchWindowOpen(bridge);
        },
        // A window that closes at once, as one for a download does, was never there to use.
        () => {},
      )
      .finally(() => this.opening.delete(opening));
    this.opening.add(opening);
  };

  private readonly onWindowOpen = ({ url }: { url: string }): void => {
    const address = url.replace(/#.*/, "");
    const requested = [...this.loads.keys()].some((request) => request.url() === address);
    if (/^https?:/.test(address) && !requested) this.unrequested.set(address, performance.now());
  };

  private readonly onDialog = (dialog: Dialog): void => {
    if (this.options.byHand && this.answer === undefined) return;
    const leaving = dialog.type() === "beforeunload";
    const expected = this.answer !== undefined;
    if (expected || !leaving)
      this.dialogs.push({ kind: dialog.type(), question: dialog.message(), expected });
    const accepts = expected ? this.answer === "accept" : leaving;
    (accepts ? dialog.accept(this.promptText ?? dialog.defaultValue()) : dialog.dismiss()).catch(() => {});
  };

  private readonly onRequest = (request: Request): void => {
    const type = request.resourceType();
    if (type === "document") this.unrequested.delete(request.url());
    if (!/^(document|script|stylesheet|image|font)$/.test(type)) return;
    this.loads.set(request, performance.now());
  };

  private readonly onResponse = (response: Response): void => {
    // A camera's stream of images has no end to wait for.
    if (response.headers()["content-type"]?.startsWith("multipart/")) this.onEnd(response.request());
    if (!response.request().isNavigationRequest()) return;
    try {
      this.documents.set(response.frame(), response);
    } catch {
      // A popup's first answer comes before Playwright has its frame.
      this.early.set(response.url(), response);
    }
  };

  private readonly onEnd = (request: Request): void => {
    this.loads.delete(request);
    this.lostConnection ||= /ERR_(CONNECTION|EMPTY_RESPONSE)/.test(request.failure()?.errorText ?? "");
    for (const wake of this.waiters) wake();
    this.waiters.clear();
  };
}
