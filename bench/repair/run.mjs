// Changes the demo and the examples in known ways, and judges what `repair --write` makes of each change.
// Usage: node bench/repair/run.mjs [--only REGEXP] [--verbose], where REGEXP is matched against "app name".
import { parseArgs } from "node:util";
import { glob } from "tinyglobby";
import { judge } from "./judge.mjs";
import { changeable } from "./proxy.mjs";
import { support } from "./support.mjs";

const { demo, configure } = await support("demo");
const { example } = await support("examples");
const { values } = parseArgs({
  options: { only: { type: "string", default: "" }, verbose: { type: "boolean" } },
});
const settings = { locales: ["en"], "screen.scale": 1 };
const apps = {
  demo: () => demo(settings),
  verdaccio: () => example("verdaccio", { settings }),
  "node-red": () => example("node-red", { settings }),
};

async function readManifests(copy) {
  const files = await glob("manifest/**/*.yaml", { cwd: copy.root });
  return Object.fromEntries(await Promise.all(files.map(async (file) => [file, await copy.read(file)])));
}

async function tryChange(copy, app, change) {
  const before = await readManifests(copy);
  Object.assign(app, { edits: change.edits, writes: [] });
  const { exitCode, problems } = await copy.json(["repair", change.chapter, "--write"]);
  const after = await readManifests(copy);
  for (const [file, text] of Object.entries(before)) await copy.write(file, text);
  return { ...judge(change, { before, after, exitCode, writes: app.writes }), problems };
}

async function tryApp(name, changes) {
  const copy = await apps[name]();
  const app = await changeable(copy.url);
  try {
    await configure(copy, { "app.url": app.url });
    // A need only makes each try slower: no change is in what it adds.
    for (const [file, text] of Object.entries(name === "node-red" ? await readManifests(copy) : {})) {
      await copy.write(file, text.replace(/^needs:.*\n/m, ""));
    }
    const run = await copy.json(["run", ...new Set(changes.map(({ chapter }) => chapter))]);
    if (!run.ok)
      throw new Error(`The unchanged ${name} does not run:\n${JSON.stringify(run.problems, null, 2)}`);
    const verdicts = [];
    for (const change of changes) {
      const { verdict, added, problems } = await tryChange(copy, app, change);
      console.log(`${verdict.padEnd(9)} ${name} ${change.name}`);
      if (verdict === "wrong") console.log(JSON.stringify(added));
      const expected = verdict === "repaired" || verdict === "refused";
      if (values.verbose || !expected)
        for (const { message } of problems) console.log(message.replace(/^/gm, "    "));
      verdicts.push({ verdict, repairable: change.right !== undefined });
    }
    return verdicts;
  } finally {
    app.close();
    await copy.remove();
  }
}

const results = [];
for (const name of Object.keys(apps)) {
  const { default: all } = await import(`./changes/${name}.mjs`);
  const changes = all.filter((change) => new RegExp(values.only).test(`${name} ${change.name}`));
  if (changes.length > 0) results.push(...(await tryApp(name, changes)));
}
const count = (wanted) => results.filter(({ verdict }) => verdict === wanted).length;
const repairable = results.filter((result) => result.repairable).length;
console.log(
  `Repaired ${count("repaired")} of ${repairable}; refused ${count("refused")} of ${results.length - repairable}; ${count("wrong")} wrong.`,
);
if (results.length === 0 || count("wrong") > 0 || count("repaired") < 0.9 * repairable) process.exitCode = 1;
