// node bench/mcp.mjs [--rounds N] [demo] [verdaccio] [node-red]
// The MCP server's scene beside Playwright's ARIA snapshot, and a warm probe beside the command.
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { execa } from "execa";
import { chromium } from "playwright";
import { apps } from "./mcp-screens.mjs";
import { measure, median } from "./measure.mjs";

const repository = fileURLToPath(new URL("..", import.meta.url));
const cli = join(repository, "dist/main.js");
const viewport = { width: 1600, height: 900 };
const { values, positionals } = parseArgs({
  options: { rounds: { type: "string", default: "7" } },
  allowPositionals: true,
});
const CONTROLS =
  "button link textbox searchbox combobox checkbox radio switch slider spinbutton tab menuitem";

async function startApp(args) {
  const server = execa(process.execPath, [...args, "--port", "0"], { cwd: repository, reject: false });
  return new Promise((resolve, reject) => {
    server.stdout.on("data", (text) => {
      const [, url] = / is at (http:\S+)/.exec(text) ?? [];
      if (url) resolve({ url, stop: () => server.kill() });
    });
    server.then(({ stderr }) => reject(new Error(`${args[0]} ended:\n${stderr}`)));
  });
}

/** The same screen in plain Playwright: both kinds of snapshot, and the controls that a reader could operate. */
async function snapshotsOf(browser, url, steps) {
  const page = await browser.newPage({ viewport, locale: "en" });
  await page.goto(url);
  for (const { action, target, text } of steps) {
    const { testid, role, name, css } = target;
    const element = css
      ? page.locator(css)
      : testid
        ? page.getByTestId(testid)
        : page.getByRole(role, { name, exact: true });
    await element[action](text);
  }
  await page.waitForTimeout(5000);
  const [plain, ai] = [await page.ariaSnapshot(), await page.ariaSnapshot({ mode: "ai" })];
  const dialog = page.getByRole("dialog");
  const inFront = (await dialog.count()) > 0 ? await dialog.last().ariaSnapshot() : plain;
  const lines = inFront.matchAll(/^ *- '?(\w+)(?: ("(?:[^"\\]|\\.)*"))?/gm);
  const named = [...lines].map(([, role, name = '""']) => ({ role, name: JSON.parse(name) }));
  await page.close();
  return { plain, ai, controls: named.filter(({ role }) => CONTROLS.split(" ").includes(role)) };
}

/** Each of Playwright's controls needs an entry of its own in the scene's text, on the line of its role. */
function lostFrom(scene, controls) {
  const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const entries = scene.split("\n").flatMap((line) => {
    const [, role, list = ""] = /^(\w+)(?: \(offscreen\))?: (.*)/.exec(line) ?? [];
    return list.split(" | ").map((entry) => ({ role, words: letters(entry.replace(/^\d+/, "")) }));
  });
  const longestFirst = controls.toSorted((a, b) => b.name.length - a.name.length);
  return longestFirst.filter(({ role, name }) => {
    const index = entries.findIndex(
      (entry) => entry.role === role && entry.words.startsWith(letters(name.slice(0, 80))),
    );
    if (index >= 0) entries.splice(index, 1);
    return index < 0;
  });
}

async function compareScreens(name, { url, probe, browser }) {
  const rows = [];
  for (const [screen, steps] of Object.entries(apps[name].screens)) {
    const { text, structuredContent } = await probe({ after: steps, restart: true });
    const scene = structuredContent.result.scene.join("\n");
    const { plain, ai, controls } = await snapshotsOf(browser, url, steps);
    const [asText, ours, theirs, theirsAi] = [text, JSON.stringify(structuredContent), plain, ai].map(
      (each) => Buffer.byteLength(each),
    );
    const lost = lostFrom(scene, controls);
    rows.push({
      screen: `${name}: ${screen}`,
      asText,
      ours,
      theirs,
      theirsAi,
      controls: controls.length,
      lost: lost.length,
    });
    if (lost.length > 0) console.error(`Lost on ${name}: ${screen}:`, lost, scene);
  }
  return rows;
}

/** In turn, so that a busy spell slows all three. */
async function compareTimes(name, { cwd, probe }) {
  const timed = async (input) => {
    const started = performance.now();
    await probe(input);
    return performance.now() - started;
  };
  const samples = [];
  for (let round = 0; round < Number(values.rounds); round++) {
    const { seconds } = await measure({ cwd, args: [cli, "probe"] });
    samples.push([seconds * 1000, await timed({ restart: true }), await timed({})]);
  }
  const [command, restart, warm] = [0, 1, 2].map((column) =>
    Math.round(median(samples.map((each) => each[column]))),
  );
  return {
    app: name,
    command,
    warm,
    ratio: (warm / command).toFixed(3),
    restart,
    restartRatio: (restart / command).toFixed(2),
  };
}

async function compare(name) {
  const cwd = await mkdtemp(join(tmpdir(), "manualwright-bench-"));
  const { url, stop } = await startApp(apps[name].serve);
  const client = new Client({ name: "bench", version: "1" });
  let browser;
  try {
    await mkdir(join(cwd, "manifest"));
    await writeFile(
      join(cwd, "manifest/manual.yaml"),
      JSON.stringify({ title: name, app: { url }, screen: viewport }),
    );
    const { stdout } = await execa(process.execPath, [cli, "doctor", "--json"], { cwd, reject: false });
    const { detail } = JSON.parse(stdout).result.checks.find((check) => check.name === "browser");
    browser = await chromium.launch({ executablePath: detail.slice(detail.indexOf(", ") + 2) });
    const server = {
      command: process.execPath,
      args: [cli, "mcp", "--allow", "act,write"],
      cwd,
      env: process.env,
    };
    await client.connect(new StdioClientTransport(server));
    const probe = async (input) => {
      const { content, structuredContent, isError } = await client.callTool(
        { name: "probe", arguments: input },
        undefined,
        {
          timeout: 300_000,
        },
      );
      if (isError) throw new Error(content[0].text);
      return { text: content[0].text, structuredContent };
    };
    const setting = { cwd, url, probe, browser };
    return { screens: await compareScreens(name, setting), times: await compareTimes(name, setting) };
  } finally {
    await Promise.all([client.close(), browser?.close(), stop(), rm(cwd, { recursive: true, force: true })]);
  }
}

const results = [];
for (const name of positionals.length > 0 ? positionals : Object.keys(apps))
  results.push(await compare(name));
const screens = results.flatMap((result) => result.screens);
const sum = (key) => screens.reduce((total, row) => total + row[key], 0);
const total = Object.fromEntries(
  ["asText", "ours", "theirs", "theirsAi", "controls", "lost"].map((key) => [key, sum(key)]),
);
const withRatios = (row) => ({
  ...row,
  ratio: (row.ours / row.theirs).toFixed(2),
  ratioAi: (row.ours / row.theirsAi).toFixed(2),
});
console.table([...screens, { screen: "all", ...total }].map(withRatios));
console.table(results.map(({ times }) => times));
process.exitCode = total.lost > 0 ? 1 : 0;
