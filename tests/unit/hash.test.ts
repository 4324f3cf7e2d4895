import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { hashContent } from "../../cli/record/hash.js";

test.each([
  [["\ufeffa\r", "\nb\r", "", "c\r"], "a\nb\rc\r"],
  [["a\r\n", "\0"], "a\r\n\0"],
  [["a", "\ufeff"], "a\ufeff"],
])("%j hashes as %j, whole or in chunks", (chunks, plain) => {
  const expected = createHash("sha256").update(plain).digest("hex").slice(0, 24);
  expect([hashContent(() => chunks), hashContent(chunks.join(""))]).toEqual([expected, expected]);
});
