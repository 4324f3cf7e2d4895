import { existsSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { isAppUp } from "../../cli/driver/app/address.js";
import { resetApp, startApp } from "../../cli/driver/app/lifecycle.js";
import { openProject } from "../../cli/manifest/load.js";
import { manual, project } from "../support/project.js";
import { served, signal } from "./window.js";

// The server is a grandchild of the command, as it is under `npm run`, and takes no notice of SIGTERM.
const files = {
  "server.cjs": `process.on("SIGTERM", () => {});
    let starting = 2;
    require("http").createServer((_, response) => response.writeHead(starting-- > 0 ? 503 : 404).end()).listen(process.argv[2], "127.0.0.1");`,
  "start.cjs": `require("child_process").fork("server.cjs", process.argv.slice(2))`,
  "crash.mjs": `import "./gone.mjs"`,
  "fail.cjs": `console.log("\\x1b[31mConnecting with " + process.env.DB_KEY); console.error("No database"); process.exit(7)`,
};

async function projectWith(app) {
  const folder = await project({ ...files, "manifest/manual.yaml": manual("", { app }) });
  onTestFinished(folder.remove);
  return (await openProject({ cwd: folder.root })).project;
}

async function freeAddress() {
  const app = await served({});
  await app.close();
  return { url: app.url, port: new URL(app.url).port };
}

const problemsOf = (promise) =>
  promise.then(
    () => [],
    (failure) => failure.problems,
  );

test("an app that does not answer is started, and stopped with all that it started", async () => {
  const { url, port } = await freeAddress();
  vi.stubEnv("APP_URL", url);
  const loaded = await projectWith({ url: "${APP_URL}/home", start: `node start.cjs ${port}` });
  const app = await startApp(loaded, { signal });
  expect((await fetch(url)).status).toBe(404);
  await app.stop();
  await vi.waitUntil(async () => !(await isAppUp(loaded)), { timeout: 60_000 });
});

test("an app that answers is neither started nor stopped", async () => {
  const loaded = await projectWith({ url: (await served({})).url, start: "echo > started" });
  await (await startApp(loaded, { signal })).stop();
  expect([existsSync(`${loaded.root}/started`), await isAppUp(loaded)]).toEqual([false, true]);
});

test("a command that crashes is quoted with its cause, not its stack", async () => {
  const loaded = await projectWith({ url: (await served({})).url, reset: "node crash.mjs" });
  const [{ message }] = await problemsOf(resetApp(loaded, signal));
  expect(message).toMatch(/Cannot find module .*gone\.mjs/);
  expect(message).not.toMatch(/^\s+at /m);
});

test("a command that fails is quoted without its secrets", async () => {
  vi.stubEnv("DB_KEY", "key-123456");
  const commands = { start: "node fail.cjs", reset: "node fail.cjs", headers: { key: "${DB_KEY}" } };
  const quoted =
    "`node fail.cjs` ended with exit code 7. Its last output:\n  Connecting with [redacted]\n  No database";
  const { url } = await freeAddress();
  expect(await problemsOf(startApp(await projectWith({ url, ...commands }), { signal }))).toMatchObject([
    {
      code: "APP_DOWN",
      message: `The app at ${url}/ does not answer: ${quoted}`,
      source: "  start: node fail.cjs",
    },
  ]);
  expect(
    await problemsOf(resetApp(await projectWith({ url: (await served({})).url, ...commands }), signal)),
  ).toMatchObject([{ code: "RESET_FAILED", message: quoted, next: ["node fail.cjs"] }]);
});

test.each([
  ["no `start`", {}, "give the command that does as `app.start`"],
  ["a `start` that never serves", { start: "sleep 600", startTimeout: 200 }, "200 ms (`app.startTimeout`)"],
  ["a file that is not there", { url: "file:///no/such/page.html" }, "does not answer"],
])("%s is APP_DOWN", async (_, app, words) => {
  const loaded = await projectWith({ url: (await freeAddress()).url, ...app });
  expect(await problemsOf(startApp(loaded, { signal }))).toMatchObject([
    { code: "APP_DOWN", message: expect.stringContaining(words) },
  ]);
});

test("an interruption while the app starts stops it", async () => {
  const loaded = await projectWith({
    url: (await freeAddress()).url,
    start: "trap 'echo > stopped' TERM; echo > started; sleep 600",
  });
  const interruption = new AbortController();
  const starting = startApp(loaded, { signal: interruption.signal });
  await vi.waitUntil(() => existsSync(`${loaded.root}/started`), { timeout: 60_000 });
  interruption.abort();
  await expect(starting).rejects.toThrow("aborted");
  expect(existsSync(`${loaded.root}/stopped`)).toBe(true);
});
