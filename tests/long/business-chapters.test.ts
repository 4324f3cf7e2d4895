import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { connect } from "../agent/client.js";
import { businessRoutes, json } from "../support/business.js";
import { manual, project, serve } from "../support/project.js";

const page = (body) =>
  `<!doctype html><html lang="en"><title>Shop</title><body style="font:16px sans-serif">${body}`;
const codes = ({ problems }) => problems.map(({ code, message }) => `${code} ${message}`);

async function everythingWritten({ root }) {
  const entries = await readdir(root, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile() && entry.name !== ".env");
  return (
    await Promise.all(files.map((file) => readFile(join(file.parentPath, file.name), "latin1")))
  ).join();
}

test("a remembered value reaches the chapters that need it, and is no news to the lock, check or repair", async () => {
  let [order, find, open] = [98, "Find", "Open"];
  const send = (body) => (_request, response) =>
    response.setHeader("content-type", "text/html").end(page(body()));
  await using app = await serve({
    "GET /": send(() => `<h1>New order</h1><p data-testid="made">Order A-${++order} was placed.</p>`),
    "/orders": send(
      () => `<h1>Orders</h1><p><label>Number <input data-testid="number"></label></p><p><button id="find" onclick="found.hidden = false">${find}</button></p>
        <p id="found" hidden><a href="/orders/A-${order}">${open} A-${order}</a></p>`,
    ),
    "/orders/*": send(() => `<h1>Order A-${order}</h1><p>Not yet paid.</p>`),
  });
  await using made = await project({
    "manifest/manual.yaml": manual(app.url),
    "manifest/10-place.yaml": {
      title: "Place",
      writes: "none",
      steps: [
        { action: "remember", testid: "made", pattern: "Order (\\S+)", as: "order" },
        { action: "screenshot" },
      ],
    },
    "manifest/20-find.yaml": {
      title: "Find",
      needs: ["place"],
      start: "/orders",
      writes: "none",
      steps: [
        { action: "fill", testid: "number", text: "${var:order}" },
        { action: "click", target: { role: "button", name: "Find" } },
        { action: "screenshot" },
        { action: "click", target: { role: "link", name: "Open ${var:order}" } },
        { action: "expect", url: "/orders/${var:order}" },
        { action: "screenshot" },
      ],
    },
  });
  expect(codes(await made.json(["run"]))).toEqual([]);
  const lock = await made.read("manifest/lock/find.json");
  expect(await made.read("output/en/find.md")).toContain(`A-${order}`);
  expect(codes(await made.json(["check"]))).toEqual([]);
  expect(codes(await made.json(["run", "find"]))).toEqual([]);
  expect(await made.read("manifest/lock/find.json")).toBe(lock);
  const after = "fill:number=${var:order},remember:number=again,expect:number=${var:again}";
  const probed = await made.json(["probe", "--chapter", "find", "--step", "0", "--after", after]);
  expect(codes(probed)).toEqual([]);

  [find, open] = ["Find order", "Open order"];
  expect((await made.json(["check"])).exitCode).toBe(1);
  const repaired = await made.json(["repair", "--write"]);
  expect(repaired.exitCode, repaired.output).toBe(0);
  expect(await made.read("manifest/20-find.yaml")).toMatch(
    /name: Find order[\s\S]*Open order \$\{var:order\}/,
  );
}, 180_000);

test("a remembered secret, and a secret in .env, are written nowhere", async () => {
  await using app = await serve({
    "/": page('<h1>Keys</h1><p data-testid="key">Your key: walrus-marmalade</p>'),
    "/use": page(
      `<h1>Use</h1><label>Key <input data-testid="key" oninput="echo.textContent = value == 'walrus-' + 'marmalade pelican-' + 'porridge' ? 'Accepted' : 'No'"></label><p id="echo"></p>`,
    ),
  });
  await using made = await project({
    ".env": `\uFEFFURL=${app.url}\r\nPIN="pelican-porridge"\r\nWHO=file\r\n`,
    "manifest/manual.yaml": manual("${plain:URL}"),
    "manifest/10-make.yaml": {
      title: "Make",
      steps: [
        { action: "remember", testid: "key", pattern: ": (.*)", as: "key" },
        { action: "screenshot", redact: [{ testid: "key" }] },
      ],
    },
    "manifest/20-use.yaml": {
      title: "Use",
      needs: ["make"],
      start: "/use",
      steps: [
        { action: "fill", testid: "key", text: "${plain:WHO}" },
        { action: "expect", testid: "key", value: "shell" },
        { action: "fill", testid: "key", text: "${var:key} ${PIN}" },
        { action: "expect", target: { text: "Accepted" } },
        { action: "screenshot" },
      ],
    },
  });
  const ran = await made.json(["run"], { env: { WHO: "shell" } });
  expect(codes(ran)).toEqual([]);
  expect(ran.output + (await everythingWritten(made))).not.toMatch(/marmalade|porridge/);
});

