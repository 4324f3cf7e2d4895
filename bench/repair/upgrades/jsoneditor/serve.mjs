import { serveLibrary } from "../library-page.mjs";

await serveLibrary(
  "jsoneditor",
  `<!doctype html><title>Settings</title><link rel="stylesheet" href="/dist/jsoneditor.min.css">
<h1>Settings</h1><div id="editor" style="height: 480px"></div>
<script src="/dist/jsoneditor.min.js"></script>
<script>
const settings = { site: "Harbour", port: 8080, zones: ["Gate", "Dock"], owner: { team: "Platform" } };
new JSONEditor(document.getElementById("editor"), { modes: ["tree", "text", "form", "view"] }, settings);
</script>`,
);
