import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { actions } from "../../cli/manifest/actions/index.js";
import { manual, project } from "../support/project.js";
import { addItem, getHelp, KEY, PASSWORD, shop } from "./shop.js";

async function made(files) {
  const book = await project(files);
  onTestFinished(book.remove);
  return book;
}

const examplesIn = (text) =>
  [...text.matchAll(/## Example: (\S+).*\n\n```yaml\n([^`]+)```/g)].map(([, file, yaml]) => ({ file, yaml }));

test("context gives the notes, two examples and the chapters, and no secret", async () => {
  const roles = { clerk: { steps: [{ action: "fill", testid: "password", text: "${SHOP_PASSWORD}" }] } };
  const book = await made({
    "manifest/manual.yaml": manual("http://me:hunter2@127.0.0.1:1", {
      roles,
      locales: ["en", "ja"],
      redact: [{ value: KEY }],
    }),
    "manifest/10-help.yaml": getHelp,
    "manifest/20-add.yaml": { ...addItem, role: "clerk" },
    "manifest/30-broken.yaml": "title: [",
    "agent/QUIRKS.md": `\ufeffThe key ${KEY} shows on every page.\r\n`,
    "agent/examples/10-mine.yml": getHelp,
  });
  const { exitCode, stdout } = await book.start(["context"], { env: { SHOP_PASSWORD: PASSWORD } });
  expect(exitCode).toBe(0);
  expect(stdout).toContain("## agent/QUIRKS.md\n\nThe key [redacted] shows on every page.\n");
  expect(stdout).toContain(
    "- Locales (write every text in each): en, ja\n- Roles: clerk\n- Variables that steps may use: ${SHOP_PASSWORD}",
  );
  expect(stdout).toContain(
    "- manifest/10-help.yaml: Get help\n- manifest/20-add.yaml: Add an item; as clerk; writes\n- broken: does not pass",
  );
  expect(examplesIn(stdout).map(({ file }) => file)).toEqual([
    "agent/examples/10-mine.yml",
    "manifest/20-add.yaml",
  ]);
  expect(stdout).not.toMatch(new RegExp(`${KEY}|${PASSWORD}|hunter2`));
});

test("the examples for a new project are valid, and the pack names every action", async () => {
  const book = await made({ "manifest/manual.yaml": manual("http://127.0.0.1:1") });
  const { text } = (await book.json(["context"])).result;
  for (const { file, yaml } of examplesIn(text)) await book.write(file, yaml);
  const { result, problems } = await book.json(["validate", "--strict"]);
  expect([result.chapters, problems]).toEqual([["find-user", "add-user"], []]);
  expect(actions.map(({ name }) => name).filter((action) => !text.includes(`\`${action}\``))).toEqual([]);
});

test("--draft maps what the runs saw, sends no write, and keeps what a person wrote", async () => {
  const app = await shop();
  onTestFinished(app.close);
  const book = await made({ "manifest/manual.yaml": manual(app.url), "manifest/20-add.yaml": addItem });
  await book.json(["run"]);
  app.received.length = 0;
  expect((await book.json(["context", "--draft"])).result).toEqual({
    written: ["agent/UI-MAP.md", "agent/QUIRKS.md"],
    kept: [],
  });
  // One load is the replay, without writes, that learns what the chapter redacts.
  expect(app.received.filter((each) => !/^HEAD|favicon/.test(each))).toEqual(["GET /", "GET /"]);
  const map = await book.read("agent/UI-MAP.md");
  expect(map).toMatch(
    /## \/, dialog “New item”\n\nSee it with `manualwright probe --chapter add --step 1 --all`\.\n\n- `\{ testid: item-name \}` textbox “Name”/,
  );
  expect(map).toContain("- `POST /api/items` is sent by “Save” in add.");
  expect(await book.read("agent/QUIRKS.md")).toContain(
    "must be redacted in every picture: `{ testid: api-key }`",
  );

  await book.write("agent/UI-MAP.md", `${map}\nMind the cellar.\n`);
  await book.write("agent/QUIRKS.md", (await book.read("agent/QUIRKS.md")).replaceAll("\n", "\r\n"));
  await app.close();
  const again = await book.json(["context", "--draft"]);
  expect([again.exitCode, again.result]).toEqual([
    0,
    { written: ["agent/QUIRKS.md"], kept: ["agent/UI-MAP.md"] },
  ]);
  expect(await book.read("agent/UI-MAP.md")).toContain("Mind the cellar.");
});

test("init --agents gives each profile only its server's tools, and overwrites nothing", async () => {
  const book = await made({ "manifest/manual.yaml": manual("http://127.0.0.1:1"), "AGENTS.md": "Mine" });
  expect((await book.json(["init", "--agents"])).exitCode).toBe(0);
  expect(await book.read("AGENTS.md")).toBe("Mine");
  expect(JSON.parse(await book.read(".mcp.json")).mcpServers.manualwright.args.slice(-2)).toEqual([
    "manualwright",
    "mcp",
  ]);
  const frontMatter = async (file) => parse((await book.read(file)).split("---\n")[1]);
  for (const [name, gates] of [
    ["manual-explorer", "act"],
    ["manual-author", "act,write,files,screenshots"],
  ]) {
    const [claude, copilot] = [
      await frontMatter(`.claude/agents/${name}.md`),
      await frontMatter(`.github/agents/${name}.agent.md`),
    ];
    expect([claude.tools, claude.mcpServers[0][name].args.at(-1)]).toEqual([
      `Read, Grep, Glob, mcp__${name}__*`,
      gates,
    ]);
    expect([copilot.tools, copilot["mcp-servers"][name].args.at(-1)]).toEqual([
      ["read", "search", `${name}/*`],
      gates,
    ]);
  }
  expect(Object.keys(parse(await book.read(".github/workflows/copilot-setup-steps.yml")).jobs)).toEqual([
    "copilot-setup-steps",
  ]);
});
