import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { chromium } from "playwright";
import sharp from "sharp";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { openHost, throwIfOutage } from "../../cli/driver/browser/host.js";
import { launchBrowser } from "../../cli/driver/browser/launch.js";
import { findBrowser } from "../../cli/driver/browser/search.js";
import { projectForUrl } from "../../cli/manifest/load.js";
import { manual, project, repository } from "../support/project.js";
import { reply, served, signal, writesTo } from "./window.js";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const codeOf = (promise) =>
  promise.then(
    () => "none",
    (failure) => failure.problems[0].code,
  );

test("the browser is the named one, else Playwright's, else an installed one, with the shell first", async () => {
  await using machine = await project();
  const add = async (file) => {
    await mkdir(dirname(machine.path(file)), { recursive: true });
    await writeFile(machine.path(file), "");
    return machine.path(file);
  };
  const both = async () => [(await findBrowser())?.path, (await findBrowser({ headed: true }))?.path];
  vi.stubEnv("MANUALWRIGHT_BROWSER", "");
  vi.stubEnv("PATH", machine.path("bin"));
  vi.spyOn(chromium, "executablePath").mockReturnValue(machine.path("cache/chromium-7/linux/chrome"));

  const edge = await add("bin/microsoft-edge");
  expect(await both()).toEqual([edge, edge]);
  const installed = [await add("bin/chromium-headless-shell"), await add("bin/chromium")];
  expect(await both()).toEqual(installed);
  const downloaded = [
    await add("cache/chromium_headless_shell-7/linux/chrome-headless-shell"),
    await add("cache/chromium-7/linux/chrome"),
  ];
  expect(await both()).toEqual(downloaded);
  vi.stubEnv("MANUALWRIGHT_BROWSER", "microsoft-edge");
  expect(await both()).toEqual([edge, edge]);
  expect(await codeOf(launchBrowser())).toBe("BROWSER_MISSING");
  vi.stubEnv("MANUALWRIGHT_BROWSER", machine.path("nothing"));
  expect(await both()).toEqual([undefined, undefined]);
});

test("an animated picture stays on its first frame, and the page still believes in a mouse", async () => {
  const frame = (background) =>
    sharp({ create: { width: 8, height: 8, channels: 3, background } })
      .png()
      .toBuffer();
  const frames = await Promise.all(["#f00", "#00f"].map(frame));
  const gif = await sharp(frames, { join: { animated: true } })
    .gif({ delay: [20, 60_000] })
    .toBuffer();
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 100, height: 100 } });
  await page.setContent(`<img src="data:image/gif;base64,${gif.toString("base64")}">`);
  await page.evaluate("new Promise((resolve) => setTimeout(resolve, 500))");
  const [red, , blue] = await sharp(await page.locator("img").screenshot())
    .raw()
    .toBuffer();
  expect([red > 200, blue < 50, await page.evaluate("matchMedia('(hover: hover)').matches")]).toEqual([
    true,
    true,
    true,
  ]);
});

test("an outage is told from a chapter's fault", async () => {
  const app = await served({});
  const loaded = projectForUrl(app.url, process.cwd());
  const interruption = new AbortController();
  const host = await openHost(loaded, { signal: AbortSignal.any([signal, interruption.signal]) });
  onTestFinished(host.close);
  expect(await codeOf(throwIfOutage(host, loaded, new Error("Timeout")))).toBe("none");
  await app.close();
  expect(await codeOf(throwIfOutage(host, loaded))).toBe("APP_DOWN");
  interruption.abort();
  await vi.waitUntil(() => !host.browser.isConnected(), { timeout: 60_000 });
  expect(await codeOf(throwIfOutage(host, loaded))).toBe("BROWSER_CRASHED");
});

test("a browser on a Playwright server reaches the local app, keeps the guard and gives the same picture", async () => {
  // A server runs the browser that Playwright downloaded, so the one of this machine is put in that place.
  await using cache = await project();
  const revision = /chromium-(\d+)/.exec(chromium.executablePath())[1];
  const build =
    { "linux-x64": "linux64" }[`${process.platform}-${process.arch}`] ??
    `${process.platform.replace("darwin", "mac")}-${process.arch}`;
  const shell = cache.path(
    `chromium_headless_shell-${revision}/chrome-headless-shell-${build}/chrome-headless-shell`,
  );
  await mkdir(dirname(shell), { recursive: true });
  await writeFile(shell, `#!/bin/sh\nexec "${(await findBrowser()).path}" "$@"\n`, { mode: 0o755 });
  const cli = join(repository, "node_modules/playwright/cli.js");
  const server = execa(process.execPath, [cli, "run-server", "--host", "127.0.0.1", "--unsafe"], {
    env: { PLAYWRIGHT_BROWSERS_PATH: cache.root, PLAYWRIGHT_SKIP_VALIDATE_HOST_REQUIREMENTS: "1" },
    reject: false,
  });
  onTestFinished(() => void server.kill());
  const endpoint = await new Promise((resolve) =>
    server.stdout.once("data", (said) => resolve(/ws:\S+/.exec(said)[0])),
  );

  const app = await served({
    "/": `<h1>Notes</h1><button onclick="fetch('/api', { method: 'POST' })">Save</button>`,
    "/api": reply({}),
  });
  const save = { action: "click", target: { role: "button", name: "Save" } };
  const files = {
    "manifest/manual.yaml": manual(app.url),
    "manifest/10-look.yaml": { title: "Look", steps: [{ action: "screenshot" }] },
    "manifest/20-save.yaml": {
      title: "Save",
      writes: [{ request: "POST /api", count: 1 }],
      steps: [save, save],
    },
  };
  await using there = await project(files);
  await using here = await project(files);
  const env = { MANUALWRIGHT_BROWSER_SERVER: endpoint, MANUALWRIGHT_BROWSER: cache.path("nothing") };
  expect((await there.json(["run"], { env })).problems).toMatchObject([
    { code: "WRITE_UNEXPECTED", step: 2 },
  ]);
  expect(writesTo(app)).toEqual(["POST /api"]);
  await here.json(["run", "look"]);
  expect(await there.read("output/en/images/look-01.png")).toBe(
    await here.read("output/en/images/look-01.png"),
  );
});

test("a DISPLAY that names no server does not keep a run from taking pictures", async () => {
  await using folder = await project({
    "app.html": "<h1>Harbour</h1>",
    "manifest/manual.yaml": manual("file:app.html"),
    "manifest/10-look.yaml": { title: "Look", steps: [{ action: "screenshot" }] },
  });
  const run = await folder.json(["run"], { env: { DISPLAY: folder.path("no-such-display:0") } });
  expect([run.exitCode, run.problems]).toEqual([0, []]);
});
