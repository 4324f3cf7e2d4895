import { existsSync } from "node:fs";
import { readdir, rm, utimes } from "node:fs/promises";
import { execa } from "execa";
import { expect, test } from "vitest";
import {
  childrenOf,
  clicking,
  codes,
  notesApp,
  notesProject,
  snapshot,
  verdicts,
} from "../pipeline/notes.js";
import { entryPoint, manual, plainEnv, project, serve } from "../support/project.js";

/** Kills its process just before the Nth time that it writes, renames or removes a file. */
const KILLER = `const fs = require("node:fs");
let left = Number(process.env.KILL_AT);
for (const name of ["writeFileSync", "renameSync", "rmSync"]) {
  const real = fs[name];
  fs[name] = (...args) => (--left === 0 ? process.kill(process.pid, "SIGKILL") : real(...args));
}
require("node:module").syncBuiltinESMExports();`;

/** Two wordings of one chapter's steps, which differ in the page and in both pictures. */
function worded(arrow) {
  const shot = { action: "screenshot", annotate: [{ testid: "add", arrow, legend: `Arrow: ${arrow}` }] };
  return { title: "A", steps: [shot, shot] };
}

const chapterFiles = async (folder) =>
  Object.entries(await snapshot(folder, ["output/en"])).filter(([path]) => /\/a[.-]|\/\./.test(path));

test("killed before any write or rename, a chapter is all old or all new after the next command", async () => {
  await using app = await notesApp();
  await using folder = await notesProject(app, { a: worded(true) });
  await folder.write("killer.cjs", KILLER);
  const states = {};
  for (const arrow of [true, false]) {
    await folder.write("manifest/1-a.yaml", worded(arrow));
    await folder.json(["run", "--changed"]);
    states[JSON.stringify(await chapterFiles(folder))] = arrow ? "new" : "old";
  }
  const seen = [];
  for (let at = 1; ; at++) {
    await folder.write("manifest/1-a.yaml", worded(true));
    const env = { NODE_OPTIONS: "--require ./killer.cjs", KILL_AT: String(at) };
    if ((await folder.start(["run", "--changed"], { env })).signal !== "SIGKILL") break;
    // Ages the dead run's lock, in place of waiting five seconds each time.
    await utimes(folder.path(".manualwright/busy"), 0, 0);
    expect(codes(await folder.json(["validate"]))).toEqual([]);
    seen.push(states[JSON.stringify(await chapterFiles(folder))] ?? "mixed");
    await folder.write("manifest/1-a.yaml", worded(false));
    expect(codes(await folder.json(["run", "--changed"]))).toEqual(["warning SOURCES_MISSING"]);
  }
  expect(seen.join(" ")).toMatch(/^(old ){5,}(new ){5,}new$/);
});

test("a full disk is one problem, and leaves the old files", async () => {
  await using app = await notesApp();
  await using folder = await notesProject(app, { a: worded(false) });
  await folder.json(["run"]);
  const before = await snapshot(folder);
  await folder.write("manifest/1-a.yaml", worded(true));
  // A limit on file size that the page fits in, and its pictures do not.
  const words = [
    "-c",
    'ulimit -f 4; exec "$@"',
    "sh",
    process.execPath,
    entryPoint,
    "run",
    "--changed",
    "--json",
  ];
  const full = await execa("sh", words, { cwd: folder.root, env: plainEnv, extendEnv: false, reject: false });
  expect([full.exitCode, codes(JSON.parse(full.stdout))]).toEqual([3, ["error DISK_FULL"]]);
  expect(await snapshot(folder)).toEqual(before);
  expect(await readdir(folder.root)).toEqual([".manualwright", "manifest", "output"]);
  expect(codes(await folder.json(["run", "--changed"]))).toEqual(["warning SOURCES_MISSING"]);
});

