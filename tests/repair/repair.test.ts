import { createHash } from "node:crypto";
import { applyPatch } from "diff";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { manual, project, serve } from "../support/project.js";
import { changed, page, verdicts } from "./cases.js";

const writesTo = (app) => app.received.filter((request) => request.startsWith("POST"));
const briefly = ({ problems }) => problems.map(({ code, file, line }) => `${code} ${file}:${line}`);

test("prints a diff, and --write changes nothing but the targets", async () => {
  const form = (open, name, save) =>
    page(`<button ${open} onclick="$('dialog').showModal()">Add</button>
      <dialog><h2>New camera</h2>${name}<button ${save} onclick="post('save'); $('dialog').close()">Save</button></dialog>`);
  const name = `<label>Name <input data-testid="name"></label>`;
  await using app = await serve({
    "/p": form('data-testid="add"', name, 'data-testid="save"'),
    "POST /p/save": "",
  });
  const lines = (...steps) =>
    `\ufeff${["# Mine", "title:   'Add'", "start: /p", "steps:", ...steps, ""].join("\r\n")}`;
  const before = lines(
    '  - {action: click,   testid: "add"}   # opens it',
    "",
    "  - action: fill",
    "    testid: name",
    "    text: 007",
    "  - { action: click, testid: save, say: Finish. }",
  );
  const after = lines(
    '  - {action: click,   testid: "new"}   # opens it',
    "",
    "  - action: click",
    "    target: { role: button, name: Details }",
    "  - action: fill",
    "    testid: name",
    "    text: 007",
    "  - { action: click, target: { role: button, name: Save }, say: Finish. }",
  );
  const file = "manifest/10-add.yaml";
  await using copy = await project({ "manifest/manual.yaml": manual(app.url), [file]: before });
  await copy.json(["run"]);
  const lock = await copy.read("manifest/lock/add.json");
  app.routes["/p"] = form('data-testid="new"', `<details><summary>Details</summary>${name}</details>`, "");
  app.received.length = 0;

  const { exitCode, stdout } = await copy.start(["repair"]);
  expect(exitCode).toBe(0);
  expect(applyPatch(before, stdout.slice(0, stdout.lastIndexOf("\n\n") + 1))).toBe(after);
  expect(await copy.read(file)).toBe(before);
  expect(writesTo(app)).toEqual(["POST /p/save"]);

  const { result, problems } = await copy.json(["repair", "--write"]);
  expect(problems).toEqual([]);
  expect(result).toMatchObject({ chapters: [{ id: "add", status: "repaired" }], written: [file] });
  expect(result.repairs.map(({ line, kind, to }) => [line, kind, to])).toEqual([
    [5, "target", { testid: "new" }],
    [7, "opener", { role: "button", name: "Details" }],
    [10, "target", { role: "button", name: "Save" }],
  ]);
  expect(await copy.read(file)).toBe(after);
  expect(await copy.read("manifest/lock/add.json")).toBe(lock);
  expect((await copy.start(["repair"])).stdout).toBe("Nothing to repair in 1 chapter.");
});

test("finds each locale's own words, and leaves the others' alone", async () => {
  let body = (t) =>
    `<button id="a">${t("Add", "追加")}</button><button data-testid="help">${t("Help", "ヘルプ")}</button>
     <button data-testid="print">${t("Print", "印刷")}</button><button id="k">OK</button>`;
  await using app = await serve({
    "/": (request, response) => {
      const t = (en, ja) => (request.headers["accept-language"]?.startsWith("ja") ? ja : en);
      response.writeHead(200, { "content-type": "text/html" }).end(page(body(t)));
    },
  });
  const steps = (...targets) =>
    `title: T\nsteps:\n${targets.map((each) => `  - { action: click, ${each} }\n`).join("")}`;
  const named = (name) => `target: { role: button, name: ${name} }`;
  await using copy = await project({
    "manifest/manual.yaml": manual(app.url, { locales: ["en", "ja"] }),
    "manifest/10-a.yaml": steps(
      named("{ en: Add, ja: '追加' }"),
      "testid: help",
      "testid: print",
      named("OK"),
    ),
  });
  await copy.json(["run"]);
  body = (t) =>
    `<button id="a">${t("Create", "追加")}</button><button>${t("Help", "ヘルプ")}</button>
     <button aria-haspopup="menu" onclick="toggle('#p')">${t("More", "その他")}</button>
     <button id="p" data-testid="print" hidden>${t("Print", "印刷")}</button><button id="k">${t("OK", "完成")}</button>`;

  expect((await copy.json(["repair", "--write"])).problems).toEqual([]);
  expect(await copy.read("manifest/10-a.yaml")).toBe(
    steps(
      named("{ en: Create, ja: '追加' }"),
      named("{ en: Help, ja: ヘルプ }"),
      named("{ en: More, ja: その他 }"),
      "testid: print",
      named("{ en: OK, ja: 完成 }"),
    ),
  );
});

