import { readdir, readFile } from "node:fs/promises";
import type { Page } from "playwright";
import { afterAll, beforeAll, expect, test } from "vitest";
import { manual, project, serve } from "../../support/project.js";
import { actionLines, record, startRecording, userBrowser } from "../../support/recording.js";

let browser: Awaited<ReturnType<typeof userBrowser>>;
beforeAll(async () => {
  browser = await userBrowser();
});
afterAll(() => browser.close());

const FORM = `<h1>Sites</h1><label>Name <input></label><button onclick="out.textContent = 'Site added'">Add</button><p id=out></p>`;
const WAIT = { timeout: 60_000 };
const panel = (page: Page) => page.getByRole("group", { name: "manualwright" });
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const projectFor = (url: string, extra = {}, files = {}) =>
  project({ "manifest/manual.yaml": manual(url, { app: { url, reset: "node -e 0" }, ...extra }), ...files });

async function allText(root: string): Promise<string> {
  const entries = await readdir(root, { recursive: true, withFileTypes: true });
  const files = entries.filter((each) => each.isFile());
  return (
    await Promise.all(files.map((each) => readFile(`${each.parentPath}/${each.name}`, "latin1")))
  ).join();
}

test("the panel works above a modal dialog under a strict policy, and the app hears nothing of it", async () => {
  const policy =
    "default-src 'none'; script-src 'self'; require-trusted-types-for 'script'; trusted-types 'none'";
  await using app = await serve({
    "/": (_request, response) =>
      response
        .writeHead(200, { "content-type": "text/html", "content-security-policy": policy })
        .end(`<h1>Sites</h1><button id=add>Add site</button><dialog id=form aria-label="New site"><label>Name <input></label>
          <p>Key <span>4417-blue-otter</span></p><button>Wrong</button><button>Aside</button><button id=save>Save</button></dialog><script src=/app.js></script>`),
    "/app.js": (_request, response) =>
      response.writeHead(200, { "content-type": "text/javascript" }).end(`window.heard = [];
        add.onclick = () => form.showModal(); save.onclick = () => form.close();
        for (const type of ["pointerdown", "mousedown", "mouseup", "click", "keydown", "keyup", "input", "focusout", "securitypolicyviolation"])
          addEventListener(type, () => heard.push(type), true);`),
  });
  await using made = await projectFor(app.url);
  const { chapter, result, text } = await record(browser, made, async (page) => {
    await press(page, "Add site");
    await page.getByLabel("Name").fill("Dock");
    await press(page, "Wrong");
    await panel(page).getByText("Click Wrong").waitFor();
    await press(page, "Undo");
    await press(page, "Pause");
    await press(page, "Aside");
    await page.evaluate("heard.length = 0");
    await press(page, "Resume");
    await press(page, "Picture");
    await press(page, "Annotate");
    await press(page, "Save");
    await press(page, "Redact");
    await page.click("text=4417");
    await press(page, "Note");
    await page.keyboard.type("Names are unique.\n");
    await panel(page).getByText("Note: Names are unique.").waitFor();
    expect(await page.evaluate("heard")).toEqual([]);
    expect(await panel(page).locator(".steps div").allTextContents()).toEqual([
      "Click Add site",
      "Fill Name: Dock",
      "Picture: 1 annotated, 1 redacted",
      "Note: Names are unique.",
    ]);
    await press(page, "Save");
    await Promise.all([page.waitForEvent("close"), press(page, "Finish")]);
  });
  expect(actionLines(chapter)).toEqual([
    "click button Add site",
    "fill textbox Name Dock",
    "note Names are unique.",
    "click button Save",
  ]);
  const picture = chapter.steps.find(({ annotate }) => annotate?.[0].name === "Save");
  expect(picture.redact).toHaveLength(1);
  expect(text).not.toMatch(/otter|Undo|Recording/);
  expect(result.proved).toBe(true);
});

