// What the scripts for the example apps share: the manual's reset, one sign-in, and a fresh context a chapter.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright";

const [executablePath, url] = process.argv.slice(2);

export async function openApp(name, { width, height, scale }) {
  const browser = await chromium.launch({ executablePath });
  const seed = fileURLToPath(new URL(`../../examples/${name}/seed.mjs`, import.meta.url));
  execFileSync(process.execPath, [seed, "--port", new URL(url).port]);
  return {
    /** Gives the storage that the steps leave behind, with which a later chapter is signed in. */
    async chapter({ start = "", storageState, keep = false, block }, steps) {
      const viewport = { width, height };
      const context = await browser.newContext({ viewport, deviceScaleFactor: scale, storageState });
      const page = await context.newPage();
      if (block)
        await page.route(block, (route) =>
          route.request().method() === "POST" ? route.fulfill({ status: 204 }) : route.continue(),
        );
      await page.goto(new URL(start, url).href);
      await steps(page);
      const stored = keep ? await context.storageState() : undefined;
      await context.close();
      return stored;
    },
    close: () => browser.close(),
  };
}

/** Of a page or an element. Transitions are taken to their end, and Playwright waits for fonts. */
export function picture(subject, name, options = {}) {
  return subject.screenshot({ path: `output/${name}.png`, animations: "disabled", ...options });
}

export function byRole(page) {
  return (role, name) => page.getByRole(role, { name, exact: true });
}
