import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { toString as plainText } from "mdast-util-to-string";
import { gfm } from "micromark-extension-gfm";
import sharp from "sharp";
import { visit } from "unist-util-visit";
import { afterAll, expect, test } from "vitest";
import { parse } from "yaml";
import { launchBrowser } from "../../cli/driver/browser/launch.js";
import { createEdition } from "../../cli/manifest/edition.js";
import { buildBook } from "../../cli/render/document/book.js";
import { buildPage } from "../../cli/render/document/page.js";
import { pageFiles } from "../../cli/render/files.js";
import { writeHtml } from "../../cli/render/html/index.js";
import { writePdf } from "../../cli/render/pdf/index.js";
import { writeWord } from "../../cli/render/word/index.js";
import { readPdf, readWord, squeezed } from "./readers.js";

const browser = await launchBrowser();
const tab = await browser.newPage();
afterAll(() => browser.close());

const pieces = [
  ...["<img src=x onerror=alert(1)>", "</style>", "</script>", "<!--", "]]>", "[z](javascript:1)", "![a](b)"],
  ...[
    "{{steps}}",
    "{{legend.k}}",
    "{label}",
    "{value}",
    "$&",
    "&amp;",
    "&#x3C;",
    "R&D",
    "import ",
    "1. ",
    ":smile:",
  ],
  ..."\\`*_~|#<>{}[]()!&:=+-.\"'$ a1新「」…",
];
const awkward = fc
  .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 })
  .map((parts) => parts.join("").replace(/ +/g, " ").trim())
  .filter(Boolean);

const png = await sharp({ create: { width: 80, height: 60, channels: 3, background: "white" } })
  .png()
  .toBuffer();
const origin = { file: "manifest/manual.yaml", at: () => ({}) };

/** A chapter in which `words` is every title, label, typed value, legend and caption. */
function chapterOf(words, id = "only") {
  const steps = [
    { action: "click", say: "按{label}後" },
    { action: "fill" },
    { action: "screenshot", caption: words, annotate: [{ key: "k", legend: words }, {}] },
  ];
  const mark = { label: words, box: { x: 30, y: 20, width: 10, height: 10 } };
  const shot = {
    png,
    scale: 1,
    crop: { x: 0, y: 0, width: 80, height: 60 },
    marks: [{ ...mark, label: "other" }, mark],
    occupied: [],
  };
  const seen = { label: words, value: words, snapshots: [{ slot: [], fingerprint: {} }] };
  const plan = steps.map((step, index) => ({ id: String(index), step, origin, shot: id }));
  const prose = { en: { file: "prose.md", text: "{{legend.k}}\n\n{{steps}}" } };
  return {
    chapter: { id, order: 1, title: words, section: words, origin, plan, prose },
    record: {
      steps: [seen, seen, { ...seen, shot }].map((step, index) => ({ ...step, stepId: String(index) })),
    },
  };
}

async function rendered(title, drafts) {
  const project = {
    manual: { title, app: {}, theme: { newPage: "chapter" } },
    origin,
    chapters: drafts.map(({ chapter }) => chapter),
  };
  const edition = createEdition(project.manual, "en");
  const pages = await Promise.all(
    drafts.map(({ chapter, record }) => buildPage(project, chapter, edition, record)),
  );
  const [markdown] = pageFiles(project, drafts[0].chapter, edition, pages[0]);
  return { markdown: markdown.content, book: await buildBook(project, edition, pages) };
}

const always = (numRuns, check) =>
  fc.assert(
    fc.asyncProperty(awkward, async (words) => check(words, await rendered(words, [chapterOf(words)]))),
    { seed: 4, numRuns },
  );

test("Markdown keeps text letter for letter, and gives MDX and Vue nothing to run", () =>
  always(300, (words, { markdown }) => {
    const [, frontMatter, body] = /^---\n(.*?)\n---\n(.*)/s.exec(markdown);
    const found = [];
    const kinds = new Set();
    visit(fromMarkdown(body, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }), (node) => {
      if (node.type !== "html" || !/^<\/?code>$/.test(node.value)) kinds.add(node.type);
      if (["heading", "paragraph", "tableCell"].includes(node.type))
        found.push(plainText(node, { includeHtml: false }));
      if (node.type === "text")
        expect(body.slice(node.position.start.offset, node.position.end.offset)).not.toMatch(/[<{}]/);
    });
    const alt = expect.stringContaining(`(A) ${words.replace(/\.$/, "")}`);
    expect(found).toEqual([
      words,
      words,
      `按${words}後`,
      `In ${words}, enter ${words}.`,
      alt,
      words,
      "Mark",
      "Description",
      "A",
      words,
      "B",
      words,
    ]);
    expect([...kinds].filter((kind) => /html|link|delete|^code|blockquote|Break/.test(kind))).toEqual([]);
    expect(body).not.toMatch(/\{\{|^import /m);
    expect(parse(frontMatter).title ?? words).toBe(words);
  }));

test("HTML keeps text letter for letter, and makes no element of it", () =>
  always(60, async (words, { book }) => {
    const found = await tab.evaluate(
      (html) => {
        const page = new DOMParser().parseFromString(html, "text/html");
        const texts = [
          ...page.querySelectorAll("title, main :is(h1, h2, bdi, strong, code), .chapter > p"),
        ].map((node) => node.textContent);
        return {
          texts,
          counts: ["img", "script", "main a:not(.permalink)"].map(
            (selector) => page.querySelectorAll(selector).length,
          ),
        };
      },
      [...(await writeHtml(book, []))()].join(""),
    );
    expect(found).toEqual({ texts: Array(11).fill(words), counts: [1, 2, 0] });
  }));

test("Word keeps text letter for letter", () =>
  always(20, async (words, { book }) => {
    const { paragraphs } = await readWord(tab, await writeWord(book));
    const chapter = paragraphs.slice(paragraphs.findIndex(({ style }) => style === "Section"));
    expect(chapter.map(({ text }) => text)).toEqual([
      words,
      words,
      words,
      `按${words}後`,
      `In ${words}, enter ${words}.`,
      "",
      `Figure 1\u2002${words}`,
      words,
      words,
    ]);
    expect(chapter.flatMap(({ links }) => links)).toEqual([]);
  }));

test("PDF keeps text letter for letter, in its running header too", async () => {
  const samples = fc.sample(awkward, { seed: 4, numRuns: 25 });
  const { book } = await rendered(
    '"}</style>\\',
    samples.map((words, index) => chapterOf(words, `c${index}`)),
  );
  const chapters = (await readPdf(await writePdf(book, browser))).pages.slice(-samples.length);
  for (const [index, words] of samples.entries()) {
    expect(chapters[index].text).toContain(squeezed(`In ${words}, enter ${words}.`));
    expect(chapters[index].text).toContain(squeezed('"}</style>\\'));
    expect(chapters[index].links).toEqual([]);
  }
});
