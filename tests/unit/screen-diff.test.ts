import { expect, test } from "vitest";
import { diffControls } from "../../cli/record/compare/screen-diff.js";

/** `Save#save` is a button Save with the test id save. */
const controls = (text) =>
  text.split(" ").map((word) => ({ role: "button", label: word.split("#")[0], testid: word.split("#")[1] }));

test.each([
  ["a label under the same test id", "Add#a Help#h", "Help#h Create#a", ["Add>Create"]],
  ["a label between the same neighbours", "Back Add Help", "Back Create Help", ["Add>Create"]],
  ["a test id alone", "Add#a", "Add#b", []],
  ["order alone", "Add Help Back", "Back Add Help", []],
  ["another control in the same place", "Back Add#a", "Back Export#e", ["-Add", "+Export"]],
  ["one gone here and one new there", "Add Back Help", "Back Help Export", ["-Add", "+Export"]],
  ["one more of a twin", "Edit Edit", "Edit Edit Edit", ["+Edit"]],
  ["two in place of one", "Back Add", "Back New Import", ["-Add", "+New", "+Import"]],
])("%s", (_name, before, after, expected) => {
  const { renamed, left, appeared } = diffControls(controls(before), controls(after));
  expect([
    ...renamed.map(([from, to]) => `${from.label}>${to.label}`),
    ...left.map(({ label }) => `-${label}`),
    ...appeared.map(({ label }) => `+${label}`),
  ]).toEqual(expected);
});
