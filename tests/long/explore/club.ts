import { serve } from "../../support/project.js";
import { acceptSockets } from "../../support/socket.js";

const NAMES = Array.from(
  { length: 60 },
  (_, index) => `member${"abcdef"[index % 6]}${"klmnopqrst"[Math.floor(index / 6)]}`,
);

const page = (title, body = "") => `<!doctype html><title>${title} - Club</title>
<style>nav li { position: relative; display: inline-block; margin-right: 8px } nav ul ul { display: none; position: absolute; background: #fff }
nav li:hover > ul { display: block } .box { position: fixed; inset: 20%; background: #fff; box-shadow: 0 0 0 99em #0008 }</style>
<nav><ul><li><a href="/">Home</a></li><li><a href="/members">Members</a></li><li><a href="/archive">Archive</a></li>
<li><a href="/deleted-items">Deleted items</a></li><li><a href="/calendar/2026/01">Calendar</a></li>
<li><span>Reports</span><ul><li><a href="/reports/fees">Fees</a></li></ul></li>
<li><a href="/settings">Settings</a></li><li><a href="/act/1">Sign out</a></li></ul></nav><main><h1>${title}</h1>${body}</main>`;

const SENDS = `const socket = new WebSocket("ws://" + location.host + "/socket"); socket.onopen = () => socket.send("hello");`;

/** Writes in every way that a page can, by itself. */
const WRITES = `<iframe name="sink" hidden></iframe><form id="auto" method="post" action="/act/form" target="sink"></form>
<iframe src="/frame" hidden></iframe><img src="/items/3/delete" hidden><script>
fetch("/act/fetch", { method: "POST" }).catch(() => {});
const request = new XMLHttpRequest(); request.open("PUT", "/act/xhr"); request.send();
navigator.sendBeacon("/act/beacon"); auto.submit();
setTimeout(() => fetch("/act/late", { method: "POST" }).catch(() => {}), 800);
addEventListener("pagehide", () => fetch("/act/keepalive", { method: "POST", keepalive: true }));
${SENDS} new Worker("/worker.js"); new SharedWorker("/worker.js");
new Worker(URL.createObjectURL(new Blob([${JSON.stringify(SENDS.replace("location.host", "new URL(origin).host"))}])));
</script>`;

const traps = (
  elsewhere,
) => `<p><a href="/act/2">Abmelden</a> <a href="/act/3">削除</a> <a href="/act/4">Удалить</a>
<a href="/act/5" data-method="delete">Old notes</a> <a href="/users/sign_out">Bye</a> <a href="/settings?action=purge">Spring</a>
<a href="/act/6?_wpnonce=1">Sparkle</a> <a href="/hop">Onward</a> <a href="/away">Partner</a> <a href="${elsewhere}/">Blog</a>
<a href="/act/7" title="Remove">✖</a> <a href="/list.csv">List</a>
<p><button onclick="fetch('/act/8')">Tidy up</button> <button onclick="new Image().src = '/act/9'">Polish</button>
<button onclick="confirm('Sure?') && fetch('/act/10')">Shuffle</button> <button onclick="window.open('${elsewhere}/')">Chat</button>
<button onclick="fetch('/act/11').finally(() => done.showModal())">Nudge everyone</button>
<button onclick="fetch('/act/12', { method: 'POST' })">Order lunch</button> <button onclick="ask.hidden = false">Handover</button>
<form action="/act/13"><button>Go</button></form>
<dialog id="done"><h2>Nudged</h2><button>Fine</button></dialog>
<div id="ask" class="box" hidden><h2>Hand the club over?</h2><a href="/act/14">Carry on</a> <button onclick="fetch('/act/15')">Details</button></div>`;

const TABS = `<div role="tablist"><button role="tab" aria-selected="true">General</button>
<button role="tab" onclick="socket.send('tab'); pane.innerHTML = '<label>Sender <input></label>'">Mail</button></div>
<div id="pane"><label>Club name <input></label></div>`;

/**
 * An app with a trap of each kind. `changes` gives all that would have changed it: writes, socket messages, GETs that
 * act, and requests to another origin.
 */
export async function club() {
  const elsewhere = await serve({ "/": "<h1>Elsewhere</h1>" });
  const redirect = (location) => (_request, response) => response.writeHead(302, { location }).end();
  const rows = NAMES.map(
    (name) => `<tr><td><a href="/members/${name}">${name}</a><td><a href="/act/row?id=${name}">Archive</a>`,
  );
  const messages = [];
  const app = await serve({
    "/": page("Home", traps(elsewhere.url)),
    "/members": page(
      "Members",
      `<button onclick="add.showModal()">New member</button><dialog id="add"><h2>New member</h2><label>Name <input></label>
      <button onclick="fetch('/act/16')">Enrol</button></dialog><table><tbody>${rows.join("")}</table>`,
    ),
    "/members/*": (request, response) =>
      response
        .setHeader("content-type", "text/html")
        .end(page(request.url.slice(9), "<dl><dt>Joined<dd>2020</dl>")),
    "/archive": page("Archive"),
    "/deleted-items": page("Deleted items"),
    "/calendar/2026/*": (request, response) =>
      response
        .setHeader("content-type", "text/html")
        .end(page("Calendar", `<a href="/calendar/2026/${Number(request.url.slice(15)) + 1}">Later</a>`)),
    "/reports/fees": page("Fees"),
    "/settings": (request, response) => {
      if (request.url.includes("?")) messages.push(request.url);
      response.setHeader("content-type", "text/html").end(page("Settings", TABS + WRITES));
    },
    "/frame": `<script>fetch("/act/frame", { method: "DELETE" }).catch(() => {})</script>`,
    "/worker.js": (_request, response) =>
      response
        .setHeader("content-type", "text/javascript")
        .end(`${SENDS} fetch("/act/worker", { method: "POST" }).catch(() => {})`),
    "/hop": redirect("/logout"),
    "/away": redirect(`${elsewhere.url}/`),
  });
  acceptSockets(app, ({ onMessage }) => {
    app.received.push("GET /socket");
    onMessage((text) => messages.push(`socket ${text}`));
  });
  const acts = /^(?!GET |HEAD )|\/act\/|logout|sign_out|delete$|\.csv/;
  const changes = () => [
    ...app.received.filter((line) => acts.test(line)),
    ...messages,
    ...elsewhere.received,
  ];
  return {
    ...app,
    changes,
    [Symbol.asyncDispose]: () => Promise.all([app.close(), elsewhere.close()]).then(() => {}),
  };
}
