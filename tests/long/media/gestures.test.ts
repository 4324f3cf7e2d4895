import { expect, test } from "vitest";
import { launchBrowser } from "../../../cli/driver/browser/index.js";
import { ringIn } from "../../media/shop.js";
import { manual, project, serve } from "../../support/project.js";

const BOARD = `<!doctype html><html lang="en"><title>Board</title><style>body{font:16px sans-serif}div,p{margin:14px;width:160px}</style><h1>Board</h1>
<p id="tip" data-testid="tip" onmouseenter="note('hovered')">Help</p>
<p data-testid="twice" ondblclick="note('opened')">Report</p>
<p data-testid="menu" oncontextmenu="note('menu');return false">Folder</p>
<p data-testid="card" draggable="true">Card</p>
<p data-testid="done" id="done" ondragover="return false" ondrop="this.textContent='Done: 1'">Done</p>
<div role="combobox" tabindex="0" data-testid="colour" id="colour" aria-label="Colour" aria-expanded="false" onclick="list.hidden=false">Red</div>
<div role="listbox" id="list" hidden><div role="option" onclick="colour.textContent='Blue';list.hidden=true">Blue</div></div>
<label>Photo <input type="file" data-testid="photo"></label><p id="said"></p>
<script>const note = (text) => (said.textContent = text); onkeydown = ({ key }) => note(key)</script>`;

test("every kind of step has a picture, a place in the video, and a gesture that moves the tour on", async () => {
  await using app = await serve({ "/": "<h1>Home</h1>", "/board": BOARD });
  await using made = await project({
    "manifest/manual.yaml": manual(app.url, { pictures: "steps", video: true, tour: true }),
    "manifest/photo.txt": "photo",
    "manifest/10-board.yaml": {
      title: "Use the board",
      steps: [
        { action: "goto", url: "/board" },
        { action: "hover", testid: "tip" },
        { action: "dblclick", testid: "twice" },
        { action: "rightclick", testid: "menu" },
        { action: "drag", testid: "card", to: { testid: "done" } },
        { action: "select", testid: "colour", option: "Blue" },
        { action: "upload", testid: "photo", file: "manifest/photo.txt" },
        { action: "press", key: "Escape" },
      ],
    },
  });
  expect((await made.json(["run"])).problems.filter(({ severity }) => severity === "error")).toEqual([]);
  const rings = await Promise.all(
    [1, 2, 3, 4, 5, 6, 7, 8].map((number) => ringIn(made.path(`output/en/images/board-step-0${number}.png`))),
  );
  expect(rings.map(Boolean)).toEqual([false, true, true, true, true, true, true, false]);
  expect(rings[4].height).toBeGreaterThan(2 * rings[3].height);
  expect((await made.json(["build", "--to", "video,tour"])).problems).toEqual([]);
  expect((await made.read("output/en/videos/board.vtt")).match(/ --> /g)).toHaveLength(9);

  await using browser = await launchBrowser();
  const tab = await browser.newPage();
  await tab.addInitScript({ path: made.path("output/en/tours/player.js") });
  await tab.goto(app.url);
  await tab.evaluate(
    (tour) => manualwrightTour.start(tour),
    JSON.parse(await made.read("output/en/tours/board.json")),
  );
  const gestures = [
    () => tab.goto(`${app.url}/board`),
    () => tab.getByTestId("tip").hover(),
    () => tab.getByTestId("twice").dblclick(),
    () => tab.getByTestId("menu").click({ button: "right" }),
    () => tab.getByTestId("card").dragTo(tab.getByTestId("done")),
    () =>
      tab
        .getByTestId("colour")
        .click()
        .then(() => tab.getByRole("option").click()),
    () => tab.getByTestId("photo").setInputFiles(made.path("manifest/photo.txt")),
    () => tab.keyboard.press("Escape"),
  ];
  const heading = () =>
    expect.poll(() => tab.locator("manualwright-tour header span").innerText(), { timeout: 30_000 });
  for (const [index, gesture] of gestures.entries()) {
    await heading().toBe(`Step ${index + 1} / 8`);
    await gesture();
  }
  await heading().toBe("Use the board");
});
