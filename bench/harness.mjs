// What the rows share: the options, a scratch folder, the benchmark's page and the printing of a ratio.
import { mkdir, mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { execa } from "execa";
import { alternate, measure } from "./measure.mjs";
import { leavesPictures, writeManual } from "./work.mjs";

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const CHAPTERS = 20;

const { values, positionals } = parseArgs({
  options: {
    rounds: { type: "string", default: "5" },
    cli: { type: "string", default: here("../dist/main.js") },
  },
  allowPositionals: true,
});
export const { cli } = values;
export const rounds = Number(values.rounds);
export const askedRows = positionals;
export const scratch = await mkdtemp(join(tmpdir(), "manualwright-bench-"));

const dashboard = await readFile(here("dashboard.html"));
const inventory = await readFile(here("inventory.html"));
const server = createServer((request, response) =>
  response
    .writeHead(200, { "content-type": "text/html" })
    .end(request.url.startsWith("/inventory") ? inventory : dashboard),
);
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
export const url = `http://127.0.0.1:${server.address().port}/`;

export async function cleanUp() {
  server.close();
  await rm(scratch, { recursive: true, force: true });
}

/** A full run of the manual in `cwd`, with the lock present and no earlier output. */
export async function lockedRun(cwd, pictures) {
  const verify = leavesPictures(join(cwd, "output/en/images"), pictures);
  const command = { cwd, args: [cli, "run"], clear: ["output", ".manualwright"], verify };
  await measure(command);
  return command;
}

/** The same, of `count` chapters on the benchmark's page. */
export async function fullRun(name, count, settings = {}) {
  const cwd = await writeManual(join(scratch, name), url, count, undefined, settings);
  return lockedRun(cwd, settings.pictures ? 2 * count : count);
}

/** A Playwright script of scripts/, in the browser that manualwright would use. */
export async function script(name, pictures, ...words) {
  const cwd = join(scratch, `${name}-script`);
  await mkdir(cwd, { recursive: true });
  const { stdout } = await execa(process.execPath, [cli, "doctor", "--json"], { cwd, reject: false });
  const { detail } = JSON.parse(stdout).result.checks.find(({ name }) => name === "browser");
  const args = [here(`scripts/${name}.mjs`), detail.slice(detail.indexOf(", ") + 2), ...words.map(String)];
  return { cwd, args, clear: ["output"], verify: leavesPictures(join(cwd, "output"), pictures) };
}

export function report(name, ours, theirs, unit, limit) {
  const ratio = ours / theirs;
  const verdict = limit === undefined ? "" : `at most ${limit}: ${ratio <= limit ? "met" : "MISSED"}`;
  const figures = `${ours.toPrecision(3)} ${unit} / ${theirs.toPrecision(3)} ${unit}`;
  console.log(`${name.padEnd(44)} ${figures.padEnd(22)} ${ratio.toFixed(2).padStart(6)} ×  ${verdict}`);
}

export async function compare(name, limit, ours, theirs) {
  const [first, second] = await alternate(rounds, [ours, theirs]);
  report(name, first.seconds, second.seconds, "s", limit);
}

/** A `verify` for `measure`. */
export function prints(pattern) {
  return ({ stdout, stderr }) => {
    if (!pattern.test(stdout + stderr)) throw new Error(`Expected ${pattern} in:\n${stdout}${stderr}`);
  };
}
