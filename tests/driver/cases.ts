import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import sharp from "sharp";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { manual, project, repository, serve } from "../support/project.js";

const pages = join(repository, "tests/pages");
const COLOURS = { wanted: 0x00c8a0, secret: 0xff00ff, lettering: 0xffff00, accent: 0xff0000 };

/** For each of the colours that the pages use: how many pixels have it, and the box around them. */
async function coloursIn(png) {
  const { data, info } = await sharp(png).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const found = new Map(
    Object.values(COLOURS).map((colour) => [
      colour,
      { count: 0, left: 1e9, top: 1e9, right: -1, bottom: -1 },
    ]),
  );
  for (let pixel = 0; pixel < info.width * info.height; pixel++) {
    const box = found.get(data.readUIntBE(pixel * 3, 3));
    if (!box) continue;
    const [x, y] = [pixel % info.width, Math.floor(pixel / info.width)];
    box.count++;
    [box.left, box.top] = [Math.min(box.left, x), Math.min(box.top, y)];
    [box.right, box.bottom] = [Math.max(box.right, x), Math.max(box.bottom, y)];
  }
  const isAccent = (x, y) =>
    x >= 0 &&
    y >= 0 &&
    x < info.width &&
    y < info.height &&
    data.readUIntBE((y * info.width + x) * 3, 3) === COLOURS.accent;
  const named = Object.entries(COLOURS).map(([name, colour]) => [name, found.get(colour)]);
  return { ...Object.fromEntries(named), isAccent, height: info.height };
}

function ringedSides({ wanted: { left, top, right, bottom }, isAccent }) {
  const near = Array.from({ length: 33 }, (_, index) => index - 16);
  const [x, y] = [Math.round((left + right) / 2), Math.round((top + bottom) / 2)];
  const sides = {
    left: (by) => isAccent(left + by, y),
    top: (by) => isAccent(x, top + by),
    right: (by) => isAccent(right + by, y),
    bottom: (by) => isAccent(x, bottom + by),
  };
  return Object.keys(sides).filter((side) => near.some(sides[side]));
}

