import { afterAll, beforeAll, expect, test } from "vitest";
import { manual, project, serve } from "../../support/project.js";
import { actionLines, record, userBrowser } from "../../support/recording.js";
import { stepCases } from "./steps.js";

const SHELL = `<!doctype html><html lang=en><title>App</title><output></output>
<script>const say = (text) => { document.querySelector("output").textContent = text; }</script>`;

let browser: Awaited<ReturnType<typeof userBrowser>>;
beforeAll(async () => {
  browser = await userBrowser();
});
afterAll(() => browser.close());

test.each(Object.entries(stepCases))("%s", async (_name, { html, pages, task, steps }) => {
  await using app = await serve({ ...pages });
  const other = app.url.replace("127.0.0.1", "localhost");
  app.routes["/"] = `${SHELL}<div>${html.replace("OTHER", other)}</div>`;
  await using made = await project({
    "manifest/manual.yaml": manual(app.url, { app: { url: app.url, reset: "node -e 0" } }),
  });
  const { chapter, problems, result } = await record(browser, made, task);
  expect(actionLines(chapter)).toEqual(steps);
  expect(problems.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(result.proved).toBe(true);
});