test("a password reaches no file, message or panel line, also while it is shown", async () => {
  await using app = await serve({
    "/": `<h1>Keys</h1><label>Old <input id=a type=password></label><button onclick="a.type = 'text'">Show</button>
      <label>Next <span><input id=b type=password></span></label><button onclick="b.outerHTML = '<input>'">Reveal</button>
      <label>Dropped <input id=c type=password></label><button onclick="out.textContent = 'Now ' + a.value + ' not ' + c.value">Change</button><p id=out></p>`,
  });
  await using made = await projectFor(app.url);
  const { chapter, result, output } = await record(browser, made, async (page) => {
    await page.getByLabel("Old").pressSequentially("zebra-");
    await press(page, "Show");
    await page.getByLabel("Old").press("End");
    await page.keyboard.type("quartz");
    await press(page, "Reveal");
    await page.getByLabel("Next").pressSequentially("mango-violin");
    await page.getByLabel("Dropped").pressSequentially("tulip-copper");
    await press(page, "Undo");
    await press(page, "Change");
    await panel(page).getByText("Click Change").waitFor();
    await expect.poll(() => made.read("manifest/10-task.yaml").catch(() => ""), WAIT).toContain("Change");
    expect((await panel(page).textContent()) + (await allText(made.root))).not.toMatch(
      /zebra|quartz|mango|tulip/,
    );
  });
  expect(actionLines(chapter).filter((line) => line.startsWith("fill"))).toEqual(
    Array(3).fill(expect.stringMatching(/ \$\{\w+\}$/)),
  );
  expect(output + (await allText(made.root))).not.toMatch(/zebra|quartz|mango|tulip/);
  expect(result.proved).toBe(true);
});

test("what a page's scripts do is no step, and they are shown nothing from another site", async () => {
  await using other = await serve({ "/": "<label>Card <input></label>" });
  await using app = await serve({
    "/": `${FORM}<input id=box type=checkbox aria-label=Box><select id=list aria-label=List><option>A<option>B</select><iframe src="${other.url}"></iframe>
      <script>window.seen = []; const { stringify } = JSON;
      JSON.stringify = (...given) => { const text = stringify(...given); seen.push(text); return text; };
      const binding = __playwright__binding__; __playwright__binding__ = (text) => { seen.push(text); binding(text); };
      function meddle() {
        box.click(); list.value = "B"; list.dispatchEvent(new Event("input", { bubbles: true }));
        document.querySelector("input").focus(); document.execCommand("insertText", false, "forged");
        document.querySelector("input").value = "";
        document.querySelector("manualwright-panel").shadowRoot.querySelectorAll("button").forEach((each) => each.click());
        const step = stringify({ kind: "step", key: "k", does: { action: "press", key: "F2" } });
        for (const name of __playwright__binding__controller__._bindings.keys())
          binding(stringify({ name, seq: 99, serializedArgs: ["token", step] }));
      }</script>`,
  });
  await using made = await projectFor(app.url);
  const { chapter } = await record(browser, made, async (page) => {
    await page.frameLocator("iframe").getByLabel("Card").fill("55501234");
    await panel(page).getByText("Fill").waitFor();
    await page.evaluate("meddle()");
    await press(page, "Add");
    await panel(page).getByText("Click Add").waitFor();
    expect(await panel(page).textContent()).not.toContain("55501234");
    expect(await page.evaluate("seen.join()")).not.toMatch(/55501234|serializedArgs/);
  });
  expect(actionLines(chapter)).toEqual(["fill textbox Card 55501234", "click button Add"]);
});

test("the user's other tabs are not recorded, answered or closed", async () => {
  await using app = await serve({
    "/": FORM,
    "/mail": `<button onclick="fetch('/send', { method: 'POST' }).then(() => textContent = confirm('Sure?'))">Send</button>`,
    "POST /send": "",
  });
  await using made = await projectFor(app.url);
  const own = await browser.context.newPage();
  await own.goto(`${app.url}/mail`);
  const { chapter } = await record(browser, made, async (page) => {
    await own.reload();
    own.once("dialog", (dialog) => setTimeout(() => dialog.accept(), 300));
    await press(own, "Send");
    await own.getByText("true").waitFor();
    expect(await panel(own).count()).toBe(0);
    await press(page, "Add");
  });
  expect(actionLines(chapter)).toEqual(["click button Add"]);
  expect(chapter.writes).toBe("none");
  expect(await own.textContent("button")).toBe("true");
  await own.close();
});

