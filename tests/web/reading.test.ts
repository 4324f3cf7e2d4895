import { readFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { readPdf, squeezed } from "../publish/readers.js";
import { serve } from "../support/project.js";
import { devices, findings, openTab, publishedShop, search, step, top } from "./shop.js";

const until = (read) => expect.poll(read, { timeout: 60_000, interval: 20 });

const { made, built, browser, hosted, addresses } = await publishedShop();

const scrolled = (tab) => tab.evaluate(() => Math.round(scrollY));
const frames = (tab) =>
  tab.evaluate(async () => {
    for (let count = 0; count < 15; count++) await new Promise(requestAnimationFrame);
  });
/** As a reader scrolls: to anywhere but the very place where a link would stop. */
const bring = (locator, part) =>
  locator.evaluate(
    (element, part) => scrollBy(0, element.getBoundingClientRect().top - innerHeight * part),
    part,
  );
const isOnScreen = (locator) =>
  locator.evaluate((element) => {
    const { left, top, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + 2, top + Math.min(height / 2, 8)));
  });
const printed = async (tab) => (await readPdf(await tab.pdf())).pages.map(({ text }) => text);

describe.each([
  ["manual.html", "desktop"],
  ["manual.html", "phone"],
  ["the hosted site", "desktop"],
  ["the site on disk", "phone"],
])("%s on a %s", (format, device) => {
  const open = (id, locale) => openTab(browser, addresses[format](id, locale), devices[device]);

  test("a search leads to its match, which is marked", async () => {
    await using tab = await open("invoice");
    await search(tab, "quotatoins");
    await tab.locator(".excerpt").click();
    await until(() => tab.locator("main mark").allTextContents()).toEqual(["quotation"]);
    await until(() => isOnScreen(tab.locator("main mark"))).toBe(true);

    // The first chapter has these words too.
    await search(tab, "Send an invoice");
    await tab.keyboard.press("Enter");
    await until(() => tab.title()).toBe("Send an invoice · Shop guide");
    await until(() => isOnScreen(tab.locator("#invoice .chapter-title"))).toBe(true);

    await tab.goto(addresses[format]("invoice", "zh-Hant"));
    await search(tab, "如何新增訂單");
    await until(() => tab.locator(".result-title").allTextContents()).toEqual(["新增訂單"]);
    expect(tab.faults).toEqual([]);
  });

  test("the address follows the reading, and the other language opens at the same place", async () => {
    await using tab = await open("order");
    const id = await step(tab, 2).getAttribute("id");
    await bring(step(tab, 2), 0.2);
    await until(() => new URL(tab.url()).hash).toBe(`#${id}`);
    expect(await tab.title()).toBe("Take an order · Shop guide");
    await using copy = await openTab(browser, tab.url(), devices[device]);
    expect(await top(step(copy, 2))).toBe(72);

    await tab.getByRole("link", { name: "繁體中文" }).click();
    await tab.waitForURL(/zh-Hant/);
    await until(() => top(step(tab, 2))).toBe(72);
    await bring(tab.getByRole("heading", { name: "通知顧客" }), 1 / 3);
    await until(() => decodeURIComponent(new URL(tab.url()).hash)).toBe("#order--通知顧客");
    await tab.getByRole("link", { name: "English" }).click();
    await until(() => new URL(tab.url()).hash).toBe("#order--tell-the-customer");
    expect(await isOnScreen(tab.getByRole("heading", { name: "Tell the customer" }))).toBe(true);

    // The page may end before the last step reaches the top.
    await tab.getByRole("link", { name: "Link to Step 4" }).click();
    await frames(tab);
    expect(new URL(tab.url()).hash).toBe(`#${await step(tab, 4).getAttribute("id")}`);
  });

  test("the picture viewer keeps the reader's place", async () => {
    await using tab = await open("order");
    const [dialog, button] = [tab.getByRole("dialog"), step(tab, 2).getByRole("button")];
    const width = () => dialog.getByRole("img").evaluate((image) => image.width);
    await button.focus();
    await bring(step(tab, 2), 0.15);
    const place = await scrolled(tab);
    await button.press("Enter");
    expect(await dialog.getByRole("listitem").allTextContents()).toEqual(["Keeps the quotation"]);
    const fitted = await width();
    expect(fitted).toBeLessThan(800);
    await tab.keyboard.press("+");
    expect(await width()).toBe(800);
    await tab.keyboard.press("PageDown");
    await tab.mouse.move(100, 300);
    await tab.mouse.wheel(0, 900);
    await frames(tab);
    await tab.evaluate(() => history.back());
    await dialog.waitFor({ state: "hidden" });
    expect(await scrolled(tab)).toBe(place);

    await button.press("Enter");
    expect(await width()).toBe(fitted);
    await tab.keyboard.press("Escape");
    await until(() => tab.evaluate(() => history.state)).toBe(null);
    expect([await dialog.count(), await scrolled(tab)]).toEqual([0, place]);
    expect(await button.evaluate((element) => element === document.activeElement)).toBe(true);
  });

  test("axe finds nothing, and on a phone every control is 44 px", async () => {
    await using tab = await open("order");
    const faults = async () => {
      const controls = tab.locator(":is(a, button, input, summary):not(p a):visible");
      const small = await controls.evaluateAll((all) =>
        all
          .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
          .map((each) => each.outerHTML),
      );
      return [...(await findings(tab)), ...(device === "phone" ? small : [])];
    };
    expect(await tab.evaluate(() => document.documentElement.scrollWidth)).toBe(
      devices[device].viewport.width,
    );
    expect(
      await tab.locator("#order .chapter-title bdi").evaluate((title) => title.getClientRects().length),
    ).toBe(1);
    expect(await faults()).toEqual([]);
    await tab.getByRole("button", { name: "Dark mode" }).click();
    await step(tab, 1).getByRole("button").click();
    expect(await faults()).toEqual([]);
    await tab.keyboard.press("Escape");
    await search(tab, "send");
    await tab.locator(".excerpt").first().waitFor();
    // The phone's search covers the text, and so the landmark and heading that these rules ask for.
    expect(
      (await faults()).filter((fault) => !/^(landmark-one-main|page-has-heading-one)/.test(fault)),
    ).toEqual([]);
  });
});

