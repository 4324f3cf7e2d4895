import type { CDPSession } from "playwright";
import { resolveUrl } from "../../record/addresses.js";

/** How long after `history.back()` its navigation may arrive. */
const TRAVERSAL_TIME = 5000;

/** An address as a chapter writes it: from `app.url` where it can be. */
export function writeAddress(home: string, url: string): string {
  const { pathname, search, hash } = new URL(url);
  const folder = new URL(resolveUrl(home, "x")).pathname.slice(0, -1);
  const short = `/${pathname.slice(folder.length)}${search}${hash}`;
  return [short, pathname + search + hash].find((each) => resolveUrl(home, each) === url) ?? url;
}

/** Tells of the navigations that the user makes in the browser itself: an address, Back, Forward or Reload. */
export class UserNavigations {
  /** The app has asked for the navigation that starts next. */
  private requested = false;
  private started?: { url: string; traverses: boolean };
  private scriptTraversedAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly listener: { navigated(url: string): void; stayed(): void }) {}

  async watch(cdp: CDPSession): Promise<void> {
    const { targetId } = (await cdp.send("Target.getTargetInfo")).targetInfo;
    cdp.on("Page.frameRequestedNavigation", ({ frameId, disposition }) => {
      this.requested ||= frameId === targetId && disposition === "currentTab";
    });
    cdp.on("Page.frameStartedNavigating", ({ frameId, url, navigationType }) => {
      if (frameId !== targetId) return;
      this.started = this.requested ? undefined : { url, traverses: navigationType.startsWith("history") };
      this.requested = false;
    });
    cdp.on("Page.frameNavigated", ({ frame }) => frame.id === targetId && this.commit());
    cdp.on("Page.navigatedWithinDocument", ({ frameId, url }) => {
      if (frameId !== targetId) return;
      this.requested = false;
      if (this.started?.url === url) this.commit();
    });
    let asksToLeave = false;
    cdp.on("Page.javascriptDialogOpening", ({ type }) => {
      asksToLeave = type === "beforeunload";
    });
    cdp.on("Page.javascriptDialogClosed", ({ result }) => {
      if (!asksToLeave || result) return;
      // Where the user was leaving by the browser's own buttons, there is no step to answer for.
      if (this.requested) this.listener.stayed();
      [this.requested, this.started] = [false, undefined];
    });
    await cdp.send("Page.enable");
  }

  noteScriptTraversal(): void {
    this.scriptTraversedAt = performance.now();
  }

  private commit(): void {
    const { url, traverses } = this.started ?? {};
    const byScript = traverses && performance.now() - this.scriptTraversedAt < TRAVERSAL_TIME;
    this.started = undefined;
    if (byScript) this.scriptTraversedAt = Number.NEGATIVE_INFINITY;
    else if (url !== undefined && !/^(about|chrome[\w-]*|edge|data|blob):/.test(url))
      this.listener.navigated(url);
  }
}
