import { expect, test } from "vitest";
import { probeCommand, rerunCommand, shellWord } from "../../cli/report/next.js";

const chapter = { id: "add" };
const english = { locale: "en", fallback: "en" };
const darkJapanese = { locale: "ja", variant: "dark", fallback: "en" };

test.each([
  [probeCommand({ chapter, edition: english }, 2), "probe --chapter add --step 2"],
  [
    probeCommand({ chapter, edition: darkJapanese }),
    "probe --chapter add --step 0 --locale ja --variant dark",
  ],
  [probeCommand({ edition: darkJapanese }, 0, "--all"), "probe --locale ja --variant dark --all"],
  [rerunCommand({ chapter, edition: darkJapanese }), "run --chapter add --locale ja --variant dark"],
  [rerunCommand({ edition: english }, "--force"), "run --locale en --force"],
])("%s keeps its chapter and edition", (line, expected) => {
  expect(line).toBe(`manualwright ${expected}`);
});

test.each([
  ["linux", "my docs", "'my docs'"],
  ["darwin", "md,pdf", "md,pdf"],
  ["win32", "C:\\app\\docs", "C:\\app\\docs"],
  ["win32", "C:\\My docs\\it's", '"C:\\My docs\\it\'s"'],
  ["win32", "My docs\\", '"My docs\\\\"'],
  ["win32", "md,pdf", '"md,pdf"'],
  ["win32", 'a" & b', '"a"" & b"'],
  ["win32", "$(a)", '"`$(a)"'],
  ["win32", "", '""'],
] as const)("on %s, %s is written %s", (platform, word, expected) => {
  expect(shellWord(word, platform)).toBe(expected);
});
