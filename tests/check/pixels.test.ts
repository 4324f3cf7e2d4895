import { type Browser, chromium } from "playwright";
import { afterAll, beforeAll, expect, test } from "vitest";
import { comparePixels } from "../../cli/check/pixels.js";
import { findBrowser } from "../../cli/driver/browser/search.js";
import { changes, page } from "./looks.js";

const smoothings = {
  heavier: "span { -webkit-text-stroke: .2px }",
  softer: "span { text-shadow: 0 0 .5px }",
  lighter: "span { opacity: .88 }",
  "between pixels": "span { position: relative; left: .4px }",
  "off the grid": "span { display: inline-block; transform: translate(.3px, .3px) rotate(.001deg) }",
  unhinted: "* { text-rendering: geometricPrecision }",
};

let browser: Browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: (await findBrowser({ headed: false })).path });
});
afterAll(() => browser.close());

test.each([1, 2])("at scale %i, smoothing is no change and each small real change is", async (scale) => {
  const tab = await browser.newPage({ viewport: { width: 720, height: 340 }, deviceScaleFactor: scale });
  const picture = async (html) => {
    await tab.setContent(html);
    return tab.screenshot();
  };
  const usual = await picture(page());
  const noticed = async (pages) => {
    const names = [];
    for (const [name, html] of pages)
      if (await comparePixels(usual, await picture(html), scale)) names.push(name);
    return names;
  };

  expect(await picture(page("", smoothings.heavier))).not.toEqual(usual);
  expect(await noticed(Object.entries(smoothings).map(([name, css]) => [name, page("", css)]))).toEqual([]);
  expect(await noticed(changes.map((name) => [name, page(name)]))).toEqual(changes);

  const throughSmoothing = ["colour", "moved", "dot", "character", ...(scale === 2 ? ["icon", "3to8"] : [])];
  const smoothed = throughSmoothing.map((name) => [name, page(name, smoothings["between pixels"])]);
  expect(await noticed(smoothed)).toEqual(throughSmoothing);
});
