// A small app with a form in a modal dialog, a menu, a second page and secrets.
import sharp from "sharp";
import { expect } from "vitest";
import { manual, project, serve } from "../support/project.js";

export const ODD = `<img src=x onerror="document.title='run'"> --> &amp;`;

const STYLE = `body{font:16px sans-serif;margin:24px} dialog{width:320px} label{display:block;margin:12px 0}
input,select{font:inherit;padding:6px;width:200px} button{font:inherit;padding:6px 12px} #add{position:absolute;left:900px;top:560px}
[role=menu]{border:1px solid;width:120px}`;

const SCRIPT = `const $ = (id) => document.getElementById(id);
$("add").onclick = () => $("form").showModal();
$("name").onchange = () => ($("changes").textContent = "Changed to " + $("name").value.length);
$("save").onclick = () => { $("form").close(); $("status").textContent = "Saved"; };
$("more").onclick = () => ($("menu").hidden = false);
$("archive").onclick = () => (location.href = "/archive");`;

const page = (body: string, tail = "") =>
  `<!doctype html><html lang="en"><title>Shop</title><link rel="stylesheet" href="/shop.css">${body}${tail}`;

const asset = (type: string, content: () => string) => (_request, response) =>
  response.writeHead(200, { "content-type": type }).end(content());

/** `state` may be changed between runs. */
export async function shop(state: Record<string, string> = {}) {
  const html = (body: () => string) => (_request, response) =>
    response
      .writeHead(200, {
        "content-type": "text/html; charset=utf-8",
        ...(state.policy && { "content-security-policy": state.policy }),
      })
      .end(page(body(), state.tail));
  const home = () => `<h1>Products</h1>
    <p>Licence <span data-testid="${state.licenceId ?? "licence"}">${state.licence ?? "Qw12-Er34-Ty56"}</span></p>
    <p data-testid="clock">Visitor ${Math.random()}</p><p>${state.remark ?? ""}</p>
    <button id="more" aria-haspopup="menu">More</button>
    <div id="menu" role="menu" hidden><div id="archive" role="menuitem">Archive</div></div>
    <button id="add" data-testid="add">Add product</button><p id="status" role="status"></p><p id="changes"></p>
    <dialog id="form" aria-label="New product"><h2>New product</h2>
      <label>Name <input id="name"></label><label>Password <input type="password"></label>
      <label>Size <select><option>Small</option><option>Large</option></select></label>
      <p>Code <span data-testid="code">${state.code ?? "Zx98-Cv76-Bn54"}</span></p>
      <button id="save">Save</button></dialog><script src="/shop.js"></script>`;
  const app = await serve({
    "/": html(home),
    "/archive": html(() => `<h1>Archive</h1><shop-switch></shop-switch><script src="/switch.js"></script>`),
    "/shop.css": asset("text/css", () => STYLE + (state.style ?? "")),
    "/shop.js": asset("text/javascript", () => SCRIPT),
    "/switch.js": asset(
      "text/javascript",
      () => `const label = document.createElement("label");
      label.append(Object.assign(document.createElement("input"), { type: "checkbox" }), "Show all");
      document.querySelector("shop-switch").attachShadow({ mode: "open" }).append(label);`,
    ),
  });
  return { ...app, state };
}

export const STEPS = [
  { action: "click", testid: "add" },
  { action: "fill", target: { label: "Name" }, text: "Green tea" },
  { action: "fill", target: { label: "Password" }, text: "${SHOP_PASSWORD}" },
  { action: "select", target: { label: "Size" }, option: "Large" },
  { action: "screenshot", name: "form", redact: [{ testid: "code" }], hide: [{ testid: "clock" }] },
  { action: "click", target: { role: "button", name: "Save" } },
  { action: "expect", target: { role: "status" }, text: "Saved" },
  { action: "click", target: { role: "button", name: "More" } },
  { action: "click", target: { role: "menuitem", name: "Archive" } },
  { action: "check", target: { label: "Show all" } },
];

export const SENTENCES = [
  "Click Add product.",
  "In Name, enter Green tea.",
  expect.stringContaining("Password"),
  "In Size, select Large.",
  "Click Save.",
  "Select More > Archive.",
  expect.stringContaining("Show all"),
];

export const WITH_PASSWORD = { env: { SHOP_PASSWORD: "hunter2-hunter2" } };

export function shopManual(url: string, extra = {}) {
  return manual(url, {
    screen: { width: 1100, height: 680, scale: 1 },
    redact: [{ testid: "licence" }],
    ...extra,
  });
}

export function shopProject(url: string, chapter: object, extra = {}) {
  return project({
    "manifest/manual.yaml": shopManual(url, extra),
    "manifest/10-add.yaml": { title: "Add a product", steps: STEPS, ...chapter },
  });
}

/** The box around the pixels in the default accent colour. */
export async function ringIn(picture: string | Buffer) {
  const { data, info } = await sharp(picture).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const [xs, ys] = [new Set<number>(), new Set<number>()];
  for (let at = 0; at < data.length; at += 3) {
    if (Math.abs(data[at] - 0xd9) + Math.abs(data[at + 1] - 0x2d) + Math.abs(data[at + 2] - 0x20) > 40)
      continue;
    xs.add((at / 3) % info.width);
    ys.add(Math.floor(at / 3 / info.width));
  }
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return xs.size === 0
    ? undefined
    : { x, y, width: Math.max(...xs) - x + 1, height: Math.max(...ys) - y + 1 };
}
