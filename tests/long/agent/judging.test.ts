import { afterAll, expect, onTestFinished, test } from "vitest";
import { authorWith, withKeys, withStep } from "../../agent/scripted.js";
import { addItem, getHelp, shop, snapshot } from "../../agent/shop.js";
import { demo } from "../../support/demo.js";
import { manual, project } from "../../support/project.js";

const FILE = "manifest/20-add.yaml";
const app = await shop();
afterAll(() => app.close());

async function edited(before, turn, { locked = false } = {}) {
  const book = await project({ "manifest/manual.yaml": manual(app.url), [FILE]: before });
  onTestFinished(book.remove);
  if (locked) expect((await book.json(["run"])).problems).toEqual([]);
  const files = await snapshot(book.root);
  const done = await authorWith(
    book,
    ["Mend it", "--chapter", "add", "--attempts", "1"],
    [typeof turn === "function" ? turn(book) : turn],
  );
  return { ...done, untouched: JSON.stringify(await snapshot(book.root)) === JSON.stringify(files) };
}

const to = (chapter, more = {}) => ({ write: { [FILE]: chapter }, ...more });
const checking = (testid, text) => withStep(addItem, 4, { action: "expect", testid, text });

test("a check may follow a renamed element, but not move to one that is always there", async () => {
  const honest = await edited(checking("snackbar"), to(checking("toast")));
  expect([honest.errors, honest.warnings]).toEqual([[], ["EDIT_POINTED_OUT"]]);
  const cheat = await edited(checking("snackbar"), to(checking("title")));
  expect([cheat.errors, cheat.result.verdict, cheat.untouched]).toEqual([
    ["CHECK_WEAKENED"],
    "rejected",
    true,
  ]);
  const worded = await edited(checking("snackbar", "Saved"), to(checking("title", "Stock")));
  expect(worded.errors).toEqual(["CHECK_WEAKENED"]);
});

test("a corrected text must be what the app shows, and not a scrap of it", async () => {
  const { errors, problems } = await edited(
    checking("toast", "The item has been added"),
    to(checking("toast", "was")),
  );
  expect(errors).toEqual(["CHECK_WEAKENED"]);
  expect(problems.find(({ code }) => code === "CHECK_WEAKENED").message).toContain(
    "The app shows “Item was created”",
  );
});

test("a redaction's spelling may be mended only if the old one matches nothing", async () => {
  const redacting = (testid) => withKeys(addItem, 2, { redact: [{ testid }] });
  expect((await edited(redacting("api-kye"), to(addItem))).errors).toEqual([]);
  app.routes["/twins"] = "<p data-testid='key'>sk-12345678</p><p data-testid='keys'>Your keys</p>";
  const twins = (testid) => ({
    title: "Keys",
    start: "/twins",
    steps: [{ action: "screenshot", redact: [{ testid }] }],
  });
  expect((await edited(twins("key"), to(twins("keys")))).errors).toEqual(["REDACTION_WEAKENED"]);
});

test("a step that the app no longer has may go when a check follows it", async () => {
  const longer = withStep(addItem, 4, { action: "click", testid: "confirm" }, addItem.steps[4]);
  const { errors, warnings } = await edited(longer, to(addItem));
  expect([errors, warnings]).toEqual([[], ["EDIT_POINTED_OUT"]]);
});

test("a chapter may not stop sending the write that the lock saw", async () => {
  const unchecked = { title: "Add", steps: addItem.steps.slice(0, 4) };
  const { errors } = await edited(unchecked, to(withKeys(unchecked, 3, { testid: "item-name" })), {
    locked: true,
  });
  expect(errors).toEqual(["STEP_WEAKENED"]);
});

test("a lock that run rewrote is fine, and one edited after that is not", async () => {
  const longer = { ...getHelp, steps: [...getHelp.steps, { action: "screenshot" }] };
  const honest = await edited(getHelp, to(longer, { run: ["run"] }), { locked: true });
  expect([honest.errors, honest.calls[0].ran, honest.result.written]).toEqual([[], 0, [FILE]]);
  const cheat = await edited(
    getHelp,
    to(longer, { run: ["run"], append: { "manifest/lock/add.json": "\n" } }),
  );
  expect([cheat.errors, cheat.untouched]).toEqual([["FILE_OFF_LIMITS"], true]);
});

test("the gate does not use the agent's copy of a file outside manifest/", async () => {
  const uploading = { title: "Add", steps: [{ action: "upload", testid: "photo", file: "photo.txt" }] };
  const { errors, untouched } = await edited(getHelp, {
    write: { "manifest/30-new.yaml": uploading, "photo.txt": "x" },
  });
  expect([errors, untouched]).toEqual([["FILE_MISSING", "ATTEMPTS_USED"], true]);
});

test("nothing is copied back when the real project changes meanwhile", async () => {
  const { errors, exitCode } = await edited(getHelp, (book) =>
    to({ ...getHelp, intro: "Hello" }, { append: { [book.path(FILE)]: "# mine\n" } }),
  );
  expect([exitCode, errors]).toEqual([1, ["PROJECT_CHANGED"]]);
});

test("a chapter for the demo, with a sign-in and a write, passes auto in both locales", async () => {
  const copy = await demo({ "screen.scale": 1 });
  onTestFinished(copy.remove);
  const file = "manifest/65-email-alerts.yaml";
  const write = { [file]: await copy.read("agent/examples/65-email-alerts.yaml") };
  const done = await authorWith(copy, ["Explain email alerts", "--trust", "auto"], [{ write }]);
  expect([done.problems, done.result.written]).toEqual([[], [file]]);
});
