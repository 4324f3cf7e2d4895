import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { project, repository } from "../support/project.js";
import { record, userBrowser } from "../support/recording.js";

const tutorial = await readFile(join(repository, "docs/tutorial.md"), "utf8");
const section = (number) => tutorial.split(/^## /m).find((text) => text.startsWith(`${number}. `));
const block = (text, language) => new RegExp(`^\`\`\`${language}\\r?\\n(.*?)^\`\`\``, "ms").exec(text)[1];
const words = (line) => [...line.matchAll(/"(.*?)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
const savedAs = (text) => /Save this as `(.+?)`/.exec(text)[1];

test("steps 3 to 6 of the tutorial do what it says", async () => {
  await using folder = await project({ [savedAs(section(2))]: block(section(2), "html") });

  /** Runs a section's commands as printed, and gives what each command last printed. */
  async function follow(text) {
    const printed = {};
    for (const [, line, comment = ""] of text.matchAll(/^npx manualwright ([^#\r\n]+)(#.*)?/gm)) {
      const args = words(line);
      const { exitCode, stdout, stderr } = await folder.start(args);
      printed[args[0]] = stdout + stderr;
      expect(exitCode, `${line}\n${stdout}${stderr}`).toBe(Number(/exits with (\d)/.exec(comment)?.[1] ?? 0));
    }
    return printed;
  }

  expect((await follow(section(3))).init).toMatch(/Members \(\/app.html\).*Found 2 screens/s);

  const [recording, ...others] = section(4).split(/(?<=^npx manualwright record .*)\r?$/m);
  await using browser = await userBrowser();
  const addMember = async (page) => {
    await page.getByRole("button", { name: "Add member" }).click();
    await page.getByLabel("Name").pressSequentially("Ada Quill");
    await page.getByLabel("Plan").selectOption("Yearly");
    await page.getByRole("button", { name: "Save" }).click();
    await page.getByText("has joined").first().waitFor();
  };
  const { result, chapter } = await record(
    browser,
    folder,
    addMember,
    words(recording.split("manualwright record ")[1]),
  );
  expect([result.proved, chapter]).toEqual([true, parse(block(section(4), "yaml"))]);
  expect(section(4)).toContain(`writes \`${result.file}\``);
  expect((await follow(others.join(""))).probe).toContain("{ role: combobox, name: Plan }");

  expect(Object.values(await follow(section(5))).join("\n")).not.toMatch(/ warning [A-Z_]+/);
  const page = await folder.read("output/en/add-member.md");
  expect(page.match(/^\d\. .*/gm)).toEqual([
    "1. Click **Add member**.",
    "2. In **Name**, enter `Ada Quill`.",
    "3. In **Plan**, select **Yearly**.",
    "4. Click **Save**.",
  ]);
  expect(page).toContain("(A) Name; (B) Plan");
  expect(await folder.read("output/en/images/add-member-01.png")).toMatch(/^.PNG/);
  expect(await folder.read("output/en/manual.pdf")).toMatch(/^%PDF/);
  expect(await folder.read("output/en/manual.docx")).toMatch(/^PK/);

  const [, file, before, after] = /In `(.+?)`, change .*? from `(.+?)` to `(.+?)`/.exec(section(6));
  await folder.write(file, (await folder.read(file)).replace(before, after));
  const { check, run } = await follow(section(6));
  expect(check).toContain("out of date in 3 of 3 chapters");
  expect(run).toContain("warning LABEL_CHANGED");
  expect(await folder.read("output/en/add-member.md")).toContain(`1. Click **${after}**.`);
  expect(await folder.read("output/en/manual.html")).not.toContain(before);
  expect((await folder.json(["check"])).exitCode).toBe(0);
});
