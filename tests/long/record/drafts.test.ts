import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { club } from "../../draft/club.js";
import { actionLines, record, startRecording, userBrowser } from "../../support/recording.js";

let browser: Awaited<ReturnType<typeof userBrowser>>;
beforeAll(async () => {
  browser = await userBrowser();
});
afterAll(() => browser.close());

const PASSWORD = "tr0ub4dor-&-3";
const codes = ({ problems }) => problems.map(({ code }) => code);
const page = (body) => `<!doctype html><meta charset="utf-8"><title>Page</title><h1>Page</h1>${body}`;
const ok = (_request, response) => response.end();

async function addMember(page, name = "Linus ${HOME}") {
  await page.getByRole("button", { name: "Add member" }).click();
  await page.getByLabel("Name").pressSequentially(name);
  await page.getByLabel("Password").pressSequentially(PASSWORD);
  await page.getByLabel("Team").press("s");
  await page.getByRole("combobox", { name: "Plan" }).click();
  await page.getByRole("option", { name: "Yearly" }).click();
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByText(/was saved|is taken/).waitFor();
}

/** Clicks a button, and leaves the recorder the time to see what that brings. */
const clickAndRead = (name, shown) => async (page) => {
  await page.getByRole("button", { name }).click();
  await page.getByText(shown).waitFor();
  await page.waitForTimeout(1500);
};

async function expectRunAndReview(made) {
  for (const command of ["run", "review"]) {
    const { exitCode, output } = await made.json([command], { env: { PASSWORD } });
    expect(exitCode, output).toBe(0);
  }
}

test("a task becomes a chapter in both languages, without its password", async () => {
  await using made = await club({ settings: { locales: ["en", "de"] } });
  const { result, problems, chapter, text, output } = await record(browser, made, addMember, ["add-member"]);
  expect(problems).toEqual([]);
  expect(result).toMatchObject({ file: "manifest/10-add-member.yaml", proved: true, unset: ["PASSWORD"] });
  expect(text + output).not.toContain("tr0ub4dor");
  expect(chapter.writes).toEqual([{ request: "POST /api/members", count: 1 }]);
  expect(chapter.steps.at(-2).text).toEqual({ en: "was saved at", de: "gespeichert" });
  await expectRunAndReview(made);
  expect(new Set(made.posted.map((sent) => JSON.stringify(sent)))).toEqual(
    new Set([JSON.stringify({ member: "Linus ${HOME}", secret: PASSWORD, team: "0" })]),
  );
  const german = await made.read("output/de/add-member.md");
  for (const words of [
    "# Mitglied anlegen",
    "**Vertrieb**",
    "**Jährlich**",
    "(A) Nachname",
    "Die Meldung „Mitglied … wurde",
  ])
    expect(german).toContain(words);
});

test("without a reset, the proof sends no write", async () => {
  await using made = await club({ reset: false });
  const done = await record(browser, made, addMember);
  expect([done.exitCode, done.result.proved, codes(done)]).toEqual([0, false, ["PROOF_INCOMPLETE"]]);
  expect(done.problems[0].source).toContain("name: Save");
  expect(made.posted).toHaveLength(1);
});

test("a removal is checked by the row that has gone", async () => {
  await using made = await club();
  const { result, chapter } = await record(browser, made, async (page) => {
    await page.getByRole("row", { name: "Ada" }).getByRole("button").click();
    await page.getByText("Ada").waitFor({ state: "hidden" });
  });
  expect(result.proved).toBe(true);
  expect(chapter).toMatchObject({
    writes: [{ request: "DELETE /api/members/*" }],
    outcome: "“Ada” is no longer shown.",
  });
});

test("a task that ends in a refusal says so", async () => {
  await using made = await club();
  const done = await record(browser, made, (page) => addMember(page, "Ada"));
  expect([done.result.proved, codes(done)]).toEqual([true, ["DRAFT_DOUBTFUL"]]);
  expect(done.chapter.writes).toEqual([{ request: "POST /api/members", count: 1, status: 409 }]);
  await expectRunAndReview(made);
});

