import type { CDPSession } from "playwright";

export interface Metrics {
  width: number;
  height: number;
  scale: number;
}

/** The side of the window behind a headless page. */
const HIDDEN_WINDOW_SIZE = 64;

/** Stops the browser's own timeline: animations then move only with page time. */
export async function stopAnimations(cdp: CDPSession): Promise<void> {
  await Promise.all([
    cdp.send("Animation.setPlaybackRate", { playbackRate: 0 }),
    // Without this the rate is forgotten at the next navigation.
    cdp.send("Animation.enable"),
  ]);
}

/** A capture has the scale that its own session set, whatever Playwright's session says. */
export async function setViewport(cdp: CDPSession, size: Metrics, screen: Metrics): Promise<void> {
  await cdp.send("Emulation.setDeviceMetricsOverride", {
    width: size.width,
    height: size.height,
    deviceScaleFactor: size.scale,
    mobile: false,
    // As Playwright sets them. Left out, they would fall back to the machine's own.
    screenWidth: screen.width,
    screenHeight: screen.height,
    screenOrientation: {
      angle: 0,
      type: screen.height > screen.width ? "portraitPrimary" : "landscapePrimary",
    },
  });
}

/**
 * Without a GPU, drawing each frame into a window that nobody sees costs as much as the page's own work. A capture
 * does not come from that window. Call `setViewport` afterwards, and give the page `outerSizeScript`.
 */
export async function shrinkWindow(cdp: CDPSession): Promise<void> {
  const { windowId } = await cdp.send("Browser.getWindowForTarget");
  await cdp.send("Browser.setWindowBounds", {
    windowId,
    bounds: { width: HIDDEN_WINDOW_SIZE, height: HIDDEN_WINDOW_SIZE },
  });
}

/** Some apps choose their layout, or guess the zoom, from the window's outer size. */
export function outerSizeScript({ width, height }: Metrics): string {
  return `Object.assign(window, ${JSON.stringify({ outerWidth: width, outerHeight: height })})`;
}
