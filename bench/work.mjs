// The same work for each tool: open the dashboard, click, and capture the dialog with three callouts.
import { mkdir, readdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { stringify } from "yaml";

export const CALLOUTS = ["order-customer", "order-delivery", "order-save"];

async function writeYaml(path, value) {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, stringify(value));
}

export async function writeManual(folder, url, count, opener = "order-add", settings = {}) {
  await writeYaml(join(folder, "manifest/manual.yaml"), {
    title: "Orders",
    app: { url },
    screen: { width: 1600, height: 900, scale: 1 },
    clock: "2026-01-15T09:00:00Z",
    ...settings,
  });
  for (let number = 1; number <= count; number++) {
    await writeYaml(join(folder, `manifest/${number}-order-${number}.yaml`), {
      title: `Add order ${number}`,
      steps: [
        { action: "click", testid: opener },
        {
          action: "screenshot",
          clip: { testid: "order-dialog", padding: 12 },
          annotate: CALLOUTS.map((testid) => ({ testid })),
        },
      ],
    });
  }
  return folder;
}

/** One chapter on a long table, whose targets go by role, name and row. */
export async function writeInventoryManual(folder, url) {
  await writeManual(folder, url, 0);
  const inRow = (role, name) => ({ role, name, within: { role: "row", hasText: "Item 1007" } });
  const [name, save] = [
    { role: "textbox", name: "Name" },
    { role: "button", name: "Save" },
  ];
  await writeYaml(join(folder, "manifest/1-edit-item.yaml"), {
    title: "Edit an item",
    steps: [
      { action: "fill", target: { role: "textbox", name: "Note" }, text: "Counted" },
      { action: "check", target: inRow("checkbox", "Select") },
      { action: "screenshot", name: "row", annotate: [{ target: inRow("button", "Edit") }] },
      { action: "click", target: inRow("button", "Edit") },
      { action: "fill", target: name, text: "Teapot" },
      { action: "screenshot", name: "dialog", annotate: [{ target: name }, { target: save }] },
      { action: "click", target: save },
      { action: "expect", target: { text: "Saved" } },
    ],
  });
  return folder;
}

/** Installs the peer shotlist, with a Playwright and a browser of its own, and writes its recipes. */
export async function writeShotlist(folder, url, count) {
  const css = (testid) => `[data-testid="${testid}"]`;
  await writeYaml(join(folder, "shotlist.config.yaml"), {
    site: { url, viewport: { width: 1600, height: 900 }, scale: 1 },
  });
  for (let number = 1; number <= count; number++) {
    await writeYaml(join(folder, `screenshots/recipes/order-${number}.yaml`), {
      name: `order-${number}`,
      setup: [{ click: { role: "button", name: "Add order" } }],
      clip: { css: css("order-dialog"), pad: 12 },
      marks: Object.fromEntries(CALLOUTS.map((testid) => [testid, { css: css(testid) }])),
      callouts: CALLOUTS.map((mark, index) => ({ mark, text: String(index + 1) })),
    });
  }
  await execa("npm", ["install", "--prefix", folder, "--no-audit", "shotlist", "playwright"]);
  await execa("npx", ["playwright", "install", "chromium-headless-shell"], { cwd: folder });
  return folder;
}

/** A `verify` for `measure`. */
export function leavesPictures(folder, count) {
  return async () => {
    const found = (await readdir(folder)).filter((name) => name.endsWith(".png")).length;
    if (found !== count) throw new Error(`${folder} holds ${found} pictures, not ${count}.`);
  };
}
