import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { po } from "gettext-parser";
import { afterAll, expect, test } from "vitest";
import { launchBrowser } from "../../cli/driver/browser/launch.js";
import { manual, project, serve } from "../support/project.js";
import { readPdf, readWord, squeezed } from "./readers.js";

const PRODUCT = "R&D *Shop* <b>";
const app = await serve({
  "/": `<!doctype html><title>Shop</title><body style="font:16px sans-serif;margin:60px"><h1>Orders</h1>
    <button data-testid=new>New {{product}}</button> <label>Customer <input data-testid=name></label>`,
});
const settings = (extra = {}) =>
  manual(app.url, {
    title: "{{product}} guide",
    variables: { product: PRODUCT, help: "https://example.com/a_b (1)" },
    snippets: { undo: "**{{product}}** cannot undo this.\n\nAsk first." },
    ...extra,
  });
const chapter = (headings = true) => ({
  title: "Order in {{product}}",
  intro: "Run `{{product}} --new`, or [ask]({{help}}).\n\n- {{snippet:undo}}",
  writes: "none",
  steps: [
    { action: "click", testid: "new", heading: headings ? "Start {{product}}" : undefined },
    { action: "use", flow: "name", heading: headings ? "Name it" : undefined },
    { action: "screenshot", annotate: [{ testid: "new" }, { testid: "name", legend: "Customer: Ada" }] },
    { action: "expect", testid: "name", value: "Ada" },
  ],
  outcome: "Done.",
});
const made = await project({
  "manifest/manual.yaml": settings(),
  "manifest/10-order.yaml": chapter(false),
  "manifest/flows/name.yaml": [{ action: "fill", testid: "name", text: "Ada" }],
  "manifest/90-legal.yaml": { title: "Legal" },
  "manifest/prose/en/legal.md": "## Licence\n\n{{snippet:undo}}\n",
});
const run = await made.json(["run"]);
const checked = await made.json(["check"]);
await app.close();
const browser = await launchBrowser();
afterAll(() => Promise.all([browser.close(), made.remove()]));

const work = ({ result }) => result.chapters.map(({ work }) => work);

test("a chapter of prose alone is run and checked without a replay", () => {
  expect([run.problems, checked.problems, work(run)]).toEqual([[], [], ["replayed", "rendered"]]);
});

test("subheadings, variables and snippets reach every format with the app off", async () => {
  await made.write("manifest/10-order.yaml", chapter());
  expect(await made.json(["build", "--to", "html,pdf,docx"])).toMatchObject({ exitCode: 0, problems: [] });
  const bytes = (format) => readFile(made.path(`output/en/manual.${format}`));
  const snippet = [`${PRODUCT} cannot undo this.`, "Ask first."];
  const lines = [
    ...[`Order in ${PRODUCT}`, `Run ${PRODUCT} --new, or ask.`, ...snippet],
    ...[`Start ${PRODUCT}`, "Click New {{product}}.", "Name it", "In Customer, enter Ada.", "Done."],
    ...["Legal", "Licence", ...snippet],
  ];
  const inOrder = new RegExp(lines.map((line) => squeezed(line).replace(/[*{}.]/g, "\\$&")).join(".*"));

  const tab = await browser.newPage();
  await tab.goto(pathToFileURL(made.path("output/en/manual.html")).href);
  expect(squeezed(await tab.locator("main").textContent())).toMatch(inOrder);
  expect(await tab.locator("main ul > li > p").allTextContents()).toEqual(snippet);
  expect(await tab.getByRole("link", { name: "ask" }).getAttribute("href")).toBe(
    "https://example.com/a_b%20%281%29",
  );
  expect(await tab.locator("#order > ol").evaluateAll((lists) => lists.map(({ start }) => start))).toEqual([
    1, 2,
  ]);

  const { pages, outline, info } = await readPdf(await bytes("pdf"));
  expect(
    pages
      .slice(2)
      .map(({ text }) => text)
      .join(""),
  ).toMatch(inOrder);
  expect([info.Title, outline[1].slice(2).map(([title]) => title)]).toEqual([
    `${PRODUCT} guide`,
    [`Start ${PRODUCT}`, "Name it"],
  ]);

  const { paragraphs, styled, parts } = await readWord(tab, await bytes("docx"));
  expect(squeezed(paragraphs.map(({ text }) => text).join(""))).toMatch(inOrder);
  expect(styled("Heading2").map(({ text }) => text)).toEqual([`Start ${PRODUCT}`, "Name it", "Licence"]);
  expect(parts["word/numbering.xml"]).toMatch(
    new RegExp(
      `w:numId="${styled("ListNumber")[1].list}"><w:abstractNumId[^>]*><w:lvlOverride[^>]*><w:startOverride w:val="2"`,
    ),
  );
  expect(styled("Legend").map(({ text }) => squeezed(text))).toEqual(["(A)New{{product}}(B)Customer:Ada"]);

  const markdown = await made.read("output/en/order.md");
  expect(markdown).toContain("## Name it\n\n2. In **Customer**");
  expect(markdown).toContain("(B) Customer: Ada\n");
  expect(markdown).not.toContain("|");
});

