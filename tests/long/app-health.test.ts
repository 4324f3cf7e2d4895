import { expect, onTestFinished, test } from "vitest";
import { reply, served } from "../app/window.js";
import { manual, project } from "../support/project.js";
import { acceptSockets } from "../support/socket.js";

const shot = { action: "screenshot" };
const says = (text) => ({ action: "expect", target: { css: "p" }, text });
const codes = ({ problems }) =>
  problems.map(({ chapter, severity, code }) => `${chapter} ${severity} ${code}`);

async function projectFor(app, chapters, settings = {}) {
  const files = Object.entries(chapters).map(([id, chapter], index) => [
    `manifest/${index + 1}0-${id}.yaml`,
    { title: id, start: `/${id}`, steps: [shot], ...chapter },
  ]);
  const folder = await project({
    "manifest/manual.yaml": manual(app.url, settings),
    ...Object.fromEntries(files),
  });
  onTestFinished(folder.remove);
  const lock = async (id) => JSON.parse(await folder.read(`manifest/lock/${id}.json`));
  return { ...folder, lock, health: async (id) => (await lock(id)).editions.en.health };
}

test("an error fails when it is new since the lock, and not when the lock cannot know", async () => {
  const page = (script) => `<p>Orders</p><a href="/more">More</a><script>fetch("/beta"); ${script}</script>`;
  const app = await served({
    "/load": page(`fetch("/orders")`),
    "/script": page(""),
    "/old": page(`fetch("/orders"); missing()`),
    "/edited": page(""),
    "/more": `<p>More</p><script>fetch("/extras")</script>`,
    "/orders": reply([]),
  });
  const folder = await projectFor(app, { load: {}, script: {}, old: {}, edited: {} });
  expect(codes(await folder.json(["run"]))).toEqual([]);
  expect(await folder.health("load")).toEqual({ errors: ["GET /beta"] });

  const released = await folder.lock("old");
  delete released.editions.en.health;
  await folder.write("manifest/lock/old.json", JSON.stringify(released));
  const more = { action: "click", target: { text: "More" } };
  await folder.write("manifest/40-edited.yaml", { title: "edited", start: "/edited", steps: [more, shot] });
  delete app.routes["/orders"];
  app.routes["/script"] = page("document.orders.render()");
  const broken = await folder.json(["run"]);
  expect([broken.exitCode, codes(broken)]).toEqual([
    1,
    ["load error LOAD_FAILED", "script error SCRIPT_ERROR"],
  ]);
  expect(broken.problems[0]).toMatchObject({
    step: 1,
    message: expect.stringContaining("GET /orders answered 404"),
  });
  expect((await folder.json(["check", "script"])).exitCode).toBe(1);

  expect(codes(await folder.json(["run", "--force"]))).toEqual([
    "load warning LOAD_FAILED",
    "script warning SCRIPT_ERROR",
  ]);
  expect(codes(await folder.json(["run"]))).toEqual([]);
});

test("a long poll and a silent socket are waited for once, and an answer that stops coming fails", async () => {
  const app = await served({
    "/chat": `<p>None</p><script>(async () => { for (let at = 0; ; at++) document.querySelector("p").textContent = await (await fetch("/updates?since=" + at)).text() })()</script>`,
    "/updates": (request, response) =>
      request.url.endsWith("=0") && setTimeout(() => response.end("Hello"), 700),
    "/quiet": `<p>Quiet</p><script>new WebSocket("/alerts")</script>`,
    "/list": `<p>List</p><script>fetch("/items")</script>`,
    "/items": reply([]),
  });
  acceptSockets(app, () => {});
  const chapters = { chat: { steps: [shot, says("Hello")] }, quiet: {}, list: {} };
  const folder = await projectFor(app, chapters, { timeout: 3000 });
  expect(codes(await folder.json(["run"]))).toEqual(["chat warning PAGE_BUSY"]);
  expect((await folder.health("chat")).polls).toEqual([
    { request: "GET /updates?since=*", timeout: 3000, answers: 1 },
  ]);
  expect((await folder.health("quiet")).polls).toEqual([
    { request: "WebSocket /alerts", timeout: 3000, answers: 0 },
  ]);
  const picture = await folder.read("output/en/images/chat-01.png");

  app.routes["/items"] = () => {};
  expect(codes(await folder.json(["run"]))).toEqual(["list error PAGE_BUSY"]);
  expect(await folder.read("output/en/images/chat-01.png")).toBe(picture);

  // Were they waited for again, this run would outlast the test.
  await folder.write("manifest/manual.yaml", manual(app.url, { timeout: 600_000 }));
  for (const id of ["chat", "quiet"]) {
    const path = `manifest/lock/${id}.json`;
    await folder.write(path, (await folder.read(path)).replace("3000", "600000"));
  }
  expect((await folder.json(["run", "chat", "quiet"], { timeout: 120_000 })).exitCode).toBe(0);
});

