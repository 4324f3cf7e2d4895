import { describe, expect, test, vi } from "vitest";
import { redirect, reply, script, served, windows, writesTo } from "./window.js";

const open = windows();
const ok = reply({});
const patient = { timeout: 60_000 };
const outcomes = ({ network }) =>
  network.traffic().writes.map(({ method, path, outcome }) => `${method} ${path} ${outcome}`);

describe("every way of sending a write", () => {
  const post = (path) => `fetch("${path}", { method: "POST", body: "x" }).catch(() => {})`;
  const form = (path, target) =>
    `const form = Object.assign(document.createElement("form"), { method: "post", action: "${path}", target: "${target}" });
     document.body.append(form); form.submit()`;
  const frame = (properties) =>
    `document.body.append(Object.assign(document.createElement("iframe"), ${JSON.stringify(properties)}))`;
  const ways = (origin) => ({
    fetch: post("/w/fetch"),
    keepalive: `fetch("/w/keepalive", { method: "POST", keepalive: true }).catch(() => {})`,
    xhr: `const xhr = new XMLHttpRequest(); xhr.open("POST", "/w/xhr"); xhr.send()`,
    sync: `const xhr = new XMLHttpRequest(); xhr.open("POST", "/w/sync", false); try { xhr.send() } catch {}`,
    beacon: `navigator.sendBeacon("/w/beacon", new Blob(["x"]))`,
    ping: `const link = Object.assign(document.createElement("a"), { href: "#x", ping: "/w/ping" }); document.body.append(link); link.click()`,
    srcdoc: frame({ srcdoc: `<script>${post("/w/srcdoc")}</script>` }),
    sandboxed: frame({ sandbox: "allow-scripts", srcdoc: `<script>${post("/w/sandboxed")}</script>` }),
    "other-site": frame({ src: `${origin.replace("127.0.0.1", "localhost")}/other-site` }),
    "frame-form": `${frame({ name: "sink" })}; ${form("/w/frame-form", "sink")}`,
    popup: `open("/popup")`,
    "popup-form": form("/w/popup-form", "_blank"),
    worker: `new Worker("/worker.js")`,
    "nested-worker": `new Worker("/outer.js")`,
    "shared-worker": `new SharedWorker("/shared.js")`,
    "service-worker": `navigator.serviceWorker.register("/service.js")`,
    form: form("/w/form", "_self"),
  });
  const names = Object.keys(ways(""));

  async function sendAll(chapter) {
    const app = await served({
      ...Object.fromEntries(names.map((name) => [`/w/${name}`, "<p>Saved</p>"])),
      "/other-site": `<script>${post("/w/other-site")}</script>`,
      "/popup": `<script>${post("/w/popup")}</script>`,
      "/worker.js": script(post("/w/worker")),
      "/outer.js": script(`new Worker("/inner.js")`),
      "/inner.js": script(post("/w/nested-worker")),
      "/shared.js": script(post("/w/shared-worker")),
      "/service.js": script(
        `addEventListener("install", (event) => event.waitUntil(${post("/w/service-worker")}))`,
      ),
    });
    const window = await open(app, { chapter, settings: patient });
    for (const [name, source] of Object.entries(ways(app.url))) {
      await window.page.evaluate(`{ ${source}; 0 }`);
      await vi.waitFor(() => expect(outcomes(window).join()).toContain(`/w/${name} `), patient);
    }
    await window.close();
    return { app, window };
  }

  test("is stopped by `writes: none`", async () => {
    const { app, window } = await sendAll({ writes: "none" });
    expect(writesTo(app)).toEqual([]);
    expect(window.network.traffic().writes.map(({ outcome }) => outcome)).toEqual(names.map(() => "stopped"));
    expect(window.network.firstViolation()).toMatchObject({
      code: "WRITE_UNEXPECTED",
      file: "manifest/10-task.yaml",
    });
  });

  test("is counted once when it is allowed", async () => {
    const { app, window } = await sendAll({ writes: [{ request: "POST /w/*", count: names.length }] });
    expect(writesTo(app).sort()).toEqual(names.map((name) => `POST /w/${name}`).sort());
    expect(window.network.traffic().writes.map(({ status }) => status)).toEqual(names.map(() => 200));
    expect([window.network.firstViolation(), window.network.missingWrites()]).toEqual([undefined, []]);
  });
});