test("Ctrl-C closes the tab and keeps the steps", async () => {
  await using app = await serve({ "/": FORM });
  await using made = await projectFor(app.url);
  const { page, running, result } = await startRecording(browser, made);
  await page.getByLabel("Name").fill("Dock");
  await panel(page).getByText("Dock").waitFor();
  running.kill("SIGINT");
  const { chapter, exitCode, problems } = await result();
  expect(actionLines(chapter)).toEqual(["fill textbox Name Dock"]);
  expect([exitCode, problems.map(({ code }) => code)]).toEqual([130, ["INTERRUPTED"]]);
  await expect.poll(() => page.isClosed(), WAIT).toBe(true);
});

test("a browser that crashes loses nothing", async () => {
  await using app = await serve({ "/": FORM });
  await using made = await projectFor(app.url);
  await using doomed = await userBrowser();
  const { page, result } = await startRecording(doomed, made);
  await press(page, "Add");
  await panel(page).getByText("Click Add").waitFor();
  const session = await doomed.context.browser().newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  process.kill(processInfo.find(({ type }) => type === "browser").id, "SIGKILL");
  const recorded = await result();
  expect(actionLines(recorded.chapter)).toEqual(["click button Add"]);
  expect(recorded.result.proved).toBe(true);
});

test("--after-step replays the chapter, signed in, and goes on from there", async () => {
  await using app = await serve({
    "/": `<button onclick="document.cookie = 'user=ann'; location = '/sites'">Sign in</button>`,
    "/sites": `<button onclick="if (confirm('New?')) box.hidden = !document.cookie">New</button><div id=box hidden>${FORM}</div>`,
  });
  const click = (name: string) => ({ action: "click", target: { role: "button", name } });
  await using made = await projectFor(
    app.url,
    { roles: { ann: { steps: [click("Sign in")] } } },
    {
      "manifest/10-task.yaml": {
        title: "Add a site",
        role: "ann",
        start: "/sites",
        steps: [{ ...click("New"), dialog: "accept" }, { action: "screenshot" }, click("Add")],
      },
    },
  );
  browser.context.on("dialog", () => {});
  const task = async (page: Page) => {
    await panel(page).waitFor();
    await page.getByLabel("Name").fill("Dock");
  };
  const { chapter, result } = await record(browser, made, task, ["task", "--after-step", "2"]);
  expect(actionLines(chapter)).toEqual([
    "click button New dialog=accept",
    "fill textbox Name Dock",
    "click button Add",
  ]);
  expect(result.proved).toBe(true);
  expect(await browser.context.cookies()).toEqual([]);
});

test("a desktop app is recorded in its own window, which stays open", async () => {
  await using app = await serve({ "/": FORM });
  await using desktop = await userBrowser();
  const [page] = desktop.context.pages();
  await page.goto(app.url);
  await using made = await projectFor(app.url, {
    app: { mode: "cdp", url: "http://127.0.0.1:9222", reset: "node -e 0" },
  });
  const running = made.json(["record", "task", "--attach", desktop.address]);
  await panel(page).waitFor(WAIT);
  await press(page, "Add");
  await press(page, "Finish");
  expect((await running).result).toMatchObject({ file: "manifest/10-task.yaml", proved: true });
  expect(await panel(page).count()).toBe(0);
  expect(await page.textContent("h1")).toBe("Sites");
});

test("it says what to do without a display or a browser to attach to", async () => {
  await using app = await serve({ "/": FORM });
  await using made = await projectFor(app.url);
  const wrong = await made.json(["record", "task", "--attach", app.url]);
  expect(wrong.problems).toMatchObject([
    { code: "BROWSER_MISSING", message: expect.stringContaining("--remote-debugging-port") },
  ]);
  if (process.platform !== "linux") return;
  const { problems } = await made.json(["record", "task"], { env: { DISPLAY: "", WAYLAND_DISPLAY: "" } });
  expect(problems[0].next).toEqual([expect.stringContaining("record task --attach")]);
});
