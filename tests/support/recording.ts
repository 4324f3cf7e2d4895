import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Page } from "playwright";
import { parse } from "yaml";
import { findBrowser } from "../../cli/driver/browser/index.js";
import type { project } from "./project.js";

type Project = Awaited<ReturnType<typeof project>>;

/** A headless Chromium with a debugging port, which stands for the user's own. */
export async function userBrowser() {
  const profile = await mkdtemp(join(tmpdir(), "manualwright-profile-"));
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: (await findBrowser({ headed: true }))?.path,
    args: ["--remote-debugging-port=0", "--site-per-process"],
    viewport: null,
  });
  const [port] = (await readFile(join(profile, "DevToolsActivePort"), "utf8")).split("\n");
  const address = `http://127.0.0.1:${port}`;
  const close = async () => {
    await context.close();
    await rm(profile, { recursive: true, force: true, maxRetries: 3 });
  };
  return { address, context, close, [Symbol.asyncDispose]: close };
}

/** Starts `record --attach`, and gives its tab as soon as the app's page is there. */
export async function startRecording(
  browser: Awaited<ReturnType<typeof userBrowser>>,
  made: Project,
  args: string[] = ["task"],
) {
  const opening = browser.context.waitForEvent("page", { timeout: 120_000 });
  const running = made.start(["record", ...args, "--attach", browser.address, "--json"]);
  const page = await Promise.race([
    opening,
    running.then(({ stdout, stderr }) => Promise.reject(new Error(stdout + stderr))),
  ]);
  await page.waitForURL(/^(http|file)/, { waitUntil: "domcontentloaded" });
  const result = async () => {
    const { stdout, stderr, exitCode } = await running;
    const document = JSON.parse(stdout);
    const text: string = document.result.file ? await made.read(document.result.file) : "";
    return { ...document, exitCode, text, chapter: parse(text), output: stdout + stderr };
  };
  return { page, running, result };
}

/** Records what `task` does, and closes the tab at once. */
export async function record(
  browser: Awaited<ReturnType<typeof userBrowser>>,
  made: Project,
  task: (page: Page) => Promise<unknown>,
  args?: string[],
) {
  const { page, result } = await startRecording(browser, made, args);
  try {
    await task(page);
  } finally {
    await page.close();
  }
  return result();
}

const flat = (value): string =>
  typeof value === "object" && !Array.isArray(value)
    ? Object.entries(value)
        .map(([key, part]) =>
          /^(target|role|name|testid|text|key|option|label)$/.test(key) ? flat(part) : `${key}=${flat(part)}`,
        )
        .join(" ")
    : String(value);

/** The user's actions in a chapter, one short line each, such as `fill textbox Name Gate`. */
export function actionLines({ steps = [] } = {}): string[] {
  return steps
    .filter(({ action }) => !/^(screenshot|expect|waitFor)$/.test(action))
    .map(({ action, ...rest }) => `${action} ${flat(rest)}`);
}
