import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { execa } from "execa";
import { chromium } from "playwright";
import { expect, onTestFinished, test, vi } from "vitest";
import { findBrowser } from "../../cli/driver/browser/search.js";
import { manual, project } from "../support/project.js";
import { reply, served, writesTo } from "./window.js";

const patient = { timeout: 60_000 };
const page = `<h1>Notes</h1><p id="said"></p><textarea></textarea>
  <button onclick="fetch('/api', { method: 'POST' }).then(() => said.textContent = 'Saved')">Save</button>
  <button onclick="onpagehide = () => navigator.sendBeacon('/api')">Edit</button>
  <script>said.textContent = localStorage.greeting + " at " + innerWidth</script>`;
const save = { action: "click", target: { role: "button", name: "Save" } };
const shows = (text) => ({ action: "expect", target: { text } });
const chapters = {
  "manifest/10-save.yaml": {
    title: "Save",
    writes: [{ request: "POST /api", count: 1 }],
    steps: [shows("Hello at 800"), save, shows("Saved"), { action: "screenshot" }],
  },
  "manifest/20-prepare.yaml": { title: "Prepare", writes: "none", steps: [shows("Hello at 800"), save] },
  "manifest/30-leave.yaml": {
    title: "Leave",
    writes: "none",
    steps: [{ action: "click", target: { text: "Edit" } }],
  },
  "manifest/40-look.yaml": { title: "Look", steps: [shows("Hello at 800")] },
};

async function documents(app, settings) {
  const folder = await project({
    ...chapters,
    "manifest/manual.yaml": manual("", { app: settings, storage: { greeting: "Hello" } }),
  });
  onTestFinished(folder.remove);
  const { problems } = await folder.json(["run"]);
  expect(problems.map(({ code, chapter }) => [code, chapter])).toEqual([
    ["WRITE_UNEXPECTED", "prepare"],
    ["WRITE_UNEXPECTED", "leave"],
  ]);
  expect(writesTo(app)).toEqual(["POST /api"]);
  expect(await folder.read("output/en/save.md")).toContain("images/save-01.png");
}

async function chromiumAt(url) {
  const profile = await project();
  onTestFinished(profile.remove);
  const args = [
    "--headless",
    "--no-sandbox",
    "--disable-background-networking",
    `--user-data-dir=${profile.root}`,
    url,
  ];
  return { executable: (await findBrowser()).path, args, profile };
}

test("cdp documents a running browser, and leaves it running and usable", async () => {
  const app = await served({ "/": page, "/api": reply({}) });
  const { executable, args } = await chromiumAt(app.url);
  const running = execa(executable, [...args, "--remote-debugging-port=0"], {
    reject: false,
    detached: true,
  });
  onTestFinished(async () => {
    process.kill(-running.pid, "SIGKILL");
    await running;
  });
  let said = "";
  running.stderr.on("data", (text) => (said += text));
  const port = await vi.waitUntil(() => /listening on ws:\/\/[\d.]+:(\d+)/.exec(said)?.[1], patient);

  await documents(app, { mode: "cdp", url: `http://127.0.0.1:${port}` });

  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
  const [window, ...others] = browser.contexts()[0].pages();
  await window.evaluate("new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), 10))");
  await window.getByText("Save", { exact: true }).click();
  await window.getByText("Saved").waitFor();
  expect([others, writesTo(app).length]).toEqual([[], 2]);

  await using folder = await project({
    "manifest/1-type.yaml": {
      title: "Type",
      steps: [{ action: "fill", target: { css: "textarea" }, text: "Ours" }],
    },
  });
  const settings = { app: { mode: "cdp", url: `http://127.0.0.1:${port}` } };
  await folder.write(
    "manifest/manual.yaml",
    manual("", { ...settings, storage: { greeting: "Ours" }, cookies: { theme: "ours", extra: "1" } }),
  );
  await window.evaluate("localStorage.greeting = 'Mine'; document.cookie = 'theme=mine'");
  const codes = async () => (await folder.json(["run"])).problems.map(({ code }) => code);
  expect([await codes(), await codes()]).toEqual([[], []]);
  expect(await window.evaluate("[localStorage.greeting, document.cookie]")).toEqual(["Mine", "theme=mine"]);
  await window.getByRole("textbox").fill("My draft");
  expect([await codes(), await window.getByRole("textbox").inputValue()]).toEqual([
    ["UNSAVED_WORK"],
    "My draft",
  ]);
  await window.reload();
  await window.evaluate("addEventListener('beforeunload', (event) => event.preventDefault())");
  expect(await codes()).toEqual(["UNSAVED_WORK"]);
  await browser.close();
});

