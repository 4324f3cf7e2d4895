import { utimes } from "node:fs/promises";
import { po } from "gettext-parser";
import { expect, test } from "vitest";
import { project } from "../support/project.js";

const files = {
  "manifest/manual.yaml":
    "title: { en: Console, ja: コンソール } # on the cover\nlocales: [en, ja]\napp: { url: http://127.0.0.1:9 }\n",
  "manifest/10-add.yaml": `# Reviewed in May
title:  'Add a camera'  # short
intro:
  en: |
    Say "hello".
    Then go on, C:\\new.
  ja: "一。\\n二。\\n"
steps:
  - { action: fill, testid: name, text: 007, say: "Fill in {label}." } # first
  - { action: use, flow: save }
  - action: screenshot
    name: form
    annotate:
      - { target: { text: Zone }, legend: Where it is }
`.replaceAll("\n", "\r\n"),
  "manifest/flows/save.yaml": "- { action: note, text: Be careful }\n",
  "manifest/prose/en/add.md": "# Adding\n\n{{steps}}\n",
};

async function contentsOf(site) {
  return Object.fromEntries(
    await Promise.all(Object.keys(files).map(async (file) => [file, await site.read(file)])),
  );
}

/** Plays a translation tool: reads the export, and saves it its own way. */
async function translate(site, locale, translation) {
  await site.json(["strings", "--export", "out.po", "--locale", locale, "--force"]);
  const table = po.parse(await site.read("out.po"));
  const entries = Object.values(table.translations)
    .flatMap(Object.values)
    .filter(({ msgid }) => msgid);
  for (const entry of entries) entry.msgstr = [translation(entry) ?? entry.msgstr[0]];
  await site.write("out.po", `\ufeff${po.compile(table, { foldLength: 20, eol: "\r\n" })}`);
  return entries;
}

test.each(["ja", "en", "fr"])("export then import of %s changes no byte", async (locale) => {
  await using site = await project(files);
  await site.write("out.po", (await site.start(["strings", "--export", "--locale", locale])).stdout);
  expect(await site.json(["strings", "--import", "out.po"])).toMatchObject({
    result: { locale, imported: 0, written: [] },
    problems: [],
  });
  expect(await contentsOf(site)).toEqual(files);
});

test("a translated file goes back into the manifests, and all else in them stays", async () => {
  await using site = await project(files);
  const entries = await translate(site, "ja", ({ msgid, msgstr }) => msgstr[0] || `訳 ${msgid}`);
  expect(entries.map(({ msgctxt }) => msgctxt)).toEqual([
    "manual:title",
    ...["title", "intro", "steps.1.say", "steps.3.annotate.1.legend", "prose"].map(
      (key) => `chapters/add:${key}`,
    ),
    "flows/save:1.text",
  ]);
  expect(await site.json(["strings", "--import", "out.po"])).toMatchObject({
    result: { imported: 5 },
    problems: [],
  });
  expect(await contentsOf(site)).toEqual({
    ...files,
    "manifest/10-add.yaml": files["manifest/10-add.yaml"]
      .replace("  'Add a camera'  # short", "  # short\n  en: Add a camera\n  ja: 訳 Add a camera")
      .replace(
        '{ action: fill, testid: name, text: 007, say: "Fill in {label}." } # first',
        `action: fill
    testid: name
    text: 007
    say: # first
      en: "Fill in {label}."
      ja: "訳 Fill in {label}."`,
      )
      .replace(
        "{ target: { text: Zone }, legend: Where it is }",
        `target: { text: Zone }
        legend:
          en: Where it is
          ja: 訳 Where it is`,
      )
      .replace(/\r?\n/g, "\r\n"),
    "manifest/flows/save.yaml": "- action: note\n  text:\n    en: Be careful\n    ja: 訳 Be careful\n",
  });
  expect(await site.read("manifest/prose/ja/add.md")).toBe("訳 # Adding\n\n{{steps}}\n");
  expect(await site.json(["validate", "--strict"])).toMatchObject({ problems: [] });
});