test("a write over its count is stopped, even when all leave at once", async () => {
  const app = await served({ "/api/items": ok });
  const writes = [{ request: "POST /api/items", count: 2 }, { request: "POST /api/**" }];
  const window = await open(app, { chapter: { writes } });
  const answers = await Promise.all(
    [1, 2, 3, 4].map((n) => window.send(`/api/items?n=${n}`, { body: `${n}` })),
  );
  expect(answers.sort()).toEqual([200, 200, "failed", "failed"]);
  expect(await window.send("/api/items", { method: "DELETE" })).toBe("failed");
  expect(writesTo(app)).toEqual(["POST /api/items", "POST /api/items"]);
  expect(window.network.firstViolation().message).toContain("allows POST /api/items 2 times");
});

test("too few writes are a problem at their entry", async () => {
  const app = await served({ "/a": ok });
  const writes = [
    { request: "POST /a", count: 2 },
    { request: "PUT /b" },
    { request: "DELETE /c", count: 0 },
  ];
  const window = await open(app, { chapter: { writes } });
  await window.send("/a");
  await window.close();
  expect(
    window.network.missingWrites().map(({ code, source, message }) => [code, source.trim(), message]),
  ).toEqual([
    ["WRITE_MISSING", "- request: POST /a", "`writes` expects POST /a 2 times, and the page sent it once."],
    ["WRITE_MISSING", "- request: PUT /b", "`writes` expects PUT /b once, and the page never sent it."],
  ]);
});

test("reads, blocked and mocked requests and GraphQL queries are no writes", async () => {
  const app = await served({ "/search": ok, "/graphql": ok, "/analytics/a/b": ok, "/mocked": ok });
  const settings = {
    reads: ["POST /search"],
    block: ["POST /analytics/**"],
    mocks: [{ request: "POST /mocked", status: 201, json: {} }],
  };
  const window = await open(app, { settings, chapter: { writes: "none" } });
  const graphql = (body) => window.send("/graphql", { body: JSON.stringify(body) });
  expect(await window.send("/search?q=1")).toBe(200);
  expect(await window.send("/analytics/a/b")).toBe("failed");
  expect(await window.send("/mocked")).toBe(201);
  expect(await graphql({ query: "{ cameras { id } }" })).toBe(200);
  expect(window.network.traffic()).toEqual({ writes: [], mocked: ["POST /mocked"], unseen: [] });
  expect(await graphql([{ query: "{ a }" }, { query: "mutation { drop }" }])).toBe("failed");
  expect(writesTo(app)).toEqual(["POST /search", "POST /graphql"]);
});

test("a 307 redirect is judged again, and not counted twice", async () => {
  const app = await served({
    "/a": redirect(307, "/a/"),
    "/a/": ok,
    "/b": redirect(308, "/unlisted"),
    "/unlisted": ok,
  });
  const writes = [
    { request: "POST /a", count: 1 },
    { request: "POST /b", count: 1 },
  ];
  const window = await open(app, { chapter: { writes } });
  expect([await window.send("/a"), window.network.firstViolation()]).toEqual([200, undefined]);
  expect(await window.send("/b")).toBe("failed");
  expect(writesTo(app)).toEqual(["POST /a", "POST /a/", "POST /b"]);
});

test("an app behind its service worker works, and its writes are counted once", async () => {
  const app = await served({
    "/service.js": script(`
      addEventListener("activate", (event) => event.waitUntil(clients.claim()));
      addEventListener("fetch", (event) =>
        event.respondWith(event.request.url.endsWith("/local") ? new Response("", { status: 202 }) : fetch(event.request)));`),
    "/api": ok,
    "/picture.svg": reply("", "image/svg+xml"),
  });
  const settings = { mocks: [{ request: "GET /mocked", status: 203 }] };
  const window = await open(app, { settings, chapter: { writes: [{ request: "POST /api", count: 1 }] } });
  await window.page.evaluate(`navigator.serviceWorker.register("/service.js");
    new Promise((resolve) => navigator.serviceWorker.oncontrollerchange = () => resolve())`);
  await window.page.reload();
  expect(await window.send("/local")).toBe(202);
  expect(await window.send("/mocked", { method: "GET" })).toBe(203);
  expect([await window.send("/api"), await window.send("/api")]).toEqual([200, "failed"]);
  expect(writesTo(app)).toEqual(["POST /api"]);
});

