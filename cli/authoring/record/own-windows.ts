import type { Frame, Page } from "playwright";
import { urlOrigin } from "../../driver/app/index.js";
import { currentRoute, type PageBridge, type Session } from "../../driver/index.js";
import { distinguishFromOtherFrames } from "../../driver/targets/index.js";
import type { Subject } from "../../injected/recorder/messages.js";
import type { LocalTarget } from "../../manifest/targets.js";
import { UserNavigations } from "./navigations.js";
import type { Place } from "./step-list.js";

/** What only the browser knows, and no script in a page. */
export interface BrowserListener {
  navigated(place: Place, url: string): void;
  /** One download may be told twice. */
  downloaded(url: string, name: string): void;
  /** The page asked whether to leave it, and the user said no. */
  stayed(): void;
}

/** The session's window and the popups that come from it. In the user's own browser there are other tabs. */
export class OwnWindows {
  private readonly watched = new Map<Page, Promise<UserNavigations | undefined>>();

  constructor(
    private readonly session: Session,
    private readonly listener: BrowserListener,
  ) {}

  get pages(): Page[] {
    return [...this.watched.keys()];
  }

  /** Call for the session's window before its first page loads. */
  async adopt(page: Page): Promise<void> {
    if (this.watched.has(page)) return;
    page.on("popup", (popup) => this.adopt(popup));
    // A popup may close before it can be watched.
    const watching = this.watch(page).catch(() => undefined);
    this.watched.set(page, watching);
    await watching;
  }

  /** A popup's first message may come before its opener has told of it. */
  async includes(page: Page): Promise<boolean> {
    const opener = this.watched.has(page) ? undefined : await page.opener();
    if (opener && this.watched.has(opener)) void this.adopt(page);
    return this.watched.has(page);
  }

  /** That of the main window, once a popup has closed. */
  bridge(page: Page | undefined): PageBridge {
    const { pages } = this.session.state;
    return pages.popups().find((each) => each.page === page) ?? pages.main;
  }

  /** Where a frame is at this moment. */
  place(frame: Frame): Place {
    const page = frame.page();
    return {
      route: URL.canParse(page.url()) ? currentRoute({ page }) : "",
      origin: urlOrigin(frame.url().startsWith("about:") ? page.url() : frame.url()),
      popup: page === this.session.window.page ? undefined : page,
    };
  }

  async noteScriptTraversal(page: Page): Promise<void> {
    (await this.watched.get(page))?.noteScriptTraversal();
  }

  /** Nothing when the subject's own target will do, or when its frame has gone and cannot be asked. */
  async distinguish(frame: Frame, { target, form }: Subject): Promise<LocalTarget | undefined> {
    await this.watched.get(frame.page());
    const bridge = this.bridge(frame.page());
    if (bridge.page !== frame.page()) return undefined;
    const apart = await distinguishFromOtherFrames(bridge, frame, target, form).catch(() => target);
    return apart === target ? undefined : apart;
  }

  private async watch(page: Page): Promise<UserNavigations | undefined> {
    const { listener } = this;
    await this.session.state.pages.loaded(0);
    const { cdp, page: bridged } = this.bridge(page);
    if (bridged !== page) return undefined;
    let isStartPage = page === this.session.window.page;
    let left = this.place(page.mainFrame());
    cdp.on("Page.frameStartedNavigating", () => {
      left = this.place(page.mainFrame());
    });
    const navigations = new UserNavigations({
      stayed: listener.stayed,
      navigated(url) {
        if (!isStartPage) listener.navigated({ ...left, origin: urlOrigin(url) }, url);
        isStartPage = false;
      },
    });
    // In the user's own profile Playwright reports no downloads, and the page's session does.
    cdp.on("Page.downloadWillBegin", ({ url, suggestedFilename }) =>
      listener.downloaded(url, suggestedFilename),
    );
    page.on("download", (download) => listener.downloaded(download.url(), download.suggestedFilename()));
    await navigations.watch(cdp);
    return navigations;
  }
}
