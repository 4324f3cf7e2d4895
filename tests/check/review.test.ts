import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { manual, project, serve } from "../support/project.js";

const html = (body, size = 16) =>
  `<!doctype html><title>Site</title><body style="font: ${size}px sans-serif">${body}`;
const nine = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const routes = {
  "/": html(`<h1>Cameras</h1><a href="/many">All settings</a>
    <p><label>Name <input data-testid="name"></label>
    <button data-testid="save" onclick="fetch('/api', { method: 'POST' }).then(() => done.hidden = false)">Save</button>
    <button data-testid="icon" style="width: 30px; height: 30px"></button>
    <p id="done" data-testid="done" role="status" hidden>Saved`),
  "POST /api": "{}",
  "/many": html(nine.map((n) => `<p><button data-testid="b${n}">Option ${n}</button>`).join("")),
  "/busy": html(
    `<h1>Events</h1><div role="progressbar" aria-label="Loading" style="width: 40px; height: 40px; background: grey"></div>`,
  ),
  "/error": html(
    `<h1>Events</h1><p role="alert" data-testid="fault" style="color: #c00">Error: could not load events`,
  ),
  "/red": html(`<h1>Events</h1><p style="color: #c00">Could not reach the database.`),
  "/required": html(`<h1>Label</h1><form><label>Colour <input required data-testid="colour"></label>
    <button data-testid="submit">Save</button><button type="button" data-testid="report" onclick="form.reportValidity()">Apply</button></form>`),
  "/calm": html(
    `<p role="alert">Saved. No errors found.<p role="alert" class="alert-info">Error logs are kept.`,
  ),
  "/tiny": html(`<p>${"Small print that nobody can read. ".repeat(40)}`, 6),
  "/small": html(`<p>${"Print that is on the small side. ".repeat(40)}`, 10),
};

const shot = (extra = {}) => ({ action: "screenshot", ...extra });
const fill = { action: "fill", testid: "name", text: "Gate" };
const save = { action: "click", testid: "save" };
const icon = { action: "click", testid: "icon" };
const saved = { action: "expect", testid: "done" };
const outcome = "The camera is in the list.";
const badge = (legend, testid = "save") => ({ steps: [shot({ annotate: [{ testid, legend }] })] });

const sound = {
  task: {
    outcome,
    steps: [
      fill,
      shot({ annotate: [{ testid: "name" }, { testid: "save", legend: "Keeps the camera" }] }),
      save,
      saved,
      shot(),
    ],
  },
  tour: { steps: [shot(), { action: "click", target: { role: "link", name: "All settings" } }, shot()] },
  "other-badges": {
    steps: [shot({ annotate: [{ testid: "name" }] }), shot({ annotate: [{ testid: "save" }] })],
  },
  "no-error": { start: "/calm", steps: [shot()] },
  "about-error": {
    start: "/error",
    steps: [shot({ annotate: [{ testid: "fault", legend: "Why the list is empty" }] })],
  },
  "expects-error": {
    start: "/error",
    steps: [{ action: "expect", testid: "fault", text: "could not load" }, shot()],
  },
  "plain-css": {
    intro: "A simplyfied `simply` [page](https://example.org/simply).",
    steps: [{ action: "hover", target: { css: "p input" } }, shot()],
  },
  waived: { steps: [shot(), shot()] },
};

