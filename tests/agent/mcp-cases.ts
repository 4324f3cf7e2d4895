import { existsSync } from "node:fs";
import { symlink } from "node:fs/promises";
import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { manual, project, serve } from "../support/project.js";
import { connect } from "./client.js";
import { addItem, getHelp, KEY, PASSWORD, shop, snapshot } from "./shop.js";

const READING = ["usage", "context", "read_chapter", "screens", "probe", "look", "validate", "review"];
const WRITE = "POST /api/items";

async function setUp(transport, args, files = {}) {
  const app = await shop();
  const signIn = [
    { action: "fill", testid: "password", text: "${SHOP_PASSWORD}" },
    { action: "click", testid: "sign-in" },
  ];
  const settings = manual(app.url, { redact: [{ testid: "api-key" }], roles: { clerk: { steps: signIn } } });
  const reset = `node -e "require('fs').appendFileSync('resets.txt', 'x')"`;
  const book = await project({
    "manifest/manual.yaml": { ...settings, app: { url: app.url, reset } },
    "manifest/10-help.yaml": getHelp,
    "manifest/20-add.yaml": addItem,
    "manifest/30-later.yaml": { ...getHelp, needs: ["add"] },
    "manifest/flows/open-form.yaml": addItem.steps.slice(0, 2),
    ...files,
  });
  onTestFinished(() => Promise.all([app.close(), book.remove()]));
  const env = { SHOP_PASSWORD: PASSWORD, OTHER_TOKEN: "other-token-1", EXTRA: "extra-token-2" };
  return { app, book, ...(await connect(transport, book, args, env)) };
}

function expectRefused({ isError, problems }, gate, code = "GATE_CLOSED") {
  expect([isError, problems.map((each) => each.code)]).toEqual([true, [code]]);
  expect(problems[0].message).toContain(`--allow ${gate}`);
}

const refOf = (text, label) => Number(new RegExp(`(\\d+) ${label}( |$)`, "m").exec(text)[1]);

