// npm run bench -- [--rounds N] [run] [validate] [misspelt] [changed] [scale] [steps] [video] [tuned] [peer]
import { mkdir, mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { execa } from "execa";
import { BufferSource, Input, MP4 } from "mediabunny";
import { alternate, measure } from "./measure.mjs";
import { CALLOUTS, leavesPictures, writeManual, writeShotlist } from "./work.mjs";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const cli = here("../dist/main.js");
const CHAPTERS = 20;

const { values, positionals } = parseArgs({
  options: { rounds: { type: "string", default: "5" } },
  allowPositionals: true,
});
const rounds = Number(values.rounds);
const scratch = await mkdtemp(join(tmpdir(), "manualwright-bench-"));
const dashboard = await readFile(here("dashboard.html"));
const server = createServer((_request, response) =>
  response.writeHead(200, { "content-type": "text/html" }).end(dashboard),
);
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const url = `http://127.0.0.1:${server.address().port}/`;

/** A full run with the lock present and no earlier output. */
async function fullRun(name, count, settings = {}) {
  const cwd = await writeManual(join(scratch, name), url, count, undefined, settings);
  const verify = leavesPictures(join(cwd, "output/en/images"), settings.pictures ? 2 * count : count);
  const command = { cwd, args: [cli, "run"], clear: ["output", ".manualwright"], verify };
  await measure(command);
  return command;
}

/** A Playwright script, in the browser that manualwright would use. */
async function script(name, ...more) {
  const cwd = join(scratch, `${name}-script`);
  await mkdir(cwd, { recursive: true });
  const { stdout } = await execa(process.execPath, [cli, "doctor", "--json"], { cwd, reject: false });
  const { detail } = JSON.parse(stdout).result.checks.find(({ name }) => name === "browser");
  const args = [here(`${name}.mjs`), url, String(CHAPTERS), detail.slice(detail.indexOf(", ") + 2), ...more];
  return { cwd, args, clear: ["output"], verify: leavesPictures(join(cwd, "output"), CHAPTERS) };
}

function report(name, ours, theirs, unit, limit) {
  const ratio = ours / theirs;
  const verdict = limit === undefined ? "" : `at most ${limit}: ${ratio <= limit ? "met" : "MISSED"}`;
  const figures = `${ours.toPrecision(3)} ${unit} / ${theirs.toPrecision(3)} ${unit}`;
  console.log(`${name.padEnd(44)} ${figures.padEnd(22)} ${ratio.toFixed(2).padStart(6)} ×  ${verdict}`);
}

async function compare(name, limit, ours, theirs) {
  const [first, second] = await alternate(rounds, [ours, theirs]);
  report(name, first.seconds, second.seconds, "s", limit);
}

function prints(pattern) {
  return ({ stdout, stderr }) => {
    if (!pattern.test(stdout + stderr)) throw new Error(`Expected ${pattern} in:\n${stdout}${stderr}`);
  };
}

const benchmarks = {
  run: async () =>
    compare("run / plain Playwright", 0.75, await fullRun("run", CHAPTERS), await script("baseline")),
  async validate() {
    const cwd = await writeManual(join(scratch, "validate"), url, 30);
    const validate = { cwd, args: [cli, "validate"], verify: prints(/30 chapters/) };
    await compare("validate, 30 chapters / node -e 0", 10, validate, { cwd, args: ["-e", "0"] });
  },
  async misspelt() {
    const passing = await fullRun("passing", 1);
    const cwd = await writeManual(join(scratch, "misspelt"), url, 1, "order-ad");
    const failing = { ...passing, cwd, exitCode: 1, verify: prints(/TARGET_NOT_FOUND/) };
    await compare("misspelt test id / passing", 1.5, failing, passing);
  },
  async changed() {
    const full = await fullRun("changed", CHAPTERS);
    const changed = { cwd: full.cwd, args: [cli, "run", "--changed"], verify: prints(/^20 unchanged\./) };
    await compare("run --changed, nothing changed / run", 0.15, changed, full);
  },
  async scale() {
    const commands = [await fullRun("large", 300), await fullRun("small", 30)];
    const [large, small] = await alternate(
      Math.min(rounds, 3),
      commands.map((each) => ({ ...each, memory: true })),
    );
    report("time a chapter, 300 chapters / 30", large.seconds / 300, small.seconds / 30, "s", 1.15);
    report("peak memory, 300 chapters / 30", large.megabytes, small.megabytes, "MB", 1.3);
  },
  async steps() {
    const pictured = await fullRun("steps", CHAPTERS, { pictures: "steps" });
    await compare("run with pictures: steps / without", 1.5, pictured, await fullRun("plain", CHAPTERS));
  },
  async video() {
    const { cwd } = await fullRun("video", 1, { video: true });
    const build = {
      cwd,
      args: [cli, "build", "--to", "video"],
      clear: ["output/en/videos"],
      verify: prints(/order-1\.mp4/),
    };
    const [{ seconds }] = await alternate(rounds, [build]);
    const source = new BufferSource(await readFile(join(cwd, "output/en/videos/order-1.mp4")));
    const length = await new Input({ source, formats: [MP4] }).computeDuration();
    report("build a video / play it", seconds, length, "s", 1);
  },
  async tuned() {
    const theirs = await script("tuned", ...CALLOUTS);
    await compare("run / three workers and sharp", undefined, await fullRun("tuned", CHAPTERS), theirs);
  },
  async peer() {
    const cwd = await writeShotlist(join(scratch, "shotlist"), url, CHAPTERS).catch(
      ({ shortMessage, message }) => {
        console.log(`shotlist could not be installed, so it was not measured. ${shortMessage ?? message}`);
      },
    );
    if (!cwd) return;
    const args = ["node_modules/.bin/shotlist", "--all"];
    const shotlist = {
      cwd,
      args,
      clear: ["screenshots/out"],
      verify: leavesPictures(join(cwd, "screenshots/out"), CHAPTERS),
    };
    await compare("run / shotlist", undefined, await fullRun("peer", CHAPTERS), shotlist);
  },
};

try {
  const names = positionals.length > 0 ? positionals : Object.keys(benchmarks);
  const unknown = names.find((name) => !(name in benchmarks));
  if (unknown)
    throw new Error(`There is no benchmark ${unknown}. Choose from: ${Object.keys(benchmarks).join(", ")}.`);
  console.log(
    `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}, medians of ${rounds}`,
  );
  for (const name of names) await benchmarks[name]();
} finally {
  server.close();
  await rm(scratch, { recursive: true, force: true });
}
