import { hash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { glob } from "tinyglobby";
import { expect, test } from "vitest";
import { manual, project, serve } from "../support/project.js";

// Each way for a page to leave something behind, and what a later page finds of it.
const PLAIN = {
  cookie: [
    `document.cookie = "a=1; max-age=99999"; await fetch("/set-cookie")`,
    `(await fetch("/cookies")).text()`,
  ],
  localStorage: [`localStorage.a = 1`, `localStorage.length`],
  sessionStorage: [`sessionStorage.a = 1`, `sessionStorage.length`],
  leaving: [
    `for (const type of ["pagehide", "beforeunload", "unload"])
       addEventListener(type, () => { sessionStorage.b = localStorage.b = 1; document.cookie = "b=1"; navigator.sendBeacon("/bye") })`,
    `Object.keys(sessionStorage)`,
  ],
  indexedDB: [`await new Promise((done) => (indexedDB.open("a").onsuccess = done))`, `indexedDB.databases()`],
  caches: [`await (await caches.open("a")).put("/a", new Response("a"))`, `caches.keys()`],
  files: [
    `await (await navigator.storage.getDirectory()).getFileHandle("a", { create: true })`,
    `Array.fromAsync((await navigator.storage.getDirectory()).keys())`,
  ],
  buckets: [`await navigator.storageBuckets.open("a")`, `navigator.storageBuckets.keys()`],
  locks: [
    `navigator.locks.request("a", () => new Promise(() => {}))`,
    `(await navigator.locks.query()).held`,
  ],
  name: [`window.name = "a"`, `window.name`],
  history: [
    `history.pushState({ a: 1 }, "", "?a"); history.pushState({ a: 2 }, "", "?b")`,
    `[history.length, history.state, navigation.canGoBack, navigation.activation.from, document.referrer]`,
  ],
  fetched: [`await fetch("/cached")`, `(await fetch("/cached")).text()`],
  script: ["", `window.cachedScript`],
  pointer: ["", `[document.querySelectorAll(":hover").length, navigator.userActivation.hasBeenActive]`],
  screen: [
    `scrollTo(0, 300)`,
    `[scrollY, innerWidth, innerHeight, screen.width, screen.height, outerWidth, outerHeight, document.hasFocus()]`,
  ],
  time: ["", `[Date.now(), Math.random()]`],
};
const LASTING = {
  "a service worker": [
    `await navigator.serviceWorker.register("/worker.js")`,
    `(await navigator.serviceWorker.getRegistrations()).length`,
  ],
  "a shared worker": [`await count()`, `count()`],
  "a popup": [`open("/blank", "popup").sessionStorage.a = 1`, `open("", "popup").sessionStorage.length`],
  "a frame of another origin": [`await framed("set")`, `framed("get")`],
  "a password in an address": [
    `await new Promise((done) => { const xhr = new XMLHttpRequest(); xhr.open("GET", "/basic", true, "me", "pass"); xhr.onloadend = done; xhr.send() })`,
    `(await fetch("/basic")).status`,
  ],
  "client hints": [
    `await new Promise((done) => (frame("/hints").onload = done))`,
    `(await fetch("/hinted")).text()`,
  ],
  "a request that is still to be sent": [`fetchLater("/bye", { method: "POST" })`, "0"],
};

function pageOf(traces, other) {
  const entries = Object.entries(traces);
  return `<body style="height: 2000px"><script src="/cached.js"></script><h1>Traces</h1><button>Leave</button>
    <script type="module">
      const count = () => new Promise((done) => (new SharedWorker("/shared.js").port.onmessage = (event) => done(event.data)));
      const frame = (src) => document.body.appendChild(Object.assign(document.createElement("iframe"), { src }));
      const framed = (how) => new Promise((done) => { onmessage = (event) => done(event.data); frame("${other}/frame#" + how) });
      const finish = () => document.body.insertAdjacentHTML("afterbegin", "<p>Done</p>");
      document.querySelector("button").onclick = async () => { ${entries.map(([, [leave]]) => leave).join(";\n")}; finish() };
      // An open request keeps the step waiting for what takes real time.
      if (location.search === "?find") {
        fetch("/until-found", { method: "PUT" });
        const found = { ${entries.map(([name, [, find]]) => `"${name}": await ${find}`).join(",\n")} };
        await fetch("/found?" + encodeURIComponent(JSON.stringify(found)));
        finish();
      }
    </script>`;
}

/** What the chapter `find` finds after `leave`, and alone. A browser context has connections of its own. */
async function traces(kinds, writes) {
  const found = [];
  const sockets = new Map();
  let visits = 0;
  const waiting = [];
  const send =
    (type, body, headers = {}) =>
    (request, response) => {
      response.writeHead(200, { "content-type": type, ...headers });
      response.end(typeof body === "function" ? body(request) : body);
    };
  const kept = { "cache-control": "max-age=9999" };
  await using other = await serve({
    "/frame": `<script>if (location.hash === "#set") localStorage.a = sessionStorage.a = 1;
      parent.postMessage(localStorage.length + sessionStorage.length, "*")</script>`,
  });
  await using app = await serve({
    "/": send("text/html", (request) => {
      visits = request.url === "/?find" ? "find" : "leave";
      return pageOf(kinds, other.url);
    }),
    "/blank": "<p>Blank</p>",
    "/set-cookie": send("text/plain", "", { "set-cookie": "c=1; HttpOnly" }),
    "/cookies": send("text/plain", (request) => request.headers.cookie),
    "/cached": send("text/plain", () => visits, kept),
    "/cached.js": send("text/javascript", () => `window.cachedScript = "${visits}"`, kept),
    "/worker.js": send("text/javascript", ""),
    "/shared.js": send(
      "text/javascript",
      "let n = 0; onconnect = (event) => event.ports[0].postMessage(++n)",
    ),
    "/hints": send("text/html", "", { "accept-ch": "Sec-CH-UA-Arch" }),
    "/hinted": send("text/plain", (request) => request.headers["sec-ch-ua-arch"]),
    "/basic": (request, response) =>
      response.writeHead(request.headers.authorization ? 200 : 401, { "www-authenticate": "Basic" }).end(),
    "/until-found": (_request, response) => waiting.push(response),
    "/found": (request, response) => {
      found.push(JSON.parse(decodeURIComponent(request.url.split("?")[1])));
      response.end();
      waiting.pop()?.end();
    },
  });
  app.server.prependListener("request", ({ socket, url }) => {
    if (!sockets.has(socket)) sockets.set(socket, url === "/?find" ? "find" : "other");
  });
  const done = { action: "expect", target: { text: "Done" } };
  const button = { target: { role: "button" } };
  await using copy = await project({
    "manifest/manual.yaml": manual(app.url, { clock: "2026-01-15T09:00:00Z", reads: ["PUT /until-found"] }),
    "manifest/10-leave.yaml": {
      title: "Leave",
      writes,
      steps: [
        { action: "screenshot", fullPage: true },
        { action: "click", ...button },
        done,
        { action: "hover", ...button },
      ],
    },
    "manifest/20-find.yaml": { title: "Find", start: "/?find", steps: [done] },
  });
  const errors = async (...ids) =>
    (await copy.json(["run", "--workers", "1", ...ids])).problems.filter(
      ({ severity }) => severity === "error",
    );
  expect(await errors()).toEqual([]);
  const reused = ![...sockets.values()].includes("find");
  expect(await errors("find")).toEqual([]);
  expect(app.received).not.toContain("POST /bye");
  return { after: found[0], alone: found[1], reused };
}

test("a chapter in a wiped tab finds what it would find alone", async () => {
  const { after, alone, reused } = await traces(PLAIN);
  expect(alone).toMatchObject({
    cookie: "",
    localStorage: 0,
    fetched: "find",
    script: "find",
    screen: [0, 800, 600, 800, 600, 800, 600, true],
  });
  expect({ after, reused }).toEqual({ after: alone, reused: true });
});

test("the tab of a chapter that lists its writes is wiped too, unless its page sent something as it was left", async () => {
  const onLeaving = (more) => ({
    ...PLAIN,
    leaving: [
      `addEventListener("pagehide", () => { sessionStorage.b = localStorage.b = 1; document.cookie = "b=1"; ${more} })`,
      "Object.keys(sessionStorage)",
    ],
  });
  const quiet = await traces(onLeaving(""), "none");
  expect(quiet).toEqual({ after: quiet.alone, alone: quiet.alone, reused: true });
  const sending = await traces(onLeaving(`fetch("/set-cookie", { keepalive: true })`), "none");
  expect(sending).toEqual({ after: sending.alone, alone: sending.alone, reused: false });
});

// Without a listener for `unload`, Chromium tells a page that it has gone only after the next one has come.
test("what a page does as it is hidden does not reach the next chapter", async () => {
  const leave = `for (const type of ["pagehide", "visibilitychange"])
    addEventListener(type, () => { window.name = sessionStorage.b = localStorage.b = 1; navigator.sendBeacon("/bye") }, true)`;
  const { after, reused } = await traces({
    hidden: [leave, "[name, sessionStorage.length, localStorage.length]"],
  });
  expect({ after, reused }).toEqual({ after: { hidden: ["", 0, 0] }, reused: true });
});

// A wiped tab keeps its frame, and the browser sends a resting pointer to whatever is laid out under it.
test.for([
  ["a hover", { action: "hover", testid: "pad" }],
  ["a click", { action: "click", testid: "pad" }],
  ["a key", { action: "press", key: "Tab" }],
  ["full screen", { action: "click", testid: "fill-screen" }],
  ["a picture", { action: "click", testid: "pad" }, { action: "screenshot" }],
])("a picture after %s in an earlier chapter is the picture alone", async ([, ...steps]) => {
  await using app = await serve({
    "/": `<style>:hover { background: red } :focus-visible { outline: 9px solid blue } button { width: 300px }</style>
      <button data-testid="fill-screen" onclick="document.body.requestFullscreen()">Fill</button>
      <button data-testid="pad" style="height: 300px" onpointerover="this.append('over')">Pad</button>
      <script>for (const type of ["pointerover", "pointermove", "pointerout", "mouseover", "mouseout"])
        addEventListener(type, () => document.body.append(type));
      setTimeout(() => {
        document.body.append(navigator.userActivation.hasBeenActive, matchMedia("(display-mode: fullscreen)").matches);
        document.querySelector("button").focus();
      }, 100)</script>`,
  });
  await using copy = await project({
    "manifest/manual.yaml": manual(app.url),
    "manifest/10-first.yaml": { title: "First", steps },
    "manifest/20-second.yaml": { title: "Second", steps: [{ action: "screenshot", name: "page" }] },
  });
  const pictures = [];
  for (const ids of [[], ["second"]]) {
    const { problems } = await copy.json(["run", "--workers", "1", ...ids]);
    expect(problems.filter(({ severity }) => severity === "error")).toEqual([]);
    const [file] = await glob("output/**/*page*.png", { cwd: copy.root, absolute: true });
    pictures.push(hash("sha256", await readFile(file)));
  }
  expect(pictures[0]).toEqual(pictures[1]);
});

test("a chapter pastes what it has copied itself, and nothing else", async () => {
  await using app = await serve({ "/": `<input data-testid="from"><input data-testid="to">` });
  const press = (testid, key) => ({ action: "press", testid, key: `ControlOrMeta+${key}` });
  const copying = (text) => [
    { action: "fill", testid: "from", text },
    press("from", "a"),
    press("from", "c"),
  ];
  const pasting = (value) => [press("to", "v"), { action: "expect", testid: "to", value }];
  const chapters = [copying("first"), pasting(""), [...copying("own"), ...pasting("own")], copying("last")];
  await using copy = await project({
    "manifest/manual.yaml": manual(app.url),
    ...Object.fromEntries(
      chapters.map((steps, index) => [
        `manifest/${index}-c${index}.yaml`,
        { title: "C", writes: "none", steps },
      ]),
    ),
  });
  for (const workers of ["1", "4"])
    expect((await copy.json(["run", "--workers", workers])).problems).toEqual([]);
});

test.for(Object.keys(LASTING))("after %s, the next chapter gets a new context", async (kind) => {
  const { after, alone, reused } = await traces({ [kind]: LASTING[kind] });
  expect(Object.keys(alone)).toEqual([kind]);
  expect({ after, reused }).toEqual({ after: alone, reused: false });
});
