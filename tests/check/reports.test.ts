import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import type { Result } from "execa";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { type Browser, chromium, type Page } from "playwright";
import { visit } from "unist-util-visit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { findBrowser } from "../../cli/driver/browser/search.js";
import { site } from "./site.js";

const label = "<img src=x onerror=alert(1)> ]]> R&D ” [z](javascript:1) *x* @team 100%0A::error::no";
const flags = ["--html", "out/check.html", "--junit", "out/check.xml", "--markdown", "out/check.md"];

let made: Awaited<ReturnType<typeof site>>;
let check: Result;
let tab: Page;
let browser: Browser;
beforeAll(async () => {
  made = await site();
  made.change({
    add: label.replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
    css: "button { max-width: 300px }",
  });
  check = await made.start(["check", ...flags], {
    env: { GITHUB_ACTIONS: "true", GITHUB_WORKSPACE: dirname(made.root) },
  });
  browser = await chromium.launch({ executablePath: (await findBrowser({ headed: false })).path });
  tab = await browser.newPage();
});
afterAll(() => Promise.all([made.remove(), browser.close()]));

const readJunit = async () =>
  tab.evaluate(
    (xml) => {
      const tree = new DOMParser().parseFromString(xml, "text/xml");
      const suite = tree.querySelector("testsuite");
      return {
        counts: ["tests", "failures", "errors", "skipped"].map((name) => suite.getAttribute(name)),
        cases: [...tree.querySelectorAll("testcase, parsererror")].map((each) => [
          each.getAttribute("name"),
          each.firstElementChild?.getAttribute("message") ?? each.firstElementChild?.tagName,
        ]),
      };
    },
    await made.read("out/check.xml"),
  );

test("the HTML report shows before, after and difference, and the app's text as text", async () => {
  const requests = [];
  tab.on("request", (request) => requests.push(request.url()));
  const url = pathToFileURL(made.path("out/check.html")).href;
  await tab.goto(url);
  expect(await tab.locator("h1").innerText()).toBe("The manual is out of date in 1 of 2 chapters.");
  expect(await tab.locator("h3").allInnerTexts()).toEqual([
    expect.stringContaining(`“Add” is now “${label}”`),
  ]);
  const pictures = await tab.$$eval("img", (all) => all.map((img) => img.naturalWidth > 0 && img.alt));
  expect(pictures).toEqual(["Before", "After", "Difference", "Before", "After", "Difference"]);
  expect(requests).toEqual([url]);
});

test("JUnit has a test for each chapter", async () => {
  expect(await readJunit()).toEqual({
    counts: ["2", "1", "0", "0"],
    cases: [
      ["tour: Tour", undefined],
      ["add: Add a camera", expect.stringContaining(label)],
    ],
  });
});

test("the annotation is one line, at the YAML line, with a path from the repository's root", () => {
  const folder = made.root.slice(dirname(made.root).length + 1);
  const commands = `${check.stdout}\n${check.stderr}`
    .split("\n")
    .filter((line) => line.trim().startsWith("::"));
  expect(commands).toEqual([
    expect.stringContaining(
      `::error file=${folder}/manifest/20-add.yaml,line=6,col=5,title=LABEL_CHANGED::“Add” is now “${label.replace("%", "%25")}”`,
    ),
  ]);
  expect(check.exitCode).toBe(1);
});

test("the Markdown summary makes no link, picture or markup of the app's text", async () => {
  const tree = fromMarkdown(await made.read("out/check.md"), {
    extensions: [gfm()],
    mdastExtensions: [gfmFromMarkdown()],
  });
  const kinds = new Set();
  const code = [];
  visit(tree, (node) => {
    kinds.add(node.type);
    if (node.type === "inlineCode") code.push(node.value);
  });
  expect([...kinds].sort()).toEqual([
    "heading",
    "inlineCode",
    "list",
    "listItem",
    "paragraph",
    "root",
    "strong",
    "text",
  ]);
  expect(code).toEqual(expect.arrayContaining(["Add", "@team", "manifest/20-add.yaml:6"]));
});

test("an app that is down replaces the old reports, and a report that cannot be written is named", async () => {
  await made.app.close();
  const { problems, exitCode } = await made.json(["check", "--junit", "out/check.xml", "--html", "out"]);
  expect([exitCode, ...problems.map(({ code }) => code)]).toEqual([3, "APP_DOWN", "REPORT_NOT_WRITTEN"]);
  expect((await readJunit()).counts).toEqual(["3", "0", "1", "2"]);
});

test("a report replaces an earlier report and no other file, and is added to a job's summary", async () => {
  const own = {
    "README.md": "## Notes\n\n**Mine**\n",
    "index.html": "<!doctype html>\n<title>App</title>",
    "unit.xml": '<?xml version="1.0"?>\n<testsuites name="unit"><testsuite name="a">',
  };
  for (const [file, text] of Object.entries(own)) await made.write(file, text);
  const count = async (args: string[], env = {}) => {
    const { problems } = await made.json(["check", ...args], { env });
    return problems.filter(({ code }) => code === "REPORT_NOT_WRITTEN").length;
  };
  expect(await count(["--markdown", "README.md", "--html", "index.html", "--junit", "unit.xml"])).toBe(3);
  for (const [file, text] of Object.entries(own)) expect(await made.read(file)).toBe(text);
  expect(await count(flags)).toBe(0);
  expect(await count(["--markdown", "README.md"], { GITHUB_STEP_SUMMARY: made.path("README.md") })).toBe(0);
  expect(await made.read("README.md")).toMatch(/^## Notes\n\n\*\*Mine\*\*\n## .*could not be checked/s);
});
