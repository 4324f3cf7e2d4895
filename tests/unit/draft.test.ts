import { describe, expect, test, vi } from "vitest";
import { parse } from "yaml";
import { Draft } from "../../cli/authoring/draft/index.js";
import { maskUnstable } from "../../cli/authoring/draft/stable-words.js";
import { allowWrite, withoutUnsent } from "../../cli/authoring/draft/writes.js";
import { createEdition } from "../../cli/manifest/edition.js";
import { loadProject } from "../../cli/manifest/load.js";
import { Secrets } from "../../cli/secrets/store.js";
import { manual, project } from "../support/project.js";

test.each([
  ["Order #1042 was created at 9:41 AM.", "Order … was created at …."],
  ["Saved on Tue, Jan 5, 2027", "Saved on …"],
  ["May I help? It is Sun dried.", "May I help? It is Sun dried."],
  ["Job 3f2a-bcde-ab queued a few seconds ago", "Job … queued …"],
  ["Edited 5 minutes ago", "Edited …"],
  ["Last change: today", "Last change: …"],
  ["TEA-104 added, 12 in stock", "TEA-104 added, … in stock"],
  ["Rate 7 is rate 17 of 2027-7-7", "Rate 7 is rate … of …"],
  ["已新增3位成員", "已新增…位成員"],
])("what may differ in %s", (text, masked) => {
  expect(maskUnstable(text, { locale: "en", given: ["TEA-104", "7"] })).toBe(masked);
});

test("a word that another run did not repeat may differ", () => {
  expect(maskUnstable("Your code is KQWZ", { locale: "en", given: [], other: "Your code is PLMX" })).toBe(
    "Your code is …",
  );
});

const write = (request, status = 200) => {
  const [method, path] = request.split(" ");
  return { method, path, step: 1, outcome: "answered", status } as const;
};

test("writes follow a replay that saves more or less often, or under another generated name", () => {
  const listed = [{ request: "PUT /notes/apple", count: 3 }];
  const allow = (request, sent = []) =>
    allowWrite(
      listed,
      write(request),
      sent.map((each) => write(each)),
      new Secrets(),
    );
  expect(allow("PUT /notes/apple")).toEqual([{ request: "PUT /notes/apple" }]);
  expect(allow("PUT /notes/pear")).toEqual([{ request: "PUT /notes/*", count: 3 }]);
  expect(allow("PUT /notes/pear", ["PUT /notes/apple"])).toEqual([...listed, { request: "PUT /notes/pear" }]);
  expect(withoutUnsent(listed, [write("PUT /notes/apple")], [])).toEqual([{ request: "PUT /notes/apple" }]);
  expect(withoutUnsent(listed, [], [])).toEqual([]);
  expect(withoutUnsent(listed, [], [write("PUT /notes/apple")])).toEqual(listed);
});

const recorded = (step, more = {}) => ({ step, route: "/", writes: [], ...more });
const fill = (label, text, more = {}) =>
  recorded({ action: "fill", target: { label }, text }, { label, ...more });
const click = (name, more = {}) =>
  recorded({ action: "click", target: { role: "button", name } }, { label: name, ...more });
const recording = (steps, texts = []) => ({
  opening: { view: { route: "/", texts, headings: [], appeared: [] }, writes: [] },
  steps,
  secrets: new Secrets(),
});

async function openDraft(files = {}, options = {}) {
  const made = await project({ "manifest/manual.yaml": manual("http://127.0.0.1:1"), ...files });
  const loaded = (await loadProject(made.root)).project;
  const draft = Draft.open(loaded, { id: "task", edition: createEdition(loaded.manual, "en"), ...options });
  const finish = async (...given: Parameters<typeof recording>) => {
    const { result, problems } = await draft.finish(recording(...given));
    const text = await made.read(result.file);
    expect((await loadProject(made.root, {}, [result.id])).problems).toEqual([]);
    return { result, problems, text, chapter: parse(text) };
  };
  return { ...made, draft, finish };
}

