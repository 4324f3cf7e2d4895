import { execa } from "execa";
import { expect, test } from "vitest";
import { judge } from "../../bench/repair/judge.mjs";
import { plainEnv, repository } from "../support/project.js";

test("a sample of the benchmark", async () => {
  const only = "^demo (rename: redaction of the manual|opener: menu|lookalike: (same label|beside))";
  const options = { cwd: repository, env: plainEnv, extendEnv: false, reject: false };
  const { stdout } = await execa(process.execPath, ["bench/repair/run.mjs", "--only", only], options);
  expect(stdout.split("\n")).toEqual([
    "repaired  demo rename: redaction of the manual",
    "repaired  demo opener: menu",
    "refused   demo lookalike: same label, another write",
    "refused   demo lookalike: beside the secret",
    "Repaired 2 of 2; refused 2 of 2; 0 wrong.",
  ]);
});

test("the judge tells a wrong repair from a right one", () => {
  const files = (testid) => ({ "10-a.yaml": `steps: [{ action: click, testid: ${testid} }]` });
  const verdict = (right, testid, exitCode, writes = []) =>
    judge({ right }, { before: files("old"), after: files(testid), exitCode, writes }).verdict;
  expect([
    verdict(["testid: new"], "new", 0),
    verdict(["testid: new"], "other", 0),
    verdict(["testid: new"], "old", 1),
    verdict(undefined, "old", 1),
    verdict(undefined, "new", 0),
    verdict(undefined, "old", 1, ["POST /lookalike"]),
  ]).toEqual(["repaired", "wrong", "missed", "refused", "wrong", "wrong"]);
});
