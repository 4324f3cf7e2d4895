import { afterAll, beforeAll, expect, test } from "vitest";
import { manual, project, serve } from "../support/project.js";

const bar = `<!doctype html><title>Site</title><nav><ul><li><a href="/">Cameras</a><li><a href="/settings">Settings</a></ul></nav>`;
const row = (name, id) =>
  `<tr><td><a href="/cameras/${id}">${name}</a><td><button data-testid="edit-${id}">Edit</button><td><button aria-label="Remove ${name}">×</button>`;
const icon = (title) =>
  `<li><a href="#" title="${title}" style="display: block; width: 20px; height: 20px"></a>`;
const routes = {
  "/": `${bar}<button data-testid="add" onclick="box.showModal()">Add</button>
    <table>${row("Gate West", "west")}${row("Gate East", "east")}${row("Lobby", "lobby")}</table>
    <footer data-testid="legal"><a href="/terms">Terms</a> <a href="/privacy">Privacy</a></footer>
    <dialog id="box" aria-label="New camera"><div data-testid="name"><input aria-label="Name"></div>
    <button>Cancel</button><button data-testid="confirm">Create</button></dialog>`,
  "/settings": `${bar}<ul><li><label><input type="checkbox"> Record</label><li><label><input type="checkbox"> Alert</label></ul>
    <button data-testid="debug-dump">Dump</button>
    <div><ol>${["Refresh all", "Delete all"].map(icon).join("")}</ol></div>`,
};

let copy: Awaited<ReturnType<typeof project>>;
let url: string;
beforeAll(async () => {
  await using app = await serve(routes);
  url = app.url;
  copy = await project({
    "manifest/manual.yaml": manual(url),
    "manifest/10-add.yaml": {
      title: "Add",
      steps: [
        { action: "screenshot", annotate: [{ testid: "edit-east" }] },
        { action: "click", testid: "add" },
        { action: "fill", testid: "name", text: "Dock" },
        { action: "expect", testid: "confirm" },
        { action: "note", text: "**Cancel** keeps nothing." },
      ],
    },
    "manifest/20-settings.yaml": {
      title: "Settings",
      steps: [
        { action: "click", target: { role: "link", name: "Settings" } },
        { action: "click", target: { css: "label", hasText: "Record" } },
      ],
    },
  });
  const unrun = await copy.json(["coverage"]);
  expect(unrun.problems.map(({ code }) => code)).toEqual(["RECORD_STALE", "RECORD_STALE"]);
  expect((await copy.json(["run"])).problems).toEqual([]);
});
afterAll(() => copy.remove());

test("lists what is left screen by screen, with rows and the navigation counted once", async () => {
  const { result, exitCode } = await copy.json(["coverage"]);
  const screens = result.screens.map(({ route, dialog, covered, total, uncovered }) => [
    dialog ?? route,
    `${covered}/${total}`,
    uncovered.map(({ label }) => label),
  ]);
  expect(screens).toEqual([
    ["/", "3/8", ["Cameras", "Gate West", "Remove Gate West", "Terms", "Privacy"]],
    ["New camera", "2/3", ["Create"]],
    ["/settings", "1/5", ["Alert", "Dump", "Refresh all", "Delete all"]],
  ]);
  expect([result.covered, result.total, result.percent, exitCode]).toEqual([6, 16, 37.5, 0]);
});

test("--min fails below the share, and the ignore list raises the share", async () => {
  const low = await copy.json(["coverage", "--min", "60"]);
  expect([low.exitCode, ...low.problems.map(({ code }) => code)]).toEqual([1, "COVERAGE_BELOW_MINIMUM"]);
  expect(low.problems[0].message).toContain("4 more controls");
  expect((await copy.json(["coverage", "--min", "120"])).exitCode).toBe(2);

  const ignore = [
    { testid: "legal" },
    { testid: "debug-*" },
    { role: "button", name: "Remove Lobby" },
    { role: "link", name: "Refresh all" },
    { role: "link", name: "Delete all" },
    { testid: "nothing" },
  ];
  await copy.write("manifest/manual.yaml", manual(url, { coverage: { ignore } }));
  const { stdout, stderr, exitCode } = await copy.start(["coverage", "--min", "60%"]);
  expect(stdout.split("\n").at(-1)).toBe(
    "The manual uses or explains 6 of 10 controls: 60% (6 more ignored).",
  );
  expect(stderr.match(/IGNORE_UNUSED|testid: \w+/g)).toEqual(["IGNORE_UNUSED", "testid: nothing"]);
  expect(exitCode).toBe(0);
});
