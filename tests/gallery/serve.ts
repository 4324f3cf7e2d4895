import { join } from "node:path";
import { build } from "esbuild";
import { installPackages } from "../../examples/install.mjs";
import { repository, serve } from "../support/project.js";

const PACKAGES = {
  "@codemirror/lang-javascript": "6.2.5",
  "@dnd-kit/core": "6.3.1",
  "@dnd-kit/sortable": "10.0.0",
  "@emotion/react": "11.14.0",
  "@emotion/styled": "11.14.1",
  "@mui/material": "9.6.0",
  "@mui/x-date-pickers": "9.19.0",
  "@tiptap/core": "3.35.3",
  "@tiptap/starter-kit": "3.35.3",
  "ag-grid-community": "36.3.0",
  antd: "6.7.5",
  codemirror: "6.0.2",
  dayjs: "1.11.23",
  "element-plus": "2.14.9",
  "monaco-editor": "0.58.0",
  "radix-ui": "1.9.1",
  react: "19.3.1",
  "react-datepicker": "9.1.0",
  "react-dom": "19.3.1",
  "react-select": "5.10.2",
  sortablejs: "1.15.7",
  vue: "3.5.48",
};

/** Each page calls `report(text)` with what a widget gave the app, which shows as "Result: text". */
const shell = (name) => `<!doctype html><html lang="en"><meta charset="utf-8"><title>Gallery</title>
<link rel="stylesheet" href="/${name}.css">
<style>body{margin:16px;font:15px sans-serif} #app{display:grid;grid-template-columns:300px 300px;gap:18px 40px;align-items:start}</style>
<p id="result">Result:</p><main id="app"></main>
<script>const report = (text) => { document.getElementById("result").textContent = "Result: " + text; };</script>
<script src="/${name}.js"></script>`;

/** Serves the pages of ./pages, built from the real packages, at `/<name>`. The first call installs those from npm. */
export async function serveGallery(names) {
  const { outputFiles } = await build({
    entryPoints: names.map((name) => ({
      in: join(repository, "tests/gallery/pages", `${name}.jsx`),
      out: name,
    })),
    nodePaths: [await installPackages("widget-gallery-1", PACKAGES)],
    alias: { vue: "vue/dist/vue.esm-bundler.js" },
    define: { "process.env.NODE_ENV": '"production"' },
    loader: { ".ttf": "dataurl" },
    jsx: "automatic",
    bundle: true,
    minify: true,
    write: false,
    outdir: "/",
    logLevel: "error",
  });
  const file = (path, type) => (_request, response) =>
    response
      .writeHead(200, { "content-type": `${type}; charset=utf-8` })
      .end(outputFiles.find((each) => each.path.endsWith(path.slice(1)))?.contents ?? "");
  const routes = names.flatMap((name) => [
    [`/${name}`, shell(name)],
    [`/${name}.js`, file(`/${name}.js`, "text/javascript")],
    [`/${name}.css`, file(`/${name}.css`, "text/css")],
  ]);
  return serve({ "/": "<h1>Gallery</h1>", ...Object.fromEntries(routes) });
}
