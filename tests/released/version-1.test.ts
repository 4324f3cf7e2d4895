import { cp, rename } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, repository } from "../support/project.js";

// version-1/ is a project exactly as release 0.1.0 left it after `run` and `strings --export`. Never regenerate it.
test("what 0.1.0 stored still opens: Records, lock, cards, output and a PO file", async () => {
  await using made = await project();
  await cp(join(repository, "tests/released/version-1"), made.root, { recursive: true });
  await rename(made.path("state"), made.path(".manualwright"));
  const codes = async (...args) => (await made.json(args)).problems.map(({ code }) => code);

  // The badge of the one picture is a letter now. No label or sentence is reported as changed.
  expect(new Set(await codes("check"))).toEqual(new Set(["PIXELS_CHANGED"]));

  expect(await codes("build", "--to", "html")).toEqual([]);
  expect(await made.read("output/en/manual.html")).toContain("Yearly");

  await made.write("ja.po", (await made.read("ja.po")).replace("会員を追加する", "会員の追加"));
  expect(await codes("strings", "--import", "ja.po")).toEqual([]);

  // The web pages hold the old picture, whose cover is made anew.
  expect(await codes("run")).toEqual(["SECRET_WITHDRAWN", "SECRET_WITHDRAWN", "LOCALES_ALIKE"]);
  expect(await made.read("output/ja/add.md")).toContain("# 会員の追加");
  expect(await made.read("output/en/add.md")).toContain("Click **Save**.");
});
