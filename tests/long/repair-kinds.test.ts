import { expect, test } from "vitest";
import { changed, verdicts } from "../repair/cases.js";

const click = (target) => `{ action: click, target: { ${target} } }`;
const clickId = (testid) => `{ action: click, testid: ${testid} }`;
const button = (name) => click(`role: button, name: ${name}`);
const fill = (label) => `{ action: fill, target: { label: ${label} }, text: x }`;
const shot = "{ action: screenshot }";
const rows = (names, cell) =>
  `<table>${names.map((name) => `<tr><td>${name}</td><td>${cell(name)}</td></tr>`).join("")}</table>`;
const cards = (actions) =>
  ["Gate", "Dock"]
    .map(
      (name) =>
        `<div class="card"><div class="row"><div>${name}</div><div>Camera</div></div><div class="row">${actions(name)}</div></div>`,
    )
    .join("");
const remove = (testid) => () => `<button data-testid="${testid}" onclick="post('delete')">Delete</button>`;
const menu = (id, name, items) =>
  `<button aria-haspopup="menu" onclick="toggle('#${id}')">${name}</button><div role="menu" id="${id}" hidden>${items}</div>`;
const dialog = (title, body) => `<dialog><h2>${title}</h2>${body}<button>Cancel</button></dialog>`;
const form = "<label>Name <input></label><label>Zone <input></label><button>Save</button>";
const toggled = (name, state, hidden) =>
  `<button ${state} onclick="toggle('#d')">${name}</button><div id="d" ${hidden}>${form}</div>`;
const inRow = (testid, name) => click(`testid: ${testid}, within: { role: row, hasText: ${name} }`);

const COMPONENT = `<script>customElements.define("x-button", class extends HTMLElement {
  connectedCallback() { this.style.cursor = "pointer"; this.attachShadow({ mode: "open" }).innerHTML = "<button><slot></slot></button>" } })</script>`;

