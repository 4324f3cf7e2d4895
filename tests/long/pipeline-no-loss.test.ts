import { existsSync } from "node:fs";
import { readdir, rm, utimes } from "node:fs/promises";
import { expect, test } from "vitest";
import { clicking, codes, notesApp, notesProject, snapshot, verdicts } from "../pipeline/notes.js";
import { manual, project } from "../support/project.js";

test("a mock that is saved during a run is replayed by --changed, and is not built", async () => {
  await using app = await notesApp();
  const mocks = [{ request: "GET /notes", file: "notes.json" }];
  await using folder = await notesProject(app, { a: clicking("view", { mocks }) });
  await folder.write("notes.json", "[1]");
  app.hold = ({ method }) => method === "GET" && folder.write("notes.json", "[1, 2]");
  expect(codes(await folder.json(["run"]))).toEqual([]);
  expect(codes(await folder.json(["build", "--to", "md"]))).toEqual(["error RECORD_STALE"]);
  expect((await folder.json(["run", "--changed"])).result.chapters).toMatchObject([{ work: "replayed" }]);
  expect(await folder.read("output/en/a.md")).toContain("Count: 2");
});

test("a suspended run does not replace the files of a later one", async () => {
  await using app = await notesApp();
  await using folder = await notesProject(
    app,
    { a: clicking("view", { title: "Old" }) },
    { timeout: 120_000 },
  );
  const first = folder.start(["run", "--json"]);
  await new Promise((resolve) => {
    app.hold = ({ method }) => method === "GET" && resolve(first.kill("SIGSTOP"));
  });
  try {
    app.hold = undefined;
    await utimes(folder.path(".manualwright/busy"), 0, 0);
    await folder.write("manifest/1-a.yaml", clicking("view", { title: "New" }));
    expect(codes(await folder.json(["run"]))).toEqual([]);
  } finally {
    first.kill("SIGCONT");
  }
  const newer = await snapshot(folder);
  const { stdout, exitCode } = await first;
  expect([exitCode, codes(JSON.parse(stdout))]).toEqual([3, ["error RUN_SUPERSEDED"]]);
  expect([await snapshot(folder), await folder.read("output/en/a.md")]).toEqual([
    newer,
    expect.stringContaining("New"),
  ]);
});

test("two projects share an output folder without touching each other's editions", async () => {
  await using app = await notesApp();
  const settings = (locale) => manual(app.url, { locales: [locale], output: "../site" });
  await using folder = await project({
    "one/manifest/manual.yaml": settings("en"),
    "one/manifest/1-a.yaml": clicking("view"),
    "two/manifest/manual.yaml": settings("en-GB"),
    "two/manifest/1-b.yaml": clicking("view"),
  });
  const run = async (name, ...flags) => codes(await folder.json(["run", "--project", name, ...flags]));
  expect(await run("one")).toEqual([]);
  const { "site/.generated.json": _, ...first } = await snapshot(folder, ["site"]);
  expect(await run("two")).toEqual([]);
  await folder.write("two/manifest/manual.yaml", settings("en"));
  expect(await run("two")).toEqual(["error OUTPUT_SHARED"]);
  expect(await snapshot(folder, ["site"])).toMatchObject(first);
  expect(await run("two", "--force")).toEqual([]);
  expect(await readdir(folder.path("site"))).toEqual([".generated.json", "en", "evidence"]);
});

test("somebody else's file in the place of a card or a failure's picture stays", async () => {
  await using app = await notesApp();
  const chapters = { card: clicking("view"), fails: clicking("nothing"), passes: clicking("view") };
  await using folder = await notesProject(app, chapters);
  const own = ["evidence/en/card.json", "failures/en/fails/screen.png", "failures/en/passes/elements.json"];
  for (const file of own) await folder.write(`output/${file}`, '{ "mine": true }');
  const run = await folder.json(["run"]);
  expect([codes(run), verdicts(run)]).toEqual([
    ["error EDITED_BY_HAND", "error TARGET_NOT_FOUND", "warning EDITED_BY_HAND"],
    ["card en failed", "fails en failed", "passes en passed"],
  ]);
  expect(run.problems[1].picture).toBeUndefined();
  await rm(folder.path("manifest/3-passes.yaml"));
  await folder.json(["run", "card"]);
  for (const file of own) expect(await folder.read(`output/${file}`)).toBe('{ "mine": true }');
});

/** As Windows does while Word has the file open. */
const HOLDER = `const fs = require("node:fs");
const rename = fs.renameSync;
fs.renameSync = (from, to) => {
  if (to.endsWith(process.env.HELD)) throw Object.assign(new Error("EPERM: operation not permitted"), { code: "EPERM" });
  rename(from, to);
};
require("node:module").syncBuiltinESMExports();`;

test("a file that another program holds fails one command, which leaves all as it was", async () => {
  await using app = await notesApp();
  await using folder = await notesProject(app, { a: clicking("view") });
  await folder.write("holder.cjs", HOLDER);
  await folder.json(["run"]);
  const before = await snapshot(folder);
  await folder.write("manifest/1-a.yaml", clicking("view", { title: "New" }));
  const env = { NODE_OPTIONS: "--require ./holder.cjs", HELD: ".generated.json" };
  const held = await folder.json(["build", "--to", "md"], { env });
  expect(held.problems).toMatchObject([
    { code: "FILE_UNWRITABLE", message: expect.stringContaining("Close it") },
  ]);
  expect([await snapshot(folder), existsSync(folder.path(".manualwright-committed"))]).toEqual([
    before,
    false,
  ]);
  expect(codes(await folder.json(["validate"], { env }))).toEqual([]);
  expect(codes(await folder.json(["build", "--to", "md"]))).toEqual([]);
});