test("refuses on weak evidence, and neither exploring nor a proof sends an unknown write", async () => {
  const save = `<button data-testid="save" onclick="post('save')">Save</button>`;
  const steps = ["{ action: click, testid: save }"];
  const cases = {
    neighbour: {
      before: `${save}<button onclick="post('copy')">Save copy</button>`,
      after: [[save, ""]],
      steps,
    },
    impostor: {
      before: save,
      after: `<button data-testid="keep" onclick="post('publish')">Save</button>`,
      steps,
    },
    "opener-writes": {
      before: save,
      after: `<button aria-haspopup="menu" onclick="post('save'); toggle('#m')">More</button><p id="m" hidden>${save}</p>`,
      steps,
    },
  };
  await using copy = await changed(cases);
  const document = await copy.json(["repair", "--write"]);
  const { actual, expected } = await verdicts(copy, cases, document);
  expect(actual).toEqual(expected);
  expect(document).toMatchObject({ exitCode: 1, result: { diff: "", written: [] } });
  expect(copy.writes()).toEqual([]);
  const [neighbour, impostor] = document.problems;
  expect(neighbour).toMatchObject({ file: copy.fileOf("neighbour"), line: 4, step: 1, locale: "en" });
  expect(neighbour.candidates[0].label).toBe("Save copy");
  expect(neighbour.candidates[0].reasons).toContain(
    "but it was already on the screen beside the old element",
  );
  expect(impostor.message).toContain("it sends POST /impostor/publish, which the old element did not");
});

test("exploring sends nothing over a WebSocket", async () => {
  const socket = `<script>const socket = new WebSocket("ws://" + location.host)</script>`;
  await using app = await serve({
    "/": page(`${socket}<button data-testid="go" onclick="socket.send('go')">Go</button>`),
  });
  const messages = [];
  app.server.on("upgrade", ({ headers }, stream) => {
    const key = `${headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    const accept = createHash("sha1").update(key).digest("base64");
    stream.write(
      `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
    );
    const TEXT_FRAME = 0x81;
    stream.on("data", (frame) => (frame[0] === TEXT_FRAME ? messages.push(frame) : stream.destroy()));
    stream.on("error", () => {}).on("end", () => stream.destroy());
  });
  await using copy = await project({
    "manifest/manual.yaml": manual(app.url),
    "manifest/10-a.yaml": { title: "A", steps: [{ action: "click", testid: "go", timeout: 2000 }] },
  });
  await copy.json(["run"]);
  expect(messages).toHaveLength(1);
  app.routes["/"] = page(
    `${socket}<button onclick="socket.send('launch'); fetch('/clicked')">Launch</button>`,
  );

  expect((await copy.json(["repair"])).exitCode).toBe(1);
  expect(app.received).toContain("GET /clicked");
  expect(messages).toHaveLength(1);
});

test("repairs a sign-in, a flow and the manual's redaction for all who share them", async () => {
  const site = (ids) => ({
    "/": page(`<button data-testid="${ids.login}" onclick="fetch('/session', { method: 'POST' }).then(() => { localStorage.user = 1; location.reload() })">Sign in</button>
      <b data-testid="${ids.user}" id="user" hidden>Ada</b><script>$("#user").hidden = !localStorage.user</script>
      <button data-testid="${ids.tab}">Keys</button><p>Key: <code data-testid="${ids.key}">sesame-open-1</code></p>`),
    "POST /session": "",
  });
  await using app = await serve(site({ login: "login", user: "user", tab: "tab", key: "key" }));
  const settings = (ids) =>
    manual(app.url, {
      roles: { admin: { steps: [{ action: "click", testid: ids.login }], verify: { testid: ids.user } } },
      redact: [{ testid: ids.key }],
    });
  const steps = [{ action: "use", flow: "keys" }, { action: "screenshot" }];
  await using copy = await project({
    "manifest/manual.yaml": settings({ login: "login", user: "user", key: "key" }),
    "manifest/flows/keys.yaml": "- { action: click, testid: tab }\n",
    "manifest/10-a.yaml": { title: "A", role: "admin", steps },
    "manifest/20-b.yaml": { title: "B", steps },
  });
  await copy.json(["run"]);
  const ids = { login: "sign-in", user: "account", tab: "keys-tab", key: "token" };
  Object.assign(app.routes, site(ids));

  const { problems, result, output } = await copy.json(["repair", "a", "--write"]);
  expect(problems).toEqual([]);
  expect(result.chapters).toEqual([
    { id: "a", status: "repaired" },
    { id: "b", status: "repaired" },
  ]);
  expect(output).not.toContain("sesame");
  expect(await copy.read("manifest/flows/keys.yaml")).toBe("- { action: click, testid: keys-tab }\n");
  expect(await copy.read("manifest/manual.yaml")).toBe(stringify(settings(ids)));
});

