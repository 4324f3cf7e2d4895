import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { manual, project, serve } from "../support/project.js";

test("an app under .localhost is up, and its state can be read with its cookies", async () => {
  await using app = await serve({
    "/": "<h1>Shop</h1><script>document.cookie = 'shop=1'</script>",
    "/state": ({ headers }, response) =>
      response.end(JSON.stringify([headers.host.split(":")[0], headers.cookie])),
  });
  await using folder = await project({
    "manifest/manual.yaml": manual(app.url.replace("127.0.0.1", "app.localhost")),
    "manifest/1-2-factor.yaml": { title: "A", state: ["GET /state"], steps: [{ action: "screenshot" }] },
  });
  expect((await folder.json(["run"])).problems).toEqual([]);
  const { state } = JSON.parse(await folder.read("output/evidence/en/2-factor.json"));
  expect(state[0].after).toEqual(["app.localhost", "shop=1"]);
  // Docusaurus would otherwise call the page `factor`.
  expect(await folder.read("output/en/2-factor.md")).toMatch(/^parse_number_prefixes: false$/m);
});

test("`playwright` runs the Playwright that we load, with its flags", async () => {
  await using folder = await project();
  const { exitCode, output } = await folder.json(["playwright", "install", "--dry-run", "chromium"]);
  const folderName = /chromium-\d+/.exec(
    createRequire(import.meta.url)("playwright").chromium.executablePath(),
  );
  expect([exitCode, output]).toEqual([0, expect.stringContaining(folderName[0])]);
  expect((await folder.json(["playwright", "nothing"])).problems).toMatchObject([
    { code: "PLAYWRIGHT_FAILED" },
  ]);
});
