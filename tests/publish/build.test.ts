import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { afterAll, describe, expect, test } from "vitest";
import { launchBrowser } from "../../cli/driver/browser/launch.js";
import { findings } from "../web/shop.js";
import { readPdf, readWord, squeezed } from "./readers.js";
import { LABEL, LEGEND, sample } from "./sample.js";

const made = await sample();
const built = await made.json(["build", "--to", "html,pdf,docx"]);
const browser = await launchBrowser();
afterAll(() => Promise.all([browser.close(), made.remove()]));

const bytes = (file) => readFile(made.path(`output/${file}`));
const LIMITS = `Limits ${LABEL} {{x}}`;

async function open(locale, options = {}) {
  const tab = await browser.newPage(options);
  const events = [];
  tab.on("request", (request) => events.push(request.url()));
  tab.on("pageerror", (error) => events.push(error.message));
  tab.on("dialog", (dialog) => events.push(dialog.message()));
  const url = pathToFileURL(made.path(`output/${locale}/manual.html`)).href;
  await tab.goto(url);
  return { tab, url, events, listed: () => tab.locator(".contents a:visible bdi").allTextContents() };
}

test("every format is built in every locale with the app off", () => {
  expect(built).toMatchObject({ ok: true, exitCode: 0, problems: [] });
  const files = ["en", "ja"].flatMap((locale) =>
    ["html", "docx", "pdf"].map((format) => `output/${locale}/manual.${format}`),
  );
  expect(built.result.documents.map(({ file }) => file)).toEqual(files);
  expect(built.result.written).toEqual(files);
});