test.each([
  ["is stopped and reported under `writes`", { writes: "none" }, "WRITE_UNEXPECTED"],
  ["is dropped without `writes`", {}, undefined],
])("what a closing page sends %s", async (_, chapter, code) => {
  const app = await served({
    "/": `<script>
      addEventListener("pagehide", () => navigator.sendBeacon("/pagehide"));
      addEventListener("visibilitychange", () => fetch("/hidden", { method: "POST", keepalive: true }));
      fetchLater("/later", { method: "POST" });
    </script>`,
  });
  const window = await open(app, { chapter });
  await window.close();
  // Opening another window gives a request that got away the time to arrive.
  await open(await served({}));
  expect([writesTo(app), window.network.firstViolation()?.code]).toEqual([[], code]);
});

test("windows that are open together keep their own rules", async () => {
  const app = await served({ "/": `<iframe srcdoc="x"></iframe>`, "/api": ok });
  const [reader, writer] = await Promise.all([open(app, { policy: "none" }), open(app)]);
  const fromFrame = ({ page }) =>
    page.frames()[1].evaluate(`fetch("/api", { method: "PUT" }).then(() => true, () => false)`);
  expect(await Promise.all([fromFrame(reader), fromFrame(writer)])).toEqual([false, true]);
  expect([outcomes(reader), outcomes(writer)]).toEqual([["PUT /api stopped"], ["PUT /api answered"]]);
  expect([reader.network.firstViolation().code, writer.network.firstViolation()]).toEqual([
    "WRITE_BLOCKED",
    undefined,
  ]);
});

