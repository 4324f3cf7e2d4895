import { expect, test } from "vitest";
import { rewording } from "../../cli/repair/evidence/wording.js";

test.each([
  ["Sign in", "SIGN IN…", "same"],
  ["Add camera", "Create camera", "synonym"],
  ["Login", "Sign in", "synonym"],
  ["新增攝影機", "建立攝影機", "synonym"],
  ["Save changes", "Save", "synonym"],
  ["Email me", "Don’t email me", "contrary"],
  ["Mark paid", "Void", "contrary"],
  ["Name", "Camera name", "longer"],
  ["Publish", "Go live", "unrelated"],
  ["Add", "Save", "unrelated"],
  ["Save changes", "Save settings", "unrelated"],
  ["Export CSV", "Export PDF", "variant"],
  ["×", "+", "unrelated"],
  ["Cut the selected cells", "Cut this cell (X)", "synonym"],
  ["Bold Ctrl+B", "Bold ⌘B", "synonym"],
  ["Plan (A)", "Plan (B)", "variant"],
  ["Export order", "Export orders", "variant"],
  ["Move up", "Move down", "contrary"],
  ["Delete", "Delete selected", "contrary"],
  ["Delete", "Delete all", "contrary"],
  ["刪除", "全部刪除", "contrary"],
  ["Save", "Save & close", "contrary"],
  ["Subscribe", "Unsubscribe", "contrary"],
  ["Export", "Import", "contrary"],
  ["Sign in", "Sign up", "contrary"],
  ["Hold", "Delete", "contrary"],
  ["row-edit", "rowDelete", "contrary"],
])("%s to %s is %s", (before, after, expected) => {
  expect(rewording(before, after)).toBe(expected);
});
