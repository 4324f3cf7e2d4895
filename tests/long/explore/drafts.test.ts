import { readdir, rename } from "node:fs/promises";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { connect } from "../../agent/client.js";
import { manual, project, serve } from "../../support/project.js";

const NO_HURRY = ["--max-time", "900"];
const SECRET = "swordfish-8841";

/** A single-page app in two languages: hash routes, views without an address, a menu, and a dialog without a role. */
const SHOP = `<!doctype html><title>Shop</title><style>.pop { position: absolute; background: #fff; box-shadow: 0 0 4px }
.sheet { position: fixed; inset: 25%; background: #fff }</style><div id="root"></div><script>
const de = navigator.language === "de", t = (en, other) => (de ? other : en);
let view = "", open = "";
const pages = {
  "#/": () => \`<h1>\${t("Sales", "Umsatz")}</h1><p id="key">${SECRET}</p><a href="#/key">Key ${SECRET}</a>\`,
  "#/key": () => "<h1>\\\${HOME} {{steps}} *</h1>",
  "#/stock": () => \`<h1>\${t("Stock", "Lager")}</h1><button onclick="show('sheet')">\${t("New item", "Neuer Artikel")}</button>\`,
};
function show(what) { open = what; draw() }
function draw() {
  root.innerHTML = \`<nav><h2>\${t("Trade", "Handel")}</h2><a href="#/">\${t("Sales", "Umsatz")}</a> <a href="#/stock">\${t("Stock", "Lager")}</a>
    <h2>\${t("People", "Personal")}</h2><button onclick="view = 'staff'; draw()">\${t("Staff", "Mitarbeiter")}</button></nav>
    <header><button aria-haspopup="menu" onclick="show('menu')">\${t("Account", "Konto")}</button>
    \${open === "menu" ? \`<div class="pop" role="menu"><button role="menuitem" onclick="view = 'profile'; show('')">\${t("Profile", "Profil")}</button></div>\` : ""}</header>
    <main>\${view === "staff" ? \`<h1>\${t("Staff", "Mitarbeiter")}</h1>\` : view ? \`<h1>\${t("Your profile", "Ihr Profil")}</h1>\` : pages[location.hash || "#/"]()}</main>
    \${open === "sheet" ? \`<div class="sheet"><h2>\${t("New item", "Neuer Artikel")}</h2><label>\${t("Price", "Preis")} <input></label><button>OK</button></div>\` : ""}\`;
}
onhashchange = () => { view = open = ""; draw() };
draw();
</script>`;