describe("the web page", () => {
  test("makes no request, keeps text inert, and has no link that leads nowhere", async () => {
    const { tab, url, events, listed } = await open("en");
    expect(await listed()).toEqual(["Take an order", "Read the history", "حفظ الطلبات", LIMITS]);
    expect(await tab.locator("#order .legend li").allTextContents()).toEqual([LABEL, LEGEND]);
    const links = await tab
      .locator("main a:not(.permalink)")
      .evaluateAll((all) =>
        all.map((a) => (a.hash ? document.getElementById(decodeURIComponent(a.hash.slice(1))).id : a.href)),
      );
    expect(links).toEqual(["history", "limits--上限について", "history", "https://example.com/help"]);
    expect(await tab.locator("#arabic li > p").evaluate((p) => getComputedStyle(p).direction)).toBe("rtl");
    expect(events).toEqual([url]);
  });

  test("searches, enlarges and switches language by keyboard", async () => {
    const { tab, listed } = await open("ja");
    await tab.keyboard.press("/");
    await tab.keyboard.insertText("直近");
    expect(await listed()).toEqual(["注文を受ける"]);
    await tab.getByRole("searchbox").fill("どこにもない");
    expect([await listed(), await tab.getByRole("status").textContent()]).toEqual([
      [],
      "見つかりませんでした",
    ]);
    await tab.getByRole("searchbox").fill("ＴＨＥ end");
    await tab.keyboard.press("Enter");
    // Past the step's own link.
    await tab.keyboard.press("Tab");
    await tab.keyboard.press("Tab");
    await tab.keyboard.press("Enter");
    expect(await tab.getByRole("dialog").getByRole("img").getAttribute("alt")).toContain("The end");
    await tab.keyboard.press("Escape");
    // Until the dialog has closed, the link is inert and cannot take the focus.
    await tab.getByRole("dialog").waitFor({ state: "hidden" });
    await tab.locator('a[lang=en][href*="#history--step-"]').press("Enter");
    await tab.waitForURL(/\/en\/manual\.html#history--step-\w+$/);
  });

  test.each([
    ["desktop", 1280],
    ["phone", 360],
  ])("passes axe-core in light and dark on a %s, and fits its width", async (device, width) => {
    const { tab, listed } = await open("en", { viewport: { width, height: 700 } });
    const background = () => tab.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
    expect([await background(), await findings(tab)]).toEqual(["rgb(255, 255, 255)", []]);
    await tab.getByRole("button", { name: "Dark mode" }).click();
    expect([await background(), await findings(tab)]).toEqual(["rgb(20, 23, 28)", []]);
    expect(await tab.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    if (device === "phone") await tab.getByRole("button", { name: "Contents" }).click();
    expect(await listed()).toHaveLength(4);
  });
});

test("the PDF has a cover, true page numbers, bookmarks, tags, and each picture whole beside its legend", async () => {
  const { pages, outline, info } = await readPdf(await bytes("en/manual.pdf"));
  const starts = ["1 Take an order", "2 Read the history", "3 حفظ الطلبات", `4 ${LIMITS}`];
  const [, [, , order, history], arabic, limits] = outline;
  expect([outline[0], outline[1][0], ...[order, history, arabic, limits].map(([title]) => title)]).toEqual([
    ["Contents", 2],
    "Selling",
    ...starts,
  ]);
  expect(pages[0]).toMatchObject({ size: [612, 792], text: squeezed("Shop guide Version 3.1") });
  expect(pages[1].links).toEqual([order[1], history[1], arabic[1], limits[1]]);
  expect(pages[1].text).toContain(squeezed(`Take an order ${order[1]} 2 Read the history ${history[1]}`));
  expect(info).toMatchObject({ Title: "Shop guide", Language: "en" });

  const tall = pages[history[1] - 1];
  expect(arabic[1]).toBe(history[1] + 1);
  for (const words of ["Shop guide", "Version 3.1", "Figure 2", "Click The end."])
    expect(tall.text).toContain(squeezed(words));
  expect(tall.tags.flatMap(({ alt }) => alt ?? [])).toEqual(["The History screen. Marked: (A) The end"]);
  expect(pages[order[1] - 1].text).toContain(squeezed(`A ${LABEL} B ${LEGEND}`));
  const heading = limits.find((entry) => entry[0] === "上限について");
  expect(pages[limits[1] - 1].links.slice(0, 2)).toEqual([heading[1], history[1]]);
});

test("the Japanese PDF is set in a Japanese font", async () => {
  const fonts = (await bytes("ja/manual.pdf")).toString("latin1").match(/(?<=\/FontName \/\w+\+)\S+/g);
  expect(fonts.filter((font) => /CJKjp|SansJP|Hira|YuGothic|Meiryo/.test(font))).not.toEqual([]);
  expect(fonts.filter((font) => /CJK(sc|tc|kr|hk)|PingFang|YaHei/.test(font))).toEqual([]);
});

test("the Word file has real headings, lists, contents, captions and pictures that fit", async () => {
  const { parts, paragraphs, styled } = await readWord(
    await browser.newPage(),
    await bytes("en/manual.docx"),
  );
  const texts = (style) => styled(style).map(({ text }) => text);
  expect(texts("Heading1")).toEqual(["Take an order", "Read the history", "حفظ الطلبات", LIMITS]);
  expect(texts("Heading2")).toEqual(["What to do", "上限について"]);
  expect(parts["word/document.xml"]).toMatch(/<w:instrText[^>]*>TOC /);
  expect(texts("TOC1").slice(0, 2)).toEqual(["1\tTake an order\t3", "2\tRead the history\t4"]);
  expect(texts("Legend").slice(0, 2)).toEqual([LABEL, LEGEND]);
  expect(texts("Caption")[1]).toBe("Figure 2\u2002The History screen");

  const lists = styled("ListNumber").map(({ list }) => list);
  expect(lists.map((list) => [...new Set(lists)].indexOf(list))).toEqual([0, 0, 0, 1, 2, 3]);
  for (const list of lists) {
    expect(parts["word/numbering.xml"]).toMatch(
      new RegExp(`w:numId="${list}"><w:abstractNumId[^>]*><w:lvlOverride[^>]*><w:startOverride w:val="1"`),
    );
  }
  const bookmarks = paragraphs.flatMap((paragraph) => paragraph.bookmarks);
  expect(paragraphs.flatMap(({ links }) => links).filter((link) => !bookmarks.includes(link))).toEqual([
    "outside",
  ]);

  const pictures = styled("Picture").map(
    ({ alt, keepNext, points }) => Boolean(alt) && keepNext && points[0] <= 466.1 && points[1] <= 512,
  );
  expect(pictures.slice(1)).toEqual([true, true, true, true, true]);
  expect(styled("ListNumber")[4]).toMatchObject({
    rtl: true,
    runs: [
      ["انقر على ", "rtl"],
      ["حفظ الطلب", "b", "bCs", "rtl"],
      [" في ", "rtl"],
      ["Shop"],
      [" للمتابعة.", "rtl"],
    ],
  });
});

test("a second build gives the same bytes, even of one locale in another time zone", async () => {
  const files = ["html", "pdf", "docx"].map((format) => `ja/manual.${format}`);
  const before = await Promise.all(files.map(bytes));
  for (const file of files) await rm(made.path(`output/${file}`));
  const { stdout } = await made.start(["build", "--locale", "ja"], { env: { TZ: "Asia/Tokyo" } });
  expect(stdout.split("\n").at(-1)).toBe("Web page  output/ja/manual.html");
  expect((await Promise.all(files.map(bytes))).map((after, index) => after.equals(before[index]))).toEqual([
    true,
    true,
    true,
  ]);
});

describe("after an edit", () => {
  const chapter = "manifest/20-history.yaml";
  const edit = async (from, to) => made.write(chapter, (await made.read(chapter)).replace(from, to));
  const build = (...flags) => made.json(["build", "--to", "html", "--locale", "en", ...flags]);
  const brief = ({ exitCode, problems }) => [
    exitCode,
    ...problems.map(({ code, severity, next }) => [
      code,
      severity,
      ...next.map((line) => line.replace(/^.*main\.js/, "manualwright")),
    ]),
  ];

  test("new wording needs no run, and a hand edit needs --force", async () => {
    await edit("Read the history", "Look back");
    await made.write("output/en/manual.html", "mine");
    expect(brief(await build())).toEqual([
      1,
      ["EDITED_BY_HAND", "error", "manualwright build --to html --locale en --force"],
    ]);
    expect(await made.read("output/en/manual.html")).toBe("mine");
    expect(brief(await build("--force"))).toEqual([0]);
    for (const file of ["manual.html", "history.md", "index.md"])
      expect(await made.read(`output/en/${file}`)).toContain("Look back");
  });

  test("new steps need a run, or --allow-stale", async () => {
    await edit(
      "steps:\n",
      "steps:\n  - { action: hover, testid: end }\n  - { action: note, text: Added since. }\n",
    );
    await made.write("manifest/50-new.yaml", { title: "Never run", steps: [{ action: "screenshot" }] });
    const problems = (severity) =>
      ["history", "new"].map((id) => [
        "RECORD_STALE",
        severity,
        `manualwright run --chapter ${id} --locale en`,
      ]);
    expect(brief(await build())).toEqual([1, ...problems("error")]);
    expect(await made.read("output/en/manual.html")).not.toContain("Added since.");
    expect(brief(await build("--allow-stale"))).toEqual([0, ...problems("warning")]);
    const { tab, listed } = await open("en");
    expect(await listed()).toHaveLength(4);
    const history = await tab.locator("#history p").allTextContents();
    expect(history).toEqual([
      "Start on the History screen, at /tall.",
      "Note",
      "Added since.",
      "Click The end.",
      "Figure 2 The History screen",
    ]);
  });

  test("a removed chapter's files go", async () => {
    for (const file of [
      chapter,
      "manifest/50-new.yaml",
      "manifest/10-order.yaml",
      "manifest/prose/en/limits.md",
    ])
      await rm(made.path(file));
    expect(brief(await build())).toEqual([0]);
    expect(
      ["history.md", "images/history-01.png", "arabic.md"].map((file) =>
        existsSync(made.path(`output/en/${file}`)),
      ),
    ).toEqual([false, false, true]);
  });

  test("a logo that is no picture, an unknown format and a manual without Records are named", async () => {
    await made.write("logo.svg", "not a picture");
    expect((await build()).problems).toMatchObject([
      { code: "IMAGE_UNREADABLE", file: "manifest/manual.yaml" },
    ]);
    expect(brief(await made.json(["build", "--to", "epub"]))).toEqual([
      2,
      ["USAGE", "error", "manualwright build --help"],
    ]);
    await rm(made.path(".manualwright"), { recursive: true });
    expect(brief(await build("--allow-stale"))).toEqual([
      1,
      ["RECORD_STALE", "error", "manualwright run --locale en"],
    ]);
  });
});
