import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { chromium } from "playwright";
import { afterAll, beforeAll, expect, test } from "vitest";
import { findBrowser } from "../../cli/driver/browser/search.js";
import { changed, page } from "../repair/cases.js";
import { manual, plainEnv, project, serve } from "../support/project.js";

const click = (testid) => `{ action: click, testid: ${testid} }`;
const button = (testid, label, script = "") =>
  `<button data-testid="${testid}" onclick="${script}">${label}</button>`;
const rows = (...names) =>
  `<table>${names.map((name) => `<tr><td><a href="#${name}">${name}</a></td><td><button>Edit</button></td></tr>`).join("")}</table>`;
const shot = "{ action: screenshot }";

const cases = {
  data: {
    before: `<button>Inbox (3)</button>${rows("Gate", "Dock")}`,
    after: `<button>Inbox (12)</button>${rows("Gate", "Lobby", "Roof")}`,
    steps: [shot],
  },
  "moved-into-view": {
    before: `<div style="height:900px"></div><button>Export</button>`,
    after: [["900px", "20px"]],
    steps: [shot],
  },
  unprinted: {
    before: `<button data-testid="sync" aria-label="Sync" style="width:30px;height:30px"></button>`,
    after: [['"Sync"', '"Synchronise now"']],
    steps: ["{ action: click, testid: sync, say: Click the square. }", shot],
  },
  reworded: {
    before: `${button("add", "Add")}`,
    after: `${button("add", "Create")}<button>Import</button>`,
    steps: [click("add"), shot],
  },
  "three-breaks": {
    before: `${button("one", "First", "post('one')")}${button("two", "Second", "post('two')")}${button("three", "Third")}`,
    after: `${button("uno", "First", "post('one')")}<details><summary>More</summary>${button("two", "Second", "post('two')")}</details>`,
    steps: [click("one"), click("two"), click("three")],
  },
  "unknown-write": {
    before: `${button("save", "Save", "post('save')")}${button("next", "Next")}`,
    after: `${button("keep", "Save", "post('publish')")}`,
    steps: [click("save"), click("next")],
  },
  retargeted: { before: `${button("a", "Print")}${button("b", "Share")}`, after: [], steps: [click("a")] },
  restarted: {
    before: `<button data-testid="open"></button><script>$("button").textContent = location.hash ? "Dock" : "Gate"</script>`,
    after: [],
    steps: [click("open")],
  },
  retyped: {
    before: `<input aria-label="Name" oninput="$('#open').textContent = 'Open ' + this.value"><button id="open" data-testid="open">Open</button>`,
    after: [],
    steps: ["{ action: fill, target: { label: Name }, text: Gate }", click("open")],
  },
};

let copy: Awaited<ReturnType<typeof changed>>;
let check: Awaited<ReturnType<typeof copy.json>>;
let writes: string[];
beforeAll(async () => {
  copy = await changed(cases, { timeout: 3000 });
  const edit = async (id, from, to) =>
    copy.write(copy.fileOf(id), (await copy.read(copy.fileOf(id))).replace(from, to));
  await edit("retargeted", "testid: a", "testid: b");
  await edit("retyped", "Gate", "Door");
  await edit("restarted", "/restarted", "/restarted#2");
  check = await copy.json(["check", "--github", "--html", "check.html"]);
  writes = copy.writes();
});
afterAll(() => copy[Symbol.asyncDispose]());

test("gives one line a chapter, and an error only for what a writer must act on", () => {
  expect(check.result.overview.map(({ id, state, folded }) => [id, state, ...folded])).toEqual([
    ["three-breaks", "broken at steps 1, 2 and 3"],
    ["unknown-write", "broken at step 1"],
    ["reworded", "wording changed", expect.stringContaining("“Import” button appeared")],
    ["retyped", "wording changed"],
    ["retargeted", "not run since it was written or edited"],
    ["restarted", "not run since it was written or edited"],
    ["data", "only pictures changed"],
    ["moved-into-view", "only pictures changed"],
    ["unprinted", "up to date"],
  ]);
  const errors = check.problems.filter(({ severity }) => severity === "error");
  expect(errors.map(({ chapter, code }) => `${chapter} ${code}`)).toEqual([
    "three-breaks TARGET_NOT_FOUND",
    "three-breaks TARGET_HIDDEN",
    "three-breaks TARGET_NOT_FOUND",
    "unknown-write TARGET_NOT_FOUND",
    "reworded LABEL_CHANGED",
    "retyped PAGE_CHANGED",
    "retargeted CHAPTER_EDITED",
    "restarted CHAPTER_EDITED",
    "data PIXELS_CHANGED",
    "moved-into-view PIXELS_CHANGED",
  ]);
  expect(check.result.annotations.map((line) => /title=(\w+)/.exec(line)[1])).toEqual(
    errors.map(({ code }) => code),
  );
});

