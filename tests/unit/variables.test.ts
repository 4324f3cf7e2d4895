import { expect, test, vi } from "vitest";
import {
  environmentValue,
  escapeVariables,
  findVariables,
  formatVariable,
  replaceVariables,
} from "../../cli/manifest/variables.js";
import { Secrets } from "../../cli/secrets/store.js";

test.each([
  ["a ${KEY} b", "a <secret KEY> b"],
  ["${plain:CITY}${KEY}", "<plain CITY><secret KEY>"],
  ["${PORT:-80}", "<secret PORT 80>"],
  ["${plain:URL:-http://a:1/}", "<plain URL http://a:1/>"],
  ["${plain:-x}", "<secret plain x>"],
  ["${1A} ${other:A} $KEY ${KEY", "${1A} ${other:A} $KEY ${KEY"],
])("%s", (text, read) => {
  const shown = replaceVariables(
    text,
    ({ source, name, fallback }) => `<${[source, name, fallback ?? []].flat().join(" ")}>`,
  );
  expect(shown).toBe(read);
});

test.each(["${KEY}", "$${plain:A}", "${$}", "${A:-${B}}", "${$}{A}", "${ a", "$5"])(
  "%s, escaped, stays text",
  (text) => {
    expect(findVariables(escapeVariables(text))).toEqual([]);
    expect(new Secrets().expand(escapeVariables(text))).toBe(text);
  },
);

test("variables are found at any depth, and read with their defaults", () => {
  vi.stubEnv("SET", "value");
  vi.stubEnv("EMPTY", "");
  const found = findVariables([{ text: { en: '${SET:-"a"}' } }, null, 3, "${plain:EMPTY:-b} ${EMPTY}"]);
  expect(found.map(formatVariable)).toEqual(["${SET}", "${plain:EMPTY}", "${EMPTY}"]);
  expect(found.map(environmentValue)).toEqual(["value", "b", ""]);
  vi.unstubAllEnvs();
});