describe("manual.html", () => {
  const open = (device, id = "order") => openTab(browser, addresses["manual.html"](id), devices[device]);

  test("a chapter whose title is a third of the way down is the one being read", async () => {
    await using tab = await open("desktop");
    await bring(tab.getByRole("heading", { name: "Send an invoice" }), 1 / 3);
    await until(() => tab.getByRole("link", { name: "繁體中文" }).getAttribute("href")).toMatch(/#invoice$/);
    expect(await tab.locator("#Side [aria-current]").textContent()).toBe("2 Send an invoice");
  });

  test("the text stays behind the phone's contents, which Back closes", async () => {
    await using tab = await open("phone");
    await bring(step(tab, 2), 0.2);
    const place = await scrolled(tab);
    await tab.getByRole("button", { name: "Contents" }).tap();
    const cdp = await tab.context().newCDPSession(tab);
    await cdp.send("Input.synthesizeScrollGesture", {
      x: 180,
      y: 600,
      yDistance: -400,
      speed: 5000,
      gestureSourceType: "touch",
    });
    await tab.keyboard.press("PageDown");
    await frames(tab);
    expect(await scrolled(tab)).toBe(place);
    await tab.evaluate(() => history.back());
    await tab.getByRole("searchbox").waitFor({ state: "hidden" });

    await tab.getByRole("button", { name: "Contents" }).tap();
    await tab.getByRole("link", { name: "3 Close the day" }).tap();
    await until(() => tab.title()).toBe("Close the day · Shop guide");
    await tab.evaluate(() => history.back());
    await until(() => scrolled(tab)).toBe(place);
  });

  test("it prints dark on white whatever is chosen or open, and one chapter alone", async () => {
    await using tab = await open("phone");
    const plain = await printed(tab);
    expect(plain.join()).toMatch(/Takeanorder.*Sendaninvoice.*Closetheday/);
    await tab.getByRole("button", { name: "Dark mode" }).click();
    await tab.keyboard.press("/");
    expect(await printed(tab)).toEqual(plain);
    await tab.keyboard.press("Escape");
    await step(tab, 1).getByRole("button").click();
    expect(await printed(tab)).toEqual(plain);
    await tab.keyboard.press("Escape");

    await tab.evaluate("window.print = () => { window.asked = true }; 0");
    await tab.locator("#invoice").getByRole("button", { name: "Print this chapter" }).click();
    const alone = (await printed(tab)).join();
    expect([await tab.evaluate("asked"), alone.startsWith(squeezed("2 Send an invoice"))]).toEqual([
      true,
      true,
    ]);
    expect(alone).not.toMatch(/Takeanorder|Closetheday/);
    expect(await printed(tab)).toEqual(plain);

    await tab.emulateMedia({ media: "print", colorScheme: "dark" });
    const colours = await tab.evaluate(() => {
      const { color, backgroundColor } = getComputedStyle(document.documentElement);
      return [color, backgroundColor];
    });
    expect(colours).toEqual(["rgb(28, 34, 43)", "rgb(255, 255, 255)"]);
  });

  test("the reader's theme outlasts a change of the system's, and a reload", async () => {
    await using tab = await open("desktop");
    const isDark = () =>
      tab.evaluate(() => getComputedStyle(document.documentElement).backgroundColor === "rgb(20, 23, 28)");
    await tab.emulateMedia({ colorScheme: "dark" });
    await tab.getByRole("button", { name: "Dark mode", pressed: true }).click();
    for (const colorScheme of ["light", "dark"]) {
      await tab.emulateMedia({ colorScheme });
      await frames(tab);
      expect(await isDark()).toBe(false);
    }
    await tab.reload();
    expect(await isDark()).toBe(false);
  });

  test("its controls work before its pictures have arrived", async () => {
    const html = await readFile(made.path("output/en/manual.html"));
    const cut = html.indexOf("data:image/png") + 500;
    let finish = () => {};
    await using slow = await serve({
      "/": (_, response) => {
        response.writeHead(200, { "content-type": "text/html" }).write(html.subarray(0, cut));
        finish = () => response.end(html.subarray(cut));
      },
    });
    await using tab = await openTab(browser, slow.url, { ...devices.phone, waitUntil: "commit" });
    await tab.locator("noscript").waitFor({ state: "attached" });
    await tab.getByRole("button", { name: "Search" }).tap();
    await tab.keyboard.type("till\n");
    await until(() => isOnScreen(tab.locator("main mark"))).toBe(true);
    const place = await scrolled(tab);
    await tab.locator(".enlarge").last().tap();

    finish();
    await tab.waitForLoadState();
    const loaded = (image) => image.src.startsWith("data:image/png") && image.naturalWidth;
    await until(() =>
      Promise.all([0, 1, 2, 3, 4, 5, 6].map((at) => tab.locator("img").nth(at).evaluate(loaded))),
    ).toEqual(Array(7).fill(800));
    expect([await scrolled(tab), slow.received, tab.faults]).toEqual([place, ["GET /"], []]);
  });

  test("without scripts it still shows its pictures and contents", async () => {
    const shots = [];
    for (const javaScriptEnabled of [true, false]) {
      await using tab = await openTab(browser, addresses["manual.html"]("order"), { javaScriptEnabled });
      shots.push(await tab.locator("main img").first().screenshot());
      await tab.getByRole("link", { name: "3 Close the day" }).click();
    }
    expect(shots[0].equals(shots[1])).toBe(true);
  });
});

describe("the site", () => {
  test("has a page a chapter, with pictures as files, and greets a reader in their language", async () => {
    expect(built).toMatchObject({ exitCode: 0, problems: [] });
    expect(built.result.documents.slice(0, 3).map(({ format, file }) => [format, file])).toEqual([
      ["html", "output/en/manual.html"],
      ["site", "output/site/en/index.html"],
      ["llms", "output/en/llms.txt"],
    ]);
    await using tab = await openTab(browser, `${hosted.url}/help/`, { locale: "zh-TW" });
    await tab.waitForURL(`${hosted.url}/help/zh-Hant/index.html`);
    await tab.getByRole("link", { name: "English" }).click();
    await tab.waitForURL(/en\/index/);
    expect(await findings(tab)).toEqual([]);
    await tab.getByRole("main").getByRole("link", { name: "1 Take an order Start here." }).click();
    await tab.getByRole("link", { name: "send an invoice", exact: true }).click();
    await tab.getByRole("link", { name: "Next Close the day" }).click();
    await tab.waitForURL(/Search\.html/);
    expect(await tab.getByRole("heading").allTextContents()).toEqual(["3 Close the day"]);
    expect(
      await tab.locator("img").evaluate((image) => [image.getAttribute("src"), image.naturalWidth]),
    ).toEqual(["images/Search-01.png", 800]);
    expect(tab.faults).toEqual([]);
  });

  test("llms.txt has the title and a link to each chapter's Markdown", async () => {
    const llms = await made.read("output/en/llms.txt");
    expect(llms.split("\n").filter(Boolean)).toEqual([
      "# Shop guide",
      "## Selling",
      "- [Take an order](order.md): Start here.",
      "- [Send an invoice](invoice.md)",
      "## Contents",
      "- [Close the day](Search.md)",
    ]);
    for (const [, title, file] of llms.matchAll(/\[(.*)\]\((.*)\)/g))
      expect(await made.read(`output/en/${file}`)).toContain(`# ${title}`);
  });
});
