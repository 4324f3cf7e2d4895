import { existsSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test } from "vitest";
import { launchBrowser } from "../../cli/driver/browser/index.js";
import { serve } from "../support/project.js";
import { ODD, SENTENCES, STEPS, shop, shopProject, WITH_PASSWORD } from "./shop.js";

const app = await shop();
const steps = [STEPS[0], { action: "note", kind: "warning", text: "Mind the *price*." }, ...STEPS.slice(1)];
const chapter = { title: ODD, walkthrough: true, steps, outcome: "It is archived." };
const manual = await shopProject(app.url, chapter);
const ran = await manual.json(["run"], WITH_PASSWORD);
const built = await manual.json(["build", "--to", "html,site"]);
const file = manual.path("output/en/walkthroughs/add.html");
const browser = await launchBrowser();
afterAll(() => Promise.all([browser.close(), manual.remove(), app.close()]));

const sentence = async (tab) =>
  (await tab.locator(".sentence:visible").innerText()).replace(/^Step \d \/ 7 /, "");

test("the reader clicks through every step at the marked spot, and nothing is requested", async () => {
  expect([...ran.problems, ...built.problems]).toEqual([]);
  await using tab = await browser.newPage({ viewport: { width: 1100, height: 800 } });
  const requests = [];
  tab.on("request", (request) => request.url().startsWith("data:") || requests.push(request.url()));
  await tab.goto(pathToFileURL(file).href);
  expect(await tab.locator("h1").innerText()).toBe(ODD);
  expect(await tab.locator(".remark:visible").innerText()).toBe("Warning Mind the price.");
  const [screen, spot] = [
    await tab.locator("#screen").boundingBox(),
    await tab.locator("#spot").boundingBox(),
  ];
  expect(((spot.x - screen.x) / screen.width) * 1100).toBeCloseTo(900, 0);
  expect(((spot.y - screen.y) / screen.height) * 680).toBeCloseTo(560, 0);
  await tab.mouse.click(300, 300);
  const read = [];
  while (await tab.locator("#spot").isVisible()) {
    read.push(await sentence(tab));
    await tab.locator("#spot").click();
  }
  // The menu path takes two clicks.
  expect(read).toEqual([...SENTENCES.slice(0, 6), ...SENTENCES.slice(5)]);
  expect(await sentence(tab)).toBe("It is archived.");
  await tab.getByRole("button", { name: "Start again" }).click();
  expect(await sentence(tab)).toBe(SENTENCES[0]);
  expect(requests).toEqual([pathToFileURL(file).href]);
  expect(readFileSync(file, "utf8")).not.toMatch(/hunter2|Qw12|Zx98/);
});

test("it works by touch and by arrow keys, in a sandboxed frame on another site", async () => {
  await using host = await serve({ "/add.html": readFileSync(file, "utf8") });
  await using blog = await serve({
    "/": `<meta name="viewport" content="width=device-width"><iframe sandbox="allow-scripts" src="${host.url}/add.html" width="340" height="520"></iframe>`,
  });
  await using tab = await browser.newPage({ viewport: { width: 380, height: 700 }, hasTouch: true });
  await tab.goto(blog.url);
  const frame = tab.frameLocator("iframe");
  await frame.locator("#spot").tap();
  await expect.poll(() => sentence(frame)).toBe(SENTENCES[1]);
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) await tab.keyboard.press(key);
  await expect.poll(() => sentence(frame)).toBe(SENTENCES[3]);
});

test.each(["en/manual.html", "site/en/add.html"])("%s offers it", async (page) => {
  await using tab = await browser.newPage();
  await tab.goto(pathToFileURL(manual.path(`output/${page}`)).href);
  await tab.getByRole("link", { name: "Click through the steps" }).click();
  expect(await sentence(tab)).toBe(SENTENCES[0]);
});

test("it goes when the chapter no longer asks for it", async () => {
  await manual.write("manifest/10-add.yaml", { ...chapter, walkthrough: false });
  const { problems } = await manual.json(["build", "--to", "walkthrough", "--allow-stale"]);
  expect(problems.map(({ code }) => code)).toEqual(["RECORD_STALE", "FORMAT_UNUSED"]);
  expect(existsSync(file)).toBe(false);
});
