import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { expect, test } from "vitest";
import { clicking, codes, notesApp, notesProject, shot, snapshot, verdicts } from "./notes.js";

test("a run writes pages, locks and cards, and a second one rewrites nothing", async () => {
  await using app = await notesApp();
  const steps = [{ action: "click", testid: "add" }, { action: "expect", testid: "count", text: "1" }, shot];
  await using folder = await notesProject(
    app,
    { add: { title: "Add", state: ["GET /notes"], steps }, view: clicking("view", { needs: ["add"] }) },
    { locales: ["en", "ja"], app: { url: app.url, reset: app.reset, revision: "r7" } },
  );
  const first = await folder.start(["run"]);
  expect(first.stderr.split("\n")).toEqual(
    ["add (en)", "view (en)", "add (ja)", "view (ja)"].map((name) => `passed   ${name}`),
  );
  expect(first.stdout).toMatch(
    /^4 passed\. \d+ files changed\.\nManual: output\/en\/index.md\nManual: output\/ja\/index.md$/,
  );
  expect([app.count("GET /reset"), app.count("POST /notes")]).toEqual([2, 2]);
  expect(await folder.read("output/ja/view.md")).toContain("Count: 1");
  expect(JSON.parse(await folder.read("output/evidence/en/add.json"))).toEqual({
    formatVersion: 1,
    chapter: "add",
    locale: "en",
    verdict: "passed",
    revision: "r7",
    needs: [],
    start: "/",
    steps: [
      { number: 1, action: "click", route: "/", label: "Add" },
      { number: 2, action: "expect", route: "/", label: "Count: 1" },
      { number: 3, action: "screenshot", route: "/" },
    ],
    writes: [
      {
        request: "POST /notes",
        count: 1,
        method: "POST",
        path: "/notes",
        outcome: "answered",
        status: 200,
        steps: [1],
      },
    ],
    stopped: [],
    shown: [
      { step: 2, text: ["Count: 1"] },
      { step: 3, shot: "add-01", text: ["Notes"] },
    ],
    state: [{ request: "GET /notes", before: [], after: ["note"] }],
    problems: [],
    notProved: [
      "That each write arrived only once: the browser sends one again, unseen, when a reused connection drops.",
      "What the server did besides answering, and that a GET changed nothing.",
    ],
  });
  const lock = await folder.read("manifest/lock/add.json");
  expect(JSON.parse(lock).editions.ja.writes).toEqual([
    { request: "POST /notes", count: 1, steps: [1], fields: [] },
  ]);
  expect(lock).not.toMatch(/127\.0\.0\.1|"box"|private-body/);

  const before = await snapshot(folder, undefined, { times: true });
  await rm(folder.path(".manualwright"), { recursive: true });
  const second = await folder.json(["run"]);
  expect([second.problems, second.result.written]).toEqual([[], []]);
  expect(await snapshot(folder, undefined, { times: true })).toEqual(before);

  app.label = "Create";
  const some = await folder.json(["run", "--chapter", "view", "--locale", "en"]);
  expect([verdicts(some), codes(some), app.count("POST /notes")]).toEqual([["view en passed"], [], 5]);
  expect(await folder.read("output/en/add.md")).toContain("**Add**");

  const renamed = await folder.json(["run", "add", "--locale", "en", "--strict"]);
  expect([renamed.exitCode, renamed.problems]).toMatchObject([
    1,
    [
      {
        code: "LABEL_CHANGED",
        file: "manifest/1-add.yaml",
        step: 1,
        message: expect.stringMatching(/"Add".*"Create"/),
      },
    ],
  ]);
  expect(await snapshot(folder, ["output/ja"], { times: true })).toEqual(
    Object.fromEntries(Object.entries(before).filter(([path]) => path.startsWith("output/ja"))),
  );
  expect(JSON.parse(await folder.read("manifest/lock/add.json")).editions.ja).toEqual(
    JSON.parse(lock).editions.ja,
  );
});

test("a failed chapter keeps its output, its dependants are not run, and the others go on", async () => {
  await using app = await notesApp();
  const chapters = {
    add: clicking("add"),
    after: clicking("view", { needs: ["add"] }),
    typo: clicking("view"),
    last: clicking("view"),
  };
  await using folder = await notesProject(app, chapters);
  await folder.json(["run"]);
  const before = await snapshot(folder, ["output/en", "manifest/lock"]);

  await folder.write("manifest/1-add.yaml", {
    ...chapters.add,
    steps: [chapters.add.steps[0], { action: "click", testid: "veiw" }],
  });
  await folder.write("manifest/3-typo.yaml", { title: "Typo", steps: [{ action: "clik", testid: "view" }] });
  const failed = await folder.json(["run"]);
  expect(verdicts(failed)).toEqual(["add en failed", "after en not_run", "last en passed", "typo en failed"]);
  expect([failed.exitCode, failed.problems.map(({ chapter, severity }) => `${chapter} ${severity}`)]).toEqual(
    [1, ["typo error", "add error", "after warning"]],
  );
  expect(await snapshot(folder, ["output/en", "manifest/lock"])).toEqual(before);
  const { picture, next } = failed.problems[1];
  expect([picture, existsSync(folder.path(picture))]).toEqual(["output/failures/en/add/screen.png", true]);
  expect(await folder.read("output/failures/en/add/elements.json")).toContain('"testid": "view"');
  const card = async (id) => JSON.parse(await folder.read(`output/evidence/en/${id}.json`));
  expect(await card("add")).toMatchObject({
    verdict: "failed",
    writes: [{ request: "POST /notes", count: 1 }],
  });
  expect(await card("after")).toMatchObject({ verdict: "not_run", writes: [] });

  const probed = await folder.json(next[0].split(" ").slice(2));
  expect(probed.result.elements.find(({ testid }) => testid === "count").label).toBe("Count: 1");

  await folder.write("manifest/1-add.yaml", chapters.add);
  expect(codes(await folder.json(["run", "add"]))).toEqual([]);
  expect(existsSync(folder.path("output/failures"))).toBe(false);
});

