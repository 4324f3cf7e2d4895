import { join } from "node:path";
import { build } from "esbuild";
import { installPackages } from "../../../../examples/install.mjs";
import { options } from "../../../../examples/options.mjs";
import { serveFolder } from "../library-page.mjs";

const { version } = options({});
const modules = await installPackages(`toast-ui-editor-${version}`, { "@toast-ui/editor": version });
const contents = `const Editor = require("@toast-ui/editor");
new (Editor.default ?? Editor)({
  el: document.querySelector("#editor"),
  height: "460px",
  usageStatistics: false,
  initialValue: "The harbour opens at nine.",
});`;
const { outputFiles } = await build({
  stdin: { contents, resolveDir: join(modules, "..") },
  bundle: true,
  write: false,
});
const codeMirror = version.startsWith("2.")
  ? `<link rel="stylesheet" href="/codemirror/lib/codemirror.css">`
  : "";

await serveFolder("TOAST UI Editor", modules, {
  "/editor.js": outputFiles[0].text,
  "/": `<!doctype html><title>Notice</title>${codeMirror}
<link rel="stylesheet" href="/@toast-ui/editor/dist/toastui-editor.css">
<h1>Notice</h1><div id="editor"></div><script src="/editor.js"></script>`,
});