test("a slow answer that was taken for a poll is awaited once `timeout` is raised", async () => {
  const app = await served({
    "/report": `<p>None</p><script>fetch("/total").then(() => document.querySelector("p").textContent = "Total")</script>`,
    "/total": () => {},
  });
  const folder = await projectFor(app, { report: {} }, { timeout: 1000 });
  expect(codes(await folder.json(["run"]))).toEqual(["report warning PAGE_BUSY"]);
  const early = await folder.read("output/en/images/report-01.png");
  app.routes["/total"] = (_request, response) => setTimeout(() => response.end(), 2000);
  await folder.write("manifest/manual.yaml", manual(app.url));
  expect(codes(await folder.json(["run"]))).toEqual([]);
  expect(await folder.read("output/en/images/report-01.png")).not.toBe(early);
  expect(await folder.health("report")).toEqual({ errors: [] });
});

test("a supposed poll that answers for good is awaited from then on", async () => {
  const app = await served({
    "/report": `<p>None</p><script>fetch("/total").then(() => document.querySelector("p").textContent = "Total")</script>`,
    "/total": () => {},
  });
  const folder = await projectFor(app, { report: {} }, { timeout: 4000 });
  await folder.json(["run"]);
  app.routes["/total"] = (_request, response) => setTimeout(() => response.end(), 2000);
  await folder.write("manifest/10-report.yaml", {
    title: "report",
    start: "/report",
    steps: [says("Total")],
  });
  for (const _run of ["that hears the answer", "that waits for it"])
    expect(codes(await folder.json(["run"]))).toEqual([]);
  expect(await folder.health("report")).toEqual({ errors: [] });
});

test("a socket that tells only of what the page does is not waited for again", async () => {
  const listens = `new WebSocket("/events").onmessage = ({ data }) => document.querySelector("p").textContent = data`;
  const sockets = [];
  const app = await served({
    "/action": `<p>None</p><button onclick="fetch('/open')">Open</button><script>${listens}</script>`,
    "/load": `<p>None</p><script>${listens}; setTimeout(() => fetch("/open"))</script>`,
    "/open": (_request, response) => {
      sockets.at(-1).send("Opened");
      response.end();
    },
  });
  acceptSockets(app, (socket) => sockets.push(socket));
  const open = { action: "click", target: { text: "Open" } };
  const chapters = { action: { steps: [open, says("Opened")] }, load: { steps: [says("Opened")] } };
  const folder = await projectFor(app, chapters, { timeout: 3000 });
  for (const _run of ["that waits", "that knows the socket"]) {
    expect(codes(await folder.json(["run", "--workers", "1"]))).toEqual([]);
    for (const id of Object.keys(chapters))
      expect((await folder.health(id)).polls).toEqual([
        { request: "WebSocket /events", timeout: 3000, answers: 0 },
      ]);
  }
});

test("what the next page sends over a socket is the action's doing too", async () => {
  const app = await served({
    "/inbox": `<a href="/mail">Open</a>`,
    "/mail": `<p>Mail</p><script>new WebSocket("/marks").onopen = ({ target }) => target.send("read")</script>`,
  });
  const received = [];
  acceptSockets(app, ({ send, onMessage }) => onMessage((text) => received.push(text) && send("ok")));
  const steps = [{ action: "click", target: { text: "Open" } }, shot];
  const folder = await projectFor(app, { inbox: { writes: "none", steps } });
  expect([codes(await folder.json(["run", "--workers", "2"])), received]).toEqual([[], ["read"]]);
  expect((await folder.health("inbox")).socketSends).toBe(true);
});

test("a chapter that sends over a socket after an action runs alone, once, and before those after it", async () => {
  const board = `<p>None</p><button>Add</button><script>
    const socket = new WebSocket("/board");
    socket.onopen = () => socket.send("subscribe");
    socket.onmessage = ({ data }) => document.querySelector("p").textContent = data;
    document.querySelector("button").onclick = () => socket.send("add");
  </script>`;
  const app = await served({ "/before": board, "/add": board, "/after": board });
  let cards = 0;
  acceptSockets(app, ({ send, onMessage }) =>
    onMessage((text) => {
      if (text === "add") send(`${++cards} cards`);
      else setTimeout(() => send(`${cards} cards`), 1500);
    }),
  );
  const folder = await projectFor(app, {
    before: { writes: "none", steps: [shot, says("0 cards")] },
    add: { writes: "none", steps: [{ action: "click", target: { text: "Add" } }, says("1 cards")] },
    after: { writes: "none", steps: [says("1 cards")] },
  });
  for (const _run of ["without a lock", "with one"]) {
    cards = 0;
    expect([codes(await folder.json(["run", "--workers", "3"])), cards]).toEqual([[], 1]);
  }
  expect([await folder.health("before"), await folder.health("add")]).toEqual([
    { errors: [] },
    { errors: [], socketSends: true },
  ]);
});
