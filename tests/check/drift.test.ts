import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { manual, project, serve } from "../support/project.js";
import { addChapter, filesOf, site, told } from "./site.js";

let made: Awaited<ReturnType<typeof site>>;
beforeAll(async () => {
  made = await site();
});
beforeEach(() => void made.change());
afterAll(() => made.remove());

test("is quiet when only the font smoothing differs", async () => {
  made.change({ css: "body { -webkit-text-stroke: .15px; text-rendering: geometricPrecision }" });
  const { result, problems, exitCode } = await made.json(["check"]);
  expect([problems, exitCode, result.pictures]).toEqual([[], 0, { compared: 3, uncompared: 0 }]);
});

test("names a changed label once, and changes no file", async () => {
  made.change({ add: "Create" });
  const before = await filesOf(made);
  const check = await made.json(["check"]);
  expect(told(check)).toEqual([
    "LABEL_CHANGED manifest/20-add.yaml:6 “Add” is now “Create”, in step 4 of Add a camera. It also shows in 2 pictures.",
  ]);
  expect(check.result.chapters.map(({ status }) => status)).toEqual(["current", "changed"]);
  expect(check.exitCode).toBe(1);
  expect(await filesOf(made)).toEqual(before);
});

test("names controls that appeared, and writes that differ, in a clone with only the lock", async () => {
  await using clone = await made.clone(["manifest"]);
  const quiet = await clone.json(["check"]);
  expect([quiet.problems, quiet.result.pictures]).toEqual([[], { compared: 0, uncompared: 3 }]);

  made.change({ help: "<button>Help</button> <button>Export</button> <a href='/x'>Plans</a>", sends: 2 });
  expect(told(await clone.json(["check"]))).toEqual([
    "WRITES_CHANGED manifest/20-add.yaml:6 The writes differ in step 4 of Add a camera: the app now sends “POST /api/cameras” twice instead of once.",
    "CONTROL_APPEARED manifest/10-tour.yaml:3 The “Export” button and the “Plans” link appeared in picture home of Tour and picture saved of Add a camera.",
  ]);
});

test("names a control that left, and a step that no longer works", async () => {
  made.change({ help: "", saveId: "submit" });
  const before = await filesOf(made);
  const check = await made.json(["check"]);
  expect(told(check)).toEqual([
    expect.stringMatching(
      /^TARGET_NOT_FOUND manifest\/20-add.yaml:6 Step 4 of Add a camera no longer works\. .* It is likely { testid: submit } now\./,
    ),
    "CONTROL_LEFT manifest/10-tour.yaml:3 The “Help” button left picture home of Tour and picture saved of Add a camera.",
  ]);
  expect(check.problems[0].next[0]).toMatch(/ repair add$/);
  expect(await filesOf(made)).toEqual(before);
});

test("sees one changed digit, against the published picture or else the Record", async () => {
  made.change({ count: 8 });
  for (const folders of [
    ["manifest", "output"],
    ["manifest", ".manualwright"],
  ]) {
    await using clone = await made.clone(folders);
    if (!folders.includes("output"))
      await clone.write("output/en/images/home.png", "version https://git-lfs.github.com/spec/v1\n");
    expect(told(await clone.json(["check", "tour"]))).toEqual([
      "PIXELS_CHANGED manifest/10-tour.yaml:3 Only pixels changed: picture home of Tour looks different at the top left (en).",
    ]);
  }
});

test("tells what the author changed from what the app changed", async () => {
  await using clone = await made.clone();
  await clone.write("output/en/tour.md", (await clone.read("output/en/tour.md")).replaceAll("\n", "\r\n"));
  await clone.write(
    "manifest/10-tour.yaml",
    `intro: Look around.\n${await clone.read("manifest/10-tour.yaml")}`,
  );
  await clone.write(
    "manifest/20-add.yaml",
    addChapter.replace("steps:", "steps:\n  - { action: hover, testid: open }"),
  );
  await clone.write("manifest/30-new.yaml", "title: New\nsteps:\n  - action: screenshot\n");
  await clone.write("manifest/40-torn.yaml", "title: Torn\nsteps:\n  - action: screenshot\n");
  await clone.write("manifest/lock/torn.json", "<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> main\n");
  expect(told(await clone.json(["check"]))).toEqual([
    expect.stringMatching(/^MERGE_CONFLICT manifest\/lock\/torn.json:1 /),
    "PAGE_CHANGED manifest/10-tour.yaml:2 The published text of Tour is out of date (en): output/en/tour.md lacks “Look around.”.",
    "CHAPTER_EDITED manifest/20-add.yaml:3 The steps of Add a camera have been edited since its lock was written. Run it, and commit manifest/lock/.",
    "CHAPTER_NOT_LOCKED manifest/30-new.yaml:3 New has no lock for en. Run it, and commit manifest/lock/.",
  ]);
});

test("a renamed control that a step names by its words is one problem in all editions", async () => {
  const chapter = addChapter.replace("testid: save", "target: { role: button, name: Add }");
  await using named = await site({ variants: { dark: { colorScheme: "dark" } } }, chapter);
  named.change({ add: "Create" });
  const check = await named.json(["check", "add"]);
  expect(told(check)).toEqual([
    expect.stringMatching(
      /^TARGET_NOT_FOUND manifest\/20-add.yaml:6 “Add” is now “Create”, so step 4 of Add a camera no longer works\. /,
    ),
    // Past the broken step, the chapter goes on to the write that its lock knows.
    expect.stringMatching(/^RESET_MISSING /),
  ]);
  expect(check.result.chapters.map(({ status }) => status)).toEqual(["failed", "failed"]);
});

test("a control that has left one row of many is named with its row", async () => {
  const row = (name, cell = "<button>Remind</button>") => `<tr><td>${name}</td><td>${cell}</td></tr>`;
  await using app = await serve({ "/": `<!doctype html><table>${row("Acme")}${row("Globex")}</table>` });
  await using copy = await project({
    "manifest/manual.yaml": manual(app.url),
    "manifest/10-remind.yaml": `title: Remind
steps:
  - { action: click, target: { role: button, name: Remind, within: { role: row, hasText: Globex } } }
`,
  });
  await copy.json(["run"]);
  app.routes["/"] = `<!doctype html><table>${row("Acme")}${row("Globex", "")}</table>`;
  expect(told(await copy.json(["check"]))).toEqual([
    expect.stringContaining("“Remind” is gone from the row “Globex”, so step 1"),
  ]);
});
