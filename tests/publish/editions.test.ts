import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { en } from "../../cli/render/sentences/en.js";
import { manual, project, serve } from "../support/project.js";

test("a variant is built on its own, with its title and chapters, from the right in Hebrew, in the manual's font", async () => {
  await using app = await serve({ "/": "<h1>Home</h1><button data-testid=go>Go</button>" });
  const steps = [{ action: "click", testid: "go" }];
  const settings = {
    locales: ["he"],
    variants: { lite: { title: "Lite" } },
    sentences: { he: { ...en, start: "", click: "לחצו על {label}." } },
  };
  const withFont = (font) => manual(app.url, { ...settings, theme: { font } });
  await using made = await project({
    "manifest/manual.yaml": withFont('Frank Rühl, "</style>"'),
    "manifest/10-start.yaml": { title: "Start", intro: "Then see [more](chapter:more).", steps },
    "manifest/20-more.yaml": { title: "More", variants: ["default"], steps },
    "fonts/house.woff2": "not a font",
  });
  expect((await made.json(["run"])).ok).toBe(true);

  const { result } = await made.json(["build", "--to", "HTML", "--variant", "lite"]);
  expect(result.documents).toEqual([
    { format: "html", locale: "he", variant: "lite", file: "output/he.lite/manual.html" },
  ]);
  expect(existsSync(made.path("output/he/manual.html"))).toBe(false);
  const html = await made.read("output/he.lite/manual.html");
  expect(html).toContain('<html lang="he" dir="rtl">');
  expect(html).toContain('--font:"Frank Rühl","\\3c \\2f style\\3e ",');
  expect(html.match(/<h1>.*?<\/h1>|<p dir.*?<\/p>/g)).toEqual([
    "<h1>Lite</h1>",
    '<p dir="ltr">Then see more.</p>',
    '<p dir="rtl">לחצו על <strong>Go</strong>.</p>',
  ]);
  expect(await made.read("output/he/start.md")).toContain("Then see [more](more.md).");
  expect(await made.read("output/he.lite/start.md")).toContain("Then see more.");

  await made.write("manifest/manual.yaml", withFont("fonts/house.woff2"));
  const refused = await made.json(["build", "--to", "html"]);
  expect(refused.problems.filter(({ severity }) => severity === "error")).toMatchObject([
    { code: "FONT_UNREADABLE", file: "manifest/manual.yaml" },
  ]);
});
