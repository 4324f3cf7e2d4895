import { createServer } from "node:net";
import { chromium } from "playwright";
import sharp from "sharp";
import { parse as words } from "shell-quote";
import stringWidth from "string-width";
import { afterAll, expect, test } from "vitest";
import { findBrowser } from "../../cli/driver/browser/search.js";
import { manual, project, serve } from "../support/project.js";

const app = await serve({
  "/": `<title>Cameras</title><button data-testid="add" onclick="d.showModal()">新增攝影機</button><a href="/plain">Help</a>
    <p data-testid="gone" hidden>Gone</p>
    <dialog id="d" data-testid="form"><h2>New camera</h2><input data-testid="name" placeholder="名稱" oninput="ok.disabled=!this.value">
    <input data-testid="live" type="checkbox" checked aria-label="Live"><button id="ok" data-testid="ok" disabled>Add</button></dialog>`,
  "/plain": `<h1>Shop</h1><table><tr><td>Tea<td><button>Edit</button><tr><td>Coffee<td><button>Edit</button></table>
    <div id="menu" style="cursor:pointer;width:20px;height:20px"></div><iframe srcdoc="<button>Edit</button>"></iframe>`,
  "/counts": `<nav><a href="/all">Issues</a></nav><main><a href="/own">Issues <span style="background:#ddd;font-size:12px">3</span></a></main>`,
  "/pick": `<button data-testid="buy" onclick="fetch('/bought')" style="position:fixed;inset:0"><b>Buy</b></button>`,
});
afterAll(app.close);

test("lists a dialog's elements in aligned lines, with no project", async () => {
  await using folder = await project();
  const { stdout, exitCode } = await folder.start(["probe", "--url", app.url, "--after", "click:add"]);
  const [heading, table] = stdout.split("\n\n").map((part) => part.split("\n"));
  expect(exitCode).toBe(0);
  expect(heading).toEqual([
    `Page     Cameras  ${app.url}/`,
    "Dialog   New camera",
    "Window   1600×900",
    "Test ids 4 visible of 6",
  ]);
  expect(table.map((line) => line.replace(/\s+\d+,\d+ .*/, "").split(/ {2,}/))).toEqual([
    ["form", "dialog", '"New camera"'],
    ["name", "textbox", '"名稱"'],
    ["live", "checkbox", '"Live"', "checked"],
    ["ok", "button", '"Add"', "disabled"],
  ]);
  expect(new Set(table.map((line) => stringWidth(line.replace(/\d+,\d+ .*/, "")))).size).toBe(1);
});

test("gives a page without test ids targets that each match one element", async () => {
  await using made = await project({ "manifest/manual.yaml": manual(`${app.url}/plain`) });
  const { result } = await made.json(["probe"]);
  const targets = result.elements.map(({ target }) => target);
  const edit = { role: "button", name: "Edit" };
  expect(targets).toEqual([
    { role: "heading", name: "Shop" },
    { role: "row", hasText: "Tea" },
    { ...edit, within: { role: "row", hasText: "Tea" } },
    { role: "row", hasText: "Coffee" },
    { ...edit, within: { role: "row", hasText: "Coffee" } },
    { css: "#menu" },
    { ...edit, nth: 3 },
  ]);
  const steps = targets.flatMap((target) => [
    "--after",
    JSON.stringify({ action: "expect", target, count: 1 }),
  ]);
  expect((await made.json(["probe", ...steps])).problems).toEqual([]);
});

test("tells twins apart by their place, and not by a count that one of them shows", async () => {
  await using made = await project({ "manifest/manual.yaml": manual(`${app.url}/counts`) });
  const { result } = await made.json(["probe"]);
  expect(result.elements.at(-1).target).toEqual({
    role: "link",
    hasText: "Issues",
    within: { role: "main" },
  });
});