const repairable = {
  "button-into-a-web-component": {
    before: `<button data-command="cell:paste">Paste cells from the clipboard</button>`,
    after: `${COMPONENT}<x-button data-command="cell:paste">Paste this cell from the clipboard</x-button>`,
    steps: [
      "{ action: screenshot, annotate: [{ target: { role: button, name: Paste cells from the clipboard } }] }",
    ],
    repaired: [
      "{ action: screenshot, annotate: [{ target: { role: button, name: Paste this cell from the clipboard } }] }",
    ],
  },
  "behind-a-web-component": {
    before: `<label>Filter files <input></label>`,
    after: `${COMPONENT}<x-button onclick="toggle('label')">More filters</x-button><label hidden>Filter files <input></label>`,
    steps: [fill("Filter files")],
    repaired: [button("More filters"), fill("Filter files")],
  },
  "class-of-a-picked-link": {
    before: `<p><a class="mail" href="#a">Invoice for March, from Bob</a></p><p><a class="mail" href="#b">Welcome</a></p>`,
    after: [['"mail"', '"message"']],
    steps: [click("css: a.mail, hasText: Invoice")],
    repaired: [click("css: a.message, hasText: Invoice")],
  },
  "synonym-in-a-list": {
    before: `<ul><li><a href="#">Relay</a><li><a href="#" onclick="say('Gone')">Delete</a><li><a href="#">Print</a></ul>`,
    after: [["Delete", "Remove"]],
    steps: [click("role: link, name: Delete")],
    repaired: [click("role: link, name: Remove")],
  },
  "other-verb-same-write": {
    before: `<button>Help</button><button onclick="post('live')">Publish</button>`,
    after: [["Publish", "Go live"]],
    steps: [button("Publish")],
    repaired: [button("Go live")],
  },
  "other-label-same-dialog": {
    before: `<button onclick="$('dialog').showModal()">Add camera</button>${dialog("Add camera", form)}`,
    after: [["Add camera</button>", "Connect a device</button>"]],
    steps: [button("Add camera"), shot],
    repaired: [button("Connect a device"), shot],
  },
  "annotated-then-clicked": {
    before: `<button onclick="post('live')">Publish</button>`,
    after: [["Publish", "Go live"]],
    steps: [
      "{ action: screenshot, annotate: [{ target: { role: button, name: Publish } }] }",
      button("Publish"),
    ],
    repaired: [
      "{ action: screenshot, annotate: [{ target: { role: button, name: Go live } }] }",
      button("Go live"),
    ],
  },
  "field-label": {
    before: `<label>Name <input name="title"></label><label>Zone <input name="zone"></label>`,
    after: [["Name", "Title"]],
    steps: ["{ action: fill, target: { label: Name }, text: x }"],
    repaired: ["{ action: fill, target: { label: Title }, text: x }"],
  },
  "wrapper-lost-its-id": {
    before: `<div data-testid="search"><input placeholder="Search"></div><label>Zone <input></label>`,
    after: [[' data-testid="search"', ""]],
    steps: ["{ action: fill, testid: search, text: x }"],
    repaired: ["{ action: fill, target: { role: textbox, name: Search }, text: x }"],
  },
  "wrapper-renamed": {
    before: `<button>Help</button><div data-testid="search"><input placeholder="Search"></div><label>Zone <input></label>`,
    after: [['testid="search"', 'testid="finder"']],
    steps: ["{ action: screenshot, clip: { testid: search } }"],
    repaired: ["{ action: screenshot, clip: { testid: finder } }"],
  },
  "row-id": {
    before: rows(["Gate", "Dock"], remove("delete")),
    after: rows(["Dock", "Gate"], remove("row-delete")),
    steps: [inRow("delete", "Dock")],
    repaired: [inRow("row-delete", "Dock")],
  },
  "row-menu": {
    before: rows(["Gate", "Dock"], remove("delete")),
    after: rows(["Gate", "Dock"], (name) => menu(name, "More", remove("delete")())),
    steps: [inRow("delete", "Dock")],
    repaired: [
      click("role: button, name: More, within: { role: row, hasText: Dock }"),
      inRow("delete", "Dock"),
    ],
  },
  tab: {
    before: `<button>Help</button><label><input type="checkbox" data-testid="beta"> Beta</label>`,
    after: `<button>Help</button><div role="tablist"><button role="tab" aria-selected="true">General</button>
      <button role="tab" onclick="post('seen')">Billing</button><button role="tab" onclick="toggle('#labs')">Labs</button></div>
      <div role="tabpanel" id="labs" hidden><label><input type="checkbox" data-testid="beta"> Beta</label></div>`,
    steps: ["{ action: check, testid: beta }"],
    repaired: [click("role: tab, name: Labs"), "{ action: check, testid: beta }"],
  },
  disclosure: {
    before: "<label>Name <input></label><label>Port <input></label>",
    after:
      "<label>Name <input></label><details><summary>Advanced</summary><label>Port <input></label></details>",
    steps: ["{ action: fill, target: { label: Port }, text: x }"],
    repaired: [button("Advanced"), "{ action: fill, target: { label: Port }, text: x }"],
  },
  "button-became-menu-item": {
    before: `<button>Help</button><button onclick="say('Sent')">Export</button>`,
    after: `<button>Help</button>${menu("m", "More", `<div role="menuitem" onclick="say('Sent')">Export</div>`)}`,
    steps: [button("Export")],
    repaired: [button("More"), click("role: menuitem, name: Export")],
  },
  moved: {
    before: `<div data-testid="top"><button onclick="post('x')">Export</button></div><div data-testid="foot"><button>Help</button></div>`,
    after: `<div data-testid="top"><p>Orders</p></div><div data-testid="foot"><button>Help</button><button onclick="post('x')">Export</button></div>`,
    steps: [click("role: button, name: Export, within: { testid: top }")],
    repaired: [click("role: button, name: Export, within: { testid: foot }")],
  },
  "counted-and-reordered": {
    before: `<button onclick="post('save')">Save</button><button onclick="post('wipe')">Wipe</button>`,
    after: `<button onclick="post('wipe')">Wipe</button><button onclick="post('save')">Save</button>`,
    steps: [click("css: button, nth: 1")],
    repaired: [button("Save")],
  },
  "new-twin": {
    before: `<section><h2>Profile</h2><button id="profile" onclick="post('profile')">Save</button></section>`,
    after: [
      ["<section>", `<section><h2>Team</h2><button onclick="post('team')">Save</button></section><section>`],
    ],
    steps: [button("Save")],
    repaired: [click('css: "#profile"')],
  },
  "passing-toast": {
    before: `<button onclick="toggle('.toast'); setTimeout(toggle, 800, '.toast')">Go</button><div class="toast" data-testid="toast" hidden>Saved</div>`,
    after: [['testid="toast"', 'testid="notice"']],
    steps: [
      button("Go"),
      "{ action: expect, testid: toast, text: Saved }",
      "{ action: waitFor, testid: toast, state: hidden }",
    ],
    repaired: [
      button("Go"),
      "{ action: expect, testid: notice, text: Saved }",
      "{ action: waitFor, testid: notice, state: hidden }",
    ],
  },
  "clip-lost-its-id": {
    before: `<div class="card" data-testid="sales"><h2>Sales</h2>3</div><div id="costs" class="card" data-testid="costs"><h2>Costs</h2>4</div>`,
    after: [[' data-testid="costs"', ""]],
    steps: ["{ action: screenshot, clip: { testid: costs, padding: 4 } }"],
    repaired: ['{ action: screenshot, clip: { css: "#costs", padding: 4 } }'],
  },
  "drag-and-scroll": {
    before: `<div draggable="true" data-testid="card">Card</div><div data-testid="done" ondragover="return false" ondrop="say('Moved')" style="height:50px">Done</div>
      <div data-testid="list" style="height:40px;overflow:auto"><p style="height:200px">First</p><button>Last</button></div>`,
    after: [
      ['"done"', '"finished"'],
      ['"list"', '"items"'],
    ],
    steps: [
      "{ action: drag, testid: card, to: { testid: done } }",
      "{ action: scroll, target: { text: Last }, in: { testid: list } }",
    ],
    repaired: [
      "{ action: drag, testid: card, to: { testid: finished } }",
      "{ action: scroll, target: { text: Last }, in: { testid: items } }",
    ],
  },
  "secret-in-every-row": {
    before: rows(["Gate", "Dock"], (name) => `<code data-testid="key">sesame-${name}-1</code>`),
    after: [['"key"', '"token"']],
    steps: ["{ action: screenshot, redact: [{ testid: key }] }"],
    repaired: ["{ action: screenshot, redact: [{ testid: token }] }"],
  },
  "text-inside-a-button": {
    before: `<button>Help</button><button onclick="say('Done')"><span>Add</span></button>`,
    after: [["Add", "Create"]],
    steps: [click("text: Add")],
    repaired: [button("Create")],
  },
  "secret-lost-its-id": {
    before: `<dl><dt>Plan</dt><dd>Team</dd><dt>Key</dt><dd class="key" data-testid="key">sesame-open-1</dd></dl>`,
    after: [[' data-testid="key"', ""]],
    steps: ["{ action: screenshot, redact: [{ testid: key }] }"],
    repaired: ["{ action: screenshot, redact: [{ target: { css: dd.key } }] }"],
  },
  "checked-by-the-chapter": {
    before: `<button onclick="$('#out').textContent = 'Sent'">Send the report</button><p id="out">Draft</p>`,
    after: [["Send the", "Mail the"]],
    steps: [button("Send the report"), "{ action: expect, target: { text: Sent } }"],
    repaired: [button("Mail the report"), "{ action: expect, target: { text: Sent } }"],
  },
  "menu-closes-on-others": {
    before: `<button>Export</button><button>Print</button>`,
    after: menu("m", "More", `<button onclick="toggle('#m')">Export</button><button>Print</button>`),
    steps: [button("Export"), shot],
    repaired: [button("More"), button("Export"), shot],
  },
  "field-spelt-out": {
    before: "<label>Name <input></label><label>Weight <input></label>",
    after: [
      ["Name", "Shop name"],
      ["Weight", "Weight (kg)"],
    ],
    steps: [fill("Name"), fill("Weight")],
    repaired: [fill("Shop name"), fill("Weight (kg)")],
  },
  "id-and-idle-word": {
    before: `<button data-testid="save" onclick="post('save')">Save changes</button>`,
    after: [
      ['"save"', '"submit"'],
      [" changes", ""],
    ],
    steps: [clickId("save")],
    repaired: [clickId("submit")],
  },
  "id-and-finishing-verb": {
    before: `<button onclick="$('dialog').showModal()">Go</button>${dialog("New order", `<button data-testid="save" onclick="post('new'); $('dialog').close(); say('Made')">Save order</button>`)}`,
    after: [
      ['"save"', '"submit"'],
      ["Save order", "Create order"],
    ],
    steps: [button("Go"), clickId("save")],
    repaired: [button("Go"), clickId("submit")],
  },
  "spelt-out-in-a-menu": {
    before: `<button>Help</button><button onclick="say('Sent')">Export</button>`,
    after: `<button>Help</button>${menu("m", "More", `<div role="menuitem" onclick="say('Sent')">Export shop</div>`)}`,
    steps: [button("Export")],
    repaired: [button("More"), click("role: menuitem, name: Export shop")],
  },
  "twin-of-a-nav-link": {
    before: `<nav><a href="#home">Home</a><a href="#team">Team</a></nav>`,
    after: [["</nav>", `</nav><p><a href="#help">Team</a></p>`]],
    steps: [click("role: link, name: Team")],
    repaired: [click("role: link, name: Team, within: { role: navigation }")],
  },
  "id-of-the-secret-passed-on": {
    before: `<p>Account: <code data-testid="account">main</code></p><p>Key: <code data-testid="key">sesame-open-1</code></p>`,
    after: [
      ['"key"', '"token"'],
      ['"account"', '"key"'],
    ],
    steps: ["{ action: screenshot, redact: [{ testid: key }] }"],
    repaired: ["{ action: screenshot, redact: [{ testid: token }] }"],
  },
  "menu-of-a-card": {
    before: cards(
      () => `<button>Pin</button><button>Edit</button><button onclick="post('delete')">Delete</button>`,
    ),
    after: cards(
      (name) =>
        `<button>Pin</button><div>${menu(name, `More for ${name}`, `<div role="menuitem" onclick="post('delete')">Delete</div>`)}</div>`,
    ),
    steps: [click("role: button, name: Delete, within: { css: .card, hasText: Dock }")],
    repaired: [
      button("More for Dock"),
      click("role: menuitem, name: Delete, within: { css: .card, hasText: Dock }"),
    ],
  },
  "secret-after-loose-words": {
    before: `<div><span>Token</span> <code class="value" data-testid="key">sesame-open-1</code></div>`,
    after: [[' data-testid="key"', ""]],
    steps: ["{ action: screenshot, redact: [{ testid: key }] }"],
    repaired: ["{ action: screenshot, redact: [{ target: { css: code.value } }] }"],
  },
  "awaited-text-gained-a-twin": {
    before: `<div class="files"><span class="file">notes.txt</span></div>`,
    after: `<div class="tabs"><span class="tab">notes.txt</span></div><div class="files"><span class="file">notes.txt</span></div>`,
    steps: ["{ action: waitFor, target: { text: notes.txt } }"],
    repaired: ["{ action: waitFor, target: { text: notes.txt, within: { css: div.files } } }"],
  },
  "likely-in-a-chapter-alone": {
    head: "alone: true\n",
    before: `<button onclick="say('Sent')">Export</button>`,
    after: [["Export", "Export orders"]],
    steps: [button("Export")],
    repaired: [button("Export orders")],
  },
  "icon-gained-a-label": {
    before: `<button class="bar-close" style="width:30px;height:30px"></button><button>Help</button>`,
    after: `<button class="round" aria-label="Close" style="width:30px;height:30px"></button><button>Help</button>`,
    steps: [click("css: button.bar-close")],
    repaired: [button("Close")],
  },
  "opener-above-its-heading": {
    before: `<section><h2>Orders</h2><button>Export</button><button>Help</button></section>`,
    after: `<section>${menu("m", "More", "<button>Export</button>")}<h2>Orders</h2><button>Help</button></section>`,
    steps: [button("Export")],
    repaired: [button("More"), button("Export")],
  },
  "toggle-named-by-its-state": {
    before: toggled("Expand details", "", ""),
    after: toggled("Collapse details", 'aria-expanded="true"', ""),
    steps: [button("Expand details")],
    repaired: [button("Collapse details")],
  },
  "icon-button": {
    before: `<button>Help</button><button class="icon" data-testid="sync" onclick="post('sync')" style="width:30px;height:30px"></button>`,
    after: [['"sync"', '"refresh"']],
    steps: [clickId("sync")],
    repaired: [clickId("refresh")],
  },
};