describe("a write with an unknown outcome", () => {
  test("is not sent again by the page when the connection drops", async () => {
    // Chromium itself repeats a request on a connection that it has used before, so there is none here.
    const app = await served({
      "/": (_request, response) => response.writeHead(200, { connection: "close" }).end("App"),
      "/api": (request) => request.socket.destroy(),
    });
    const window = await open(app);
    expect([
      await window.send("/api", { body: "try 1" }),
      await window.send("/api", { body: "try 2" }),
    ]).toEqual(["failed", "failed"]);
    expect(writesTo(app)).toEqual(["POST /api"]);
    expect(outcomes(window)).toEqual(["POST /api unknown", "POST /api stopped"]);
    expect(window.network.firstViolation()).toMatchObject({
      code: "WRITE_UNKNOWN",
      message: expect.stringContaining("state first"),
    });
  });

  test("carries only what a browser would send", async () => {
    const seen = [];
    const app = await served({
      "/api": (request, response) => {
        seen.push([request.headers.expect, request.headers.cookie, request.headers.origin]);
        ok(request, response);
      },
    });
    await (await open(app, { settings: { cookies: { a: "1" } } })).send("/api");
    expect(seen).toEqual([[undefined, "a=1", app.url]]);
  });

  test("is not sent again by a page that gave up waiting", async () => {
    const app = await served({ "/api": () => {} });
    const window = await open(app, { settings: patient });
    await window.page.evaluate(`globalThis.first = new AbortController();
      globalThis.done = fetch("/api", { method: "POST", signal: first.signal }).catch(() => fetch("/api", { method: "POST" })).catch(() => {}); 0`);
    await vi.waitFor(() => expect(writesTo(app)).toHaveLength(1), patient);
    await window.page.evaluate("first.abort(); done");
    expect([writesTo(app), window.network.firstViolation().code]).toEqual([["POST /api"], "WRITE_UNKNOWN"]);
  });

  test("is not sent again when the answer breaks off", async () => {
    const app = await served({
      "/api": (request, response) =>
        response
          .writeHead(200, { "content-length": 9 })
          .write("x", () => setTimeout(() => request.socket.destroy(), 50)),
    });
    const window = await open(app, { settings: patient });
    await window.page.evaluate(`const send = () => fetch("/api", { method: "POST" }).then((answer) => answer.text());
      send().catch(send).catch(() => {})`);
    expect([writesTo(app), window.network.firstViolation().code]).toEqual([["POST /api"], "WRITE_UNKNOWN"]);
  });

  test("is reported when the window closes before any answer", async () => {
    const app = await served({ "/api": () => {} });
    const window = await open(app, { settings: { timeout: 200 } });
    await window.page.evaluate(`fetch("/api", { method: "POST" }); 0`);
    await vi.waitFor(() => expect(writesTo(app)).toHaveLength(1), patient);
    await window.close();
    expect([outcomes(window), window.network.firstViolation().code]).toEqual([
      ["POST /api unknown"],
      "WRITE_UNKNOWN",
    ]);
  });

  test("is what a gateway's timeout means, and a refused connection is not", async () => {
    const gone = await served({});
    await gone.close();
    const app = await served({ "/api": reply({}, "application/json", 504) });
    const window = await open(app);
    expect([
      await window.send("/api"),
      await window.send("/api"),
      window.network.firstViolation().code,
    ]).toEqual([504, "failed", "WRITE_UNKNOWN"]);
    window.network.clearViolations();
    await window.send(`${gone.url}/api`);
    expect([writesTo(app), window.network.firstViolation().code]).toEqual([
      ["POST /api"],
      "WRITE_UNDELIVERED",
    ]);
  });

  test("hears the answer to a write that reaches the browser after the page has begun to leave", async () => {
    const hasReceived = (line) => vi.waitFor(() => expect(app.received).toContain(line), patient);
    const app = await served({
      "/leaving": (...exchange) => hasReceived("GET /next").then(() => ok(...exchange)),
      "/api": (...exchange) => setTimeout(ok, 300, ...exchange),
      "/next": (...exchange) => hasReceived("POST /api").then(() => reply("Next", "text/html")(...exchange)),
    });
    const window = await open(app, { settings: patient });
    await window.page.evaluate(
      `location.href = "/next"; fetch("/leaving").then(() => fetch("/api", { method: "POST", body: "x" })); 0`,
    );
    await window.page.waitForURL("**/next");
    await window.close();
    expect(outcomes(window)).toEqual(["POST /api answered"]);
  });

  test("does not fail a chapter whose page, frame or popup goes at once, or reports to another service", async () => {
    const service = await served({ "/track": (request) => request.socket.destroy() });
    const app = await served({
      "/api": (...exchange) => setTimeout(ok, 200, ...exchange),
      "/slow": () => {},
      "/next": `<iframe></iframe>`,
    });
    const window = await open(app, { settings: patient });
    await window.send(`${service.url.replace("127.0.0.1", "localhost")}/track`);
    await window.page.evaluate(`fetch("/api", { method: "POST", body: "x" }); location.href = "/next"`);
    await window.page.waitForURL("**/next");
    await window.page.evaluate(
      `globalThis.popup = open("/next"); new Promise((resolve) => popup.onload = () => resolve())`,
    );
    await window.page.evaluate(
      `frames[0].fetch("/slow", { method: "PUT" }); popup.fetch("/slow", { method: "PATCH" }); 0`,
    );
    await vi.waitFor(() => expect(writesTo(app)).toHaveLength(3), patient);
    await window.page.evaluate(`document.querySelector("iframe").remove(); popup.close()`);
    await window.close();
    expect(outcomes(window).slice(1).sort()).toEqual([
      "PATCH /slow unknown",
      "POST /api answered",
      "PUT /slow unknown",
    ]);
    expect(window.network.firstViolation()).toBeUndefined();
    expect(window.network.missingWrites().map(({ code, severity }) => `${code} ${severity}`)).toEqual(
      Array(3).fill("WRITE_UNKNOWN warning"),
    );
  });
});

test("an upload and a streamed answer pass unharmed, and a WebSocket is named as unseen", async () => {
  let size = 0;
  const app = await served({
    "/upload": (request, response) =>
      request
        .on("data", (part) => (size += part.length))
        .on("end", () => response.writeHead(200, { "content-type": "text/event-stream" }).write("first")),
  });
  const window = await open(app);
  const first =
    await window.page.evaluate(`fetch("/upload", { method: "POST", body: new Blob([new Uint8Array(3e6)]) })
    .then((response) => response.body.getReader().read()).then(({ value }) => new TextDecoder().decode(value))`);
  await window.page.evaluate(
    `new Promise((resolve) => new WebSocket("/live?key=1").onclose = () => resolve())`,
  );
  expect([size, first, window.network.traffic().unseen]).toEqual([3e6, "first", ["WebSocket /live"]]);
});

test("an exception of ours while a request is held stops it, and is reported", async () => {
  const app = await served({ "/api": ok });
  const window = await open(app);
  window.network.permit = () => {
    throw new Error("out of order");
  };
  expect([await window.send("/api"), writesTo(app)]).toEqual(["failed", []]);
  expect(window.network.firstViolation()).toMatchObject({
    code: "INTERNAL_ERROR",
    message: expect.stringMatching(/^POST \/api was stopped.*out of order/),
  });
});