test("offers `probe` only where it can get to", () => {
  const breaks = check.problems.filter(({ chapter }) => chapter === "three-breaks");
  expect(breaks.map(({ next }) => next.some((line) => line.includes(" probe ")))).toEqual([
    true,
    false,
    false,
  ]);
});

test("a guess sends the lock's writes once, and no other", () => {
  expect(writes).toEqual(["POST /three-breaks/one", "POST /three-breaks/two"]);
  expect(check.problems.find(({ chapter }) => chapter === "unknown-write").message).toContain(
    "going on would send “POST /unknown-write/publish”",
  );
});

test("the HTML report starts with the summary, fits a phone, and its commands run", async () => {
  const browser = await chromium.launch({ executablePath: (await findBrowser({ headed: false })).path });
  try {
    const tab = await browser.newPage({ viewport: { width: 360, height: 700 } });
    await tab.goto(pathToFileURL(copy.path("check.html")).href);
    expect(await tab.locator("h1 ~ ul b").allInnerTexts()).toEqual(
      check.result.overview.map(({ state }) => state),
    );
    expect(await tab.locator("h3").first().innerText()).toMatch(/^Step 1 .* no longer works\.$/);
    expect(await tab.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    const command = await tab.locator("pre", { hasText: "run retargeted" }).innerText();
    const { exitCode, all } = await execa(command, {
      cwd: copy.root,
      shell: true,
      env: plainEnv,
      extendEnv: false,
      all: true,
    });
    expect([exitCode, all.includes("LABEL_CHANGED")]).toEqual([0, false]);
  } finally {
    await browser.close();
  }
});

test("`run` names no changed label after an edit of the chapter's address", async () => {
  expect((await copy.json(["run", "restarted"])).problems).toEqual([]);
});

test("goes on past a broken sign-in step, and sends no write that its lock does not know", async () => {
  const site = (login, user, path, go) => ({
    "/": page(`<button data-testid="${login}" onclick="fetch('${path}', { method: 'POST' }).then(() => { localStorage.user = 1; location.reload() })">Sign in</button>
      <b data-testid="${user}" hidden>Ada</b><script>$("b").hidden = !localStorage.user</script>${button("go", go)}`),
    [`POST ${path}`]: "",
  });
  await using app = await serve(site("login", "user", "/session", "Add"));
  const admin = { steps: [{ action: "click", testid: "login" }], verify: { testid: "user" } };
  await using book = await project({
    "manifest/manual.yaml": manual(app.url, { roles: { admin }, timeout: 3000 }),
    "manifest/10-a.yaml": { title: "A", role: "admin", steps: [{ action: "click", testid: "go" }] },
  });
  await book.json(["run"]);

  Object.assign(app.routes, site("sign-in", "account", "/session", "Create"));
  const { problems, exitCode } = await book.json(["check"]);
  expect([exitCode, ...problems.map(({ code, file }) => `${code} ${file}`)]).toEqual([
    1,
    "TARGET_NOT_FOUND manifest/manual.yaml",
    "TARGET_NOT_FOUND manifest/manual.yaml",
    "LABEL_CHANGED manifest/10-a.yaml",
  ]);
  expect(problems[0].message).toContain("It is likely { testid: sign-in } now.");

  Object.assign(app.routes, site("sign-in", "user", "/accounts", "Add"));
  expect((await book.json(["check"])).result.chapters[0].status).toBe("not_run");
  expect(app.received).not.toContain("POST /accounts");
});
