import { afterAll, expect, test } from "vitest";
import { launchBrowser } from "../../cli/driver/browser/index.js";
import { ODD, SENTENCES, shop, shopProject, WITH_PASSWORD } from "./shop.js";

const until = (read) => expect.poll(read, { timeout: 60_000, interval: 30 });

const app = await shop();
const manual = await shopProject(app.url, { title: ODD, tour: true, outcome: "It is archived." });
const ran = await manual.json(["run"], WITH_PASSWORD);
const built = await manual.json(["build", "--to", "tour"]);
const [json, player] = [
  await manual.read("output/en/tours/add.json"),
  await manual.read("output/en/tours/player.js"),
];
app.routes["/player.js"] = (_request, response) =>
  response.writeHead(200, { "content-type": "text/javascript; charset=utf-8" }).end(player);
app.state.tail = `<script src="/player.js"></script>`;
app.state.policy =
  "default-src 'none'; script-src 'self'; style-src 'self'; require-trusted-types-for 'script'";
const browser = await launchBrowser();
afterAll(() => Promise.all([browser.close(), manual.remove(), app.close()]));

async function startTour(path = "/") {
  const tab = await browser.newPage({ viewport: { width: 1100, height: 680 } });
  const errors = [];
  tab.on("pageerror", (error) => errors.push(error.message));
  tab.on(
    "console",
    (message) => /Content Security|Trusted/.test(message.text()) && errors.push(message.text()),
  );
  await tab.goto(app.url + path);
  await tab.evaluate((tour) => manualwrightTour.start(tour), JSON.parse(json));
  const card = tab.locator("manualwright-tour .card");
  const sentence = () => card.locator("p").first().innerText();
  /** Waits until the card has this sentence, and the ring is around this control. */
  const pointsAt = async (control, words) => {
    await until(sentence).toEqual(words);
    await until(async () => {
      const [ring, box] = [
        await tab.locator("manualwright-tour .ring").boundingBox(),
        await control.boundingBox(),
      ];
      return (
        ring &&
        box &&
        Math.hypot(
          ring.x + ring.width / 2 - box.x - box.width / 2,
          ring.y + ring.height / 2 - box.y - box.height / 2,
        ) < 2
      );
    }).toBe(true);
    return control;
  };
  return { tab, card, errors, sentence, pointsAt, [Symbol.asyncDispose]: () => tab.close() };
}

test("the tour holds no secret", () => {
  expect([...ran.problems, ...built.problems]).toEqual([]);
  expect(json).not.toMatch(/hunter2|SHOP_PASSWORD/);
  expect(json).toContain("Green tea");
});

test("a user follows it through a modal dialog, a menu, a page load and a shadow root, under a strict policy", async () => {
  await using tour = await startTour();
  const { tab, card, pointsAt, sentence } = tour;
  await tab.getByRole("heading", { name: "Products" }).click();
  await (await pointsAt(tab.getByTestId("add"), SENTENCES[0])).click();
  const name = await pointsAt(tab.getByLabel("Name"), SENTENCES[1]);
  expect(await name.inputValue()).toBe("");
  await name.pressSequentially("My own tea");
  expect(await sentence()).toBe(SENTENCES[1]);
  await name.press("Tab");
  const password = await pointsAt(tab.getByLabel("Password"), SENTENCES[2]);
  await password.fill("my own password");
  await password.press("Tab");
  await pointsAt(tab.getByLabel("Size"), SENTENCES[3]);
  // The card's own buttons work above the modal dialog.
  await card.getByRole("button", { name: "Back" }).click();
  await pointsAt(password, SENTENCES[2]);
  await card.getByRole("button", { name: "Next" }).click();
  await (await pointsAt(tab.getByLabel("Size"), SENTENCES[3])).selectOption("Large");
  await (await pointsAt(tab.getByRole("button", { name: "Save" }), SENTENCES[4])).click();
  await (await pointsAt(tab.getByRole("button", { name: "More" }), SENTENCES[5])).click();
  await (await pointsAt(tab.getByRole("menuitem"), SENTENCES[5])).click();
  await tab.waitForURL("**/archive");
  const box = await pointsAt(tab.getByRole("checkbox"), SENTENCES[6]);
  // An app that starts the tour on every page does not send the user back.
  await tab.evaluate((tour) => manualwrightTour.start(tour), JSON.parse(json));
  expect(await tab.evaluate(() => JSON.stringify(sessionStorage))).not.toContain("own");
  await (await pointsAt(box, SENTENCES[6])).check();
  await until(sentence).toBe("It is archived.");
  expect(await card.locator("header span").innerText()).toBe(ODD);
  await card.getByRole("button", { name: "Close" }).click();
  expect([await card.count(), tour.errors]).toEqual([0, []]);
});

test("Escape ends it for good, and leaves the dialog open", async () => {
  await using tour = await startTour();
  const { tab, card, pointsAt } = tour;
  await tab.getByTestId("add").click();
  await pointsAt(tab.getByLabel("Name"), SENTENCES[1]);
  await tab.keyboard.press("Escape");
  expect([await card.count(), await tab.getByRole("dialog").isVisible()]).toEqual([0, true]);
  await tab.reload();
  expect(await tab.evaluate(() => sessionStorage.length)).toBe(0);
});

test("it says so when a control is missing, and finds it when it comes", async () => {
  await using tour = await startTour("/archive");
  await until(() => tour.card.innerText()).toContain("the control for this step is not on the screen");
  await tour.tab.goto(app.url);
  await tour.pointsAt(tour.tab.getByTestId("add"), SENTENCES[0]);
  expect(await tour.card.innerText()).not.toContain("not on the screen");
});
