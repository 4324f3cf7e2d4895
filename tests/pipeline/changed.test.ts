import { renameSync, rmSync } from "node:fs";
import { cp, readdir, rm } from "node:fs/promises";
import { expect, test } from "vitest";
import { childrenOf, clicking, notesApp, notesProject, snapshot } from "./notes.js";

const work = ({ result }) =>
  result.chapters.map(({ chapter, work, reason }) =>
    work === "none" ? chapter : `${chapter} ${work}: ${reason}`,
  );

// Playwright is CommonJS, so whatever loads it passes through require's cache.
const REPORT_PLAYWRIGHT = `process.on("exit", () => {
  if (Object.keys(require.cache).some((file) => file.includes("playwright"))) console.error("Playwright was loaded");
});`;

test("--changed does the least work, and says why", async () => {
  await using app = await notesApp();
  const chapters = { a: clicking("add"), b: clicking("view", { needs: ["a"] }), c: clicking("view") };
  await using folder = await notesProject(app, chapters, {
    app: { url: app.url, reset: app.reset, sources: ["src"] },
  });
  await folder.write("src/app.js", "one");
  await folder.write("spy.cjs", REPORT_PLAYWRIGHT);
  const changed = () => folder.json(["run", "--changed"], { env: { NODE_OPTIONS: "--require ./spy.cjs" } });
  expect((await changed()).output).toContain("Playwright was loaded");

  const [requests, files] = [app.received.length, await snapshot(folder)];
  const idle = await changed();
  expect([work(idle), idle.problems]).toEqual([["a", "b", "c"], []]);
  await rm(folder.path("output"), { recursive: true });
  await rm(folder.path("manifest/lock"), { recursive: true });
  await changed();
  expect(await snapshot(folder)).toEqual(files);
  await folder.write("manifest/3-c.yaml", clicking("view", { title: "Look at the notes" }));
  const reworded = await changed();
  expect(work(reworded)).toEqual(["a", "b", "c rendered: its wording changed"]);
  expect(await folder.read("output/en/index.md")).toContain("Look at the notes");
  expect(idle.output + reworded.output).not.toContain("Playwright was loaded");
  expect(app.received.length).toBe(requests);

  await folder.write("manifest/1-a.yaml", clicking("view"));
  const picture = (await readdir(folder.path(".manualwright/records/en/c"))).find((name) =>
    name.endsWith(".png"),
  );
  await folder.write(`.manualwright/records/en/c/${picture}`, "torn");
  expect(work(await changed())).toEqual([
    "a replayed: its steps changed",
    "b replayed: a chapter that it needs changed",
    "c replayed: its Record is damaged",
  ]);

  await folder.write("src/app.js", "two");
  const sources = await folder.json(["run", "c", "--changed"]);
  expect(work(sources)).toEqual(["c replayed: the app's sources changed"]);
});

test("--changed makes a lost list of generated files again, and leaves a newer card alone", async () => {
  await using app = await notesApp();
  await using folder = await notesProject(app, { a: clicking("view") });
  await folder.json(["run"]);
  const whole = await snapshot(folder);
  await rm(folder.path("output/.generated.json"));
  expect((await folder.json(["run", "--changed"])).problems).toMatchObject([
    { severity: "warning", code: "SOURCES_MISSING", message: expect.stringContaining("cannot see the app") },
  ]);
  expect([await folder.read("output/.generated.json"), await snapshot(folder)]).toEqual([
    expect.stringContaining("en/index.md"),
    whole,
  ]);

  const card = '{ "formatVersion": 2 }';
  await folder.write("output/evidence/en/a.json", card);
  expect((await folder.json(["run"])).problems).toMatchObject([{ code: "FORMAT_NEWER", chapter: "a" }]);
  expect(await folder.read("output/evidence/en/a.json")).toBe(card);
});

test("--watch runs what was edited in the same browser, and outlives a broken manual.yaml", async () => {
  await using app = await notesApp();
  await using folder = await notesProject(app, { a: clicking("view"), b: clicking("view") });
  const watching = folder.start(["run", "--watch", "--json"]);
  const rounds = watching[Symbol.asyncIterator]();
  const round = async () => JSON.parse((await rounds.next()).value);
  try {
    expect((await round()).result.chapters).toHaveLength(2);
    const browser = await childrenOf(watching.pid);
    await folder.write("manifest/2-b.yaml", clicking("add"));
    expect(work(await round())).toEqual(["a", "b replayed: its steps changed"]);
    expect([browser.length, await childrenOf(watching.pid)]).toEqual([1, browser]);

    const manual = await folder.read("manifest/manual.yaml");
    await folder.write("manifest/manual.yaml", "title: [");
    expect((await round()).ok).toBe(false);
    await folder.write("manifest/manual.yaml", manual);
    expect(work(await round())).toEqual(["a", "b"]);

    await cp(folder.path("manifest"), folder.path("copy"), { recursive: true });
    rmSync(folder.path("manifest"), { recursive: true });
    renameSync(folder.path("copy"), folder.path("manifest"));
    expect(work(await round())).toEqual(["a", "b"]);
    await folder.write("manifest/1-a.yaml", clicking("add"));
    expect(work(await round())).toEqual(["a replayed: its steps changed", "b"]);
  } finally {
    watching.kill("SIGINT");
  }
  expect((await watching).exitCode).toBe(130);
});
