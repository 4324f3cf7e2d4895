import fc from "fast-check";
import { expect, test } from "vitest";
import { projectForUrl } from "../../cli/manifest/load.js";
import { parseAfter, planSteps } from "../../cli/manifest/loading/after.js";
import { Failure } from "../../cli/report/problem.js";

const project = projectForUrl("localhost:9", ".");
const stepsOf = (...texts) => parseAfter(project, texts).map(({ step }) => step);
const seeded = { seed: 7, numRuns: 400 };

function problemsOf(parse) {
  try {
    parse();
    return [];
  } catch (thrown) {
    if (thrown instanceof Failure) return thrown.problems;
    throw thrown;
  }
}

test("shorthand and YAML give the same steps", () => {
  expect(
    stepsOf(
      "Click:add, fill:name=Gate, West: a=b,fill:code=007,fill:note=,press:Enter,wait:20",
      "goto:/?a=1,2,drag:a=b,waitFor:toast=hidden,wait",
      "{ action: fill, target: { label: Code }, text: 1.10 }",
    ),
  ).toEqual([
    { action: "click", testid: "add" },
    { action: "fill", testid: "name", text: "Gate, West: a=b" },
    { action: "fill", testid: "code", text: "007" },
    { action: "fill", testid: "note", text: "" },
    { action: "press", key: "Enter" },
    { action: "wait", ms: 20 },
    { action: "goto", url: "/?a=1,2" },
    { action: "drag", testid: "a", to: { testid: "b" } },
    { action: "waitFor", testid: "toast", state: "hidden" },
    { action: "wait" },
    { action: "fill", target: { label: "Code" }, text: "1.10" },
  ]);
});

test.each([
  ["fill:name=Gate,clik:save", 'Did you mean "click"?'],
  ["click", "needs an element"],
  ["fill:name", 'needs "text"'],
  ["use:login", 'no flow "login"'],
  ["{ action: click", "not valid YAML"],
  ["", "is empty"],
])("--after %j is a usage error", (text, words) => {
  expect(problemsOf(() => stepsOf(text))).toMatchObject([
    { code: "USAGE", message: expect.stringContaining(words) },
  ]);
});

test("steps given as data are checked like a chapter's", () => {
  const steps = [{ action: "wait" }, { action: "click", testId: "a" }];
  expect(problemsOf(() => planSteps(project, steps, "act"))).toMatchObject([
    { code: "UNKNOWN_KEY", file: "act", line: 2, suggestion: "testid" },
  ]);
});

const pieces = [
  "a",
  "新",
  " ",
  ",",
  ":",
  "=",
  "{",
  "]",
  '"',
  "'",
  "#",
  "\n",
  "007",
  "null",
  "click:",
  "wait",
  "\\x",
];
const awkward = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 8 });

test("any steps written as shorthand come back as they were", () => {
  const testid = fc.stringMatching(/^[\w.:-]{1,8}$/);
  const step = fc.oneof(
    fc.record({ action: fc.constantFrom("click", "hover", "check"), testid }),
    fc.record({ action: fc.constantFrom("fill", "type"), testid, text: awkward }),
  );
  const written = ({ action, testid: id, text }) =>
    `${action}:${id}${text === undefined ? "" : `=${text.replaceAll(",", "\\,")}`}`;
  const property = fc.property(fc.array(step, { minLength: 1, maxLength: 4 }), (steps) => {
    expect(stepsOf(steps.map(written).join(","))).toEqual(steps);
    expect(stepsOf(...steps.map((each) => JSON.stringify(each)))).toEqual(steps);
  });
  fc.assert(property, seeded);
});

test("any text gives steps or a usage error", () => {
  const property = fc.property(fc.oneof(awkward, fc.string(), fc.json({ maxDepth: 2 })), (text) => {
    expect(problemsOf(() => stepsOf(text)).filter(({ code }) => code !== "USAGE")).toEqual([]);
  });
  fc.assert(property, seeded);
});
