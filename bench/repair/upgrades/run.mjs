// Runs each manual on the old version of its app, and judges what `repair --write` makes of the new version.
// Usage: node bench/repair/upgrades/run.mjs [NAME...] [--verbose]
import { cp, readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { parse } from "yaml";
import { judgeUpgrade } from "../judge.mjs";
import { support } from "../support.mjs";

const { project } = await support("project");
const { startServer } = await support("demo");
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { verbose: { type: "boolean" } },
});
const path = (file) => fileURLToPath(new URL(file, import.meta.url));
const upgrades = parse(await readFile(path("answers.yaml"), "utf8"));

/** Serves one version while `work` calls commands. Both versions get the same port, as pages print it. */
async function withVersion(copy, name, version, PORT, work) {
  const { port, stop } = await startServer(path(name), ["serve.mjs"], { APP_VERSION: version, PORT });
  try {
    return { port, result: await work((...args) => copy.json(args, { env: { PORT: port } })) };
  } finally {
    await stop();
  }
}

function requirePass(what, { ok, problems }) {
  if (!ok) throw new Error(`${what} does not run:\n${JSON.stringify(problems, null, 2)}`);
}

async function tryUpgrade(name, { from, to, broken }) {
  const copy = await project();
  try {
    await cp(path(`${name}/manifest`), copy.path("manifest"), { recursive: true });
    const { port } = await withVersion(copy, name, from, "0", async (call) =>
      requirePass(`${name} ${from}`, await call("run")),
    );
    const { result } = await withVersion(copy, name, to, port, async (call) => {
      const { result, problems } = await call("repair", "--write");
      const repaired = result.chapters.filter(({ status }) => status === "repaired").map(({ id }) => id);
      if (repaired.length > 0) requirePass(`The repaired ${name}`, await call("run", ...repaired));
      if (values.verbose)
        for (const { chapter, message } of problems) console.log(`  ${chapter}: ${message}`);
      return judgeUpgrade(broken, result.repairs);
    });
    return result;
  } finally {
    await copy.remove();
  }
}

const all = [];
const summarize = (verdicts) => {
  const count = (...wanted) => verdicts.filter(({ verdict }) => wanted.includes(verdict)).length;
  return `repaired ${count("repaired")} of ${count("repaired", "missed")}; refused ${count("refused")} that are gone; ${count("wrong")} wrong`;
};
for (const name of positionals.length > 0 ? positionals : Object.keys(upgrades)) {
  const verdicts = await tryUpgrade(name, upgrades[name]);
  for (const { verdict, what } of verdicts)
    if (values.verbose || verdict === "missed" || verdict === "wrong")
      console.log(`  ${verdict.padEnd(8)} ${what}`);
  console.log(`${name} ${upgrades[name].from} to ${upgrades[name].to}: ${summarize(verdicts)}.`);
  all.push(...verdicts);
}
console.log(`In all: ${summarize(all)}.`);
if (all.some(({ verdict }) => verdict === "wrong")) process.exitCode = 1;