/** Runs three chapters, and calls `fault` when the second asks for its page. */
async function interrupted(fault) {
  await using app = await notesApp();
  await using folder = await notesProject(app, {
    a: clicking("add"),
    b: clicking("view"),
    c: clicking("view"),
  });
  const running = folder.start(["run", "--json"]);
  app.hold = () => app.count("GET /") === 2 && fault(running, app);
  const { stdout, stderr, exitCode } = await running;
  expect(stderr).not.toMatch(/^\s+at /m);
  const document = JSON.parse(stdout);
  const card = JSON.parse(await folder.read("output/evidence/en/b.json"));
  expect(card.notProved).toEqual([expect.stringContaining("the run broke off")]);
  return [
    exitCode,
    codes(document),
    verdicts(document),
    card.verdict,
    await readdir(folder.path("output/en/images")),
  ];
}

const HALFWAY = [["a en passed", "b en not_run", "c en not_run"], "not_run", ["a-01.png"]];

test("an app that dies halfway is one problem", async () => {
  expect(await interrupted((_run, app) => app.close())).toEqual([3, ["error APP_DOWN"], ...HALFWAY]);
});

test("a browser that crashes is one problem", async () => {
  const crash = async ({ pid }) => {
    for (const browser of await childrenOf(pid)) process.kill(-browser, "SIGKILL");
  };
  expect(await interrupted(crash)).toEqual([3, ["error BROWSER_CRASHED"], ...HALFWAY]);
});

test("Ctrl-C stops the browser and the app that we started", async () => {
  const free = await serve({});
  await free.close();
  await using folder = await project({
    "app.cjs": `require("node:http").createServer((request, response) => {
      if (request.method === "HEAD") return response.end();
      require("node:fs").writeFileSync("asked", "");
    }).listen(${new URL(free.url).port}, "127.0.0.1");`,
    "manifest/manual.yaml": manual(free.url, {
      app: { url: free.url, start: "node app.cjs" },
      timeout: 200_000,
    }),
    "manifest/1-a.yaml": clicking("view"),
  });
  const running = folder.start(["run", "--json"]);
  await expect.poll(() => existsSync(folder.path("asked")), { timeout: 120_000 }).toBe(true);
  const children = await childrenOf(running.pid);
  running.kill("SIGINT");
  const { exitCode, stdout } = await running;
  expect([exitCode, codes(JSON.parse(stdout))]).toEqual([130, ["error INTERRUPTED"]]);
  expect(children.length).toBeGreaterThanOrEqual(2);
  for (const pid of children) expect(() => process.kill(pid, 0)).toThrow();
  await expect(fetch(free.url, { method: "HEAD" })).rejects.toThrow();
  expect(existsSync(folder.path(".manualwright/busy"))).toBe(false);
});

test("two runs at once take turns, and a killed run does not lock the next one out", async () => {
  await using app = await notesApp();
  await using folder = await notesProject(app, { a: clicking("add"), b: clicking("view") });
  const both = await Promise.all([folder.json(["run"]), folder.json(["run"])]);
  expect(both.map(codes)).toEqual([[], []]);
  const changes = app.received.filter((request) => /reset|POST/.test(request));
  expect(changes).toEqual(["GET /reset", "POST /notes", "GET /reset", "POST /notes"]);
  const before = await snapshot(folder);

  await rm(folder.path("output"), { recursive: true });
  const doomed = folder.start(["run"]);
  app.hold = () => doomed.kill("SIGKILL");
  await doomed;
  app.hold = undefined;
  expect(existsSync(folder.path(".manualwright/busy"))).toBe(true);
  expect(codes(await folder.json(["run"]))).toEqual([]);
  expect(await snapshot(folder)).toEqual(before);
});

test("a write that gets no answer is sent once, even by a chapter that was taken for a reader", async () => {
  await using app = await notesApp();
  // On a connection that it has used before, Chromium itself sends a dropped request again.
  app.server.maxRequestsPerSocket = 1;
  await using folder = await notesProject(app, { a: clicking("view"), b: clicking("view") });
  await folder.json(["run"]);
  await folder.write("manifest/1-a.yaml", clicking("add"));
  app.routes["POST /notes"] = (request) => request.socket.destroy();
  const run = await folder.json(["run", "--workers", "2"]);
  expect([codes(run), verdicts(run), app.count("POST /notes")]).toEqual([
    ["error WRITE_UNKNOWN"],
    ["a en failed", "b en passed"],
    1,
  ]);
  expect(await folder.read("output/evidence/en/a.json")).toContain("Whether POST /notes took effect");
});
