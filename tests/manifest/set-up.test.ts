import { existsSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { manual, project, repository, serve } from "../support/project.js";

const page = { "/": "<title>Shop</title><h1>Welcome</h1><button>Buy</button>" };
const statusOf = ({ result }) => Object.fromEntries(result.checks.map(({ name, status }) => [name, status]));

test("init writes a project that passes run as it is, and never overwrites", async () => {
  await using app = await serve(page);
  await using site = await project({ "AGENTS.md": "Ours" });
  expect(await site.json(["init", "--url", app.url.replace("http://", "")])).toMatchObject({
    exitCode: 0,
    problems: [],
  });
  const written = await site.read("manifest/manual.yaml");
  expect(written).toMatch(/^# yaml-language-server: \$schema=manual.schema.json\n.*\nclock: \d{4}-/s);
  expect(existsSync(site.path("manifest/manual.schema.json"))).toBe(true);
  expect(await site.json(["run"])).toMatchObject({ exitCode: 0, problems: [] });
  expect(await site.read("output/en/overview.md")).toContain("images/overview-01.png");

  expect(await site.json(["init", "--url", "http://127.0.0.1:9", "--agents"])).toMatchObject({
    exitCode: 0,
    result: { kept: ["AGENTS.md"], written: expect.arrayContaining([".mcp.json"]) },
    problems: [{ code: "PROJECT_EXISTS" }],
  });
  expect([await site.read("manifest/manual.yaml"), await site.read("AGENTS.md")]).toEqual([written, "Ours"]);
});

test("doctor tells a broken chapter from a broken machine", async () => {
  await using app = await serve(page);
  await using site = await project({
    "manifest/manual.yaml": manual(app.url, { locales: ["en", "ja"] }),
    "manifest/1-a.yaml": { title: "A", steps: [{ action: "clik" }] },
  });
  const well = await site.json(["doctor"]);
  expect(well).toMatchObject({
    exitCode: 0,
    result: { machine: "ok", manifests: "broken" },
    problems: [{ code: "MANIFEST_BROKEN" }],
  });
  expect(statusOf(well)).toEqual({ node: "ok", browser: "ok", fonts: "ok", manifests: "warning", app: "ok" });

  await app.close();
  const ill = await site.json(["doctor"], { env: { MANUALWRIGHT_BROWSER: site.path("no-browser") } });
  expect(ill).toMatchObject({ exitCode: 3, result: { machine: "broken" } });
  expect(ill.problems.map(({ code }) => code)).toEqual(["BROWSER_MISSING", "MANIFEST_BROKEN", "APP_DOWN"]);
});

test.runIf(process.platform === "linux")("doctor names the font that a locale lacks", async () => {
  await using app = await serve(page);
  await using site = await project({
    "manifest/manual.yaml": manual(app.url, { locales: ["en", "ja"] }),
    "fonts.conf":
      "<fontconfig><dir>/usr/share/fonts</dir><cachedir prefix='xdg'>fontconfig</cachedir><selectfont><rejectfont><pattern><patelt name='lang'><string>ja</string></patelt></pattern></rejectfont></selectfont></fontconfig>",
  });
  expect(await site.json(["doctor"], { env: { FONTCONFIG_FILE: site.path("fonts.conf") } })).toMatchObject({
    exitCode: 3,
    problems: [
      {
        code: "FONT_MISSING",
        message: expect.stringContaining("of ja."),
        next: [expect.stringContaining("fonts-noto-cjk")],
      },
    ],
  });
});

test("the linter refuses exactly the imports that point up the layers, or past the driver's entry files", async () => {
  const layers =
    "commands agent authoring check output replay render driver injected secrets record manifest report".split(
      " ",
    );
  const imports = layers.flatMap((from, lower) =>
    layers.flatMap((to, upper) =>
      ["", "deep/", "deep/er/"].map((folder) => ({
        file: `cli/${from}/${folder}to-${to}.ts`,
        text: `export { thing } from "${"../".repeat(folder.split("/").length)}${to}/index.js";\n`,
        refused: upper < lower,
      })),
    ),
  );
  const inside = { "app/index": false, "session/runner": true, "actions/index": true, "app/address": true };
  for (const [index, [path, refused]] of Object.entries(inside).entries())
    imports.push({
      file: `cli/replay/into-${index}.ts`,
      text: `export { thing } from "../driver/${path}.js";\n`,
      refused,
    });
  await using site = await project({
    ".gitignore": "dist",
    ...Object.fromEntries(imports.map(({ file, text }) => [file, text])),
  });
  await copyFile(join(repository, "biome.json"), site.path("biome.json"));
  const biome = join(repository, "node_modules/.bin/biome");
  const { stdout } = await execa(biome, ["lint", "--reporter=github", "--max-diagnostics=none"], {
    cwd: site.root,
    reject: false,
  });
  const refused = [...stdout.matchAll(/noRestrictedImports,file=([^,]+)/g)].map(([, file]) =>
    file.replace(/^.*\bcli\//, "cli/"),
  );
  expect(refused.sort()).toEqual(
    imports
      .filter((each) => each.refused)
      .map(({ file }) => file)
      .sort(),
  );
});
