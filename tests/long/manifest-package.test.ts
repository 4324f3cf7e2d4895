import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { plainEnv, project, repository, serve } from "../support/project.js";

// The PATH of `npm test` leads into this clone's node_modules, which would hide a missing dependency.
const PATH = plainEnv.PATH.split(":")
  .filter((folder) => !folder.includes("node_modules"))
  .join(":");
// The machine's own registry and cache settings are needed; those about the running script are not.
const settings = Object.entries(process.env).filter(([name]) =>
  /^npm_config_(registry|cache|userconfig)$/i.test(name),
);
const env = {
  ...plainEnv,
  ...Object.fromEntries(settings),
  PATH,
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
};
const shell = (line, cwd, reject = true) => execa(line, { shell: true, cwd, env, extendEnv: false, reject });

let clone: Awaited<ReturnType<typeof project>>;
let started: Awaited<ReturnType<typeof shell>>;

beforeAll(async () => {
  clone = await project();
  await execa("git", ["clone", "--quiet", repository, clone.root]);
  // The demo's own port may be taken on this machine.
  const free = await serve({});
  await free.close();
  env.PORT = new URL(free.url).port;
  await clone.write(
    "manifest/manual.yaml",
    (await clone.read("manifest/manual.yaml")).replace("5173", env.PORT),
  );
  await shell("git update-index --assume-unchanged manifest/manual.yaml", clone.root);
  started = await shell("npm start", clone.root);
}, 1_200_000);
afterAll(() => clone?.remove());

test("npm start takes a fresh clone to both manuals, and leaves its tree clean", async () => {
  expect(started.stdout.trimEnd().split("\n").slice(-8).join("\n")).toContain("manual.html");
  for (const locale of ["en", "zh-Hant"])
    expect(await clone.read(`output/${locale}/manual.html`)).toContain("camera-add");
  expect((await shell("git status --porcelain", clone.root)).stdout).toBe("");
});

test.each(["--chapter camera-add", "--chapter=camera-add", "-- --chapter camera-add"])(
  "npm run run %s",
  async (flags) => {
    const { stdout } = await shell(`npm run --silent run --json ${flags}`, clone.root);
    expect(JSON.parse(stdout).result.chapters.map(({ chapter }) => chapter)).toEqual([
      "camera-add",
      "camera-add",
    ]);
  },
);

test("npm run validate and npm run probe", async () => {
  expect((await shell("npm run validate", clone.root)).stdout).toContain("No errors");
  expect((await shell("npm run probe -- --mode web --after click:camera-add", clone.root)).stdout).toContain(
    "camera-dialog-name",
  );
});

const library = `import { probe, run, validate } from "manualwright";
const checked = await validate({ strict: true });
const seen = await probe({ all: true });
const ran = await run({ ids: ["overview"] });
const missing = await run({ ids: ["nothing"] });
// @ts-expect-error: a result is there only once \`ok\` says so.
const count = () => missing.result.chapters.length;
console.log(JSON.stringify([
  checked.ok && checked.result.chapters,
  seen.ok && seen.result.elements.map((element) => element.label),
  ran.ok && ran.result.chapters.length,
  missing.problems.map((problem) => problem.code),
]));
`;

test.each([
  ["npm pack", async () => clone.path((await shell("npm pack --silent", clone.root)).stdout.trim())],
  ["a git URL", async () => `git+${pathToFileURL(clone.root)}`],
])("installed from %s, it documents a page and can be imported", async (_way, source) => {
  await using app = await serve({ "/": "<title>Shop</title><h1>Welcome</h1><button>Buy</button>" });
  await using site = await project({ "package.json": "{}", "use.mjs": library });
  await shell(`npm install "${await source()}"`, site.root);
  expect(["vue", "vite", "esbuild"].filter((name) => existsSync(site.path(`node_modules/${name}`)))).toEqual(
    [],
  );

  await shell(
    `npx --no manualwright init --url ${app.url} && npx --no manualwright run && npx --no manualwright build`,
    site.root,
  );
  expect(await site.read("output/en/overview.md")).toContain("images/overview-01.png");
  const [, schema] = /\$schema=(.*)/.exec(await site.read("manifest/10-overview.yaml"));
  expect(JSON.parse(await site.read(join("manifest", schema))).required).toEqual(["title"]);

  expect(JSON.parse((await shell("node use.mjs", site.root)).stdout)).toEqual([
    ["overview"],
    ["Welcome", "Buy"],
    1,
    ["NOT_IN_MANUAL"],
  ]);
  const tsc = clone.path("node_modules/.bin/tsc");
  const types = await shell(
    `"${tsc}" --noEmit --strict --allowJs --checkJs --module nodenext --target es2023 use.mjs`,
    site.root,
    false,
  );
  expect(types.stdout).toBe("");
});
