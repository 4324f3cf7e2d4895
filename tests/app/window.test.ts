import { stat } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { readState } from "../../cli/driver/session/server-state.js";
import { captureSignIn } from "../../cli/driver/sign-in/state.js";
import { callPageTool, listPageTools } from "../../cli/driver/webmcp/page-tools.js";
import { project } from "../support/project.js";
import { redirect, reply, served, windows, writesTo } from "./window.js";

const open = windows();
const problemOf = (promise) =>
  promise.then(
    () => undefined,
    (failure) => failure.problems[0],
  );

test("storage and cookies are there for the first script, and a reload keeps what the app changed", async () => {
  const other = await served({});
  const app = await served({
    "/": `<script>
      const seen = JSON.parse(sessionStorage.seen ?? "[]");
      sessionStorage.seen = JSON.stringify([...seen, [localStorage.language, localStorage.tour, document.cookie]]);
      if (seen.length === 0) { localStorage.clear(); localStorage.language = "fr"; location.reload(); }
      else document.write('<iframe src="${other.url}"></iframe><p>Done</p>');
    </script>`,
  });
  const settings = { storage: { language: "{locale}", tour: "off" }, cookies: { lang: { en: "english" } } };
  const { page } = await open(app, { settings });
  await page.getByText("Done").waitFor();
  await page.waitForLoadState();
  expect(JSON.parse(await page.evaluate("sessionStorage.seen"))).toEqual([
    ["en", "off", "lang=english"],
    ["fr", null, "lang=english"],
  ]);
  expect(await page.frames()[1].evaluate("[location.origin, localStorage.length]")).toEqual([other.url, 0]);
});

test("the time zone is UTC unless the manual names one", async () => {
  const app = await served({});
  const offset = async (settings) =>
    (await open(app, { settings })).page.evaluate("new Date(0).getTimezoneOffset()");
  expect([await offset({}), await offset({ timezone: "Asia/Taipei" })]).toEqual([0, -480]);
});

test("a button that copies to the clipboard works", async () => {
  const copy = "navigator.clipboard.writeText('a').then(() => 'Copied', String).then((text) => title = text)";
  const { page } = await open(await served({ "/": `<button onclick="${copy}">Copy</button>` }));
  await page.click("button");
  expect(await page.locator("[title]").getAttribute("title")).toBe("Copied");
});

test("basic auth and headers go to the app alone, across redirects too", async () => {
  vi.stubEnv("APP_KEY", "key-123456");
  const seen = {};
  const noting = (answer) => (request, response) => {
    seen[request.url] = [request.headers["x-key"], request.headers.authorization, request.headers.cookie];
    response.setHeader("access-control-allow-origin", "*");
    answer(request, response);
  };
  const other = await served({ "/there": noting(reply({})), "/picture": noting(reply({})) });
  const app = await served({
    "/": noting(reply(`<img src="/own"><img src="${other.url}/picture">`, "text/html")),
    "/own": noting(reply({})),
    "/away": noting(redirect(302, `${other.url}/there`)),
    "/back": noting(reply({})),
    "/bearer": noting(reply({})),
  });
  other.routes["/return"] = noting(redirect(302, `${app.url}/back`));
  const credentials = {
    headers: { "X-Key": "${APP_KEY}" },
    basicAuth: { username: "ann", password: "pässword" },
  };
  const window = await open(app, {
    settings: { app: { url: app.url, ...credentials }, cookies: { a: "1" } },
  });
  await window.send("/bearer", { method: "GET", headers: { authorization: "Bearer own" } });
  await window.page.goto(`${app.url}/away`);
  await window.page.goto(`${other.url}/return`);
  const given = ["key-123456", `Basic ${Buffer.from("ann:pässword").toString("base64")}`, "a=1"];
  const withheld = [undefined, undefined, "a=1"];
  expect(seen).toEqual({
    ...{
      "/": given,
      "/own": given,
      "/away": given,
      "/back": given,
      "/bearer": ["key-123456", "Bearer own", "a=1"],
    },
    ...{ "/picture": withheld, "/there": withheld, "/return": withheld },
  });
});

test("mocks answer any kind of request, a chapter's first, and `block` drops any kind", async () => {
  const api = await served({});
  const app = await served({ "/": `<script src="/app.js"></script><script src="/ads/a.js"></script>` });
  const mocks = [
    { request: "GET /app.js", file: "mocks/app.js" },
    { request: "GET /api", json: "manual" },
    { request: `PUT ${api.url}/**`, json: { é: 1 } },
  ];
  const { page, network } = await open(app, {
    settings: { mocks, block: ["GET /ads/**"] },
    chapter: { mocks: [{ request: "GET /api", json: "chapter" }] },
    files: { "mocks/app.js": `var loaded = "大門"` },
  });
  const far = `fetch("${api.url}/a", { method: "PUT", credentials: "include", headers: { "x-a": "1" } })`;
  const answers = await page.evaluate(
    `Promise.all([fetch("/api?x"), ${far}].map(async (each) => (await each).json()))`,
  );
  expect([await page.evaluate("loaded"), ...answers]).toEqual(["大門", "chapter", { é: 1 }]);
  expect([app.received, api.received]).toEqual([["GET /"], []]);
  expect(network.traffic().mocked).toEqual(["GET /api", "GET /app.js", `PUT ${api.url}/**`]);
});

test("a confined window follows neither a link nor a redirect out of the app", async () => {
  const other = await served({});
  const app = await served({ "/away": redirect(302, other.url) });
  const { page, network } = await open(app, { confine: true });
  await expect(page.goto(`${app.url}/away`)).rejects.toThrow("ERR_ABORTED");
  await expect(page.goto(other.url)).rejects.toThrow("ERR_ABORTED");
  expect([other.received, page.url(), network.firstViolation().code]).toEqual([
    [],
    `${app.url}/`,
    "OUTSIDE_APP",
  ]);
});

