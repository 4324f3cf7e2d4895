import { expect, test } from "vitest";
import { holdsText, keptOldText, replacedText } from "../../cli/injected/input/text-match.js";

test.each([
  ["5550199", "(555) 019-9", true],
  ["1234.5", "$1,234.50", true],
  ["1234,5", "1.234,50 €", true],
  ["007", "7", true],
  ["Café Nord", "cafe-nord", true],
  ["03/04/2026", "Mar 4, 2026", true],
  ["2026-03-04", "04.03.2026", true],
  ["", "___-____", true],
  ["", "0.00", true],
  ["", "old", false],
  ["5550199", "___-____", false],
  ["Night watchman", "Night wa", false],
  ["1.5", "15", false],
  ["-5", "5", false],
  ["500", "100", false],
  ["AB-123", "123", false],
  ["03/04/2026", "03/04/2025", false],
  ["***", "", false],
])("%j typed, %j shown: %s", (typed, shown, held) => {
  expect(holdsText(shown, typed)).toBe(held);
});

test.each([
  ["old textnew text", "new text", "old text", true],
  ["new text", "new text", "old text", false],
  ["Gate West", "Gate West", "Gate", false],
  ["0.005", "5", "0.00", false],
])("%j after typing %j over %j keeps the old text: %s", (shown, typed, before, kept) => {
  expect(keptOldText(shown, typed, before)).toBe(kept);
});

test.each([
  ["100", "10", "1", true],
  ["5", "15", "", true],
  ["2.5", "3", "", true],
  ["Night watchman", "Night wa", "", true],
  ["31/02/2026", "01/01/2026", "01/01/2026", true],
  ["1234.5", "$1,234.50", "", false],
  ["1234,5", "1 234,50 €", "", false],
  ["1.239", "1.24", "", false],
  ["1234", "12.34", "", false],
  ["90", "1h 30m", "", false],
  ["930", "09:30", "", false],
  ["tomorrow", "Jul 5", "", false],
  ["0171 5550199", "+49 171 5550199", "", false],
])("%j entered, %j once the field is left, %j before: replaced is %s", (entered, shown, before, replaced) => {
  expect(replacedText(shown, entered, before)).toBe(replaced);
});