test("so does one whose form the browser refuses", async () => {
  const form = `<form method="post"><label>Colour <input required></label><button>Save</button></form>`;
  await using made = await club({ routes: { "/": page(form) } });
  const done = await record(browser, made, clickAndRead("Save", "Colour"));
  expect([done.result.proved, codes(done)]).toEqual([true, ["DRAFT_DOUBTFUL"]]);
});

test("the message that a server draws into the next page is the outcome", async () => {
  const form = `<form method="post" action="/delete"><button>Delete project</button></form>`;
  const next = page(
    `<div class="ui flash-message"><p>The project has been deleted.</p></div><h2>Other projects</h2>`,
  );
  await using made = await club({ routes: { "/": page(form), "POST /delete": next } });
  const { chapter } = await record(browser, made, clickAndRead("Delete project", "has been deleted"));
  expect(chapter.outcome).toBe("The message “The project has been deleted” appears.");
});

describe("a replay that differs from the recording", () => {
  /** The page that each visit of a browser gets. The last is repeated. */
  function visits(...bodies) {
    return ({ headers }, response) => {
      const body = headers["sec-fetch-dest"] === "document" && bodies.length > 1 ? bodies.shift() : bodies[0];
      response.setHeader("content-type", "text/html").end(page(body));
    };
  }
  const sends = (message, ...paths) =>
    `<button onclick='Promise.all(${JSON.stringify(paths)}.map((path) => fetch(path, { method: "POST" }))).then(() => said.textContent = ${message})'>Send</button><p role="status" id="said"></p>`;

  test("fails at the line of the user's step", async () => {
    await using made = await club({ routes: { "/": visits(sends('"Sent"'), "<button>Other</button>") } });
    const done = await record(browser, made, clickAndRead("Send", "Sent"));
    expect([done.exitCode, done.result.proved, codes(done)]).toEqual([1, false, ["TARGET_NOT_FOUND"]]);
    expect(done.text.split("\n")[done.problems[0].line - 1]).toContain("name: Send");
  });

  test("fails when the write gets another answer", async () => {
    await using made = await club({
      routes: { "/": visits(sends('"Sent"', "/send"), sends('"Quota used up"', "/send")), "/send": ok },
    });
    const done = await record(browser, made, clickAndRead("Send", "Sent"));
    expect([done.exitCode, done.result.proved]).toEqual([1, false]);
    expect(done.problems[0].source).toContain("Sent");
  });

  test("fails for another answer too when the user acts before the page has been read", async () => {
    // A page that never rests for a fifth of a second puts off the first reading.
    const restless = `<script>const adding = setInterval(() => document.body.append(Object.assign(document.createElement("iframe"), { src: "/send", hidden: true })), 60);
      onclick = () => clearInterval(adding)</script>`;
    await using made = await club({
      routes: {
        "/": visits(sends('"Sent"', "/send") + restless, sends('"Quota used up"', "/send")),
        "/send": ok,
      },
    });
    const done = await record(browser, made, clickAndRead("Send", "Sent"));
    expect([done.exitCode, done.result.proved]).toEqual([1, false]);
    expect(done.problems[0].source).toContain("Sent");
  });

  test("mends a check with a word that differs, and a count of writes", async () => {
    const code = "KQWZ PLMX RTVB HJDF NCSG".split(" ");
    const later = code.map((word) => sends(`"Your ticket is ${word}"`, "/send", "/send"));
    await using made = await club({
      routes: { "/": visits(sends('"Your ticket is AAAA"', "/send"), ...later), "/send": ok },
    });
    const done = await record(browser, made, clickAndRead("Send", "Your ticket"));
    expect([done.result.proved, codes(done)]).toEqual([true, []]);
    expect(done.chapter.writes).toEqual([{ request: "POST /send" }]);
    expect(done.chapter.steps[1].text).toBe("Your ticket is");
  });

  test("keeps the chapter out of a variant that lacks its control", async () => {
    const body = `<style>@media (max-width: 500px) { button { display: none } }</style>${sends('"Sent"')}`;
    const settings = { variants: { narrow: { screen: { width: 400, height: 600 } } } };
    await using made = await club({ routes: { "/": page(body) }, settings });
    const done = await record(browser, made, clickAndRead("Send", "Sent"));
    expect([done.result.proved, codes(done), done.chapter.variants]).toEqual([
      true,
      ["DRAFT_DOUBTFUL"],
      ["default"],
    ]);
  });
});

