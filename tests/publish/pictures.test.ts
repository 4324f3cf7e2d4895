import sharp from "sharp";
import { afterAll, expect, test } from "vitest";
import { manual, project, serve } from "../support/project.js";

const [SUBJECT, NEIGHBOUR, ACCENT] = ["#00c8a0", "#0000ff", "#ff0000"];
const html = (body) =>
  `<!doctype html><meta charset=utf-8><title>Shop</title><style>body{margin:0;font:16px/20px sans-serif}
  button,input{font:inherit;box-sizing:border-box}.at{position:absolute}</style>${body}`;
const behind = `<div style="color:${NEIGHBOUR};font-weight:bold">${"Orders of the week, and more. ".repeat(200)}</div>`;
const panel = `<div style="width:300px;height:200px;background:${SUBJECT};position:relative;margin:150px auto">Delete it?
  <button class=at data-testid=ok style="right:8px;bottom:60px">OK</button></div>`;
const layer = "position:fixed;inset:0";
const card = (x, y) =>
  `<div class=at data-testid=card style="left:${x}px;top:${y}px;width:300px;height:200px;background:${SUBJECT}">
   <button class=at data-testid=ok style="left:4px;top:80px">OK</button></div>`;
const icons = {
  svg: `<svg width=24 height=24><rect width=24 height=24 fill="${NEIGHBOUR}"/></svg>`,
  font: `<style>i::before{content:"";display:block;width:24px;height:24px;background:${NEIGHBOUR}}</style><i style="display:block"></i>`,
  image: `<span style="display:block;width:24px;height:24px;background:linear-gradient(${NEIGHBOUR},${NEIGHBOUR})"></span>`,
};
const field = (top) =>
  `<div class=at style="left:200px;top:200px"><label for=name class=at style="left:12px;top:${top}px;font:bold 12px/14px sans-serif;color:${NEIGHBOUR};background:#fff">Typography</label>
   <input id=name data-testid=ok style="width:240px;height:48px"></div>`;

const ok = [{ testid: "ok" }];
const dialog = { role: "dialog" };
const cases = {
  even: [card(200, 150), { clip: { testid: "card" }, annotate: ok }],
  near: [card(16, 150), { clip: { testid: "card" }, annotate: ok }],
  exact: [card(200, 150), { clip: { testid: "card" } }],
  bare: [
    `<p class=at data-testid=card style="left:200px;top:150px;width:300px;height:40px">Plain words</p>`,
    { clip: { testid: "card" } },
  ],
  wrapper: [`${behind}<div role=dialog style="${layer}">${panel}</div>`, { clip: dialog, annotate: ok }],
  dimmed: [
    `<div role=dialog style="${layer};background:#0008"><div>${panel}</div></div>`,
    { clip: { ...dialog, padding: 12 } },
  ],
  backdrop: [
    `<div role=dialog><div style="${layer};background:#0008"></div><div style="${layer}">${panel}</div></div>`,
    { clip: dialog },
  ],
  whole: [`<div role=dialog style="${layer};background:#eee">${panel}</div>`, { clip: dialog }],
  cut: [behind + card(200, 150), { clip: { testid: "card", padding: 16 } }, {}],
  sliver: [
    `${card(200, 150)}<div class=at style="left:170px;top:200px">${icons.svg}</div>`,
    { clip: { testid: "card", padding: 16 } },
  ],
  gap: [
    `${card(200, 150)}<button class=at data-testid=menu style="left:440px;top:110px">Menu</button><b class=at style="left:140px;top:115px;color:${NEIGHBOUR}">15 January 2026, 09:00</b>`,
    { clip: [{ testid: "card" }, { testid: "menu" }] },
  ],
  beside: [
    `${card(200, 150)}<b class=at style="left:200px;top:128px;color:${NEIGHBOUR}">Heading</b>`,
    { clip: { testid: "card", padding: 30 } },
  ],
  tooltip: [
    `${card(200, 150)}<b class=at style="left:440px;top:200px;white-space:nowrap;pointer-events:none;color:${NEIGHBOUR}">Saves the order for later</b>`,
    { clip: { testid: "card", padding: 12 } },
  ],
  ...Object.fromEntries(
    Object.entries(icons).map(([name, icon]) => [
      name,
      [
        `<div class=at style="left:170px;top:203px">${icon}</div><button class=at data-testid=ok style="left:200px;top:200px;height:30px">OK</button>`,
        { annotate: ok },
      ],
    ]),
  ),
  floating: [field(-7), {}, { annotate: ok }],
};

