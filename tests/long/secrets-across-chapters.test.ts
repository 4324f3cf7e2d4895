import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import sharp from "sharp";
import { glob } from "tinyglobby";
import { expect, test } from "vitest";
import { manual, project, serve } from "../support/project.js";

const CODE = "plum-otter-7731";
/** The secret is drawn in magenta, and in nothing else. */
const shown = (text, attributes = "") => `<b ${attributes} style="background:#f0f">${text}</b>`;
const pages = (code = CODE, testid = "code") => ({
  "/": "<!doctype html><h1>Home</h1>",
  "/issue": `<!doctype html><h1>New code</h1><p>Keep ${shown(code, `data-testid="${testid}"`)} safe.</p>`,
  "/history": `<!doctype html><h1>History</h1><button data-testid="use">Use ${shown(code)}</button><p>Was ${shown(`${code.slice(0, 12)}…`)}</p>
    <button data-testid="clear" onclick="fetch('/clear', { method: 'POST' })">Clear</button>`,
  "POST /clear": "{}",
});
const issue = (shot = {}) => ({
  title: "Issue",
  start: "/issue",
  steps: [{ action: "screenshot", ...shot }],
});
const redacting = issue({ redact: [{ testid: "code" }] });
const history = (...more) => ({
  title: "History",
  start: "/history",
  steps: [{ action: "click", testid: "use" }, { action: "screenshot" }, ...more],
});

async function setUp(files, settings = {}, routes = pages()) {
  const app = await serve(routes);
  const made = await project({ "manifest/manual.yaml": manual(app.url, settings), ...files });
  return { ...made, app, [Symbol.asyncDispose]: () => Promise.all([app.close(), made.remove()]) };
}

/** Every file that holds the secret, as text or as pixels. */
async function leaks({ root, path }) {
  const found = [];
  for (const file of (await glob("**", { cwd: root, dot: true })).sort()) {
    const bytes = await readFile(path(file));
    const pixels = file.endsWith(".png") && (await sharp(bytes).removeAlpha().raw().toBuffer());
    if (pixels ? pixels.includes(Buffer.from("ff00ffff00ffff00ff", "hex")) : bytes.includes("plum-otter"))
      found.push(file);
  }
  return found;
}

async function outcome(made, ...args) {
  const { exitCode, problems, output } = await made.json(args);
  expect(output).not.toContain("plum-otter");
  return [exitCode, ...problems.map(({ code, chapter }) => [code, chapter].join(" ").trim())];
}

const picture = (made, id) => readFile(made.path(`output/en/images/${id}-01.png`), "base64");
const forget = (made) => rm(made.path(".manualwright"), { recursive: true });

test("an earlier chapter does not publish what a later one redacts, however it is run", async () => {
  await using made = await setUp({
    "manifest/10-history.yaml": history(),
    "manifest/20-issue.yaml": redacting,
  });
  expect((await made.json(["probe", "--chapter", "history"])).output).toMatch(/Use \[redacted\]/);
  expect(await outcome(made, "run")).toEqual([0]);
  expect(await leaks(made)).toEqual([]);
  const first = await picture(made, "history");
  for (const args of [["run"], ["run", "history"], ["check"]]) {
    expect(await outcome(made, ...args)).toEqual([0]);
    await forget(made);
    expect(await outcome(made, ...args)).toEqual([0]);
    expect([await leaks(made), await picture(made, "history")]).toEqual([[], first]);
  }
});

test("digests keep a secret that only a write shows, and a chapter that has written is not run twice", async () => {
  const routes = pages();
  routes["/issue"] =
    `<!doctype html><button data-testid="make" onclick="fetch('/make',{method:'POST'}).then(r=>r.text()).then(t=>out.innerHTML=t)">Make</button><p id="out">`;
  routes["POST /make"] = shown(CODE, 'data-testid="code"');
  const files = {
    "manifest/10-history.yaml": history({ action: "click", testid: "clear" }),
    "manifest/20-issue.yaml": {
      ...redacting,
      steps: [{ action: "click", testid: "make" }, ...redacting.steps],
    },
  };
  await using made = await setUp(
    files,
    {},
    { ...routes, "/history": routes["/history"].replace(/<p>Was.*<\/p>/, "") },
  );
  expect(await outcome(made, "run")).toEqual([1, "SECRET_VISIBLE history"]);
  expect(await leaks(made)).toEqual([]);
  expect(await outcome(made, "run", "history")).toEqual([0]);
  expect((await made.json(["probe", "--url", `${made.app.url}/history`])).output).toMatch(/Use \[redacted\]/);
  expect(await leaks(made)).toEqual([]);
  expect(made.app.received.filter((line) => line.startsWith("POST"))).toEqual([
    "POST /clear",
    "POST /make",
    "POST /clear",
  ]);

  // Neither shard can know the other's secret, so the merge must.
  await forget(made);
  for (const shard of ["1/2", "2/2"]) await made.json(["run", "--shard", shard]);
  await rm(made.path(".manualwright/secrets.json"));
  expect(await outcome(made, "merge")).toEqual([1, "SECRET_VISIBLE history"]);
  expect((await leaks(made)).filter((file) => !file.includes("shards"))).toEqual([]);
});

