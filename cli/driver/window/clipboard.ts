import type { CDPSession } from "playwright";

/** `navigator.clipboard` is missing on a blank page, and a copy of nothing leaves the clipboard as it was. */
const EMPTYING = `addEventListener("copy", (event) => {
  event.clipboardData.setData("text/plain", "");
  event.preventDefault();
}, { once: true });
document.execCommand("copy")`;

/** All the contexts of a browser share one clipboard. Call it while the page is blank. */
export async function emptyClipboard(cdp: CDPSession): Promise<void> {
  await cdp.send("Runtime.evaluate", { expression: EMPTYING, userGesture: true });
}