test("--changed renders again just the chapters that use a changed variable", async () => {
  await made.json(["run", "--changed"]);
  await made.write(
    "manifest/manual.yaml",
    settings({ variables: { product: PRODUCT, help: "https://example.org/" } }),
  );
  const changed = await made.json(["run", "--changed"]);
  expect([changed.exitCode, work(changed)]).toEqual([0, ["rendered", "none"]]);
  expect(await made.read("output/en/order.md")).toContain("[ask](https://example.org/)");
});

test("review reads subheadings, and snippets and variables where they are defined", async () => {
  await made.write(
    "manifest/manual.yaml",
    settings({ review: { banned: ["shop", "ask first", "name it"] } }),
  );
  const { problems } = await made.json(["review"]);
  expect(problems.map(({ code, source }) => [code, source.trim()])).toEqual([
    // The button reads "New {{product}}" on screen, which review rightly doubts.
    ["REVIEW_DOUBTFUL_LABEL", "- action: click"],
    ...["heading: Name it", `product: ${PRODUCT}`, "undo: |-"].map((line) => ["REVIEW_BANNED_TERM", line]),
  ]);
});

test("they are translated through PO files, and a variant has its own variables", async () => {
  await using site = await project({
    "manifest/manual.yaml": settings({ variants: { pro: { variables: { product: "Pro" } } } }),
    "manifest/10-legal.yaml": { title: "About {{product}}", intro: "{{snippet:undo}}" },
  });
  await site.json(["strings", "--export", "ja.po", "--locale", "ja"]);
  const table = po.parse(await site.read("ja.po"));
  const entries = Object.values(table.translations)
    .flatMap(Object.values)
    .filter(({ msgid }) => msgid);
  for (const entry of entries) entry.msgstr = [`${entry.msgid}訳`];
  await site.write("ja.po", po.compile(table));
  expect((await site.json(["strings", "--import", "ja.po"])).problems).toEqual([]);
  expect(await site.read("manifest/manual.yaml")).toContain(
    "  undo:\n    en: |-\n      **{{product}}** cannot",
  );
  expect((await site.json(["build", "--to", "md"])).problems).toEqual([]);
  expect(await site.read("output/ja.pro/legal.md")).toContain(
    "# About Pro訳訳\n\n**Pro訳** cannot undo this.\n\nAsk first.訳訳",
  );
});

test("validate names each mistake", async () => {
  const click = { action: "click", testid: "new" };
  const mistakes = [
    [{ intro: "{{prodcut}}" }, 'There is no variable "prodcut". Did you mean "product"?'],
    [{ intro: "{{snippet:unod}}" }, 'There is no snippet "unod". Did you mean "undo"?'],
    [{ intro: "{{undo}}" }, "Write {{snippet:undo}}."],
    [{ intro: "Text.", section: "{{snippet:undo}}" }, "Use a variable here."],
    [{ steps: [{ action: "fill", testid: "name", text: "{{product}}" }] }, "is not filled in here"],
    [{ steps: [{ action: "heading", text: "Next" }, click] }, 'add "heading: …" to the first step below it'],
    [{ steps: [{ heading: "Next" }, click] }, 'add "heading: …" to the first step below it'],
    [{}, "For a chapter of prose alone, write manifest/prose/en/c7.md."],
    [{ intro: "Text.", start: "/" }, '"start" applies to steps'],
  ];
  await using site = await project({
    "manifest/manual.yaml": settings(),
    ...Object.fromEntries(
      mistakes.map(([keys], index) => [`manifest/${index + 10}-c${index}.yaml`, { title: "T", ...keys }]),
    ),
    "manifest/50-fine.yaml": { title: "T", intro: "Templates use `{{name}}`." },
    "manifest/60-prose.yaml": { title: "T" },
    "manifest/prose/en/prose.md": "{{product}} and {{prodcut}}",
  });
  expect((await site.json(["validate"])).problems.map(({ message }) => message)).toEqual(
    [...mistakes.map(([, words]) => words), '{{prodcut}} leads nowhere. Did you mean "product"?'].map(
      (words) => expect.stringContaining(words),
    ),
  );
});

test("--watch takes up a changed snippet", async () => {
  await using site = await project({
    "manifest/manual.yaml": settings(),
    "manifest/10-legal.yaml": { title: "Legal", intro: "{{snippet:undo}}" },
  });
  const watching = site.start(["run", "--watch", "--json"]);
  const rounds = watching[Symbol.asyncIterator]();
  try {
    await rounds.next();
    await site.write("manifest/manual.yaml", settings({ snippets: { undo: "It is final." } }));
    await rounds.next();
    expect(await site.read("output/en/legal.md")).toContain("It is final.");
  } finally {
    watching.kill("SIGINT");
    await watching;
  }
});