test("`given` is sent once, as the role, with a token that only the page has, and is on the card", async () => {
  const routes = businessRoutes();
  await using app = await serve({
    ...routes,
    "/": page(`<h1>Shelves</h1><button onclick="localStorage.token = 't0'">Enter</button><p data-testid="name"></p>
      <a href="/report.csv" download>Export</a>
      <script>fetch("/shelf", { headers: { authorization: "Bearer " + localStorage.token } }).then((r) => r.json()).then((s) => document.querySelector("p").textContent = s.name ?? "None")</script>`),
    "/report.csv": (_request, response) => response.end("name,total"),
    "POST /shelf": (request, response) =>
      request.headers.authorization === "Bearer t0"
        ? routes["POST /shelf"](request, response)
        : json(response, {}, 401),
  });
  await using made = await project({
    "manifest/manual.yaml": manual(app.url, {
      roles: { admin: { steps: [{ action: "click", target: { text: "Enter" } }] } },
    }),
    "manifest/10-shelf.yaml": {
      title: "Shelf",
      role: "admin",
      writes: "none",
      given: [{ request: "POST /shelf", json: { name: "Atlases" } }],
      steps: [
        { action: "expect", testid: "name", text: "Atlases" },
        { action: "download", target: { text: "Export" }, contains: "total" },
      ],
    },
  });
  expect(codes(await made.json(["run"]))).toEqual([]);
  // The first was refused for want of the token.
  expect(app.received.filter((request) => request === "POST /shelf")).toHaveLength(2);
  expect(JSON.parse(await made.read("output/evidence/en/shelf.json"))).toMatchObject({
    given: [{ request: "POST /shelf", status: 201 }],
    writes: [],
    downloads: [{ step: 2, name: "report.csv", contains: "total" }],
  });
});

test("an MCP client sends no `given` past a closed gate, and reads no more of .env than the steps name", async () => {
  await using app = await serve({
    ...businessRoutes(),
    "/": page('<h1>Shelves</h1><input data-testid="name">'),
  });
  await using made = await project({
    ".env": "PRIVATE=heron-biscuit",
    "manifest/manual.yaml": manual(app.url),
  });
  const { call } = await connect("stdio", made, ["--allow", "act,files"]);
  const given = [{ request: "POST /shelf", json: {} }];
  await call("save_chapter", { id: "shelf", title: "Shelf", given, steps: [{ action: "screenshot" }] });
  expect((await call("run", { ids: ["shelf"] })).codes).toEqual(["GATE_CLOSED"]);
  expect((await call("probe", { chapter: "shelf", step: 0 })).codes).toEqual(["GATE_CLOSED"]);
  expect(app.received).not.toContain("POST /shelf");
  for (const text of ["${plain:PRIVATE}", "${totp:PRIVATE}"])
    expect((await call("act", { steps: [{ action: "fill", testid: "name", text }] })).codes).toEqual([
      "OUT_OF_REACH",
    ]);
  const steps = [
    { action: "remember", target: { role: "heading" }, as: "title" },
    { action: "fill", testid: "name", text: "${var:title}" },
    { action: "expect", testid: "name", value: "Shelves" },
    { action: "fill", testid: "name", text: "${var:titel}" },
  ];
  expect(await call("act", { steps })).toMatchObject({
    result: { done: 3 },
    codes: ["VALUE_NOT_REMEMBERED"],
  });
});

test("the agent under author gets no .env, and only those of its variables that the manifests name", async () => {
  await using made = await project({
    ".env": "PRIVATE=heron\nWHO=Ada",
    "manifest/manual.yaml": manual("http://127.0.0.1:1"),
    "manifest/10-a.yaml": { title: "A", steps: [{ action: "type", text: "${plain:WHO}" }] },
  });
  const agent = 'echo "[$PRIVATE] [$WHO]" $(ls -A)';
  const { stderr } = await made.start([
    "author",
    "Add",
    "--trust",
    "skeleton",
    "--attempts",
    "1",
    "--agent",
    agent,
  ]);
  expect(stderr).toContain("| [] [Ada] manifest\n");
});

test("a seed that is none is named, and not quoted", async () => {
  await using app = await serve({ "/": page('<h1>Code</h1><input data-testid="code">') });
  await using made = await project({
    "manifest/manual.yaml": manual(app.url),
    "manifest/10-a.yaml": { title: "A", steps: [{ action: "fill", testid: "code", text: "${totp:SEED}" }] },
  });
  const ran = await made.json(["run"], { env: { SEED: "1-heron-9" } });
  expect(codes(ran)).toEqual([expect.stringMatching(/^ENV_INVALID SEED is not the seed/)]);
  expect(ran.output).not.toContain("heron");
});

test("validate names each mistake in the everyday keys", async () => {
  await using made = await project({
    "manifest/manual.yaml": manual("http://127.0.0.1:1"),
    "manifest/10-a.yaml": { title: "A", steps: [{ action: "remember", testid: "x", as: "order" }] },
    "manifest/20-b.yaml": {
      title: "B",
      given: [{ request: "/items" }, { request: "POST /items", json: {}, form: { a: "b" } }],
      steps: [
        { action: "fill", testid: "x", text: "${var:order}" },
        { action: "remember", testid: "x", as: "my value", pattern: "(" },
        { action: "click", testid: "x", answer: "Yes" },
        { action: "click", testid: "x", modifiers: ["Ctrl"] },
        { action: "upload", testid: "x", file: ["manifest/manual.yaml", "gone.txt"] },
      ],
    },
  });
  expect(codes(await made.json(["validate"]))).toEqual(
    [
      /Write a method/,
      /"json" or "form", not both/,
      /Add "a" to `needs`/,
      /"my value" may hold only/,
      /not a regular expression/,
      /needs `dialog: accept`/,
      /"Control"/,
      /no file "gone.txt"/,
    ].map((words) => expect.stringMatching(words)),
  );
  const settings = { device: "Pixl 7", permissions: ["geolocation"] };
  await made.write("manifest/manual.yaml", manual("http://127.0.0.1:1", settings));
  expect(codes(await made.json(["validate", "a"]))).toEqual([
    expect.stringMatching(/"Pixel 7"/),
    expect.stringMatching(/needs `geolocation`/),
  ]);
});

test("init has git ignore .env, once, and keeps the other lines", async () => {
  await using made = await project({ ".gitignore": "dist\r\n*.log" });
  await made.json(["init"]);
  await made.json(["init", "--agents"]);
  expect(await made.read(".gitignore")).toBe("dist\r\n*.log\r\n.env\r\n");
});