test("leaves a flow alone when its repair would break another chapter, and says when the lock cannot help", async () => {
  const button = (id) => page(`<button data-testid="${id}">Go</button>`);
  await using app = await serve({ "/a": button("go"), "/b": button("go") });
  const chapter = (start, step) => `title: T\nstart: ${start}\nsteps:\n  - ${step}\n`;
  const flow = "- { action: click, testid: go }\n";
  await using copy = await project({
    "manifest/manual.yaml": manual(app.url),
    "manifest/flows/go.yaml": flow,
    "manifest/10-a.yaml": chapter("/a", "{ action: use, flow: go }"),
    "manifest/20-b.yaml": chapter("/b", "{ action: use, flow: go }"),
    "manifest/30-edited.yaml": chapter("/b", "{ action: click, testid: go }"),
  });
  await copy.json(["run"]);
  app.routes["/a"] = button("start");
  await copy.write("manifest/30-edited.yaml", chapter("/b", "{ action: click, testid: stop }"));
  await copy.write("manifest/40-new.yaml", chapter("/a", "{ action: click, testid: go }"));

  const document = await copy.json(["repair", "--write"]);
  expect(document.result.written).toEqual([]);
  expect(briefly(document).sort()).toEqual([
    "REPAIR_NO_LOCK manifest/30-edited.yaml:4",
    "REPAIR_NO_LOCK manifest/40-new.yaml:4",
    "REPAIR_UNSURE manifest/flows/go.yaml:1",
  ]);
  expect(await copy.read("manifest/flows/go.yaml")).toBe(flow);
});

test("puts the data back before it replays a write", async () => {
  let cameras = 0;
  let id = "next";
  const count = (change) => (_request, response) => {
    cameras = change(cameras);
    response.end();
  };
  await using app = await serve({
    "/p": (_request, response) =>
      response.end(
        page(
          `<p>${cameras} cameras</p><button onclick="post('add')">Add</button><button data-testid="${id}">Next</button>`,
        ),
      ),
    "POST /p/add": count((now) => now + 1),
    "/reset": count(() => 0),
  });
  const add = { action: "click", target: { role: "button", name: "Add" } };
  await using copy = await project({
    "reset.mjs": `await fetch("${app.url}/reset")`,
    "manifest/manual.yaml": { ...manual(app.url), app: { url: app.url, reset: "node reset.mjs" } },
    "manifest/10-first.yaml": { title: "A", start: "/p", steps: [add] },
    "manifest/20-second.yaml": {
      title: "B",
      start: "/p",
      needs: ["first"],
      steps: [{ action: "expect", target: { text: "1 cameras" } }, add, { action: "click", testid: "next" }],
    },
  });
  await copy.json(["run"]);
  id = "onward";

  const { problems, result } = await copy.json(["repair", "second"]);
  expect(problems).toEqual([]);
  expect(result.repairs.map(({ to }) => to)).toEqual([{ testid: "onward" }]);
  expect(cameras).toBe(2);
});

test("goes on past a script error that the release brought, and leaves that to `run --force`", async () => {
  const save = (testid, script = "post('save')") =>
    `<button data-testid="${testid}" onclick="${script}">Save</button>`;
  const steps = ["{ action: click, testid: save }"];
  await using copy = await changed({
    noisy: { before: save("save"), after: `${save("keep")}<script>plugin.start()</script>`, steps },
    throws: { before: save("save", "say('Saved')"), after: save("keep", "missing()"), steps },
  });
  const { problems, exitCode } = await copy.json(["repair", "--write"]);
  expect([exitCode, problems.map(({ chapter, code }) => `${chapter} ${code}`)]).toEqual([
    1,
    ["noisy SCRIPT_ERROR", "throws SCRIPT_ERROR"],
  ]);
  expect([await copy.stepsOf("noisy"), await copy.stepsOf("throws")]).toEqual([
    [{ action: "click", testid: "keep" }],
    [{ action: "click", testid: "save" }],
  ]);
  expect((await copy.json(["run", "noisy", "--force"])).exitCode).toBe(0);
});