async function filesIn(root) {
  const entries = await readdir(root, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
}

/** Runs cases that share their manual.yaml as the chapters of one project. */
async function runTogether(url, cases, env) {
  const chapters = cases.flatMap(([id, { chapter, before, steps, after }], index) =>
    Object.entries({ [`${id}-before`]: before, [id]: steps, [`${id}-after`]: after })
      .filter(([, own]) => own)
      .map(([name, own], place) => [
        `manifest/${index + 10}${place}-${name}.yaml`,
        { title: name, start: `/${id}.html`, writes: "none", ...chapter, steps: own },
      ]),
  );
  const [, { manual: keys, app }] = cases[0];
  const settings = manual(url, { theme: { accent: "#ff0000" }, app: { url, ...app }, ...keys });
  const made = await project({
    "manifest/manual.yaml": settings,
    "note.txt": "A file to upload.",
    "a.txt": "first",
    "b.txt": "second",
    ...Object.fromEntries(chapters),
  });
  return { ...made, ran: await made.json(["run"], { env }) };
}

async function picturesOf(made, id, locale = "en") {
  const name = new RegExp(`/output/${locale}/images/${id}-\\d+.png$`);
  return (await filesIn(made.root)).filter((file) => name.test(file)).sort();
}

/** The pictures do not depend on the secret: they have the same bytes with the second of `twin` as with the first. */
async function judgeTwin(id, { twin: [, SECRET] }, made, env) {
  const read = async () => Promise.all((await picturesOf(made, id)).map((file) => readFile(file, "base64")));
  const first = await read();
  const { exitCode, output } = await made.json(["run", id], { env: { ...env, SECRET } });
  expect([exitCode, output.includes(SECRET)]).toEqual([0, false]);
  expect((await read()).map((png, index) => png === first[index])).toEqual(first.map(() => true));
}

async function judge(id, want, made, env) {
  const own = made.ran.problems.filter(({ chapter }) => chapter === id || chapter === undefined);
  const images = await picturesOf(made, id);
  const reported = own.map(({ severity, code, message }) => `${severity} ${code}: ${message}`);
  if (want.fails === true) expect(own.map(({ severity }) => severity)).toEqual(["error"]);
  else
    expect(reported).toEqual(
      [want.fails ?? [], want.warns ?? []].flat().map((words) => expect.stringMatching(words)),
    );
  if (want.fails) expect([made.ran.exitCode, images]).toEqual([want.exit ?? 1, []]);
  for (const text of [want.absent ?? []].flat()) {
    const written = (await filesIn(made.root)).filter(
      (file) => !/\/manifest\/[^/]+\.yaml$/.test(file) && file.includes(id),
    );
    for (const file of written) expect(await readFile(file, "latin1"), file).not.toContain(text);
    expect(JSON.stringify(own)).not.toContain(text);
  }
  for (const other of ["before", "after"].filter((key) => want[key]))
    expect(await picturesOf(made, `${id}-${other}`), other).not.toEqual([]);
  if (want.fails) return;
  const page = await made.read(`output/en/${id}.md`);
  for (const text of [want.says ?? []].flat()) expect(page).toContain(text);
  for (const text of [want.omits ?? []].flat()) expect(page).not.toContain(text);
  if (want.differs) {
    const last = async (locale) => readFile((await picturesOf(made, id, locale)).at(-1));
    const [first, second] = await Promise.all(want.differs.map(last));
    expect(first.equals(second)).toBe(false);
  }
  for (const image of want.every ? images : images.slice(-1)) {
    const colours = await coloursIn(image);
    expect([colours.secret.count, colours.lettering.count]).toEqual([0, 0]);
  }
  const png = await readFile(images.at(-1));
  const colours = await coloursIn(png);
  expect(colours.wanted.count).toBeGreaterThanOrEqual(want.pixels ?? 600);
  expect(colours.height).toBeGreaterThanOrEqual(want.height ?? 1);
  expect(colours.height).toBeLessThanOrEqual(want.most ?? Number.POSITIVE_INFINITY);
  if (want.ring) expect(ringedSides(colours)).toEqual(["left", "top", "right", "bottom"]);
  if (want.twin) await judgeTwin(id, want, made, env);
  if (!want.same) return;
  expect((await made.json(["run", id], { env })).exitCode).toBe(0);
  expect((await readFile(images.at(-1))).equals(png)).toBe(true);
}

async function judgeProbe(id, { probe: { after, lists, omits = [] }, absent = [] }, made, env) {
  const steps = after ? ["--after", after] : [];
  const { result, output } = await made.json(["probe", "--chapter", id, "--step", "0", ...steps], { env });
  const listed = result.elements.map(({ testid }) => testid);
  expect(listed).toEqual(expect.arrayContaining(lists));
  expect(listed.filter((testid) => omits.includes(testid))).toEqual([]);
  for (const text of [absent].flat()) expect(output).not.toContain(text);
}

const STYLE = `body{margin:0;font:16px/1.4 sans-serif;background:#fff;color:#222}main{padding:24px}button,input,select{font:inherit}
.target{background:#00c8a0;border:0;padding:10px 16px}.secret{background:#ff00ff;color:#ffff00;font-weight:bold;border:0}`;

const attachment = (status) => (_request, response) =>
  response
    .writeHead(status, {
      "content-type": "text/csv",
      "content-disposition": "attachment; filename=report.csv",
    })
    .end("name,total");
const downloads = Object.fromEntries(
  [200, 404, 500].map((status) => [`/status/${status}/report.csv`, attachment(status)]),
);

/**
 * One test for each case in a file of tests/pages; hard/cases.yaml explains the keys. `routes` are what its pages
 * ask of a server, and `ending` is added to each `html`.
 * Cases with the same settings run as the chapters of one project, unless they say `apart`.
 */
export async function testCases(file, { routes = {}, env: shared = {}, ending = "" } = {}) {
  const all = Object.entries(parse(await readFile(join(pages, file), "utf8")));
  const cases = all.filter(([id]) => new RegExp(process.env.CASES ?? "").test(id));
  const groups = new Map();
  for (const each of cases) {
    const key = JSON.stringify([each[1].manual, each[1].app, each[1].twin?.[0], each[1].apart && each[0]]);
    groups.set(key, [...(groups.get(key) ?? []), each]);
  }
  const served = { "/": "<h1>Home</h1>", ...downloads, ...routes };
  for (const [id, { html, doctype = '<html lang="en">' }] of all) {
    const page =
      html &&
      `<!doctype html>${doctype}<meta charset="utf-8"><title>${id}</title><style>${STYLE}</style>${html}${ending}`;
    served[`/${id}.html`] ??=
      page ?? (await readFile(join(pages, file, `../${id}.html`), "utf8").catch(() => undefined));
  }
  const app = await serve(served);
  afterAll(app.close);
  const secure = cases.some(([, { https }]) => https) ? await serve(served, { tls: true }) : app;
  afterAll(secure.close);
  describe.each([...groups])("with the settings %s", (_settings, group) => {
    const run = {};
    const [, { twin, https }] = group[0];
    const env = { ...shared, ...(twin && { SECRET: twin[0] }) };
    beforeAll(async () => {
      Object.assign(run, await runTogether((https ? secure : app).url, group, env));
      return process.env.CASES ? console.log(run.root) : run.remove;
    });
    test.each(group)("%s", async (id, want) => {
      await judge(id, want, run, env);
      if (want.probe) await judgeProbe(id, want, run, env);
    });
  });
}