test("shows a chapter's screen after a step, goes on from there, and says how to get back to a failure", async () => {
  await using made = await project({
    "manifest/manual.yaml": manual(app.url),
    "manifest/10-add.yaml": {
      title: "Add",
      steps: [
        { action: "click", testid: "add" },
        { action: "click", testid: "ok" },
      ],
    },
  });
  const failed = await made.json([
    "probe",
    "--chapter",
    "add",
    "--step",
    "1",
    "--after",
    "fill:name=Gate,click:okk",
  ]);
  expect(failed.exitCode).toBe(1);
  expect(failed.problems).toMatchObject([{ code: "TARGET_NOT_FOUND", suggestion: "ok" }]);
  expect(failed.problems[0].candidates[0]).toMatchObject({ testid: "ok", label: "Add", states: [] });
  const pasted = words(failed.problems[0].next[0]);
  const again = await made.json(pasted.slice(pasted.indexOf("probe")));
  expect(again.result.elements.find(({ testid }) => testid === "name").value).toBe("Gate");
  const past = await made.json(["probe", "--chapter", "add", "--step", "3"]);
  expect([past.exitCode, past.problems[0].code]).toEqual([2, "USAGE"]);
});

test("keeps what a chapter redacts out of a listing that names no chapter", async () => {
  const steps = [{ action: "screenshot", redact: [{ testid: "add" }] }];
  await using made = await project({
    "manifest/manual.yaml": manual(app.url),
    "manifest/10-home.yaml": { title: "Home", steps },
  });
  expect((await made.json(["probe"])).result.elements).toMatchObject([
    { testid: "add", label: "[redacted]" },
  ]);
});

// A second connection to the same browser plays the person.
test("--pick prints the target of what is clicked, and keeps the click from the app", async () => {
  const port = await new Promise((resolve) => {
    const server = createServer().listen(0, "127.0.0.1", () => {
      const { port: free } = server.address();
      server.close(() => resolve(free));
    });
  });
  const endpoint = `http://127.0.0.1:${port}`;
  await using made = await project({
    "manifest/manual.yaml": manual(app.url, { app: { mode: "cdp", url: endpoint } }),
  });
  const { path } = await findBrowser({});
  const browser = await chromium.launchPersistentContext("", {
    executablePath: path,
    args: [`--remote-debugging-port=${port}`],
  });
  try {
    const [page] = browser.pages();
    await page.goto(`${app.url}/pick`);
    const picking = made.start(["probe", "--pick", "--json"]);
    await new Promise((resolve) =>
      picking.stderr.on("data", (text) => String(text).includes("Click") && resolve()),
    );
    await page.mouse.click(100, 100);
    const { result } = JSON.parse((await picking).stdout);
    expect(result.elements.map(({ target }) => target)).toEqual([{ testid: "buy" }]);
    expect(app.received).not.toContain("GET /bought");
  } finally {
    await browser.close();
  }
});

test("--picture saves the screen without its secrets, with the numbers of the list", async () => {
  const at = (left) => `position:absolute;top:100px;left:${left}px;width:150px;height:40px`;
  app.routes["/keys"] = `<button style="${at(100)}">Copy</button><button style="${at(300)}">Renew</button>
    <p id="key" style="${at(500)};margin:0;background:#0f0">hunter2-hunter2</p>`;
  const settings = manual(`${app.url}/keys`, { redact: [{ css: "#key" }] });
  await using made = await project({ "manifest/manual.yaml": settings });
  const { result } = await made.json(["probe", "--picture", "shots/a.png"]);
  expect(result.elements.map(({ number, label }) => [number, label])).toEqual([
    [1, "Copy"],
    [2, "Renew"],
  ]);
  const pixels = await sharp(made.path("shots/a.png")).removeAlpha().raw().toBuffer();
  const colour = (x, y) => pixels.subarray((y * 800 + x) * 3, (y * 800 + x + 1) * 3).toString("hex");
  expect([colour(101, 96), colour(301, 96)]).toEqual(["175cd3", "067647"]);
  expect(colour(640, 135)).not.toBe("00ff00");
  const refused = await made.json(["probe", "--picture", "manifest/manual.yaml"]);
  expect(refused.problems.map(({ code }) => code)).toEqual(["USAGE"]);
});