test("an element that one chapter redacts is covered in another on the same page, and its namesake elsewhere is not", async () => {
  let count = 0;
  const fresh = (_request, response) =>
    response
      .setHeader("content-type", "text/html")
      .end(pages(`plum-otter-${"abcdefgh"[count++ % 8]}${count}`)["/issue"]);
  const files = {
    "manifest/10-look.yaml": issue(),
    "manifest/20-issue.yaml": redacting,
    "manifest/30-post.yaml": { ...issue({ annotate: [{ testid: "code" }] }), start: "/post" },
  };
  await using made = await setUp(
    files,
    {},
    { ...pages(), "/issue": fresh, "/post": '<p data-testid="code">Postcode N1 9GU</p>' },
  );
  expect(await outcome(made, "run")).toEqual([0]);
  expect(await leaks(made)).toEqual([]);
  expect(await made.read("output/en/post.md")).toContain("N1 9GU");
});

test("adding a redaction takes the secret out of every file, and out of the messages", async () => {
  const files = {
    "manifest/10-history.yaml": history(),
    "manifest/20-issue.yaml": issue({ annotate: [{ testid: "code" }] }),
  };
  await using made = await setUp(files);
  const publishOpenly = async () => {
    await made.write("manifest/20-issue.yaml", files["manifest/20-issue.yaml"]);
    await made.json(["run"]);
    await made.json(["build", "--to", "html,docx"]);
    expect(await leaks(made)).toEqual(
      expect.arrayContaining(["output/en/manual.html", "output/en/images/history-01.png"]),
    );
    await made.write(
      "manifest/20-issue.yaml",
      issue({ annotate: [{ testid: "code" }], redact: [{ testid: "code" }] }),
    );
  };
  await publishOpenly();
  expect(await outcome(made, "build", "--allow-stale")).toEqual([1, "RECORD_STALE issue"]);
  expect(await outcome(made, "run", "issue")).toEqual([0, "SECRET_WITHDRAWN", "SECRET_WITHDRAWN history"]);
  expect([await leaks(made), existsSync(made.path("output/en/manual.docx"))]).toEqual([[], false]);

  await publishOpenly();
  expect(await outcome(made, "run", "--changed")).toEqual([0, "SOURCES_MISSING", "SECRET_WITHDRAWN"]);
  expect(await leaks(made)).toEqual([]);
  expect(await outcome(made, "build", "--to", "html")).toEqual([0]);
  expect(await outcome(made, "run")).toEqual([0]);
  expect(existsSync(made.path("output/en/manual.html"))).toBe(true);
});

test("an element in the manual's redact that matches nowhere publishes nothing, and a lapsed one no new chapter", async () => {
  const home = { title: "Home", steps: [{ action: "screenshot" }] };
  await using made = await setUp(
    { "manifest/10-home.yaml": home, "manifest/20-issue.yaml": issue() },
    { redact: [{ testid: "cdoe" }] },
  );
  expect(await outcome(made, "run")).toEqual([1, "REDACT_NO_MATCH"]);
  expect(await glob(["output/en/**", "manifest/lock/**"], { cwd: made.root })).toEqual([]);

  await made.write(
    "manifest/manual.yaml",
    manual(made.app.url, { redact: [{ testid: "code" }, { testid: "admin-key", optional: true }] }),
  );
  expect(await outcome(made, "run")).toEqual([0]);
  await made.write("manifest/05-new.yaml", issue());
  expect(await outcome(made, "run", "new")).toEqual([0]);
  await rm(made.path("manifest/05-new.yaml"));
  await made.json(["run"]);

  Object.assign(made.app.routes, pages("plum-otter-2290", "recovery"));
  await made.write("manifest/05-newer.yaml", issue());
  expect(await outcome(made, "run", "newer")).toEqual([1, "REDACT_NO_MATCH newer"]);
  expect(await outcome(made, "run")).toEqual([1, "REDACT_NO_MATCH newer", "REDACT_NO_MATCH issue"]);
  await rm(made.path("manifest/20-issue.yaml"));
  expect(await outcome(made, "run")).toEqual([1, "REDACT_NO_MATCH newer"]);
  expect(await leaks(made)).toEqual([]);
});

test("--changed sees a new value of a variable that has a default", async () => {
  await using made = await setUp({ "manifest/10-look.yaml": { ...issue(), start: "${plain:PAGE:-/}" } });
  const work = async (env) => (await made.json(["run", "--changed"], { env })).result.chapters[0].work;
  expect([await work({}), await work({}), await work({ PAGE: "/history" })]).toEqual([
    "replayed",
    "none",
    "replayed",
  ]);
});