test("fields that one window cannot show get a picture each", async () => {
  const field = (name) => `<p><label>${name} <input></label>`;
  const body = `<form aria-label="Order">${field("First")}${field("Second")}<div style="height:900px"></div>${field("Third")}<button type="button" onclick="this.form.outerHTML = '<h2>Thank you</h2>'">Order</button></form>`;
  await using made = await club({ routes: { "/": page(body) } });
  const { chapter } = await record(browser, made, async (page) => {
    for (const name of ["First", "Second", "Third"]) await page.getByLabel(name).pressSequentially("x");
    await clickAndRead("Order", "Thank you")(page);
  });
  const pictures = chapter.steps.filter(({ action }) => action === "screenshot");
  expect(pictures.map(({ annotate = [] }) => annotate.map(({ target }) => target.name))).toEqual([
    ["First", "Second"],
    ["Third"],
    [],
  ]);
  await expectRunAndReview(made);
});

test("what the user redacts in one picture is in no added picture or check", async () => {
  const body = `<p data-testid="owner">Zebulon Quince</p><canvas data-testid="plan" style="background: red"></canvas>
    <button onclick="said.textContent = 'Sent to Zebulon Quince'">Send</button><p role="status" id="said"></p>`;
  await using made = await club({ routes: { "/": page(body) } });
  const { result, text, chapter } = await record(browser, made, async (page) => {
    for (const testid of ["owner", "plan"]) {
      await page.getByRole("button", { name: "Redact" }).click();
      await page.getByTestId(testid).click();
    }
    await clickAndRead("Send", "Sent to")(page);
  });
  expect(result.proved).toBe(true);
  expect(text).not.toContain("Quince");
  expect(chapter.steps.at(-1)).toEqual({
    action: "screenshot",
    redact: [{ testid: "owner" }, { testid: "plan" }],
  });
});

describe("another locale", () => {
  const inGerman = (english, german) => (request, response) =>
    response
      .setHeader("content-type", "text/html")
      .end(page(request.headers["accept-language"]?.startsWith("de") ? german : english));
  const settings = { locales: ["en", "de"] };

  test("may have further elements, swapped words and its own file names", async () => {
    const form = (first, second, save, file) =>
      `<main><p><label>${first} <input></label><p><label>${second} <input></label><p><a download="${file}" href="data:,1">${save}</a></main>`;
    const routes = {
      "/": inGerman(
        form("Name", "Surname", "Export", "list.csv"),
        `<div><a href="#law">Impressum</a></div>${form("Vorname", "Name", "Exportieren", "liste.csv")}`,
      ),
    };
    await using made = await club({ routes, settings });
    const { result, chapter } = await record(browser, made, async (page) => {
      await page.getByLabel("Name", { exact: true }).pressSequentially("Ada");
      await Promise.all([page.waitForEvent("download"), page.getByText("Export").click()]);
      await page.waitForTimeout(500);
    });
    expect(result.proved).toBe(true);
    expect(chapter.steps[0].target.name).toEqual({ en: "Name", de: "Vorname" });
    expect(chapter.steps[2]).toMatchObject({
      target: { name: { de: "Exportieren" } },
      name: { de: "liste.csv" },
    });
  });

  test("gets no guess at an option of an alphabetical list", async () => {
    const list = (...names) =>
      `<label>Land <select><option value=""></option>${names.map((name) => `<option>${name}</option>`).join("")}</select></label>`;
    const routes = {
      "/": inGerman(list("Austria", "Germany", "Spain"), list("Deutschland", "Österreich", "Spanien")),
    };
    await using made = await club({ routes, settings });
    const done = await record(browser, made, (page) => page.getByLabel("Land").press("a"));
    expect([done.result.proved, codes(done), done.chapter.steps[0].option]).toEqual([
      false,
      ["OPTION_NOT_FOUND"],
      "Austria",
    ]);
  });
});