/** Every tool and every gate, over one transport. */
export function mcpCases(transport) {
  test("with no gate open, a client can learn and look, and nothing clicks", async () => {
    const { app, book, client, call } = await setUp(transport, []);
    const before = await snapshot(book.root);
    const { tools } = await client.listTools();
    expect(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual(
      READING.map((name) => [name, true]),
    );

    expect((await call("usage")).text).toMatch(/- act \(closed\).*`screenshot`.*next: probe/s);
    expect((await call("context")).text).toContain("manifest/20-add.yaml: Add an item");
    expect(parse((await call("read_chapter", { id: "help" })).text.replace(/next: .*/, ""))).toEqual(getHelp);
    const { resources } = await client.listResources();
    expect(resources.map(({ uri }) => uri.replace("manualwright://", ""))).toEqual([
      "usage",
      "context",
      "chapters/help",
      "chapters/add",
      "chapters/later",
    ]);
    for (const { uri } of resources)
      expect((await client.readResource({ uri })).contents[0].text).toMatch(/steps/);
    expect((await client.listPrompts()).prompts.map(({ name }) => name)).toEqual([
      "write_chapter",
      "mend_chapter",
    ]);
    const prompt = await client.getPrompt({ name: "write_chapter", arguments: { task: "Explain stock" } });
    expect(prompt.messages[0].content.text).toMatch(/## A chapter.*Explain stock/s);
    expect(
      (await client.getPrompt({ name: "mend_chapter", arguments: { id: "add" } })).messages[0].content.text,
    ).toContain("add fails");
    expect((await call("validate")).structuredContent).toEqual({
      ok: true,
      command: "validate",
      result: { valid: true, chapters: ["help", "add", "later"], next: ["probe"] },
      problems: [],
    });
    expect((await call("review", { ids: ["help"] })).codes).toEqual(["RECORD_STALE"]);
    expect(app.received).toEqual([]);

    const probed = await call("probe");
    expect(probed.text.replace(/\d+ /g, "").split("\n")).toEqual([
      "Shop · /",
      "heading: Stock",
      "button: Add item | Help | Photo | Sign in",
      "link: About",
      "textbox: Password",
      "next: look {detail:true}; probe {url}",
    ]);
    const { result } = await book.json(["probe", "--all"], { env: { SHOP_PASSWORD: PASSWORD } });
    expect(probed.result.scene).toEqual(probed.text.split("\n").slice(0, -1));
    expect(JSON.stringify(probed.structuredContent).length).toBeLessThan(probed.text.length + 150);
    expect((await call("probe", { all: true })).structuredContent).toMatchObject({
      ok: true,
      command: "probe",
      result: { elements: result.elements },
      problems: [],
    });
    expect((await call("look", { find: "help" })).text).toMatch(
      /^Shop · \/\nbutton \d+ Help \{ testid: help \}\nnext/,
    );
    const text = await call("look", { text: true });
    expect(text.text).toContain("Key: [redacted]");
    expect(JSON.stringify([probed, text, await call("look", { detail: true })])).not.toContain(KEY);
    expect((await call("probe", { url: "/about" })).text).toMatch(/^About · \/about\n/);

    for (const place of [
      { after: ["click:help"] },
      { after: "click:help" },
      { chapter: "help" },
      { chapter: "later", step: 0 },
      { role: "clerk" },
    ]) {
      expectRefused(await call("probe", place), "act");
    }
    expectRefused(await call("act", { steps: ["click:help"] }), "act");
    expectRefused(await call("flow_open-form"), "act");
    expectRefused(await call("save_chapter", { id: "x", title: "X", steps: ["click:help"] }), "files");
    expectRefused(await call("run"), "files");
    expectRefused(await call("screenshot"), "screenshots");
    expect((await call("prob")).text).toContain('Did you mean "probe"?');
    expect((await call("probe", { step: "one" })).codes).toEqual(["CALL_INVALID"]);
    expect(
      [...new Set(app.received)].filter((each) => !each.startsWith("HEAD") && !each.includes("favicon")),
    ).toEqual(["GET /", "GET /about"]);
    expect(await snapshot(book.root)).toEqual(before);
  });

  test("the structured result has the alerts, and the controls without a test id", async () => {
    const { app, call } = await setUp(transport, ["--allow", "act"]);
    const alert = `The disk is nearly full. ${"Remove some recordings. ".repeat(3)}Then try again.`;
    app.routes["/disk"] = `<h1 data-testid="title">Disk</h1><div role="alert">${alert}</div>
      <button onclick="said.textContent = 'Nothing to remove'">Clean up</button><p id="said" role="status"></p>`;
    const probed = JSON.stringify((await call("probe", { url: "/disk" })).structuredContent);
    expect([probed.includes(alert), probed]).toEqual([true, expect.stringMatching(/button: \d+ Clean up/)]);
    const { result } = await call("act", { steps: [{ action: "click", target: { text: "Clean up" } }] });
    expect(result.changes.join()).toContain("Nothing to remove");
  });

  test("act takes steps and says what changed, but no tool lets a write through", async () => {
    const { app, book, call, names } = await setUp(transport, ["--allow", "act,files"]);
    expect(await names()).toEqual([...READING, "act", "save_chapter", "run", "flow_open-form"]);
    const help = refOf((await call("probe")).text, "Help");
    const helped = await call("act", { steps: [{ action: "click", ref: help }], all: true });
    expect(helped.structuredContent).toMatchObject({
      ok: true,
      command: "act",
      result: { done: 1, added: [{ testid: "tips" }], removed: [] },
    });
    expect(helped.text).not.toContain("Add item");
    expect(app.count("GET /clicked")).toBe(1);
    expect((await call("act", { steps: ["click:help", { action: "clik" }] })).codes).toEqual([
      "UNKNOWN_ACTION",
    ]);
    expect(app.count("GET /clicked")).toBe(1);

    const opened = await call("flow_open-form");
    expect(opened.text).toMatch(/Now at Shop · \/ · dialog New item.*new textbox: \d+ Name =Lamp/s);
    expect(opened.result.changes).toEqual(opened.text.split("\n").slice(1, -1));
    const inside = await call("look", { within: { testid: "item-dialog" }, find: "button" });
    expect(inside.text.split("\n").slice(1, -1)).toEqual([
      `button ${refOf(opened.text, "Save")} Save { testid: item-save }`,
    ]);
    const stopped = await call("act", { steps: "fill:item-name=Desk,click:item-save,expect:toast" });
    expectRefused(stopped, "write", "WRITE_BLOCKED");
    expect(stopped.result).toMatchObject({
      done: 1,
      total: 3,
      stoppedAt: 2,
      writes: [{ path: "/api/items", outcome: "stopped" }],
    });
    expect((await call("act", { steps: ["expect:item-name"] })).codes).toEqual([]);
    const missed = await call("act", { steps: ["click:item-sav"] });
    expect([missed.codes, missed.problems[0].candidates[0].testid]).toEqual([
      ["TARGET_NOT_FOUND"],
      "item-save",
    ]);

    for (const chapter of ["add", "later"]) {
      expectRefused(await call("probe", { chapter }), "write", "WRITE_BLOCKED");
      expect((await call("run", { chapter })).text).toContain("--allow write");
    }
    expect((await call("probe", { role: "clerk", after: ["click:help"] })).codes).toEqual([]);
    expect((await call("run", { ids: ["help"] })).result.chapters).toMatchObject([
      { chapter: "help", verdict: "passed" },
    ]);
    expect([app.count(WRITE), app.count("POST /api/session"), existsSync(book.path("resets.txt"))]).toEqual([
      0,
      1,
      false,
    ]);
  });

  test("with every gate open, steps become a chapter that runs, with no secret in it", async () => {
    const { app, book, call, names } = await setUp(transport, ["--allow", "act,write,files,screenshots"]);
    expect(await names()).toContain("screenshot");
    const typed = "typed-secret-77";
    await call("act", { steps: [{ action: "fill", testid: "password", text: typed }] });
    const name = refOf((await call("flow_open-form")).text, "Name");
    const shot = { action: "screenshot", annotate: [{ ref: name, legend: "As customers see it" }] };
    const acted = await call("act", { steps: [shot, "click:item-save", "expect:toast=Item was created"] });
    expect(acted.text).toMatch(/^3 steps done\.\nwrite: POST \/api\/items 200\n.*Item was created/s);
    expect(app.count(WRITE)).toBe(1);
    const [, picture] = (await call("screenshot")).content;
    expect(await sharp(Buffer.from(picture.data, "base64")).metadata()).toMatchObject({
      format: "png",
      width: 800,
      height: 600,
    });

    const saved = await call("save_chapter", {
      id: "stock",
      title: "Stock up",
      outcome: `Done with ${typed}.`,
    });
    expect([saved.codes, saved.result.file]).toEqual([["SECRET_REPLACED"], "manifest/40-stock.yaml"]);
    const { steps, ...keys } = parse(await book.read(saved.result.file));
    expect(keys).toEqual({
      title: "Stock up",
      writes: [{ request: WRITE, count: 1 }],
      outcome: "Done with [redacted].",
    });
    expect(steps).toEqual([
      { action: "fill", testid: "password", text: "${MANUALWRIGHT_SECRET_STOCK_1}" },
      { action: "use", flow: "open-form" },
      { action: "screenshot", annotate: [{ testid: "item-name", legend: "As customers see it" }] },
      ...addItem.steps.slice(3),
    ]);
    expect((await call("save_chapter", { id: "stock", title: "Again" })).codes).toEqual(["CHAPTER_EXISTS"]);
    const kept = await book.read(saved.result.file);
    expect(
      (
        await call("save_chapter", {
          id: "stock",
          title: "Bad",
          steps: [{ action: "clik" }],
          overwrite: true,
        })
      ).codes,
    ).toEqual(["UNKNOWN_ACTION"]);
    expect(await book.read(saved.result.file)).toBe(kept);

    const known = [{ action: "fill", testid: "password", text: PASSWORD }, ...steps.slice(1)];
    const again = await call("save_chapter", {
      id: "stock",
      ...keys,
      outcome: "It is in stock.",
      steps: known,
      overwrite: true,
    });
    expect([again.codes, parse(again.result.text).steps[0].text]).toEqual([[], "${SHOP_PASSWORD}"]);
    expect((await call("run", { ids: ["stock"] })).codes).toEqual([]);
    expect([app.count(WRITE), await book.read("resets.txt")]).toEqual([2, "x"]);
    expect((await call("review", { ids: ["stock"] })).result.chapters).toEqual([
      { id: "stock", passed: true },
    ]);
    expect(JSON.stringify(await snapshot(book.root))).not.toMatch(new RegExp(`${typed}|${PASSWORD}|${KEY}`));
  });

  test("a client reaches only the app, the project's ordinary files and its variables", async () => {
    const [elsewhere, outside] = [
      await serve({ "/": "<h1>Elsewhere</h1>" }),
      await project({ "private.txt": "mine" }),
    ];
    onTestFinished(() => Promise.all([elsewhere.close(), outside.remove()]));
    const files = { ".env": "A=1", "photo.txt": "a photo" };
    const { app, book, call } = await setUp(
      transport,
      ["--allow", "act,write,files", "--env", "EXTRA"],
      files,
    );
    await symlink(outside.path("private.txt"), book.path("link.txt"));
    app.routes["/links"] = `<a data-testid="away" href="${elsewhere.url}">Away</a>`;
    const before = await snapshot(book.root);
    const typing = (text) => ({ action: "fill", testid: "password", text });
    const refused = [
      ...[
        elsewhere.url,
        elsewhere.url.slice("http:".length),
        `file://${outside.path("private.txt")}`,
        "data:text/html,hi",
      ].map((url) => ({ action: "goto", url })),
      ...[outside.path("private.txt"), "link.txt", ".env"].map((file) => ({
        action: "upload",
        testid: "photo",
        file,
      })),
      ...["${OTHER_TOKEN}", "${plain:OTHER_TOKEN}", "${plain:SHOP_PASSWORD}", { en: "${OTHER_TOKEN}" }].map(
        typing,
      ),
    ];
    for (const step of refused) {
      expect([step, (await call("act", { steps: [step] })).codes]).toEqual([step, ["OUT_OF_REACH"]]);
      expect([step, (await call("save_chapter", { id: "x", title: "X", steps: [step] })).codes]).toEqual([
        step,
        ["OUT_OF_REACH"],
      ]);
    }
    for (const keys of [
      { mocks: [{ request: "GET /", file: "link.txt" }] },
      { start: elsewhere.url },
      { state: [`GET ${elsewhere.url}/`] },
    ]) {
      expect(
        (await call("save_chapter", { id: "x", title: "X", steps: ["click:help"], ...keys })).codes,
      ).toEqual(["OUT_OF_REACH"]);
    }
    expect((await call("save_chapter", { id: "../x", title: "X", steps: ["click:help"] })).codes).toEqual([
      "CALL_INVALID",
    ]);
    expect(await snapshot(book.root)).toEqual(before);

    const allowed = [
      typing("${SHOP_PASSWORD}"),
      typing("${EXTRA}"),
      { action: "upload", testid: "photo", file: "photo.txt" },
    ];
    const acted = await call("act", { steps: allowed });
    expect(acted.codes).toEqual([]);
    expect(JSON.stringify(acted)).not.toContain("extra-token-2");
    expect((await call("probe", { url: elsewhere.url })).codes).toEqual(["OUT_OF_REACH"]);
    expect((await call("act", { steps: "goto:/links,click:away" })).result.stoppedAt).toBe(2);
    await book.write("manifest/50-away.yaml", { title: "Away", steps: [refused[4]] });
    expect((await call("run", { ids: ["away"] })).codes).toEqual(["OUT_OF_REACH"]);
    expect(elsewhere.received).toEqual([]);
  });
}