test("electron mode launches a Chromium-based program, and stops it", async () => {
  const app = await served({ "/": page, "/api": reply({}) });
  const { executable, args, profile } = await chromiumAt(app.url);
  await documents(app, { mode: "electron", executable, args });
  expect((await execa("ps", ["-eo", "args"])).stdout).not.toContain(profile.root);
});

test("a desktop app that is signed in as one role is not pictured as another", async () => {
  const app = await served({ "/": page });
  const { executable, args } = await chromiumAt(app.url);
  const role = { steps: [save], verify: { text: "Notes" } };
  const as = (name: string) => ({ title: name, role: name, steps: [{ action: "screenshot" }] });
  await using folder = await project({
    "manifest/manual.yaml": manual("", {
      app: { mode: "electron", executable, args },
      roles: { admin: role, guest: role },
    }),
    "manifest/1-admin.yaml": as("admin"),
    "manifest/2-guest.yaml": as("guest"),
  });
  const { result, problems } = await folder.json(["run"]);
  expect(result.chapters.map(({ verdict }) => verdict)).toEqual(["passed", "not_run"]);
  expect(problems[0].message).toContain("still signed in as admin");
});

test("the electron package may print, and its app gets a profile of its own", async () => {
  await using folder = await project({
    ...chapters,
    "manifest/manual.yaml": manual("", { app: { mode: "electron", args: ["app.cjs"] } }),
    "node_modules/electron/index.js":
      "console.log('Downloading Electron binary...'); module.exports = process.execPath",
    "app.cjs": "console.log(process.argv.find((arg) => arg.startsWith('--user-data-dir=')))",
  });
  const { problems } = await folder.json(["run"]);
  const [, profile] = /--user-data-dir=(.*manualwright-profile-.*)/.exec(problems[0].message);
  expect(existsSync(profile)).toBe(false);
});

function installedElectron() {
  try {
    return createRequire(import.meta.url)("electron");
  } catch {
    return undefined;
  }
}

test.skipIf(!installedElectron())("electron mode launches Electron", async () => {
  const app = await served({ "/": page, "/api": reply({}) });
  await using shell = await project({
    "main.cjs": `const { app, BrowserWindow } = require("electron");
      app.whenReady().then(() => new BrowserWindow().loadURL("${app.url}"));`,
  });
  await documents(app, { mode: "electron", executable: installedElectron(), args: [shell.path("main.cjs")] });
});

test("a desktop app that cannot be reached or started is one problem that says why", async () => {
  const notDebugging = await served({});
  const crashing = {
    executable: process.execPath,
    args: ["-e", "console.error('No licence'); process.exit(4)", "--"],
  };
  for (const [app, words] of [
    [{ mode: "cdp", url: notDebugging.url }, "no debugging address"],
    [{ mode: "electron", ...crashing }, "No licence"],
    [{ mode: "electron", executable: "./missing" }, "could not be started"],
  ]) {
    await using folder = await project({ ...chapters, "manifest/manual.yaml": manual("", { app }) });
    const { exitCode, problems } = await folder.json(["run"]);
    expect([exitCode, problems]).toMatchObject([
      3,
      [{ code: "APP_DOWN", message: expect.stringContaining(words) }],
    ]);
  }
});