test("Ctrl-C during the proof keeps the draft", async () => {
  await using made = await club();
  const { page, running, result } = await startRecording(browser, made);
  await addMember(page);
  made.app.routes["/reset"] = () => running.kill("SIGINT");
  await page.close();
  const done = await result();
  expect([done.exitCode, done.result.proved, codes(done)]).toEqual([130, false, ["INTERRUPTED"]]);
  expect(actionLines(done.chapter)).toHaveLength(6);
});

test("--after-step inserts steps, and proves the whole chapter", async () => {
  const head = "title: Task # kept\nwrites: none\nsteps:\n  - { action: expect, target: { text: Ada } }\n";
  const tail = "  # The end\n  - action: expect\n    target: { text: Grace }\noutcome: Done.\n";
  await using made = await club({ files: { "manifest/10-task.yaml": head + tail } });
  const { result, text, chapter } = await record(browser, made, addMember, ["task", "--after-step", "1"]);
  expect(result.proved).toBe(true);
  expect(
    text.startsWith(head.replace("none", "[{ request: POST /api/members, count: 1 }]")) &&
      text.endsWith(tail),
    text,
  ).toBe(true);
  expect(actionLines(chapter)).toHaveLength(6);
  await expectRunAndReview(made);
});

describe("--from", () => {
  const on = (...selectors) => ({
    target: "main",
    selectors: selectors.map((each) => [each].flat()),
    offsetX: 9,
    offsetY: 8,
  });
  const steps = [
    { type: "setViewport", width: 1280, height: 720 },
    { type: "navigate", url: "http://staging.invalid/", assertedEvents: [{ type: "navigation" }] },
    { type: "click", ...on("aria/Add member", "body > button") },
    { type: "click", ...on("#gone", 'xpath///*[@id="box"]/form/label[1]/input') },
    { type: "change", value: "L", ...on('aria/Name[role="textbox"]') },
    { type: "keyUp", key: "l" },
    { type: "change", value: "Linus", ...on("pierce/[name=member]") },
    { type: "keyDown", key: "Tab" },
    { type: "keyUp", key: "Tab" },
    { type: "change", value: PASSWORD, ...on(["#box", "[type=password]"]) },
    { type: "click", ...on("select") },
    { type: "change", value: "1", ...on("select") },
    { type: "click", ...on("#plan") },
    { type: "click", ...on("text/Yearly") },
    { type: "click", ...on("aria/Save") },
    { type: "waitForElement", ...on("text/Linus") },
  ];
  const convert = async (made, steps) => {
    await made.write("flow.json", JSON.stringify({ title: "Add a member", steps }));
    const done = await made.json(["record", "task", "--from", "flow.json"], { env: { DISPLAY: "" } });
    return { ...done, chapter: parse(await made.read(done.result.file)) };
  };

  test("gives our steps and targets", async () => {
    await using made = await club();
    const { result, problems, chapter, output } = await convert(made, steps);
    expect([result.proved, problems, chapter.title, chapter.start]).toEqual([
      true,
      [],
      "Add a member",
      undefined,
    ]);
    expect(actionLines(chapter)).toEqual([
      "click button Add member",
      "fill textbox Name Linus",
      "fill textbox Password ${PASSWORD}",
      "select combobox Team Audit",
      "select combobox Plan Yearly",
      "click button Save",
    ]);
    expect(JSON.stringify(chapter.steps.filter(({ action }) => action === "waitFor"))).toContain("Linus");
    expect(output).not.toContain("tr0ub4dor");
    await expectRunAndReview(made);
  });

  test("keeps the steps before one that fails", async () => {
    await using made = await club({ settings: { timeout: 3000 } });
    const done = await convert(made, [
      ...steps.slice(0, 3),
      { type: "change", value: PASSWORD, ...on("#gone") },
    ]);
    expect([done.exitCode, done.result.proved, codes(done)]).toEqual([1, false, ["FLOW_FAILED"]]);
    expect(done.problems[0].message).toContain("Step 4 of flow.json");
    expect(actionLines(done.chapter)).toEqual(["click button Add member"]);
  });
});
