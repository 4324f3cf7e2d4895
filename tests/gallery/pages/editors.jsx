import { javascript } from "@codemirror/lang-javascript";
import { Editor } from "@tiptap/core";
import StarterKit from "@tiptap/starter-kit";
import { basicSetup, EditorView } from "codemirror";
import Sortable from "sortablejs";

document.getElementById("app").innerHTML = `
<div><div>Script</div><div id="script" style="border:1px solid #888"></div></div>
<div><div>Description</div><div id="description" style="border:1px solid #888"></div></div>
<ul id="order"><li class="first">Weigh</li><li>Mix</li><li>Bake</li></ul>`;

const changes = EditorView.updateListener.of(
  ({ docChanged, state }) => docChanged && report(JSON.stringify(state.doc.toString())),
);
new EditorView({
  doc: "let old = 1;\nold++;",
  extensions: [basicSetup, javascript(), changes],
  parent: document.getElementById("script"),
});

new Editor({
  element: document.getElementById("description"),
  extensions: [StarterKit],
  content: "<p>Old <b>words</b></p><p>More</p>",
  onUpdate: ({ editor }) => report(editor.getText()),
});

const order = document.getElementById("order");
Sortable.create(order, {
  animation: 150,
  onEnd: () => report([...order.children].map(({ textContent }) => textContent)),
});