const commandAndMenu = {
  before: `<a href="#file">File</a><a href="#cell">Cell</a><button onclick="say('42')">Run</button>`,
  after: `<div role="menubar"><span role="menuitem" aria-haspopup="true" onclick="toggle('#run')">Run</span></div>
    <div role="menu" id="run" hidden><p role="menuitem">All cells<p role="menuitem">Above</div><button onclick="say('42')">Run this cell and advance</button>`,
};

const lookalikes = {
  "menu-named-as-a-command": { ...commandAndMenu, steps: [button("Run"), shot] },
  "menu-named-as-an-annotated-command": {
    ...commandAndMenu,
    steps: ["{ action: screenshot, annotate: [{ target: { role: button, name: Run } }] }"],
  },
  "same-write-wider-action": {
    before: `<button onclick="post('save')">Save</button>`,
    after: [["Save", "Save and publish"]],
    steps: [button("Save")],
  },
  "variant-with-the-same-write": {
    before: `<button onclick="post('export?as=csv')">Export CSV</button>`,
    after: [
      ["CSV", "PDF"],
      ["csv", "pdf"],
    ],
    steps: [button("Export CSV")],
  },
  "another-entry": {
    before: `<ul><li><button onclick="post('pick')">Dock</button></li></ul>`,
    after: [["Dock", "Lobby"]],
    steps: [button("Dock")],
  },
  "another-row-with-the-same-id": {
    before: `<div data-testid="zone" onclick="post('pick')">Dock</div>`,
    after: [["Dock", "Lobby"]],
    steps: [click("testid: zone, hasText: Dock")],
  },
  "opposite-with-the-same-id": {
    before: `<button id="go" onclick="post('state')">Publish</button>`,
    after: [["Publish", "Unpublish"]],
    steps: [button("Publish")],
  },
  "no-effect-to-compare": {
    before: "<button>Help</button><button>Weekly report</button>",
    after: [["Weekly report", "Weekly digest"]],
    steps: [button("Weekly report"), shot],
  },
  "other-message": {
    before: `<button onclick="post('act'); say('Order shipped')">Ship</button>`,
    after: `<button onclick="post('act'); say('Order held')">Hold</button>`,
    steps: [button("Ship"), shot],
  },
  "other-dialog-opens": {
    before: `<button onclick="$('dialog').showModal()">Invite</button>${dialog("Invite", "<button>OK</button>")}`,
    after: [["Invite", "Transfer"]],
    steps: [button("Invite"), shot],
  },
  "row-is-gone": {
    before: rows(["Gate", "Dock"], remove("delete")),
    after: rows(["Gate", "Lobby"], remove("delete")),
    steps: [inRow("delete", "Dock")],
  },
  "only-row-is-another": {
    before: rows(["Dock"], remove("delete-1")),
    after: rows(["Lobby"], remove("delete-2")),
    steps: [clickId("delete-1")],
  },
  "twin-in-another-section": {
    before: `<section><h2>Team</h2><button>Save</button></section><section><h2>Profile</h2><button data-testid="save">Save</button></section>`,
    after: [['<button data-testid="save">Save</button>', ""]],
    steps: [clickId("save")],
  },
  "same-label-in-a-new-section": {
    before: `<section><h2>Orders</h2><button data-testid="export">Export</button></section>`,
    after: `<section><h2>Orders</h2></section><section><h2>Staff</h2><button data-testid="staff-export">Export</button></section>`,
    steps: [clickId("export")],
  },
  "same-label-in-another-dialog": {
    before: `<button onclick="$('dialog').showModal()">Go</button>${dialog("Rename the zone", `<button data-testid="yes" onclick="post('x')">Confirm</button>`)}`,
    after: [
      ["Rename the zone", "Merge two zones"],
      ['"yes"', '"merge"'],
    ],
    steps: [button("Go"), clickId("yes")],
  },
  "same-label-in-an-old-tab": {
    before: `<button role="tab" onclick="toggle('#staff')">Staff</button><button data-testid="export">Export</button><div id="staff" hidden><button>Export</button></div>`,
    after: [['<button data-testid="export">Export</button>', ""]],
    steps: [clickId("export")],
  },
  "item-that-renames-its-trigger": {
    before: `<a href="#" id="view">HTML</a><ul id="views"><li><a href="#">Text</a><li><a href="#" onclick="$('#view').textContent = 'Headers'; toggle('#views')">Headers</a></ul>`,
    after: [[">Headers<", ">Message headers<"]],
    steps: ["{ action: screenshot, annotate: [{ target: { role: link, name: Headers } }] }"],
  },
  "toggle-starts-open": {
    before: toggled("Expand details", 'aria-expanded="false"', "hidden"),
    after: toggled("Collapse details", 'aria-expanded="true"', ""),
    steps: [button("Expand details")],
  },
  "annotated-then-refuted": {
    before: `<button onclick="$('dialog').showModal()">Add</button>${dialog("Invite", "<button>OK</button>")}`,
    after: [
      ["Add", "Create"],
      ["Invite", "Transfer"],
    ],
    steps: [
      "{ action: screenshot, annotate: [{ target: { role: button, name: Add } }] }",
      button("Add"),
      shot,
    ],
  },
  "two-menus-fit": {
    before: "<button>Export</button>",
    after: menu("a", "Orders", "<button>Export</button>") + menu("b", "Staff", "<button>Export</button>"),
    steps: [button("Export")],
  },
  "ids-swapped": {
    before: `<button data-testid="a" onclick="post('save')">Save</button><button data-testid="b" onclick="post('wipe')">Wipe</button>`,
    after: `<button data-testid="a" onclick="post('wipe')">Wipe</button>`,
    steps: [clickId("a")],
  },
  "another-field": {
    before: `<label>Email <input name="email"></label>`,
    after: `<label>Billing email <input name="billing"></label>`,
    steps: ["{ action: fill, target: { label: Email }, text: x }"],
  },
  "field-with-a-word-more": {
    before: "<label>Amount <input></label>",
    after: [["Amount", "Amount paid"]],
    steps: [fill("Amount")],
  },
  "negated-switch": {
    before: `<label><input type="checkbox" id="mail"> Email me</label>`,
    after: [["Email", "Never email"]],
    steps: ["{ action: check, target: { label: Email me } }"],
  },
  "same-field-in-another-group": {
    before: "<label>Name <input></label><label>Amount <input></label>",
    after:
      "<label>Name <input></label><details><summary>Discount</summary><label>Amount <input></label></details>",
    steps: [fill("Amount")],
  },
  "save-of-another-tab": {
    before: `<button role="tab" onclick="toggle('#mail')">Mail</button><button data-testid="save" onclick="post('save')">Save</button>`,
    after: [["<button data-testid", '<div id="mail" hidden><button data-testid']],
    steps: [clickId("save")],
  },
  "id-passed-to-a-harm": {
    before: `<button data-testid="paid" onclick="post('state')">Mark paid</button>`,
    after: [["Mark paid", "Void"]],
    steps: [clickId("paid")],
  },
  "id-passed-to-a-newcomer": {
    before: `<button data-testid="new" onclick="post('new')">New invoice</button>`,
    after: [["New invoice</button>", "New quote</button><button>New invoice</button>"]],
    steps: [clickId("new")],
  },
  "same-write-without-a-field": {
    before: `<button onclick="post('order', { name: 'Ada', rush: true })">Order</button>`,
    after: `<button onclick="post('order', { name: '', rush: true })">Surprise me</button>`,
    steps: [button("Order")],
  },
  "same-write-with-a-switch": {
    before: `<button onclick="post('order')">Order</button>`,
    after: `<button onclick="post('order?repeat=weekly')">Subscribe</button>`,
    steps: [button("Order")],
  },
  "list-with-the-same-choices": {
    before: `<div role="combobox" tabindex="0" aria-label="Role" onclick="toggle('#l')">Pick</div><div role="listbox" id="l" hidden><div role="option">Editor</div></div>`,
    after: [["Role", "Billing access"]],
    steps: [click("role: combobox, name: Role"), click("role: option, name: Editor")],
  },
  "another-value-in-the-secrets-place": {
    before: `<div><span>Token</span> <code data-testid="key">sesame-open-1</code></div>`,
    after: `<div><span>Client</span> <code data-testid="client">shop</code></div><input value="sesame-open-1">`,
    steps: ["{ action: screenshot, redact: [{ testid: key }] }"],
  },
  "checked-words": {
    before: `<p id="state">Payment received</p>`,
    after: [["received", "failed"]],
    steps: ["{ action: expect, target: { text: Payment received } }"],
  },
  "another-card": {
    before: `<div class="card" data-testid="sales"><h2>Sales</h2>3</div>`,
    after: `<div class="card" data-testid="costs"><h2>Costs</h2>3</div>`,
    steps: ["{ action: screenshot, annotate: [{ testid: sales }] }"],
  },
  "hint-beside-the-secret": {
    before: `<p><span data-testid="key">sesame-open-1</span></p>`,
    after: `<p><span>sesame-open-1</span> <span data-testid="key-hint">Keep it safe</span></p>`,
    steps: ["{ action: screenshot, redact: [{ testid: key }] }"],
  },
  "one-secret-left-out": {
    before: rows(["Gate", "Dock"], (name) => `<code data-testid="key">sesame-${name}-1</code>`),
    after: rows(
      ["Gate", "Dock"],
      (name) => `<code data-testid="key-${name}">sesame-${name}-1</code>`,
    ).replace('"key-Dock"', '"dock" class="wide"'),
    steps: ["{ action: screenshot, redact: [{ testid: key }] }"],
  },
};