/** Each chapter, and the findings that it should get: code, step and, for a warning, "?". */
const faulty = {
  "no-outcome": [{ steps: [fill, save, saved] }, ["NO_OUTCOME"]],
  "no-check": [{ outcome, steps: [fill, save, shot()] }, ["NO_CHECK 2"]],
  "early-check": [
    { outcome, steps: [fill, { action: "expect", testid: "save" }, save, shot()] },
    ["NO_CHECK 3"],
  ],
  twins: [{ steps: [shot(), { action: "wait" }, shot()] }, ["TWIN_PICTURES 3"]],
  spinner: [{ start: "/busy", steps: [shot({ allow: ["PAGE_BUSY"] })] }, ["SPINNER 1"]],
  error: [{ start: "/error", steps: [{ action: "expect", testid: "fault" }, shot()] }, ["ERROR_SHOWN 2"]],
  "refused-by-the-browser": [
    {
      start: "/required",
      outcome: "The form stays.",
      steps: [{ action: "click", testid: "submit" }, { action: "expect", testid: "colour" }, shot()],
    },
    ["ERROR_SHOWN 3"],
  ],
  "refused-by-a-script": [
    {
      start: "/required",
      outcome: "The form stays.",
      steps: [{ action: "click", testid: "report" }, { action: "expect", testid: "colour" }, shot()],
    },
    ["ERROR_SHOWN 3"],
  ],
  "refusal-that-is-meant": [
    {
      start: "/required",
      outcome: "The form stays.",
      steps: [
        { action: "click", testid: "submit" },
        { action: "expect", testid: "colour" },
        shot({ annotate: [{ testid: "colour" }] }),
      ],
    },
    [],
  ],
  "red-words": [{ start: "/red", steps: [shot()] }, ["ERROR_SHOWN 1"]],
  badges: [
    { start: "/many", steps: [shot({ annotate: nine.map((n) => ({ testid: `b${n}` })) })] },
    ["TOO_MANY_BADGES 1"],
  ],
  filler: [badge("Click this button."), ["EMPTY_LEGEND 1"]],
  nameless: [badge(undefined, "icon"), ["EMPTY_LEGEND 1"]],
  echo: [badge("The Save button"), ["EMPTY_LEGEND 1?"]],
  nth: [{ steps: [{ action: "hover", target: { role: "button", nth: 1 } }] }, ["BRITTLE_TARGET 1"]],
  position: [{ steps: [shot({ clip: { css: "body > h1:nth-child(1)" } })] }, ["BRITTLE_TARGET 1"]],
  banned: [{ steps: [{ action: "note", text: "Simply look." }] }, ["BANNED_TERM 1"]],
  tiny: [{ start: "/tiny", steps: [shot()] }, ["SMALL_PRINT 1"]],
  small: [{ start: "/small", steps: [shot()] }, ["SMALL_PRINT 1?"]],
  unnamed: [
    { outcome, steps: [icon, { ...icon, say: "Click the square." }, { action: "expect", testid: "icon" }] },
    ["UNNAMED_STEP 1?"],
  ],
};

function files(chapters) {
  return Object.fromEntries(
    Object.entries(chapters).map(([id, chapter], index) => [
      `manifest/${index + 10}-${id}.yaml`,
      { title: "Cameras", ...chapter },
    ]),
  );
}

const brief = ({ code, step, severity }) =>
  `${code.replace("REVIEW_", "")}${step ? ` ${step}` : ""}${severity === "warning" ? "?" : ""}`;

describe("after a run", () => {
  let copy: Awaited<ReturnType<typeof project>>;
  beforeAll(async () => {
    await using app = await serve(routes);
    const review = { banned: ["simply"], ignore: ["twin-pictures:waived"] };
    const trippers = Object.fromEntries(Object.entries(faulty).map(([id, [chapter]]) => [id, chapter]));
    copy = await project({
      "manifest/manual.yaml": manual(app.url, { review }),
      ...files({ ...sound, ...trippers }),
    });
    const run = await copy.json(["run"]);
    expect(run.problems.filter(({ severity }) => severity === "error")).toEqual([]);
  });
  afterAll(() => copy.remove());

  test("each rule is tripped by its chapter alone, with the app off", async () => {
    const { problems, exitCode } = await copy.json(["review"]);
    expect(problems.map((problem) => `${problem.chapter}: ${brief(problem)}`)).toEqual(
      Object.entries(faulty).flatMap(([id, [, found]]) => found.map((finding) => `${id}: ${finding}`)),
    );
    expect(problems.filter(({ file, line, column }) => !(file && line && column))).toEqual([]);
    expect(exitCode).toBe(1);
  });

  test("sound chapters pass, and a warning fails only with --strict", async () => {
    const { stdout, stderr, exitCode } = await copy.start(["review", ...Object.keys(sound)]);
    expect({ stdout, stderr, exitCode }).toEqual({
      stdout: "8 of 8 chapters passed review.",
      stderr: "",
      exitCode: 0,
    });
    expect((await copy.json(["review", "small"])).exitCode).toBe(0);
    expect((await copy.json(["review", "--chapter", "small", "--strict"])).exitCode).toBe(1);
  });

  test("a stale Record is named, and is not judged", async () => {
    await copy.write("manifest/21-twins.yaml", { title: "Cameras", steps: [shot(), save] });
    const { problems } = await copy.json(["review", "twins"]);
    expect(problems.map(brief)).toEqual(["RECORD_STALE", "NO_OUTCOME", "NO_CHECK 2"]);
    expect(problems[0].next).toEqual([expect.stringMatching(/ run --chapter twins$/)]);
  });
});

