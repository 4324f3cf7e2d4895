import { execa } from "execa";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { entryPoint, plainEnv } from "../support/project.js";
import { changed } from "./cases.js";

const button = (name) => `{ action: click, target: { role: button, name: ${name} } }`;
const annotate = (...ids) =>
  `{ action: screenshot, annotate: [${ids.map((id) => `{ testid: ${id} }`).join(", ")}] }`;
const label = "Don't miss $HOME!";
const report = {
  before: "<button>Help</button><button>Weekly report</button>",
  after: [["Weekly report", label]],
};
const nameAt = async (copy, id, index = 0) => (await copy.stepsOf(id))[index].target.name;

test("a refusal keeps what was proved, and its candidate's command repairs every use of the target", async () => {
  const cases = {
    first: {
      before: `<button data-testid="a">Print</button><b data-testid="gone">Tip</b>${report.before}`,
      after: [...report.after, ['"a"', '"print"'], ['<b data-testid="gone">Tip</b>', ""]],
      steps: [annotate("gone", "a"), "{ action: click, testid: a }", button("Weekly report")],
    },
    second: { ...report, steps: [button("Weekly report")] },
    checked: {
      before: `<button onclick="say('Sent')">Send</button>`,
      after: "<button>Ponder</button>",
      steps: [button("Send"), "{ action: expect, target: { role: status }, text: Sent }"],
    },
  };
  await using copy = await changed(cases, { timeout: 2000 });
  const shell = (line) =>
    execa(line, { shell: true, cwd: copy.root, env: plainEnv, extendEnv: false, reject: false });
  const { problems, exitCode } = await copy.json(["repair", "--write"]);
  expect([exitCode, ...problems.map(({ chapter, step }) => `${chapter} ${step}`)]).toEqual([
    1,
    "first 1",
    "first 3",
    "second 1",
    "checked 1",
  ]);
  expect(await copy.stepsOf("first")).toEqual(
    [annotate("gone", "print"), "{ action: click, testid: print }", button("Weekly report")].map((step) =>
      parse(step),
    ),
  );

  const [, , second, checked] = problems;
  expect(second.next).toContain(second.candidates[0].accept);
  await shell(second.candidates[0].accept);
  expect([await nameAt(copy, "first", 2), await nameAt(copy, "second")]).toEqual([label, label]);

  // The replay shows this candidate wrong.
  expect((await shell(checked.candidates[0].accept)).exitCode).toBe(1);
  expect(await nameAt(copy, "checked")).toBe("Send");

  for (const flags of [["--accept", "save"], ["--interactive"]])
    expect((await copy.json(["repair", ...flags])).problems.map(({ code }) => code)).toEqual(["USAGE"]);
});

test.skipIf(process.platform !== "linux")(
  "--interactive asks with both pictures, and writes the answer",
  async () => {
    await using copy = await changed(
      { report: { ...report, steps: [button("Weekly report"), "{ action: screenshot }"] } },
      { timeout: 2000 },
    );
    // `script` gives the command a terminal.
    const line = `"${process.execPath}" "${entryPoint}" repair --interactive`;
    const child = execa("script", ["-qec", line, "/dev/null"], {
      cwd: copy.root,
      env: plainEnv,
      extendEnv: false,
    });
    child.stdout.on("data", (text) => String(text).includes("Which one") && child.stdin.write("1\n"));
    const { stdout } = await child;
    expect(stdout).toMatch(/Before: file:.*report-01\.png\s+After: +file:.*1\.png/);
    expect((await copy.read(".manualwright/repair/1.png")).slice(1, 4)).toBe("PNG");
    expect(await nameAt(copy, "report")).toBe(label);
  },
);
