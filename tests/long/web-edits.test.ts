import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { expect, test } from "vitest";
import { readPdf, squeezed } from "../publish/readers.js";
import { click, devices, findings, ORDER, openTab, publishedShop, search, step, top } from "../web/shop.js";

const { made, browser, addresses } = await publishedShop();

const edit = async (from, to) =>
  made.write("manifest/manual.yaml", (await made.read("manifest/manual.yaml")).replace(from, to));

test("links outlast a new heading and step, and the site outlasts a run", async () => {
  await using tab = await openTab(browser, addresses["manual.html"]("order"));
  const links = [await step(tab, 2).getAttribute("id"), "order--tell-the-customer", "order--step-gone"];
  const steps = [click("print", { heading: "Get ready" }), ...ORDER.steps];
  await made.write("manifest/10-order.yaml", { ...ORDER, steps });
  await rm(made.path("manifest/30-Search.yaml"));
  expect((await made.json(["run", "--changed"])).ok).toBe(true);
  const inSite = (...files) => files.map((file) => existsSync(made.path(`output/site/${file}`)));
  expect(inSite("index.html", "en/order.html")).toEqual([true, true]);
  expect((await made.json(["build", "--to", "html,site"])).problems).toEqual([]);
  expect(inSite("en/Search.html", "en/images/Search-01.png")).toEqual([false, false]);

  const places = ["Click Save.", "Tell the customer", "Selling"];
  for (const [index, link] of links.entries()) {
    await tab.goto("about:blank");
    await tab.goto(addresses["manual.html"](link));
    const place = tab.locator(`:is(.step, .heading > *, .chapter):has-text("${places[index]}")`);
    expect(await top(index === 2 ? place.first() : place.last())).toBe(72);
  }
});

test("theme.css styles the page, the site and the PDF, with its files inside it", async () => {
  await edit(/$/, "theme: { css: look/house.css }\n");
  await made.write(
    "look/house.css",
    `\ufeff@import url("https://fonts.example/css?family=A;B");\r\n@import "parts/title.css";\r\n
      /* url(gone.png) </style> */ .chapter-title::after { content: " url(house)" }`,
  );
  await made.write(
    "look/parts/title.css",
    ".chapter-title { color: rgb(1, 2, 3); background: url(../a%20dot.svg?v=1) }",
  );
  const build = () => made.json(["build", "--to", "html,site,pdf", "--locale", "en"]);
  expect(await build()).toMatchObject({
    exitCode: 1,
    problems: [{ code: "STYLE_SHEET_UNUSABLE", file: "look/parts/title.css" }],
  });

  await made.write("look/a dot.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>');
  expect(await build()).toMatchObject({
    exitCode: 0,
    problems: [{ code: "STYLE_SHEET_UNUSABLE", severity: "warning", file: "look/house.css" }],
  });
  for (const file of ["en/manual.html", "site/en/assets/manual.css"])
    expect(await made.read(`output/${file}`)).not.toContain("fonts.example");
  for (const format of ["manual.html", "the hosted site"]) {
    await using tab = await openTab(browser, addresses[format]("order"));
    const look = await tab.locator("#order .chapter-title").evaluate((title) => {
      const { color, backgroundImage } = getComputedStyle(title);
      return [color, backgroundImage.slice(0, 23)];
    });
    expect([...look, ...tab.faults]).toEqual(["rgb(1, 2, 3)", 'url("data:image/svg+xml']);
  }
  const { pages } = await readPdf(await readFile(made.path("output/en/manual.pdf")));
  expect(pages.map(({ text }) => text).join()).toContain(squeezed("Take an order url(house)"));
});

test("a fourth language puts the languages in a menu", async () => {
  await edit(/locales:.*?zh-Hant\n/s, "locales: [en, zh-Hant, de, fr]\n");
  await rm(made.path("manifest/10-order.yaml"));
  await made.write("manifest/20-invoice.yaml", { title: "Häuser", steps: [click("done")] });
  expect((await made.json(["run"])).ok).toBe(true);
  await made.json(["build", "--to", "html"]);
  await using tab = await openTab(browser, addresses["manual.html"]("invoice"), devices.phone);
  await tab.locator("summary").tap();
  expect(await findings(tab)).toEqual([]);
  await tab.getByRole("link", { name: "Deutsch" }).tap();
  await tab.waitForURL(/de\/manual\.html#invoice/);
  await search(tab, "hausern");
  expect(await tab.locator(".result-title").allTextContents()).toEqual(["Häuser"]);
});
