import type { CDPSession, Frame, Page } from "playwright";
import { urlOrigin } from "../app/address.js";
import type { Host } from "../browser/host.js";
import type { Sender } from "../network/senders.js";
import { explainSettingError, leavePages, type PreparedPage } from "./clean-page.js";
import { MARK_AS_OURS, requireNoUnsavedWork } from "./unsaved-work.js";
import { overrideUserAgent } from "./user-agent.js";
import type { WindowOptions } from "./window.js";

const RELEASE = 'globalThis[Symbol.for("manualwright")]?.release()';

/** A desktop app's own window. All that is done to it here is undone at `close`. */
export async function prepareDesktopPage(
  host: Host,
  { page, home }: { page: Page; home: string },
  options: WindowOptions,
  source: string,
  origins: string[],
): Promise<PreparedPage> {
  const context = page.context();
  const session = await context.newCDPSession(page);
  if (host.mode === "cdp") await requireNoUnsavedWork(session, options.project);
  await host.interceptor.senders.follow(session);
  const { targetInfo } = await session.send("Target.getTargetInfo");
  if (!options.byHand)
    await emulate(session, host, options).catch((cause) =>
      Promise.reject(explainSettingError(options, cause)),
    );
  const script = await context.addInitScript(source);
  const popups: Page[] = [];
  const adopt = (popup: Page): unknown => {
    popups.push(popup);
    return host.interceptor.senders.followPage(popup);
  };
  page.on("popup", adopt);
  return {
    context,
    page,
    owns: (sender) => belongsToApp(sender, targetInfo.targetId, origins),
    async guarded() {
      // A loaded page, and a running service worker, keep the network route that they started with.
      await session.send("Fetch.enable", { patterns: [{ urlPattern: "manualwright:" }] });
      await session.send("ServiceWorker.enable");
      await session.send("ServiceWorker.stopAllWorkers");
      await inEach(page.frames(), source);
    },
    leave: () => leavePages([page, ...popups]),
    async close() {
      page.off("popup", adopt);
      await Promise.allSettled([script.dispose(), ...popups.map((popup) => popup.close())]);
      await inEach(
        context.pages().flatMap((each) => each.frames()),
        `${RELEASE}; ${MARK_AS_OURS}`,
      );
      await session.detach();
      if (page.url() === "about:blank") await page.goto(home, { waitUntil: "domcontentloaded" });
      return undefined;
    },
  };
}

/** In a browser, the tabs and workers of other sites are not guarded. A frame's owner is unknown, so frames are. */
function belongsToApp({ target }: Sender = {}, windowId: string, origins: string[]): boolean {
  if (!target || target.type === "iframe") return true;
  return [target.targetId, target.openerId].includes(windowId) || origins.includes(urlOrigin(target.url));
}

/** A lazy frame that has not begun to load would never answer. */
function inEach(frames: Frame[], source: string): Promise<unknown> {
  return Promise.allSettled(
    frames.filter((frame) => frame.url() !== "").map((frame) => frame.evaluate(source)),
  );
}

/** The browser drops each of these overrides when the session that made it detaches. */
async function emulate(
  session: CDPSession,
  { userAgent }: Host,
  { project, edition }: WindowOptions,
): Promise<void> {
  const { width, height, scale } = edition.screen;
  await Promise.all([
    session.send("Emulation.setDeviceMetricsOverride", {
      width,
      height,
      deviceScaleFactor: scale,
      mobile: false,
    }),
    session.send("Emulation.setEmulatedMedia", {
      features: [{ name: "prefers-color-scheme", value: edition.colorScheme }],
    }),
    overrideUserAgent(session, userAgent, edition.locale),
    session.send("Emulation.setLocaleOverride", { locale: edition.locale }),
    session.send("Emulation.setTimezoneOverride", { timezoneId: project.manual.timezone ?? "UTC" }),
    session.send("Emulation.setFocusEmulationEnabled", { enabled: true }),
    session.send("Page.bringToFront"),
  ]);
}
