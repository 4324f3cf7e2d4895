import { expect, test } from "vitest";
import { project, serve } from "../support/project.js";

test("init --explore goes from an address to chapters that pass, and follows no link that acts", async () => {
  const nav = `<nav><a href="/">Notes</a> <a href="/tags">Tags</a> <a href="/bye">Log out</a></nav>`;
  await using app = await serve({
    "/": `${nav}<h1>Notes</h1>`,
    "/tags": `${nav}<h1>Tags</h1><label>Filter <input></label><script>fetch("/seen", { method: "POST" })</script>`,
  });
  await using made = await project();
  const { result, exitCode } = await made.json(["init", "--url", app.url, "--explore"]);
  expect(exitCode).toBe(0);
  expect(result.screens.map(({ title, chapter, steps }) => [title, chapter, steps])).toEqual([
    ["Notes", "notes", []],
    ["Tags", "tags", [{ action: "click", target: { role: "link", name: "Tags" } }]],
  ]);
  expect(await made.read("agent/UI-MAP.md")).toContain("{ role: textbox, name: Filter }");
  expect((await made.json(["run"])).result.chapters.map(({ verdict }) => verdict)).toEqual([
    "passed",
    "passed",
  ]);
  expect(await made.read("output/en/tags.md")).toContain("Click **Tags**.");
  const steps = [{ action: "fill", target: { label: "Filter" }, text: "tides" }, { action: "screenshot" }];
  app.routes["/save"] = `<label>Filter <input oninput="fetch('/filter', { method: 'POST' })"></label>`;
  await made.write("manifest/90-save.yaml", { title: "Save", start: "/save", readOnly: true, steps });
  const lost = await made.json(["run", "save"]);
  expect([lost.exitCode, lost.problems.map(({ code }) => code)]).toEqual([1, ["WRITE_BLOCKED"]]);
  expect(app.received.filter((line) => /^POST|bye/.test(line))).toEqual([]);
});
