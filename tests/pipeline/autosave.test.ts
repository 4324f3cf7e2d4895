import { expect, test } from "vitest";
import { manual, project, serve } from "../support/project.js";

const chapters = (steps) =>
  Object.fromEntries(["a", "b"].map((id, index) => [`manifest/${index}-${id}.yaml`, { title: id, steps }]));

test("a run names the `reads` line for an autosave that makes every chapter a writer, and not for a save", async () => {
  await using app = await serve({
    "/": `<h1>Board</h1><button onclick="fetch('/api/cards', { method: 'POST' })">Save</button>
      <a href="#" onclick="fetch('/api/cards', { method: 'POST' })">Deploy</a>
      <script>fetch("/api/boards/7/seen", { method: "PUT" })</script>`,
    "/api/boards/7/seen": "",
    "/api/cards": "",
  });
  await using looking = await project({
    "manifest/manual.yaml": manual(app.url),
    ...chapters([{ action: "expect", target: { text: "Board" } }]),
  });
  const { result, problems } = await looking.json(["run"]);
  expect(problems).toEqual([]);
  expect(result.advice).toMatch(
    /^2 of 2 chapters ran one at a time .*`reads: \[PUT \/api\/boards\/\*\/seen\]`/,
  );

  await using saving = await project({
    "manifest/manual.yaml": manual(app.url, { reads: ["PUT /api/boards/*/seen"] }),
    ...chapters([
      { action: "click", target: { role: "button", name: "Save" } },
      { action: "click", target: { role: "link", name: "Deploy" } },
    ]),
  });
  const saved = await saving.json(["run"]);
  expect(saved.problems).toEqual([]);
  expect(saved.result).not.toHaveProperty("advice");
});