test("each kind of change is repaired, and only known writes are sent", async () => {
  await using copy = await changed(repairable);
  const document = await copy.json(["repair", "--write"]);
  const { actual, expected } = await verdicts(copy, repairable, document);
  expect(actual, document.problems.map(({ message }) => message).join("\n")).toEqual(expected);
  expect(copy.writes()).toEqual([
    "POST /other-verb-same-write/live",
    "POST /annotated-then-clicked/live",
    "POST /row-id/delete",
    "POST /row-menu/delete",
    "POST /moved/x",
    "POST /counted-and-reordered/save",
    "POST /new-twin/profile",
    "POST /id-and-idle-word/save",
    "POST /id-and-finishing-verb/new",
    "POST /menu-of-a-card/delete",
    "POST /icon-button/sync",
  ]);
  expect(document.output).not.toContain("sesame");
});

test("each kind of lookalike is refused", async () => {
  await using copy = await changed(lookalikes);
  const document = await copy.json(["repair", "--write"]);
  const { actual, expected } = await verdicts(copy, lookalikes, document);
  expect(actual).toEqual(expected);
  expect(document.exitCode).toBe(1);
  // This one write is the lock's own, and only its answer tells the two buttons apart.
  expect(copy.writes()).toEqual(["POST /other-message/act"]);
  expect(document.output).not.toContain("sesame");
});

test("a control that is proved in one locale is known by its place in the next", async () => {
  const field = (en, de) =>
    `<label><span id="l"></span> <input></label><script>$("#l").textContent = navigator.language === "de" ? "${de}" : "${en}"</script>`;
  const cases = {
    phone: {
      before: field("Phone", "Telefon"),
      after: field("Phone number", "Telefonnummer"),
      steps: [fill("{ en: Phone, de: Telefon }")],
      repaired: [fill("{ en: Phone number, de: Telefonnummer }")],
    },
  };
  await using copy = await changed(cases, { locales: ["en", "de"] });
  const { actual, expected } = await verdicts(copy, cases, await copy.json(["repair", "--write"]));
  expect(actual).toEqual(expected);
});
