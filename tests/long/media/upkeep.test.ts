import { existsSync, rmSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { STEPS, shop, shopManual, shopProject } from "../../media/shop.js";

const codes = ({ problems }) => problems.map(({ code }) => code);
const chapter = { title: "Add a product", pictures: "steps", walkthrough: true, steps: STEPS.slice(0, 2) };
const settings = { hide: [{ testid: "clock" }] };

test("check tells when step pictures, frames and built files are out of date", async () => {
  await using app = await shop();
  await using manual = await shopProject(app.url, chapter, settings);
  const file = manual.path("output/en/walkthroughs/add.html");
  await manual.json(["run"]);
  await manual.json(["build", "--to", "walkthrough"]);
  const { mtimeMs } = statSync(file);
  expect((await manual.json(["build", "--to", "walkthrough"])).result.written).toEqual([]);
  expect(statSync(file).mtimeMs).toBe(mtimeMs);
  expect(codes(await manual.json(["check"]))).toEqual([]);

  // The heading is in the frames, and in no step picture.
  app.state.style = "h1{color:green}";
  expect(codes(await manual.json(["check"]))).toEqual(["PIXELS_CHANGED"]);
  await manual.json(["run"]);
  expect((await manual.json(["check"])).problems).toMatchObject([
    { code: "PAGE_CHANGED", next: [expect.stringContaining("build --to walkthrough")] },
  ]);
  await manual.json(["build", "--to", "walkthrough"]);

  // A fresh clone has the published files and no Record.
  rmSync(manual.path(".manualwright"), { recursive: true });
  expect(codes(await manual.json(["check"]))).toEqual([]);
  app.state.style = "h1{color:green} #add{background:gold}";
  expect(codes(await manual.json(["check"]))).toEqual(["PIXELS_CHANGED"]);
});

test("shards carry the frames, and a new redaction or a removed chapter takes the built files away", async () => {
  await using app = await shop({ remark: "Ask for Ottoline Marsh" });
  await using manual = await shopProject(app.url, chapter, settings);
  await manual.write("manifest/20-more.yaml", { ...chapter, title: "More", steps: [STEPS[7]] });
  const exists = (file: string) => existsSync(manual.path(`output/en/${file}`));
  for (const args of [
    ["run", "--shard", "1/2"],
    ["run", "--shard", "2/2"],
    ["merge"],
    ["build", "--to", "walkthrough"],
  ])
    expect(codes(await manual.json(args))).toEqual([]);
  const files = [
    "walkthroughs/add.html",
    "images/add-step-02.png",
    "walkthroughs/more.html",
    "images/more-step-01.png",
  ];
  expect(files.map(exists)).toEqual([true, true, true, true]);

  rmSync(manual.path("manifest/20-more.yaml"));
  await manual.json(["run", "--changed"]);
  expect(files.map(exists)).toEqual([true, true, false, false]);

  const redact = [{ testid: "licence" }, { value: "Ottoline Marsh" }];
  await manual.write("manifest/manual.yaml", shopManual(app.url, { ...settings, redact }));
  expect(codes(await manual.json(["run", "--changed"]))).toEqual(["SECRET_WITHDRAWN"]);
  expect(files.map(exists)).toEqual([false, true, false, false]);
});
