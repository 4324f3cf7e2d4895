import { createRequire } from "node:module";
import type { BrowserType } from "playwright";

/** Loads Playwright on first use. An `import` would have Node scan its whole bundle for exports as well. */
export function chromium(): BrowserType {
  return createRequire(import.meta.url)("playwright").chromium;
}