test("an app that is a file has storage and a guard, and is confined to its folder", async () => {
  const app = await served({});
  const files = { "site/index.html": "<h1>App</h1>", "private.html": "<h1>Private</h1>" };
  const settings = { storage: { a: "1" } };
  const window = await open(
    { url: "file:site/index.html" },
    { settings, files, confine: true, policy: "none" },
  );
  expect(await window.page.evaluate("localStorage.a")).toBe("1");
  expect([await window.send(app.url, { mode: "no-cors" }), app.received]).toEqual(["failed", []]);
  const outside = pathToFileURL(join(window.project.root, "private.html")).href;
  await expect(window.page.goto(outside)).rejects.toThrow("ERR_ABORTED");
});

test("a sign-in carries cookies, local and session storage and IndexedDB to a new window", async () => {
  const database = `await new Promise((resolve) => {
    const opening = indexedDB.open("auth");
    opening.onupgradeneeded = () => opening.result.createObjectStore("keys");
    opening.onsuccess = () => resolve(opening.result);
  })`;
  const store = (call) => `await new Promise(async (resolve) =>
    (${database}).transaction("keys", "readwrite").objectStore("keys").${call}.onsuccess = (event) => resolve(event.target.result))`;
  const app = await served({});
  const first = await open(app);
  await first.page.evaluate(`(async () => {
    document.cookie = "a=1"; localStorage.b = "2"; localStorage.language = "fr"; sessionStorage.c = "3"; ${store(`put("4", "d")`)};
  })()`);
  const signIn = await captureSignIn(first, "admin", []);
  const { page } = await open(app, { signIn, settings: { storage: { language: "{locale}" } } });
  const read = `(async () => [document.cookie, localStorage.b, localStorage.language, sessionStorage.c, ${store(`get("d")`)}])()`;
  expect(await page.evaluate(read)).toEqual(["a=1", "2", "en", "3", "4"]);
});

test("state is read from the server as the page would ask, and never by a write", async () => {
  const other = await served({});
  const app = await served({
    "/items": (request, response) =>
      reply({ by: [request.headers.cookie, request.headers.authorization], apiKey: "k", passwordHash: "h" })(
        request,
        response,
      ),
    "/moved": redirect(302, "/count"),
    "/count": reply("3 items", "text/plain"),
    "/page": "<p>token</p>",
    "/away": redirect(302, other.url),
    "/locked": reply({}, "application/json", 401),
  });
  const settings = { cookies: { a: "1" }, mocks: [{ request: "GET /items", json: [] }] };
  const window = await open(app, { settings });
  await window.send("/count", { method: "GET", headers: { authorization: "Bearer own" } });
  const read = (...state) => readState(window, window.project, { ...window.chapter, state });
  expect(await read("GET /items?all", "/moved", "GET /gone", "GET /page")).toEqual([
    { by: ["a=1", "Bearer own"], apiKey: "[redacted]", passwordHash: "[redacted]" },
    "3 items",
    { status: 404 },
    { status: 200, bytes: 12 },
  ]);
  for (const request of ["POST /items", "GET /away", "GET /locked"]) {
    expect((await problemOf(read(request))).code).toBe("STATE_UNREADABLE");
  }
  expect([writesTo(app), other.received]).toEqual([[], []]);
});

test("a page's WebMCP tools are listed and called, under the guard", async () => {
  const app = await served({
    "/": `<iframe src="/old"></iframe><script>
      const register = (name, execute, more, options) =>
        document.modelContext.registerTool({ name, description: "About " + name, execute, ...more }, options);
      register("add", async (input) => (await fetch("/api", { method: "POST" }), { added: input.name }),
        { inputSchema: { type: "object", required: ["name"] } });
      register("refuse", () => ({ isError: true, content: [{ type: "text", text: "No room" }] }));
      const withdrawing = new AbortController();
      register("withdrawn", () => {}, {}, { signal: withdrawing.signal }).then(() => withdrawing.abort());
    </script>`,
    "/old": `<script>navigator.modelContext.provideContext({ tools: [{ name: "old", description: "Old", execute: () => "text" }] })</script>`,
    "/api": reply({}),
  });
  const { page } = await open(app, { chapter: { writes: [{ request: "POST /api", count: 1 }] } });
  expect(await listPageTools(page)).toEqual([
    { name: "add", description: "About add", inputSchema: { type: "object", required: ["name"] } },
    { name: "refuse", description: "About refuse" },
    { name: "old", description: "Old" },
  ]);
  expect((await problemOf(callPageTool(page, "add", {}))).message).toContain(
    "must have required property 'name'",
  );
  expect(await callPageTool(page, "add", { name: "Gate" })).toEqual({ added: "Gate" });
  expect(await callPageTool(page, "old")).toBe("text");
  expect((await problemOf(callPageTool(page, "add", { name: "Again" }))).code).toBe("TOOL_FAILED");
  expect((await problemOf(callPageTool(page, "refuse"))).message).toContain("No room");
  expect(await problemOf(callPageTool(page, "ad"))).toMatchObject({
    code: "TOOL_NOT_FOUND",
    suggestion: "add",
  });
  expect(writesTo(app)).toEqual(["POST /api"]);
});

test("a trace is a private file, and comes with a warning", async () => {
  const folder = await project();
  onTestFinished(folder.remove);
  const window = await open(await served({}), { trace: folder.path("traces/task.zip") });
  await window.close();
  expect((await stat(folder.path("traces/task.zip"))).mode & 0o777).toBe(0o600);
  expect(window.warnings.map(({ code }) => code)).toEqual(["TRACE_HOLDS_SECRETS"]);
});
