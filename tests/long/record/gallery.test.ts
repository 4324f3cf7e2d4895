import type { Page } from "playwright";
import { afterAll, beforeAll, expect, test } from "vitest";
import { serveGallery } from "../../gallery/serve.js";
import { widgets } from "../../gallery/widgets.js";
import { manual, project } from "../../support/project.js";
import { record, userBrowser } from "../../support/recording.js";

const pages = Object.keys(widgets).filter((page) => new RegExp(process.env.PAGES ?? "").test(page));
let app: Awaited<ReturnType<typeof serveGallery>>;
let browser: Awaited<ReturnType<typeof userBrowser>>;
beforeAll(async () => {
  [app, browser] = await Promise.all([serveGallery(pages), userBrowser()]);
});
afterAll(() => Promise.all([app.close(), browser.close()]));

const centre = ({ box }): [number, number] => [box.x + box.width / 2, box.y + box.height / 2];
const pick = (listed, find, nth = 0) =>
  listed.filter(({ role, label }) => `${role} ${label}`.startsWith(find))[nth];
const shown = (page: Page, text: string) =>
  page.getByText(text, { exact: true }).filter({ visible: true }).last();

/** The first of several options is chosen from the start. */
const toChoose = (option) => (Array.isArray(option) ? option.slice(1) : option === undefined ? [] : [option]);
const atRest = (page: Page) =>
  page.waitForFunction(() =>
    document
      .getAnimations()
      .every(({ playState, effect }) => playState !== "running" || effect.getTiming().iterations > 1),
  );

async function drag(page: Page, from: [number, number], to: [number, number]) {
  await page.mouse.move(...from);
  await page.mouse.down();
  // dnd-kit begins a drag after 250 ms.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 400)));
  await page.mouse.move(...to, { steps: 12 });
  await atRest(page);
  await page.mouse.up();
}

/** Works a widget as a person does: with the pointer at its place, and with keys. */
async function operate(page: Page, { step, find, nth, opener, to, result }, listed) {
  const { mouse, keyboard } = page;
  const place = centre(pick(listed, opener ?? find, nth));
  await (to ? drag(page, place, centre(pick(listed, to))) : mouse.click(...place));
  if (opener) await shown(page, find.replace(/^\w+ /, "")).click();
  for (const [index, option] of toChoose(step.option).entries()) {
    if (index > 0) await keyboard.press("ArrowDown");
    const options = page
      .locator("[role=option], .ant-select-item-option")
      .filter({ hasText: option, visible: true });
    // A virtual list has not drawn it yet.
    if (!/\d/.test(option)) await options.last().click();
    else {
      const active = page.locator(".ant-select-item-option-active").filter({ hasText: option });
      for (let count = 0; count < 200 && (await active.count()) === 0; count++)
        await keyboard.press("ArrowDown");
      await keyboard.press("Enter");
    }
  }
  if (find.startsWith("slider")) {
    for (let count = 0; count < 100 && !(await page.textContent("#result")).includes(result); count++)
      await keyboard.press("ArrowRight");
  } else if (step.action === "fill") {
    await keyboard.press("Control+a");
    await (step.text.includes("\n") ? keyboard.insertText(step.text) : keyboard.type(step.text));
    if (/date|day/i.test(find)) await page.click("#result", { position: { x: 700, y: 5 } });
  }
  await expect.poll(() => page.textContent("#result"), { timeout: 10_000 }).toContain(result.slice(0, 8));
  if (Array.isArray(step.option)) await keyboard.press("Escape");
  await atRest(page);
}

test.each(pages)("each widget of %s becomes the one step that a writer gives it", async (name) => {
  const url = `${app.url}/${name}`;
  const screen = { width: 1100, height: 900, scale: 1 };
  await using made = await project({
    "manifest/manual.yaml": manual(url, { app: { url, reset: "node -e 0" }, screen }),
  });
  const listed = (await made.json(["probe", "--all"])).result.elements;
  // From the bottom up, so that no widget that grows moves a later one.
  const top = ({ opener, find, nth }) => pick(listed, opener ?? find, nth).box.y;
  const own = widgets[name].toSorted((a, b) => top(b) - top(a));
  const { chapter, problems, result, text } = await record(browser, made, async (page) => {
    await page.waitForSelector("#app *");
    for (const widget of own) await operate(page, widget, listed);
  });
  if (process.env.PAGES)
    console.log(
      text,
      problems.map(({ message }) => message),
    );
  const actions = chapter.steps.filter(({ action }) => !/screenshot|expect|press/.test(action));
  expect(actions).toMatchObject(
    own.flatMap(({ step, opener, find, nth }) => [
      ...(opener ? [{ action: "click", target: pick(listed, opener).target }] : []),
      {
        ...step,
        ...(Array.isArray(step.option) && {
          option: step.option.length > 2 ? step.option.slice(1) : step.option[1],
        }),
        ...(step.text?.includes("\n") && { text: expect.stringContaining(step.text.slice(0, 8)) }),
        ...(!opener && { target: pick(listed, find, nth).target }),
      },
    ]),
  );
  expect(result.proved).toBe(true);
});
