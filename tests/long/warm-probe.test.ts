import { chmod, mkdir, mkdtemp, readdir, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { execa } from "execa";
import { expect, test } from "vitest";
import { manual, project, serve } from "../support/project.js";

const PAGE = `<h1>Harbour</h1><script src="/app.js"></script>
  <button onclick="show('Boats', '/boats')">Open boats</button>
  <button onclick="show('Berths', '/berths')">Open berths</button>
  <button onclick="fetch('/save', { method: 'POST' }).then(() => add('Saved'))">Save</button>
  <button onclick="add('Toast'); setTimeout(() => document.body.lastChild.remove(), 900)">Notify</button>`;
const SCRIPT = `const add = (text) => document.body.append(Object.assign(document.createElement("button"), { textContent: text }));
  const show = async (title, path) => add(title + ": " + (await (await fetch(path)).text()));`;
const click = (name) => ({ action: "click", target: { role: "button", name } });
const [boats, berths] = [click("Open boats"), click("Open berths")];

async function harbour(steps, settings = {}, routes = {}) {
  const app = await serve({
    "/": PAGE,
    "/app.js": SCRIPT,
    "/boats": "Ada",
    "/berths": "A1",
    "/save": "",
    ...routes,
  });
  const sockets = await mkdtemp(join(tmpdir(), "mw-"));
  const folder = await project({
    "manifest/manual.yaml": manual(app.url, { clock: "2026-01-15T09:00:00Z", ...settings }),
    "manifest/10-look.yaml": { title: "Look", steps },
  });
  const env = { MANUALWRIGHT_KEEP_WARM: "120", XDG_RUNTIME_DIR: sockets };
  const socketFolder = join(sockets, `manualwright-user-${process.getuid()}`);
  const probe = async (words = [], more = {}) => {
    const probed = await folder.json(["probe", "--chapter", "look", "--all", "--verbose", ...words], {
      env: { ...env, ...more },
    });
    const added = probed.result.elements?.map(({ label }) => label).slice(5);
    return { ...probed, added, wentOn: probed.output.includes("going on in the window") };
  };
  const servers = async () =>
    (await execa("pgrep", ["-f", socketFolder], { reject: false, lines: true })).stdout;
  const dispose = async () => {
    await Promise.all([folder.remove(), app.close()]);
    await expect.poll(servers, { timeout: 60_000 }).toEqual([]);
    await rm(sockets, { recursive: true });
  };
  // As an editor saves, which changes the folder too.
  const write = async (edited, more = {}) => {
    await rm(folder.path("manifest/10-look.yaml"));
    await folder.write("manifest/10-look.yaml", { title: "Look", steps: edited, ...more });
  };
  return { app, folder, env, probe, write, servers, socketFolder, [Symbol.asyncDispose]: dispose };
}

test("a probe one step further goes on in the window, and lists what a new browser lists", async () => {
  await using h = await harbour([boats]);
  expect(await h.probe()).toMatchObject({ added: ["Boats: Ada"], wentOn: false });
  await h.write([boats, berths]);
  const warm = await h.probe();
  expect(warm).toMatchObject({ added: ["Boats: Ada", "Berths: A1"], wentOn: true });
  const cold = await h.probe([], { MANUALWRIGHT_KEEP_WARM: "0" });
  expect([cold.wentOn, cold.result, cold.problems]).toEqual([false, warm.result, warm.problems]);
  const after = ["--after", JSON.stringify(boats)];
  await h.probe(after);
  expect(await h.probe([...after, ...after])).toMatchObject({ added: { length: 4 }, wentOn: true });
  expect(await h.probe(["--step", "1"])).toMatchObject({ added: ["Boats: Ada"], wentOn: false });
});

test("a change of the app's data or code, of an earlier step or of a variable is never missed", async () => {
  await using h = await harbour([boats]);
  await h.probe();
  h.app.routes["/boats"] = "Bob";
  expect(await h.probe()).toMatchObject({ added: ["Boats: Bob"], wentOn: false });
  h.app.routes["/app.js"] = SCRIPT.replace('": "', '" = "');
  expect(await h.probe()).toMatchObject({ added: ["Boats = Bob"], wentOn: false });
  await h.write([berths, boats]);
  expect(await h.probe()).toMatchObject({ added: ["Berths = A1", "Boats = Bob"], wentOn: false });
  await h.write([berths], { start: "/?for=${plain:WHO}" });
  await h.probe([], { WHO: "ada" });
  expect((await h.probe([], { WHO: "bob" })).result.url).toContain("for=bob");
});

test("the reset and the needs are left out only while the project's files are as they were", async () => {
  await using h = await harbour([boats]);
  h.app.routes["PUT /berths"] = async (request, response) => {
    h.app.routes["/berths"] = await text(request);
    response.end();
  };
  const seed = (berth) => `await fetch("${h.app.url}/berths", { method: "PUT", body: "${berth}" });`;
  await h.folder.write("seed.mjs", seed("A1"));
  await h.folder.write(
    "manifest/manual.yaml",
    manual("", { app: { url: h.app.url, reset: "node seed.mjs" } }),
  );
  await h.folder.write("manifest/05-save.yaml", { title: "Save", steps: [click("Save")] });
  await h.write([boats, boats, berths], { needs: ["save"] });
  await h.probe(["--step", "1"]);
  await h.probe(["--step", "2"]);
  expect(h.app.received.filter((line) => /^P/.test(line))).toEqual(["PUT /berths", "POST /save"]);
  await h.folder.write("seed.mjs", seed("B2"));
  expect((await h.probe()).added.at(-1)).toBe("Berths: B2");
});

test("a window that has written is not kept, and a redaction that is added holds at once", async () => {
  await using h = await harbour([click("Save")]);
  await h.probe();
  expect(await h.probe()).toMatchObject({ added: ["Saved"], wentOn: false });
  h.app.routes["/boats"] = "k3y-of-the-harbour";
  await h.write([boats]);
  await h.probe();
  await h.write([boats, { action: "screenshot", redact: [{ value: "k3y-of-the-harbour" }] }]);
  const redacted = await h.probe();
  expect([redacted.exitCode, redacted.output.includes("k3y-of")]).toEqual([0, false]);
});

test("a new step that needs a toast passes, and one that is wrong fails as it does in a new browser", async () => {
  await using h = await harbour([click("Notify")]);
  await h.probe();
  await h.write([click("Notify"), { action: "expect", target: { text: "Toast" } }]);
  expect((await h.probe()).exitCode).toBe(0);
  await h.write([click("Notify"), click("Open tides")]);
  const [warm, cold] = [await h.probe(), await h.probe([], { MANUALWRIGHT_KEEP_WARM: "0" })];
  expect([warm.exitCode, warm.problems]).toEqual([1, cold.problems]);
});

test("a sign-in is kept while it is valid", async () => {
  let session = 0;
  const form = `<form method="post" action="/login"><button>Sign in</button></form>`;
  const routes = {
    "/": ({ headers }, response) =>
      response
        .writeHead(200, { "content-type": "text/html" })
        .end(headers.cookie === `id=${session}` ? PAGE : form),
    "POST /login": (_, response) =>
      response.writeHead(303, { "set-cookie": `id=${++session}`, location: "/" }).end(),
  };
  const roles = { skipper: { steps: [click("Sign in")], verify: { role: "heading", name: "Harbour" } } };
  await using h = await harbour([boats], { roles }, routes);
  await h.write([boats], { role: "skipper" });
  await h.probe();
  await h.write([berths], { role: "skipper" });
  expect([(await h.probe()).added, session]).toEqual([["Berths: A1"], 1]);
  session = 10;
  expect([(await h.probe()).added, session]).toEqual([["Berths: A1"], 11]);
});

test("the browser is the user's alone, and ends by itself", async () => {
  await using h = await harbour([boats]);
  await mkdir(h.socketFolder);
  await chmod(h.socketFolder, 0o755);
  expect([(await h.probe()).added, await h.servers()]).toEqual([["Boats: Ada"], []]);
  await rm(h.socketFolder, { recursive: true });
  await h.probe();
  const [socket] = await readdir(h.socketFolder);
  const modes = await Promise.all([h.socketFolder, join(h.socketFolder, socket)].map((path) => stat(path)));
  expect(modes.map(({ mode }) => mode & 0o777)).toEqual([0o700, 0o600]);
  expect(await h.servers()).toHaveLength(1);
  await h.probe([], { MANUALWRIGHT_KEEP_WARM: "1" });
  await expect.poll(h.servers, { timeout: 60_000 }).toEqual([]);
  expect(await readdir(h.socketFolder)).toEqual([]);
});

test("a second probe at the same time does its own work, and Ctrl-C ends the first with its browser", async () => {
  await using h = await harbour([boats], { timeout: 120_000 }, { "/boats": () => {} });
  const first = h.folder.start(["probe", "--chapter", "look", "--json"], { env: h.env });
  await expect.poll(() => h.app.received, { timeout: 60_000 }).toContain("GET /boats");
  expect(await h.probe(["--step", "0"])).toMatchObject({ exitCode: 0, added: [] });
  first.kill("SIGINT");
  expect(JSON.parse((await first).stdout).problems.map(({ code }) => code)).toEqual(["INTERRUPTED"]);
  await expect.poll(h.servers, { timeout: 60_000 }).toEqual([]);
});