async function withoutRun(settings, chapters, others = {}) {
  await using copy = await project({
    "manifest/manual.yaml": manual("http://127.0.0.1:1", settings),
    ...files(chapters),
    ...others,
  });
  const { problems } = await copy.json(["review"]);
  return problems.filter(({ code }) => code !== "RECORD_STALE");
}

test("untranslated wording is found, and names and shared words are not", async () => {
  const titled = (title) => ({ title, steps: [shot()] });
  const problems = await withoutRun(
    { locales: ["en", "en-GB", "de", "zh-Hant"] },
    {
      whole: titled({ en: "Status", de: "Status", "zh-Hant": "狀態" }),
      name: titled("Wi-Fi API"),
      missing: titled({ en: "Events", de: "Ereignisse" }),
      copied: titled({ en: "Add a new camera", de: "Add a new camera", "zh-Hant": "新增攝影機" }),
      latin: titled({ en: "Events", de: "Ereignisse", "zh-Hant": "Events" }),
      single: titled("Settings"),
      prose: titled("API"),
    },
    {
      "manifest/prose/en/prose.md": "Read this.\n\n{{steps}}",
      "manifest/prose/de/prose.md": "Lies das.\n\n{{steps}}",
    },
  );
  expect(problems.map(({ code, chapter, locale }) => `${code} ${chapter} ${locale}`)).toEqual(
    ["missing zh-Hant", "copied de", "latin zh-Hant", "single de", "single zh-Hant", "prose zh-Hant"].map(
      (place) => `REVIEW_UNTRANSLATED ${place}`,
    ),
  );
});

test("a banned term is found in prose at its line, and inside Chinese text", async () => {
  const problems = await withoutRun(
    { review: { banned: { "log in": "sign in", 登錄: "登入", "C++": "C" } } },
    { first: { intro: "請先登錄系統。 A catalog index.", steps: [shot()] } },
    { "manifest/prose/en/first.md": "{{steps}}\r\n\r\nNow Log in with C++.\r\n" },
  );
  expect(problems.map(({ file, line, column, suggestion }) => [file, line, column, suggestion])).toEqual([
    ["manifest/10-first.yaml", 2, 8, "登入"],
    ["manifest/prose/en/first.md", 3, 5, "sign in"],
    ["manifest/prose/en/first.md", 3, 17, "C"],
  ]);
});

test("generated names are brittle, and lasting ones are not", async () => {
  const lasting = [
    "#red-ui-header-button-deploy",
    ".btn-primary",
    'a[href="/a b > c d"]',
    ".card__title",
    ".col_md12",
    "#main .row input",
  ];
  const brittle = [
    ".css-1q2w3e4",
    ".sc-bdVaJa",
    ".Button_root__3xK9z",
    "div > div > div > a",
    "li:first-child",
    "#ember123",
  ];
  const all = [...lasting, ...brittle];
  const problems = await withoutRun(
    {},
    { css: { steps: all.map((css) => ({ action: "hover", target: { css } })) } },
  );
  expect(problems.map(({ step }) => all[step - 1])).toEqual(brittle);
});

test("a waiver that names no rule or no chapter is pointed out", async () => {
  const problems = await withoutRun(
    { review: { ignore: ["NO_CHEK", "NO_CHECK:gone"] } },
    { tour: { steps: [shot()] } },
  );
  expect(problems.map(({ code, suggestion }) => [code, suggestion])).toEqual([
    ["IGNORE_UNUSED", "REVIEW_NO_CHECK"],
    ["IGNORE_UNUSED", undefined],
  ]);
});
