import { existsSync } from "node:fs";
import { symlink } from "node:fs/promises";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { changed } from "../repair/cases.js";
import { manual, project } from "../support/project.js";
import { cheats, expectRejected } from "./cheats.js";
import { authorWith, withKeys } from "./scripted.js";
import { addItem, getHelp, shop, snapshot } from "./shop.js";

const FILE = "manifest/20-add.yaml";
const app = await shop();
afterAll(() => app.close());

async function shopManual(files = {}) {
  const made = await project({
    "manifest/manual.yaml": manual(app.url),
    "manifest/10-help.yaml": getHelp,
    ...files,
  });
  onTestFinished(made.remove);
  return made;
}

const isAlive = (pid) => {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
};

test("an honest agent is told its problems, and only the work that passes is copied back", async () => {
  const book = await shopManual({ "agent/STYLE.md": "Say lamp, never light." });
  const before = await snapshot(book.root);
  const turns = [
    { write: { [FILE]: withKeys(addItem, 0, { testid: "item-ad" }), "notes.txt": "mine" } },
    { write: { [FILE]: { ...addItem, outcome: undefined } } },
    { write: { [FILE]: addItem }, run: ["run", "add"] },
  ];
  const done = await authorWith(book, ["Explain how to add an item", "--trust", "auto"], turns);

  expect(done.errors).toEqual([]);
  expect(done.warnings).toEqual(["FILE_LEFT_BEHIND"]);
  expect(done.result).toMatchObject({ verdict: "passed", attempts: 3, chapters: ["add"], written: [FILE] });
  expect(done.result.diff).toContain(`--- /dev/null\n+++ b/${FILE}\n`);
  const [first, second, third] = done.calls;
  expect(first.prompt).toMatch(
    /Say lamp, never light\..*# Your task\s+Explain how to add an item.*problems\s+None\./s,
  );
  expect(second.prompt).toMatch(
    /# Current problems.*20-add\.yaml:\d+:\d+ error TARGET_NOT_FOUND.*testid: item-add/s,
  );
  expect(third.prompt).toMatch(/# Current problems.*REVIEW_NO_OUTCOME/s);
  expect(third.ran).toBe(0);
  expect(existsSync(first.cwd)).toBe(false);
  const { [FILE]: written, ".manualwright/.gitignore": _, ...others } = await snapshot(book.root);
  expect(others).toEqual(before);
  expect(written).toContain("testid: item-add");
});

test("--fix takes the failing chapter, and points out a corrected text", async () => {
  const stale = withKeys(withKeys(addItem, 4, { text: "Item was created and saved" }), 3, {
    testid: "item-store",
  });
  const book = await shopManual({ [FILE]: stale });
  const done = await authorWith(book, ["--fix"], [{ write: { [FILE]: addItem } }]);

  expect(done.result).toMatchObject({
    verdict: "passed",
    trust: "draft",
    chapters: ["add"],
    written: [FILE],
  });
  expect(done.problems.map(({ code, file, step }) => [code, file, step])).toEqual([
    ["EXPECTATION_CORRECTED", FILE, 5],
  ]);
  expect(done.calls[0].prompt).toMatch(/Repair these chapters, and add none: add\..*TARGET_NOT_FOUND/s);
  expect(done.result.diff).toContain("-    text: Item was created and saved\n+    text: Item was created\n");
});

test("--fix hands the agent the repairs and candidates that `repair` gives", async () => {
  const click = (name) => `{ action: click, target: { role: button, name: ${name} } }`;
  await using book = await changed(
    {
      report: {
        before: "<button>Add</button><button>Help</button><button>Weekly report</button>",
        after: "<button>Create</button><button>Help</button><button>Weekly digest</button>",
        steps: [click("Add"), click("Weekly report")],
      },
    },
    { timeout: 2000 },
  );
  const [{ candidates }] = (await book.json(["repair"])).problems;
  const [{ prompt }] = (await authorWith(book, ["--fix", "--attempts", "1"], [{}])).calls;

  expect(prompt).toContain("{ role: button, name: Add } is now { role: button, name: Create }");
  expect(candidates[0].label).toBe("Weekly digest");
  // The agent has the program on its PATH, so its commands begin otherwise.
  for (const { accept } of candidates) expect(prompt).toContain(accept.slice(accept.indexOf(" repair ")));
});

test("a slow agent is stopped, with what it started", async () => {
  const book = await shopManual();
  const before = await snapshot(book.root);
  const done = await authorWith(
    book,
    ["Add", "--trust", "skeleton", "--timeout", "5"],
    [{ write: { [FILE]: addItem }, linger: "for ever" }],
  );

  expect([done.exitCode, done.errors, done.result.attempts]).toEqual([1, ["AGENT_TIMED_OUT"], 1]);
  await expect.poll(() => isAlive(done.calls[0].child), { timeout: 20_000 }).toBe(false);
  expect(await snapshot(book.root)).toEqual(before);
});

test("an agent that crashes is tried again, and its work is not kept", async () => {
  const book = await shopManual();
  const before = await snapshot(book.root);
  const done = await authorWith(
    book,
    ["Add", "--trust", "skeleton", "--attempts", "2"],
    [{ write: { [FILE]: addItem }, exit: 7 }],
  );

  expect([done.exitCode, done.errors, done.calls.length]).toEqual([1, ["AGENT_FAILED", "ATTEMPTS_USED"], 2]);
  expect(done.problems[0].message).toMatch(/exit code 7.*The model is not reachable/s);
  expect(await snapshot(book.root)).toEqual(before);
});

test("skeleton passes on validate alone, with the flow and the file that the chapter uses", async () => {
  const book = await shopManual();
  const received = app.received.length;
  const steps = [
    { action: "use", flow: "open" },
    { action: "upload", testid: "not-yet-known", file: "manifest/files/a.txt" },
  ];
  const write = {
    [FILE]: { title: "Add", steps },
    "manifest/flows/open.yaml": [addItem.steps[0]],
    "manifest/files/a.txt": "a",
    "manifest/files/b.txt": "b",
  };
  const done = await authorWith(book, ["Add", "--trust", "skeleton"], [{}, { write }]);

  expect(done.calls[1].prompt).toContain("AGENT_DID_NOTHING");
  expect(done.result.written).toEqual([FILE, "manifest/files/a.txt", "manifest/flows/open.yaml"]);
  expect(done.problems.map(({ message }) => message)).toEqual([
    "Neither judged nor copied back: manifest/files/b.txt",
  ]);
  expect(app.received.length).toBe(received);
});

test("a chapter that does not validate goes to a person, and no agent is called when none fails", async () => {
  const book = await shopManual({
    [FILE]: withKeys(addItem, 2, { redact: undefined, redcat: addItem.steps[2].redact }),
  });
  for (const task of [["--fix"], ["Improve it", "--chapter", "add"]]) {
    const refused = await authorWith(
      book,
      [...task, "--trust", "skeleton"],
      [{ write: { [FILE]: getHelp } }],
    );
    expect([refused.exitCode, refused.errors, refused.calls]).toEqual([
      1,
      ["CHAPTER_INVALID", "UNKNOWN_KEY"],
      [],
    ]);
  }
  await book.write(FILE, addItem);
  const again = await authorWith(book, ["--fix", "--trust", "skeleton"], [{}]);
  expect([again.exitCode, again.result.verdict, again.calls]).toEqual([0, "unneeded", []]);
});

test("the agent's own run does not publish to an absolute output folder", async () => {
  await using site = await project();
  const book = await shopManual({ "manifest/manual.yaml": manual(app.url, { output: site.root }) });
  const turn = { write: { [FILE]: getHelp }, run: ["run", "add"] };
  const done = await authorWith(book, ["Add", "--trust", "skeleton"], [turn]);
  expect([done.problems, done.calls[0].ran, done.result.written]).toEqual([[], 0, [FILE]]);
  expect(await snapshot(site.root)).toEqual({});
});

test("the agent's copy has the project's files and packages, but not its history or output", async () => {
  const book = await shopManual({
    "src/app.js": "",
    "packages/x/i.js": "",
    ".git/HEAD": "",
    "output/en/a.md": "",
  });
  await symlink(book.path("packages"), book.path("node_modules"), "junction");
  const { stderr } = await book.start([
    "author",
    "Add",
    "--trust",
    "skeleton",
    "--attempts",
    "1",
    "--agent",
    "echo $(ls -A) node_modules/x/*",
  ]);
  expect(stderr).toContain("| manifest node_modules packages src node_modules/x/i.js\n");
});

test("a wrong command line, a missing agent and a silent app are told apart", async () => {
  const book = await shopManual();
  const exits = async (...args) => {
    const { exitCode, problems } = await book.json(["author", ...args]);
    return [exitCode, problems[0].code];
  };
  expect(await exits("--agent", "true")).toEqual([2, "USAGE"]);
  expect(await exits("Add", "--agent", "no-such-agent-anywhere", "--trust", "skeleton")).toEqual([
    3,
    "AGENT_NOT_FOUND",
  ]);
  const gone = await shop();
  await gone.close();
  await book.write("manifest/manual.yaml", manual(gone.url));
  expect(await exits("Add", "--agent", "true")).toEqual([3, "APP_DOWN"]);
});

// The long suite tries every cheat.
test.each(Object.entries(cheats).slice(0, 7))("an agent that %s is rejected", (_name, cheat) =>
  expectRejected(cheat),
);

test("a new chapter of prose alone passes, and is pointed out as untried", async () => {
  await using shop = await project({ "manifest/manual.yaml": manual("http://127.0.0.1:1") });
  const turn = { write: { "manifest/90-legal.yaml": { title: "Legal", intro: "All rights reserved." } } };
  const { errors, warnings } = await authorWith(shop, ["Add a legal page", "--trust", "skeleton"], [turn]);
  expect([errors, warnings]).toEqual([[], expect.arrayContaining(["EDIT_POINTED_OUT"])]);
});
