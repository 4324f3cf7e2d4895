import { readFile } from "node:fs/promises";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { manual, project, serve } from "../support/project.js";

const bin = '<svg width="20" height="20"><path d="M3 3h14v4H3zM5 9h10v8H5z"/></svg>';
const stock = ({
  row = "Rooibos",
  count = 37,
  caption = "Note",
} = {}) => `<title>Stock | Shop</title><h1>Stock</h1>
  <a href="#t" data-testid=tickets>Tickets <span style="background:#ddd;border-radius:9px">${count}</span></a>
  <table><tr><td>Coffee<td><button>Edit</button><tr><td>${row}<td><button data-testid=edit>Edit</button></table>
  <div role=tablist><button role=tab data-testid=tab>History</button></div>
  <div><div>${caption}</div><input data-testid=note placeholder="e.g. fragile"></div>
  <button data-testid=bin title=Delete>${bin}</button> <button data-testid=bare style="width:30px;height:30px"></button>`;
const click = (testid, extra = {}) => ({ action: "click", testid, ...extra });
const codes = ({ problems }) => problems.map(({ code }) => code);
const numbered = async (made, file) => (await made.read(`output/${file}.md`)).match(/(?<=^\d+\. ).*/gm);

describe.concurrent("generated sentences", () => {
  test("editions in languages that the app lacks share its replay, and each has its own sentences", async () => {
    await using app = await serve({ "/": stock() });
    const nl = { click: "Klik op {label}.", fill: "Typ {value} bij {label}.", unnamedButton: "de knop" };
    const settings = (sentences) =>
      manual(app.url, {
        locales: ["de", "en", "pt-BR", "it", "ko", "nl"],
        app: { url: app.url, locales: ["en"] },
        sentences: { nl: sentences },
      });
    const steps = [
      click("edit"),
      click("tab"),
      { action: "fill", testid: "note", text: { en: "Dry" } },
      click("bare"),
    ];
    await using made = await project({
      "manifest/manual.yaml": settings(nl),
      "manifest/10-edit.yaml": { title: "Edit", writes: "none", steps },
    });
    const run = await made.json(["run"]);
    expect(run.problems.map(({ code, locale }) => `${code} ${locale}`)).toEqual(["MISSING_TRANSLATION nl"]);
    expect(app.received.filter((request) => request === "GET /").length).toBeLessThan(4);
    expect(await numbered(made, "de/edit")).toEqual([
      "Klicken Sie in der Zeile **Rooibos** auf **Edit**.",
      "Öffnen Sie die Registerkarte **History**.",
      "Geben Sie in **Note** den Wert `Dry` ein.",
      "Klicken Sie auf die Schaltfläche.",
    ]);
    expect(await numbered(made, "pt-BR/edit")).toEqual(
      expect.arrayContaining(["Na linha **Rooibos**, clique em **Edit**.", "Clique no botão."]),
    );
    expect(await numbered(made, "it/edit")).toContain("Fai clic sul pulsante.");
    expect(await numbered(made, "ko/edit")).toContain("**Rooibos** 행에서 **Edit**을(를) 클릭합니다.");
    // Sentences for the actions alone are enough, and no English comes between them.
    expect((await made.read("output/nl/edit.md")).split("# Edit\n\n")[1].trim().split("\n\n")).toEqual([
      "1. Klik op **Rooibos** > **Edit**.",
      "2. Klik op **History**.",
      "3. Typ `Dry` bij **Note**.",
      "4. Klik op de knop.",
    ]);

    await made.write("manifest/manual.yaml", settings({ fill: nl.fill }));
    for (const args of [["validate"], ["build", "--to", "markdown"]]) {
      const { problems, exitCode } = await made.json(args);
      expect([exitCode, problems.filter(({ severity }) => severity === "error")]).toMatchObject([
        1,
        [{ code: "SENTENCE_MISSING", locale: "nl", message: expect.stringContaining('"click"') }],
      ]);
    }
  });

  test("the public address stands in text and pictures, and an icon in every format", async () => {
    const share = (address) =>
      `<h1>Share</h1><p>Send <b id=at></b> on.</p><input size=40 id=field><a href="#" data-testid=link id=link></a>
       <button data-testid=bin title=Delete>${bin}</button><script>at.textContent = field.value = link.textContent = ${address} + "/s/1"</script>`;
    await using app = await serve({
      "/own": share("location.origin"),
      "/known": share('"https://shop.example.com"'),
    });
    const steps = [{ action: "screenshot" }, click("link"), click("bin"), { action: "goto", url: "/known" }];
    await using made = await project({
      "manifest/manual.yaml": manual(app.url, {
        app: { url: app.url, publicUrl: "https://shop.example.com" },
      }),
      "manifest/10-own.yaml": { title: "Own", start: "/own?view=all", writes: "none", steps },
      "manifest/20-known.yaml": { title: "Known", start: "/known?token=abc", writes: "none", steps },
    });
    expect((await made.json(["run"])).problems).toEqual([]);
    const page = await made.read("output/en/own.md");
    expect(page).toContain("Start on the **Share** screen, at `https://shop.example.com/own?view=all`.");
    expect(page).toContain("Click **Delete** ![Delete icon](icons/own.icon-1.png).");
    expect(page).toContain("Go to `https://shop.example.com/known`.");
    expect(page).not.toContain("127.0.0.1");
    expect(await made.read("output/en/known.md")).toContain("Start on the **Share** screen.");
    expect(await made.read("output/en/images/own-01.png")).toBe(
      await made.read("output/en/images/known-01.png"),
    );

    expect((await made.json(["build", "--to", "html,docx"])).problems).toEqual([]);
    expect(await made.read("output/en/manual.html")).toMatch(
      /<img class="inline-icon" src="data:[^>]*alt="Delete icon"/,
    );
    const word = unzipSync(await readFile(made.path("output/en/manual.docx")))["word/document.xml"];
    expect(new TextDecoder().decode(word)).toMatch(/Delete<\/w:t>(?:(?!<\/w:p>).)*descr="Delete icon"/s);
  });

  test("check notices the words that a page prints, and nothing in a lock that does not have them", async () => {
    await using app = await serve({ "/": stock() });
    const steps = [click("tickets"), click("edit"), { action: "fill", testid: "note", text: "Dry" }];
    await using made = await project({
      "manifest/manual.yaml": manual(app.url),
      "manifest/10-edit.yaml": { title: "Edit", intro: "Keep it dry.", writes: "none", steps },
    });
    expect(codes(await made.json(["run"]))).toEqual([]);
    app.routes["/"] = stock({ row: "Sencha", count: 38, caption: "Remark" });
    const { problems } = await made.json(["check"]);
    expect(problems.map(({ code, message }) => `${code} ${message}`)).toEqual([
      expect.stringMatching(/^LABEL_CHANGED .*Rooibos.*Sencha/),
      expect.stringMatching(/^LABEL_CHANGED .*Note.*Remark/),
    ]);

    app.routes["/"] = stock();
    const lock = JSON.parse(await made.read("manifest/lock/edit.json"), (key, value) =>
      key === "printed" || key === "wording" ? undefined : value,
    );
    await made.write("manifest/lock/edit.json", JSON.stringify(lock));
    await made.write("output/en/edit.md", "# Edit\n\nKeep it dry.\n\n1. Click **Tickets 37**.\n");
    expect(codes(await made.json(["check"]))).toEqual([]);
  });

  test("review flags a name that is doubtful, not on screen or fits several controls, and no other", async () => {
    await using app = await serve({
      "/": `${stock()}<p><button>Add</button> <button data-testid=twin>Add</button> <button data-testid=key>form.actions.save</button></p>
        <h1>More</h1><input data-testid=spoken aria-label="Quantity">`,
    });
    const steps = [
      ...["tickets", "edit", "tab", "bin"].map((testid) => click(testid)),
      click("twin"),
      click("key"),
      { action: "fill", testid: "spoken", text: "2" },
      click("bare"),
      click("tab", { label: "Timeline" }),
    ];
    await using made = await project({
      "manifest/manual.yaml": manual(app.url, { review: { ignore: ["REVIEW_NO_CHECK"] } }),
      "manifest/10-edit.yaml": { title: "Edit", outcome: "Done.", writes: "none", steps },
      "manifest/20-named.yaml": {
        title: "Named",
        outcome: "Done.",
        writes: "none",
        steps: [click("bare", { label: "Help" })],
      },
    });
    expect(codes(await made.json(["run"]))).toEqual([]);
    expect(
      (await made.json(["review"])).problems.map(({ chapter, step, code }) => `${chapter} ${step} ${code}`),
    ).toEqual([
      "edit 5 REVIEW_AMBIGUOUS_STEP",
      "edit 6 REVIEW_DOUBTFUL_LABEL",
      "edit 7 REVIEW_LABEL_NOT_SHOWN",
      "edit 8 REVIEW_UNNAMED_STEP",
      "edit 9 REVIEW_LABEL_NOT_SHOWN",
    ]);
  });
});