test("a new language joins the manual, with its generated sentences", async () => {
  await using site = await project(files);
  await translate(site, "nl", ({ msgid }) => `NL ${msgid}`);
  expect(await site.json(["strings", "--import", "out.po"])).toMatchObject({ problems: [] });
  expect(await site.read("manifest/manual.yaml")).toMatch(
    /locales: \[en, ja, nl\]\n.*\n {4}click: NL Click/s,
  );
  expect((await site.json(["validate"])).problems.filter(({ locale }) => locale !== "ja")).toEqual([]);
});

test("a translation follows a step that moved, but not a text that changed", async () => {
  await using site = await project(files);
  await translate(site, "ja", ({ msgid }) => ({ "Where it is": "場所", "Add a camera": "追加" })[msgid]);
  const edited = files["manifest/10-add.yaml"]
    .replace("steps:", "steps:\r\n  - { action: wait }")
    .replace("Add a camera", "Remove");
  await site.write("manifest/10-add.yaml", edited);
  expect(await site.json(["strings", "--import", "out.po"])).toMatchObject({
    exitCode: 0,
    problems: [{ code: "STRING_SKIPPED", message: expect.stringContaining("add:title") }],
  });
  expect(await site.read("manifest/10-add.yaml")).toBe(
    edited.replace(
      "{ target: { text: Zone }, legend: Where it is }",
      ["target: { text: Zone }", "legend:", "  en: Where it is", "  ja: 場所"].join("\r\n        "),
    ),
  );
});

test("a file that is damaged, newer or would break the manual changes nothing, and is not overwritten", async () => {
  await using site = await project(files);
  await translate(site, "ja", ({ msgid }) => msgid.replace("{{steps}}", "{{手順}}"));
  const text = await site.read("out.po");
  await site.write("cut.po", text.slice(0, text.indexOf("Be careful") + 3));
  await site.write(
    "newer.po",
    (await site.start(["strings", "--export"])).stdout.replace("Format: 1", "Format: 2"),
  );
  const codesOf = async (...args) => (await site.json(["strings", ...args])).problems.map(({ code }) => code);
  expect(await codesOf("--import", "out.po")).toEqual(["UNKNOWN_REFERENCE"]);
  expect(await codesOf("--import", "cut.po")).toEqual(["STRINGS_INVALID"]);
  expect(await codesOf("--import", "newer.po")).toEqual(["STRINGS_INVALID"]);
  expect(await codesOf("--export", "out.po")).toEqual(["STRINGS_NOT_IMPORTED"]);
  expect([await contentsOf(site), await site.read("out.po")]).toEqual([files, text]);
});

test("an older file does not replace newer translations, and a corrected one can be imported again", async () => {
  await using site = await project(files);
  const importing = async (text: string, ...flags: string[]) => {
    await site.write("out.po", text);
    const { result, problems } = await site.json(["strings", "--import", "out.po", ...flags]);
    return [result.imported, ...problems.map(({ message }) => message.split(" ")[0])];
  };
  await translate(site, "ja", ({ msgid }) => ({ "Be careful": "注意", "Where it is": "場所" })[msgid]);
  const first = await site.read("out.po");
  expect(await importing(first)).toEqual([2]);
  expect(await importing(first.replace("場所", "位置"))).toEqual([1]);
  await site.write("manifest/manual.yaml", files["manifest/manual.yaml"].replace("コンソール", "管理画面"));
  await site.write("manifest/flows/save.yaml", "- { action: note, text: { en: Be careful, ja: 要注意 } }\n");
  const newer = await contentsOf(site);

  expect(await importing(first)).toEqual([
    0,
    "manual:title",
    "chapters/add:steps.3.annotate.1.legend",
    "flows/save:1.text",
  ]);
  await site.write("bare.po", first.replace(/^#\..*\r?\n/gm, ""));
  await utimes(site.path("bare.po"), 0, 0);
  expect((await site.json(["strings", "--import", "bare.po"])).result.imported).toBe(0);
  expect(await contentsOf(site)).toEqual(newer);
  expect(await importing(first, "--force")).toEqual([3]);
});
