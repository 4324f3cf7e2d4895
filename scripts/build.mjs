// Bundles into dist/: the CLI, the validators, the code that runs inside pages, and the web manual's assets.
import { chmod, readFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { licencesOf } from "./licences.mjs";
import { searchLanguageBundles } from "./search-languages.mjs";
import { validatorsSource } from "./validators.mjs";

// Reading the hundreds of small files of these packages one by one would be most of a command's start-up.
const INLINED = [
  "yaml",
  "commander",
  "chalk",
  "shell-quote",
  "fastest-levenshtein",
  "p-limit",
  "diff",
  "string-width",
  "proper-lockfile",
  "picomatch",
  "tinyglobby",
  "unist-util-",
  "mdast-util-",
  "micromark-",
];
const { dependencies } = JSON.parse(await readFile("package.json", "utf8"));

const bundles = [
  {
    entryPoints: {
      main: "cli/main.ts",
      index: "cli/index.ts",
      "probe-server": "cli/authoring/warm/server.ts",
    },
    outdir: "dist",
    splitting: true,
    external: Object.keys(dependencies).filter((name) => !INLINED.some((start) => name.startsWith(start))),
    alias: {
      // The parser's build for Node reads process.env at every token.
      yaml: "./node_modules/yaml/browser/index.js",
      // Inlined, only the parts in use are loaded. The whole of zod stays outside, for the MCP SDK.
      "zod/mini": "./node_modules/zod/mini/index.js",
    },

    banner: {
      js: 'import { createRequire as requireFrom } from "node:module";\nconst require = requireFrom(import.meta.url);',
    },
    format: "esm",
    platform: "node",
    target: "node20",
  },
  {
    stdin: { contents: await validatorsSource(), resolveDir: "." },
    outfile: "dist/validators.cjs",
    minify: true,
    platform: "node",
  },
  {
    entryPoints: ["cli/injected/index.ts"],
    outfile: "dist/page.js",
    minify: true,
    format: "iife",
    globalName: "manualwrightPage",
    target: "chrome110",
  },
  {
    entryPoints: ["cli/injected/recorder/index.ts"],
    outfile: "dist/recorder.js",
    minify: true,
    format: "iife",
    globalName: "manualwrightRecorder",
    target: "chrome110",
  },
  {
    entryPoints: ["manual.ts", "saved-theme.ts", "choose-language.ts", "screen.css", "print.css"].map(
      (file) => `cli/render/html/assets/${file}`,
    ),
    outdir: "dist/assets",
    minify: true,
  },
  {
    entryPoints: [
      "video/assets/video.ts",
      "video/assets/video.css",
      "walkthrough/assets/walkthrough.ts",
      "walkthrough/assets/walkthrough.css",
    ].map((file) => `cli/render/${file}`),
    entryNames: "[name]",
    outdir: "dist/assets",
    minify: true,
  },
  {
    entryPoints: ["cli/render/tour/player/index.ts"],
    outfile: "dist/assets/tour-player.js",
    minify: true,
    banner: {
      js: "/*! manualwright's tour player. Includes Floating UI and dom-accessibility-api, both under the MIT licence. */",
    },
  },
  ...searchLanguageBundles,
];

await rm("dist", { recursive: true, force: true });
const built = await Promise.all(
  bundles.map((options) => build({ ...options, bundle: true, metafile: true })),
);
await writeFile(
  "dist/LICENCES.txt",
  await licencesOf(
    built
      .flatMap(({ metafile }) => Object.keys(metafile.inputs))
      .filter((path) => !path.startsWith("(disabled)")),
  ),
);
await chmod("dist/main.js", 0o755);
