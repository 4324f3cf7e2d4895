import { expect, test, vi } from "vitest";
import { Parser } from "yaml";
import { parseYaml } from "../../cli/manifest/yaml/yaml-file.js";

test.each(["[", "{", "{a: ", "- ", "? ", "[{"])(
  "200,000 levels of %s are refused after the first few",
  (level) => {
    const next = vi.spyOn(Parser.prototype, "next").mockClear();
    expect(() => parseYaml("a.yaml", level.repeat(200_000))).toThrow(/nested more than 64 deep/);
    expect(next.mock.calls.length).toBeLessThan(1000);
  },
);

test("a long file may be as deep as a short one, and brackets in its text do not count", () => {
  const text = `${"[".repeat(64)}"${"[".repeat(20_000)}"${"]".repeat(64)}`;
  expect(parseYaml("a.yaml", text).value).toEqual(JSON.parse(text));
});
