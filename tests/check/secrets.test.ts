import { readFile } from "node:fs/promises";
import { glob } from "tinyglobby";
import { expect, test } from "vitest";
import { manual, project, serve } from "../support/project.js";
import { filesOf, told } from "./site.js";

const SECRET = "carol.private@example.test";
const page = ({ name = "address", row = "Code", id = "Inboxone" } = {}) => `<!doctype html><title>Mail</title>
  <button onclick="mail.hidden = false; to.innerHTML = 'To: <span class=${name}>${SECRET}</span>'">${row} for ${SECRET}</button>
  <div id="mail" hidden><p id="to"></p>
    <button data-testid="open" onclick="fetch('/mail/${id}', { method: 'POST' })">Archive</button></div>`;
const redact = "[{ target: { css: .address } }]";
const chapter = (shot = "") => `title: Read
writes: [{ request: POST /mail/*, count: 1 }]
steps:
  - { action: click, target: { css: button, hasText: Code for } }
  - { action: screenshot${shot} }
  - { action: click, testid: open }
`;

async function mail(settings, text = chapter()) {
  const writes = ["Inboxone", "Outboxtwo", "all"].map((id) => [`POST /mail/${id}`, "{}"]);
  const app = await serve({ "/": page(), ...Object.fromEntries(writes) });
  const copy = await project({
    "manifest/manual.yaml": manual(app.url, settings),
    "manifest/10-read.yaml": text,
  });
  expect((await copy.json(["run"])).problems).toEqual([]);
  const change = (changes) => Object.assign(app.routes, { "/": page(changes) });
  return { ...copy, change, [Symbol.asyncDispose]: () => Promise.all([app.close(), copy.remove()]) };
}

test("a redaction of the manual that stops matching fails run and check, and neither quotes the secret", async () => {
  await using copy = await mail({ redact: [{ target: { css: ".address" } }] });
  const published = async () => (await filesOf(copy)).filter(([path]) => !path.includes("evidence"));
  const before = await published();
  copy.change({ name: "recipient" });
  for (const command of ["check", "run"]) {
    const document = await copy.json([command]);
    expect([document.exitCode, ...told(document)]).toEqual([
      1,
      expect.stringMatching(
        /^REDACT_NO_MATCH manifest\/manual.yaml:\d+ .*covered something in the picture read-01/,
      ),
    ]);
    expect(document.output).not.toContain(SECRET);
  }
  expect(await published()).toEqual(before);
  expect(await copy.read("output/evidence/en/read.json")).not.toContain(SECRET);

  expect((await copy.json(["run", "--force"])).exitCode).toBe(0);
  expect((await copy.json(["check"])).problems).toEqual([]);
});

test("a redaction that has passed to another element fails, and one whose caption was reworded does not", async () => {
  const kinds = {
    inline: (caption, id, value) => `<p>${caption}: <code data-testid="${id}">${value}</code></p>`,
    term: (caption, id, value) => `<dl><dt>${caption}</dt><dd data-testid="${id}">${value}</dd></dl>`,
    field: (caption, id, value) =>
      `<p><input aria-label="${caption}" data-testid="${id}" value="${value}"></p>`,
  };
  const pages = (caption, accountId, keyId) =>
    Object.fromEntries(
      Object.entries(kinds).map(([kind, line]) => [
        `/${kind}`,
        `<!doctype html>${line("Account", accountId, "main")}${line(caption, keyId, "open sesame")}`,
      ]),
    );
  await using app = await serve({ "/": "<!doctype html>", ...pages("Key", "account", "key") });
  const chapters = Object.keys(kinds).map((kind, index) => [
    `manifest/${index + 1}-${kind}.yaml`,
    `title: ${kind}\nstart: /${kind}\nsteps:\n  - { action: screenshot, redact: [{ testid: key }] }\n`,
  ]);
  await using copy = await project({
    "manifest/manual.yaml": manual(app.url),
    ...Object.fromEntries(chapters),
  });
  expect((await copy.json(["run"])).exitCode).toBe(0);

  Object.assign(app.routes, pages("Key", "key", "token"));
  const run = await copy.json(["run"]);
  expect(run.problems.map(({ chapter, code }) => `${chapter} ${code}`)).toEqual(
    Object.keys(kinds).map((kind) => `${kind} REDACT_NO_MATCH`),
  );
  expect([run.exitCode, run.output.includes("sesame")]).toEqual([1, false]);
  expect((await filesOf(copy)).filter(([path]) => path.includes("failures"))).toEqual([]);

  await copy.json(["run", "--shard", "1/1"]);
  const stored = await glob("**", { cwd: copy.path(".manualwright/shards"), absolute: true });
  expect(stored.length).toBeGreaterThan(3);
  for (const file of stored) expect(`${file} ${await readFile(file, "utf8")}`).not.toMatch(/sesame|\.png /);

  Object.assign(app.routes, pages("Key of the API", "account", "key"));
  expect((await copy.json(["run"])).exitCode).toBe(0);
});

test("check does not give the secret as a new label when a shot's redaction stops matching", async () => {
  await using copy = await mail({}, chapter(`, redact: ${redact}`));
  copy.change({ name: "recipient" });
  const check = await copy.json(["check"]);
  expect(check.problems.map(({ code }) => code)).toEqual(["REDACT_NO_MATCH"]);
  expect(check.output).not.toContain(SECRET);
});

test("a step that fails before the secret is learnt shows none of the screen's words", async () => {
  await using copy = await mail({}, chapter(`, redact: ${redact}`));
  copy.change({ row: "Key" });
  for (const command of ["check", "run", "repair"]) {
    const document = await copy.json([command]);
    expect([command, document.exitCode, document.output.includes(SECRET)]).toEqual([command, 1, false]);
  }
  expect((await filesOf(copy)).filter(([path]) => path.includes("failures"))).toEqual([]);
});

test("an id under the star of a listed write is no drift, and a word is", async () => {
  await using copy = await mail();
  copy.change({ id: "Outboxtwo" });
  expect(told(await copy.json(["check"]))).toEqual([]);
  copy.change({ id: "all" });
  expect(told(await copy.json(["check"]))).toEqual([expect.stringContaining("now sends “POST /mail/all”")]);
});