test("the drafts of a single-page app pass in each locale, hold no secret, overwrite nothing and are written once", async () => {
  await using app = await serve({ "/": SHOP });
  const own = { title: "Mine", steps: [{ action: "screenshot" }] };
  await using made = await project({
    "manifest/manual.yaml": manual(app.url, { locales: ["en", "de"], redact: [{ css: "#key" }] }),
    "manifest/10-stock.yaml": own,
  });
  const first = await made.json(["explore", "--write", ...NO_HURRY]);
  expect(first.problems).toEqual([]);
  expect(first.result.screens.map(({ section, title, chapter }) => [section, title, chapter])).toEqual([
    ["Trade", "Sales", "sales"],
    ["Trade", "Stock", "stock-2"],
    ["Trade", "New item", "new-item"],
    ["Trade", "${HOME} { {steps}}", "home-steps"],
    ["People", "Staff", "staff"],
    ["Account", "Account", undefined],
    ["Account", "Your profile", "your-profile"],
  ]);
  expect(parse(await made.read("manifest/10-stock.yaml"))).toEqual(own);
  expect(parse(await made.read("manifest/40-new-item.yaml"))).toMatchObject({
    title: { en: "New item", de: "Neuer Artikel" },
    section: { en: "Trade", de: "Handel" },
    steps: [
      { action: "click", target: { role: "link", name: { en: "Stock", de: "Lager" } } },
      { action: "click", target: { role: "button", name: { en: "New item", de: "Neuer Artikel" } } },
      {
        action: "screenshot",
        annotate: [{ target: { name: { en: "Price", de: "Preis" } } }, { target: { name: "OK" } }],
      },
    ],
  });
  const files = [...first.result.written, ".manualwright/explored/signed-out.json"];
  expect(first.output + (await Promise.all(files.map(made.read))).join()).not.toContain(SECRET);

  const uncovered = async (...flags) =>
    (await made.json(["coverage", ...flags])).result.screens.flatMap((screen) =>
      screen.uncovered.map(({ label }) => label),
    );
  await made.json(["run", "stock"]);
  expect(await uncovered()).toContain("Price");
  expect(await uncovered("--no-explored")).not.toContain("Price");
  const run = await made.json(["run"]);
  expect([run.problems, run.result.chapters.length]).toEqual([[], 14]);
  expect(await uncovered()).not.toContain("Price");

  await rename(made.path("manifest/40-new-item.yaml"), made.path("manifest/45-add-goods.yaml"));
  await made.write(
    "manifest/60-staff.yaml",
    (await made.read("manifest/60-staff.yaml")).replace(/^#.*\n/gm, ""),
  );
  await made.write("agent/UI-MAP.md", "My notes\n");
  const before = await readdir(made.path("manifest"));
  const second = await made.json(["explore", "--write", ...NO_HURRY]);
  expect([second.result.written, second.problems.map(({ code }) => code)]).toEqual([[], ["DRAFT_KEPT"]]);
  expect([await readdir(made.path("manifest")), await made.read("agent/UI-MAP.md")]).toEqual([
    before,
    "My notes\n",
  ]);

  const { call } = await connect("stdio", made);
  const { result } = await call("screens");
  expect(result.screens.find(({ title }) => title === "New item")).toMatchObject({
    kind: "dialog",
    chapter: "add-goods",
  });
  expect((await call("screens", { explore: true })).codes).toEqual(["GATE_CLOSED"]);
  const open = await connect("stdio", made, ["--allow", "act"]);
  const walked = await open.call("screens", { explore: true, maxTime: 900 });
  expect(walked.result.screens.map(({ title }) => title)).toEqual(result.screens.map(({ title }) => title));
});

test("an app without end is cut off at each limit, which is named", async () => {
  await using app = await serve({
    "/*": ({ url }, response) =>
      response
        .setHeader("content-type", "text/html")
        .end(`<h1>Room ${url}</h1><a href="${url}x">Door ${url}x</a>`),
  });
  await using made = await project({ "manifest/manual.yaml": manual(app.url) });
  for (const [flag, reason, count] of [
    ["--max-depth", "depth", 3],
    ["--max-screens", "screens", 2],
  ]) {
    const { result, problems, exitCode } = await made.json(["explore", flag, "2", ...NO_HURRY]);
    expect([exitCode, result.screens.length, result.skipped.map((each) => each.reason)]).toEqual([
      0,
      count,
      [reason],
    ]);
    expect(problems).toMatchObject([
      { code: "EXPLORE_INCOMPLETE", next: [expect.stringContaining(`${flag} 4`)] },
    ]);
  }
  const { result } = await made.json([
    "explore",
    "--max-time",
    "1",
    "--max-depth",
    "500",
    "--max-screens",
    "500",
  ]);
  expect(result.skipped.map(({ reason }) => reason)).toEqual(["time"]);
  expect(await readdir(made.path("manifest"))).toEqual(["manual.yaml"]);
});

test("a greeting is closed, a window is followed, and a page that would fail gets a warning in place of a chapter", async () => {
  await using app = await serve({
    "/": `<h1>Desk</h1><a href="/help" target="_blank">Help</a> <a href="/photos">Photos</a> <a href="/gone">Attic</a>
      <dialog id="hello"><h2>Welcome</h2><button onclick="fetch('/agreed')">Sounds good</button><button onclick="hello.close()">Not now</button></dialog>
      <script>hello.showModal()</script>`,
    "/help": (_, response) =>
      setTimeout(() => response.writeHead(200, { "content-type": "text/html" }).end("<h1>Help</h1>"), 400),
    "/photos": `<h1>Photos</h1><img src="/lost.png" width="80" height="80">`,
  });
  await using made = await project({ "manifest/manual.yaml": manual(app.url) });
  const { result, problems } = await made.json(["explore", "--write", ...NO_HURRY]);
  expect(
    result.screens.map(({ title, chapter, steps }) => [title, chapter, steps.map(({ action }) => action)]),
  ).toEqual([
    ["Desk", "desk", ["dismiss"]],
    ["Help", "help", ["dismiss", "click", "switchTo"]],
    ["Photos", undefined, ["dismiss", "click"]],
  ]);
  expect(problems).toMatchObject([
    { code: "SCREEN_NOT_DRAFTED", message: expect.stringContaining("lost.png") },
  ]);
  expect(result.skipped).toMatchObject([{ label: "Attic", reason: "failed" }]);
  expect((await made.json(["run"])).problems).toEqual([]);
  expect(app.received).not.toContain("GET /agreed");
});

test("each folded group of a navigation is opened, a link to # is no screen, and no two screens share a title", async () => {
  const group = (title, link) => `<section><div><h2>${title}</h2>
    <button aria-label="Expand entries" onclick="this.parentNode.nextElementSibling.hidden ^= 1">+</button></div>
    <div hidden><a href="/${link.toLowerCase()}">${link}</a></div></section>`;
  const table = (path, name) =>
    `<table><tr><th>Name<th>Stock<tr><td><a href="/${path}/1">${name}</a><td>4<tr><td><a href="/${path}/2">Big ${name}</a><td>5</table>`;
  await using app = await serve({
    "/": `<a href="#">Edit</a> <a href="/products">Products</a> <input aria-label="Filter"><script>location.hash ||= "flow/main"</script>`,
    "/products": `<nav>${group("Settings", "Zones")}${group("System", "Jobs")}</nav><main><h1>Products</h1>
      <div role="tablist"><button role="tab" aria-selected="true">All</button>
      <button role="tab" onclick="this.ariaSelected = true; this.previousElementSibling.ariaSelected = false; list.innerHTML = other.innerHTML">Variants</button></div>
      <div id="list">${table("products", "Teapot")}</div><template id="other">${table("variants", "Red teapot")}</template></main>`,
    "/products/1": `<h1>Teapot</h1><label>Slug <input></label>`,
    "/variants/1": `<h1>Red teapot</h1><label>Price <input></label>`,
    "/zones": "<h1>Zones</h1>",
    "/jobs": "<h1>Jobs</h1>",
  });
  await using made = await project({ "manifest/manual.yaml": manual(app.url) });
  const { result } = await made.json(["explore", ...NO_HURRY]);
  const titles = result.screens.filter(({ kind }) => kind !== "menu").map(({ title }) => title);
  expect(titles.sort()).toEqual([
    "Jobs",
    "Overview",
    "Products",
    "Products: Details",
    "Products: Variants",
    "Products: Variants: Details",
    "Zones",
  ]);
});

test("the parts of records that are known by name are drafted once, and sections that are built alike each time", async () => {
  const nav = `<nav><a href="/">News</a> <a href="/sales/people">Sales</a> <a href="/support/people">Support</a></nav>`;
  const feed = `<p>Ada added a task to <a href="/p/apollo/tasks">Apollo</a></p><div>Files came to <a href="/p/zeus/files">Zeus</a></div>`;
  const routes = { "/": `${nav}<main><h1>News</h1>${feed}</main>` };
  const addParts = (folder, parts) => {
    const links = parts.map((part) => `<a href="${folder}/${part.toLowerCase()}">${part}</a>`).join(" ");
    for (const part of parts)
      routes[`${folder}/${part.toLowerCase()}`] =
        `${nav}<main>${links}<h1>${part}</h1><label>Find ${part} <input></label></main>`;
  };
  for (const folder of ["/p/apollo", "/p/zeus"]) addParts(folder, ["Tasks", "Files", "Members"]);
  for (const folder of ["/sales", "/support"]) addParts(folder, ["People", "Goals", "Reports"]);
  await using app = await serve(routes);
  await using made = await project({ "manifest/manual.yaml": manual(app.url) });
  const { result } = await made.json(["explore", ...NO_HURRY]);
  expect(result.screens.map(({ route }) => route.replace(/apollo|zeus/, "*")).sort()).toEqual([
    "/",
    "/p/*/files",
    "/p/*/members",
    "/p/*/tasks",
    "/sales/goals",
    "/sales/people",
    "/sales/reports",
    "/support/goals",
    "/support/people",
    "/support/reports",
  ]);
});