describe("typed text", () => {
  const secret = { password: true };

  test("each password gets one variable, which no other value has", async () => {
    vi.stubEnv("NEW_PASSWORD", "another");
    await using made = await openDraft();
    const { result, text, chapter } = await made.finish([
      fill("Kennwort", "old-$&-${1}", secret),
      fill("New password", "harbour-77", secret),
      fill("Again", "harbour-77", secret),
      fill("Hint", "it is harbour-77"),
      recorded({ action: "note", text: "Mine is harbour-77." }),
      click("Save", { writes: [write("PUT /keys/harbour-77")] }),
    ]);
    vi.unstubAllEnvs();
    expect(chapter.steps.flatMap(({ text }) => text ?? [])).toEqual([
      "${PASSWORD}",
      "${TASK_NEW_PASSWORD}",
      "${TASK_NEW_PASSWORD}",
      "it is ${TASK_NEW_PASSWORD}",
      "Mine is [redacted].",
    ]);
    expect(text).not.toContain("harbour");
    expect(result.unset).toEqual(["PASSWORD", "TASK_NEW_PASSWORD"]);
  });

  test("the project's own variable is used, and a password that is a word of the app spoils no target", async () => {
    const steps = [{ action: "fill", testid: "pw", text: "${SHOP_PASSWORD}" }];
    await using made = await openDraft({
      ".env": "SHOP_PASSWORD=admin",
      "manifest/10-in.yaml": { title: "In", steps },
    });
    const { result, chapter } = await made.finish(
      [fill("Password", "admin", secret), click("Admin")],
      ["Admin"],
    );
    expect(chapter.steps[0].text).toBe("${SHOP_PASSWORD}");
    expect(chapter.steps[2].target.name).toBe("Admin");
    expect(result).toMatchObject({ file: "manifest/20-task.yaml", variables: ["SHOP_PASSWORD"], unset: [] });
  });

  test("${ stays text", async () => {
    await using made = await openDraft();
    const { result, chapter } = await made.finish([fill("Path ${var:x}", "${HOME}/a")]);
    expect(new Secrets().expand(chapter.steps[0].text)).toBe("${HOME}/a");
    expect(result.variables).toEqual([]);
  });
});

test("a refusal that the user met is listed, and a server's error is not", async () => {
  await using made = await openDraft();
  const writes = [write("POST /items", 422), write("POST /items", 201), write("PUT /items/7", 500)];
  expect((await made.finish([click("Save", { writes })])).chapter.writes).toEqual([
    { request: "POST /items", count: 2, status: [422, 201] },
    { request: "PUT /items/*", count: 1 },
  ]);
});

describe("the file", () => {
  const theirs = "title: Theirs\nsteps: [{ action: screenshot }]\n";

  test.each([
    ["before the first step", "manifest/10-task.yaml", []],
    ["in the draft's place", "manifest/10-task.yaml", [click("One")]],
    ["under another number", "manifest/50-task.yaml", [click("One")]],
  ])("a chapter that appears %s is left alone", async (_when, file, steps) => {
    await using made = await openDraft();
    await made.draft.save(recording(steps));
    await made.write(file, theirs);
    const { result, problems } = await made.finish([click("One"), click("Two")]);
    expect(await made.read(file)).toBe(theirs);
    expect([result.id, problems.map(({ code }) => code)]).toEqual(["task-2", ["CHAPTER_EXISTS"]]);
    expect((await loadProject(made.root)).project.chapters.map(({ id }) => id).sort()).toEqual([
      "task",
      "task-2",
    ]);
  });

  test("undoing every step leaves no file", async () => {
    await using made = await openDraft();
    await made.draft.save(recording([click("One")]));
    expect((await made.draft.finish(recording([]))).result.file).toBeUndefined();
    await expect(made.read("manifest/10-task.yaml")).rejects.toThrow();
  });

  test.each(["../up", "a:b", "index", ""])("the id %j is refused", async (id) => {
    await expect(openDraft({}, { id })).rejects.toThrow("Choose another");
  });
});

describe("a continued chapter", () => {
  const lines = [
    "\ufefftitle:   'Task'  # as agreed",
    "writes:",
    "    - { request: POST /items, count: 1 } # the first",
    "steps:",
    "    - action: click # opens it",
    "      testid: open",
    "",
    "    # The last one",
    "    - {action: click, testid: done}",
    "",
  ];
  const writes = [write("POST /items"), write("DELETE /items/4")];

  test("keeps its comments, layout and line ends", async () => {
    await using made = await openDraft({ "manifest/10-task.yaml": lines.join("\r\n") }, { afterStep: 1 });
    const { text } = await made.finish([fill("Name", "A"), click("Add", { writes })]);
    expect(text.split("\r\n")).toEqual([
      ...lines.slice(0, 2),
      "    - { request: POST /items, count: 2 } # the first",
      "    - { request: DELETE /items/*, count: 1 }",
      ...lines.slice(3, 7),
      "    - { action: fill, target: { label: Name }, text: A }",
      "    - action: screenshot",
      "      annotate:",
      "        - { target: { label: Name } }",
      "    - { action: click, target: { role: button, name: Add } }",
      ...lines.slice(7),
    ]);
  });

  test.each([0, 2])("takes steps after step %i, and is as it was once they are undone", async (afterStep) => {
    const flow = "title: Task\nsteps: [{ action: click, testid: a }, { action: click, testid: b }]\n";
    for (const original of [lines.join("\n"), flow]) {
      await using made = await openDraft({ "manifest/10-task.yaml": original }, { afterStep });
      expect((await made.finish([click("New")])).chapter.steps[afterStep].target.name).toBe("New");
      await made.draft.save(recording([]));
      expect(await made.read("manifest/10-task.yaml")).toBe(original);
    }
  });

  test("has no step past its end", async () => {
    await expect(openDraft({ "manifest/10-task.yaml": lines.join("\n") }, { afterStep: 3 })).rejects.toThrow(
      "past the end",
    );
  });
});
