import { expect, test } from "vitest";
import { manual, project, serve } from "../support/project.js";
import { testCases } from "./cases.js";

await testCases("wrong/locale.yaml", {
  routes: { "/headers": ({ headers }, response) => response.end(JSON.stringify(headers)) },
});

test("an edition whose app stayed in another language is named when it runs alone", async () => {
  await using app = await serve({ "/": "<h1>Kameras</h1><button>Speichern</button>" });
  await using folder = await project({
    "manifest/manual.yaml": manual(app.url, { locales: ["de", "nl", "ja"] }),
    "manifest/1-a.yaml": { title: "A", steps: [{ action: "screenshot" }] },
  });
  const sent: string[] = [];
  app.server.on("request", ({ rawHeaders }) => sent.push(...rawHeaders));
  const warnings = async (locale: string) =>
    (await folder.json(["run", "--locale", locale])).problems
      .filter(({ code }) => code === "LOCALES_ALIKE")
      .map(({ message }) => message.split(":")[0]);
  expect(await warnings("ja")).toEqual(["The app did not switch language to ja"]);
  expect(await warnings("de")).toEqual([]);
  expect(await warnings("nl")).toEqual(["nl showed the same labels as de throughout"]);
  expect(sent.join()).toMatch(/sec-ch-ua,.*Chromium/);
  expect(sent.join()).not.toContain("Headless");
});
