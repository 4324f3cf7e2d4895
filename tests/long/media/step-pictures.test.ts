import { existsSync, readdirSync, readFileSync } from "node:fs";
import sharp from "sharp";
import { expect, test } from "vitest";
import { ringIn, STEPS, shop, shopManual, shopProject, WITH_PASSWORD } from "../../media/shop.js";
import { project } from "../../support/project.js";

const codes = ({ problems }) => problems.map(({ code }) => code);
const pictures = (folder: string) =>
  Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(`${folder}/${name}`).toString("base64")]),
  );

test("every numbered step gets a ringed picture, which holds no secret and changes no screenshot", async () => {
  await using app = await shop();
  const steps = STEPS.map((step) => (step.action === "select" ? { ...step, picture: false } : step));
  await using manual = await shopProject(app.url, { steps });
  expect((await manual.json(["run"], WITH_PASSWORD)).problems).toEqual([]);
  const { "form.png": plain } = pictures(manual.path("output/en/images"));
  expect(await manual.read(".manualwright/records/en/add/record.json")).not.toContain('"frames"');

  await manual.write("manifest/manual.yaml", shopManual(app.url, { tour: true, video: false }));
  expect((await manual.json(["build", "--to", "md"])).problems).toEqual([]);

  await manual.write("manifest/manual.yaml", shopManual(app.url, { pictures: "steps" }));
  expect(codes(await manual.json(["build", "--to", "md"]))).toEqual(["RECORD_STALE"]);
  expect((await manual.json(["run", "--changed"], WITH_PASSWORD)).problems).toEqual([]);
  const first = pictures(manual.path("output/en/images"));
  expect(Object.keys(first)).toEqual([
    ...[1, 2, 3, 5, 6, 7].map((number) => `add-step-0${number}.png`),
    "form.png",
  ]);
  expect(first["form.png"]).toBe(plain);
  expect(await manual.read("output/en/add.md")).toMatch(
    /1\. Click \*\*Add product\*\*\.\s+!\[Click Add product\.\]\(images\/add-step-01\.png\)\s+2\. /,
  );
  const button = manual.path("output/en/images/add-step-01.png");
  expect(await sharp(button).metadata()).toMatchObject({ width: 640, height: 360 });
  // The picture is the window's bottom right corner, and the button is at 900, 560.
  expect(await ringIn(button)).toMatchObject({ x: 900 - 460 - 5, y: 560 - 320 - 5 });
  for (const number of [2, 3, 5, 6, 7])
    expect(await ringIn(manual.path(`output/en/images/add-step-0${number}.png`))).toBeDefined();

  Object.assign(app.state, { licence: "Mm00-Ww88-Ii11", code: "Ll11-Oo00-Kk77" });
  const again = await manual.json(["run"], { env: { SHOP_PASSWORD: "WWWWWWW-iiiiiii" } });
  expect(again.problems).toEqual([]);
  expect(pictures(manual.path("output/en/images"))).toEqual(first);
  expect(again.result.written).toEqual([]);
});

test("a frame does not swallow the change event of a field whose text is replaced", async () => {
  await using app = await shop();
  const steps = [...STEPS.slice(0, 2), STEPS[5], { action: "expect", target: { text: "Changed to 9" } }];
  const redact = [{ value: "Green tea", replace: "Some tea" }];
  await using manual = await shopProject(app.url, { pictures: "steps", steps }, { redact });
  expect((await manual.json(["run"])).problems).toEqual([]);
});

test("a chapter without screenshots fails when the manual's redaction has lapsed in its frames", async () => {
  await using app = await shop();
  await using manual = await shopProject(app.url, { pictures: "steps", steps: [STEPS[7]] });
  expect((await manual.json(["run"])).problems).toEqual([]);
  const before = pictures(manual.path("output/en/images"));
  app.state.licenceId = "renamed";
  expect(codes(await manual.json(["run", "add"]))).toEqual(["REDACT_NO_MATCH"]);
  expect(pictures(manual.path("output/en/images"))).toEqual(before);
});

test("a frame does not show what a later step, or another chapter, makes a secret", async () => {
  await using app = await shop({ remark: "Your code is Zx98-Cv76-Bn54" });
  app.routes["/code"] = `<h1>Code</h1><p data-testid="key">Zx98-Cv76-Bn54</p>`;
  const reveals = [
    { action: "goto", url: "/code" },
    { action: "screenshot", redact: [{ testid: "key" }] },
  ];
  const settings = shopManual(app.url, { redact: undefined, hide: [{ testid: "clock" }] });
  const open = { title: "Open", pictures: "steps", steps: [STEPS[7]] };
  await using late = await project({
    "manifest/manual.yaml": settings,
    "manifest/10-open.yaml": { ...open, steps: [STEPS[7], ...reveals] },
  });
  expect(codes(await late.json(["run"]))).toEqual(["SECRET_VISIBLE"]);
  expect(existsSync(late.path("output/en/images"))).toBe(false);

  await using other = await project({
    "manifest/manual.yaml": settings,
    "manifest/10-open.yaml": open,
    "manifest/20-code.yaml": { title: "Code", steps: reveals },
  });
  expect((await other.json(["run"])).problems).toEqual([]);
  expect(await other.read(".manualwright/records/en/open/record.json")).not.toContain("Cv76");
  const first = pictures(other.path("output/en/images"));
  app.state.remark = "Your code is Ww11-Mm22-Ii33";
  app.routes["/code"] = `<h1>Code</h1><p data-testid="key">Ww11-Mm22-Ii33</p>`;
  expect((await other.json(["run"])).problems).toEqual([]);
  expect(pictures(other.path("output/en/images"))).toEqual(first);
});

test("a screenshot cannot take the name of a step picture", async () => {
  await using app = await shop();
  const steps = [STEPS[7], { action: "screenshot", name: "add-step-01" }];
  await using manual = await shopProject(app.url, { pictures: "steps", steps });
  expect(codes(await manual.json(["run"]))).toEqual(["DUPLICATE_NAME"]);
});