test("it warns of a language switch that did nothing, and of a pass that follows writes", async () => {
  await using app = await notesApp();
  const steps = [{ action: "click", testid: "add" }];
  const settings = { locales: ["en", "zh-Hant", "ja"], app: { url: app.url } };
  await using folder = await notesProject(app, { add: { title: "Add", steps } }, settings);
  const run = await folder.json(["run"]);
  expect([run.exitCode, codes(run)]).toEqual([0, ["warning RESET_MISSING", "warning LOCALES_ALIKE"]]);
  expect(run.problems[1].message).toMatch(/^zh-Hant showed the same labels as en/);
});

test("a reader that begins to write gives what one worker gives, and writes once", async () => {
  await using app = await notesApp();
  const still = { title: "Look", steps: [shot] };
  await using folder = await notesProject(
    app,
    { a: still, b: clicking("view"), c: still, d: still },
    { timeout: 120_000 },
  );
  await folder.json(["run"]);

  app.viewWrites = true;
  // No page is served until two are asked for, so the run ends only if readers do run side by side.
  const pair = [];
  app.hold = () => new Promise((go) => pair.push(go) >= 2 && pair.map((each) => each()));
  const together = await folder.json(["run", "--workers", "4"]);
  expect([together.exitCode, app.count("POST /notes")]).toEqual([0, 1]);
  const counts = await Promise.all([..."abcd"].map((id) => folder.read(`output/en/${id}.md`)));
  expect(counts.map((page) => /Count: (\d)/.exec(page)[1])).toEqual(["0", "1", "1", "1"]);

  const before = await snapshot(folder);
  await rm(folder.path("output"), { recursive: true });
  await folder.json(["run", "--workers", "1"]);
  expect(await snapshot(folder)).toEqual(before);
});

test("an app that is down is one problem, and a wrong flag is a usage error", async () => {
  const app = await notesApp();
  await using folder = await notesProject(app, { a: clicking("view"), b: clicking("view") });
  await app.close();
  const down = await folder.json(["run"]);
  expect([down.exitCode, codes(down), verdicts(down)]).toEqual([
    3,
    ["error APP_DOWN"],
    ["a en not_run", "b en not_run"],
  ]);
  expect(existsSync(folder.path("output"))).toBe(false);
  for (const flag of ["--workers=0", "--workers=two", "--shard=3/2", "--locale=xx"]) {
    expect([flag, (await folder.json(["run", flag])).exitCode]).toEqual([flag, 2]);
  }
});

test("a failed sign-in is one problem, variants are passes, and a failed redaction leaves no words behind", async () => {
  await using app = await notesApp();
  const exposed = [shot, { action: "screenshot", redact: [{ testid: "absent" }] }];
  const chapters = {
    a: clicking("view", { role: "guest", variants: ["dark"] }),
    b: clicking("view", { role: "guest", variants: ["dark"] }),
    c: clicking("view", { role: "admin", variants: ["dark"] }),
    d: { title: "D", variants: ["default"], steps: [{ action: "expect", testid: "count" }, ...exposed] },
  };
  const roles = {
    guest: { steps: [{ action: "click", testid: "absent" }] },
    admin: { steps: [{ action: "click", testid: "add" }] },
  };
  await using folder = await notesProject(app, chapters, {
    roles,
    variants: { dark: { colorScheme: "dark" } },
  });
  const run = await folder.json(["run", "--shard", "1/1"]);
  expect([codes(run), verdicts(run)]).toEqual([
    ["error REDACT_NO_MATCH", "error TARGET_NOT_FOUND"],
    ["d en failed", "a en not_run", "b en not_run", "c en passed"],
  ]);
  expect(run.result.indexes).toEqual(["output/en.dark/index.md"]);
  expect(
    JSON.parse(await folder.read("manifest/lock/roles/admin.json")).editions["en.dark"].steps[0].label,
  ).toBe("Add");
  const kept = Object.keys(await snapshot(folder, ["output/evidence/en", ".manualwright/shards/1-of-1/en"]));
  expect(kept).toEqual(["output/evidence/en/d.json", ".manualwright/shards/1-of-1/en/d/record.json"]);
  for (const file of kept) expect(await folder.read(file)).not.toContain("Count");
});
