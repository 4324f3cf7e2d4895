import { expect, test } from "vitest";
import { targetFault } from "../../cli/manifest/checks/brittle-targets.js";
import { manual, project, serve } from "../support/project.js";

const page = `<!doctype html><title>Orders</title>
<div style="position:absolute;right:0;width:120px;background:#eee"><div class="a">Rename</div><div class="a">Archive</div></div>
<table><tbody><tr data-testid="order-5f0c2a9e-77b1-4c3e-9d21-0a4be1c7f3d8"><td>Rooibos<td>3</tr><tr><td>Sencha<td>5</tr></table>
<div style="cursor:pointer"><div class="entry">Oslo</div><div class="entry">Bergen</div></div>
<nav aria-label="Tools"><button id="rc_btn_0" class="css-1x2y3z"><svg width="9" height="9"/></button><button id="rc_btn_1" class="css-1x2y3z"><svg width="9" height="9"/></button></nav>
<button><svg width="9" height="9"/></button>`;
const many = `<!doctype html><title>Many</title>${Array.from({ length: 700 }, (_, index) => `<p><button>Item ${index}</button>`).join("")}`;

test("probe lists rows and entries without a role, by lasting targets, and counts what it leaves out", async () => {
  await using app = await serve({ "/": page, "/many": many });
  await using made = await project({ "manifest/manual.yaml": manual(app.url) });
  const { elements } = (await made.json(["probe", "--all"])).result;
  const targets = elements.map(({ target }) => target);
  expect(targets).toEqual(
    expect.arrayContaining([
      { text: "Archive" },
      { text: "Bergen" },
      { role: "row", hasText: "Rooibos" },
      { css: "button", within: { role: "navigation", name: "Tools" }, nth: 2 },
    ]),
  );
  expect(targets.filter((target) => targetFault(target)?.severity === "error")).toEqual([
    { css: "button", nth: 3 },
  ]);

  const { result } = await made.json(["probe", "--all", "--after", "goto:/many"]);
  expect(result.unlisted).toBeGreaterThan(100);
  expect(result.elements.length + result.unlisted).toBe(700);
});

const admin = `<!doctype html><title>Stock</title>
<section><b>Catalog</b> <a href="/a">Parts</a> <a href="/b">Sets</a></section><p><a href="/c">Parts</a></p>
<table><thead><tr><th><th>Part<th>Stock</thead><tr><td><input type="checkbox"><td>Bolts<td>3</tr><tr><td><input type="checkbox"><td>Nuts<td>5</tr></table>
<button style="margin-top:2000px">Far below</button>`;
const dialog = `<div role="dialog" style="position:fixed;top:200px;left:300px;background:#fff"><button>Keep</button></div>`;
const backdrop = `<div style="position:fixed;inset:0;background:#0008"></div>`;

test("probe names no place by all its text, and lists nothing behind a dialog's backdrop", async () => {
  await using app = await serve({ "/": admin + dialog, "/modal": admin + backdrop + dialog });
  await using made = await project({ "manifest/manual.yaml": manual(app.url) });
  const { elements } = (await made.json(["probe", "--all"])).result;
  expect(elements.map(({ target }) => target)).toEqual(
    expect.arrayContaining([
      { role: "link", name: "Parts", within: { role: "region" } },
      { role: "checkbox", within: { role: "row", hasText: "Nuts" } },
      { role: "button", name: "Far below" },
    ]),
  );

  const { result } = await made.json(["probe", "--all", "--after", "goto:/modal"]);
  expect(result.elements.map(({ role }) => role)).toEqual(["dialog", "button"]);
});
