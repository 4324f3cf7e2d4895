import { editor } from "monaco-editor";

// Its language services are not what is tested, and their workers are not served.
self.MonacoEnvironment = { getWorker: () => new Worker("data:text/javascript,") };

document.getElementById("app").innerHTML =
  `<div><div>Query</div><div id="query" style="width:600px;height:160px;border:1px solid #888"></div></div>`;
const query = editor.create(document.getElementById("query"), {
  value: "SELECT old\nFROM gone",
  language: "sql",
});
query.onDidChangeModelContent(() => report(JSON.stringify(query.getValue())));