const app = await serve(
  Object.fromEntries(Object.entries(cases).map(([id, [body]]) => [`/${id}`, html(body)])),
);
const made = await project({
  "manifest/manual.yaml": manual(app.url, { theme: { accent: ACCENT } }),
  "manifest/10-all.yaml": {
    title: "Pictures",
    start: "/even",
    writes: "none",
    steps: Object.entries(cases).flatMap(([id, [, ...shots]]) => [
      { action: "goto", url: `/${id}` },
      ...shots.map((shot, index) => ({ action: "screenshot", name: `${id}-${index}`, ...shot })),
    ]),
  },
});
afterAll(() => Promise.all([app.close(), made.remove()]));
const run = await made.json(["run"]);

/** A published picture's size, its margins around the subject's colour, and how many pixels are of blue things. */
async function look(name) {
  const image = sharp(made.path(`output/en/images/${name}.png`)).removeAlpha();
  const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
  const margins = [1e9, 1e9, 1e9, 1e9];
  let blue = 0;
  for (let at = 0; at < data.length; at += 3) {
    const [x, y] = [(at / 3) % info.width, Math.floor(at / 3 / info.width)];
    if (data[at + 2] > data[at] + 100 && data[at + 2] > data[at + 1] + 100) blue++;
    if (data.toString("hex", at, at + 3) !== SUBJECT.slice(1)) continue;
    for (const [side, gap] of [x, y, info.width - 1 - x, info.height - 1 - y].entries())
      margins[side] = Math.min(margins[side], gap);
  }
  return { size: [info.width, info.height], margins, blue };
}

test("every picture is taken", () => expect(run.problems).toEqual([]));

test.each([
  ["with room for a badge", "even", 28],
  ["as far as the window allows", "near", 16],
  ["and none where nothing needs one", "exact", 0],
  ["around the box in a see-through dialog layer", "wrapper", 24],
  ["around the box in a dimmed dialog layer", "dimmed", 12],
  ["around the box beside a backdrop", "backdrop", 0],
])("a clip has even margins %s", async (_, id, margin) => {
  expect((await look(`${id}-0`)).margins).toEqual(Array(4).fill(margin));
});

test("text without a box gets a margin, and a dialog that fills the window is taken whole", async () => {
  expect([(await look("bare-0")).size, (await look("whole-0")).size]).toEqual([
    [324, 64],
    [800, 600],
  ]);
});

test("a margin shows no cut text or icon, and the next picture has the text again", async () => {
  for (const id of ["cut", "wrapper", "sliver", "gap"]) expect((await look(`${id}-0`)).blue, id).toBe(0);
  expect((await look("cut-1")).blue).toBeGreaterThan(20_000);
});

test.each(["beside", "tooltip"])("whole text and text over the subject stay: %s", async (id) => {
  expect((await look(`${id}-0`)).blue).toBeGreaterThan(100);
});

test.each(Object.keys(icons))("a badge covers no icon: %s", async (id) => {
  expect((await look(`${id}-0`)).blue).toBe(24 * 24);
});

test("a ring goes around a floating label", async () => {
  const { blue } = await look("floating-0");
  expect(blue).toBeGreaterThan(100);
  expect((await look("floating-1")).blue).toBe(blue);
});

test("a whole window of ordinary text passes review at the default size, and a far larger one does not", async () => {
  await using site = await serve({
    "/": html(`<h1>Orders</h1><p style="font-size:12px">${"An order of the week. ".repeat(80)}`),
  });
  await using plain = await project({
    "manifest/manual.yaml": {
      title: "Shop",
      app: { url: site.url },
      variants: { wall: { screen: { width: 2560, height: 900, scale: 1 } } },
    },
    "manifest/10-look.yaml": { title: "Look", steps: [{ action: "screenshot" }] },
  });
  await plain.json(["run"]);
  expect((await plain.json(["review", "--strict"])).problems).toMatchObject([
    { code: "REVIEW_SMALL_PRINT", variant: "wall" },
  ]);
});
