import { chromium } from "playwright";
import { expect, onTestFinished, test } from "vitest";
import { findBrowser } from "../../../cli/driver/browser/search.js";
import { connect } from "../../agent/client.js";
import { getHelp, shop } from "../../agent/shop.js";
import { manual, project, serve } from "../../support/project.js";

async function shopWith(filesFor) {
  const app = await shop();
  const book = await project(filesFor(app));
  onTestFinished(() => Promise.all([app.close(), book.remove()]));
  return { app, book };
}

test("with cdp the server works the app's own window under the same gates, and leaves it running", async () => {
  const vacated = await serve({});
  await vacated.close();
  const { app, book } = await shopWith(() => ({
    "manifest/manual.yaml": manual("", { app: { mode: "cdp", url: vacated.url } }),
    "manifest/10-help.yaml": getHelp,
  }));
  const args = [`--remote-debugging-port=${new URL(vacated.url).port}`];
  const desktop = await chromium.launchPersistentContext("", {
    executablePath: (await findBrowser({})).path,
    args,
  });
  onTestFinished(() => desktop.close());
  const [page] = desktop.pages();
  await page.goto(app.url);

  const { client, call } = await connect("stdio", book, ["--allow", "act,files"]);
  expect((await call("act", { steps: "click:item-add,click:item-save" })).codes).toEqual(["WRITE_BLOCKED"]);
  expect((await call("probe", { url: `${app.url}/about` })).text).toMatch(/^About/);
  expect((await call("run")).codes).toEqual([]);
  expect((await call("probe")).text).toMatch(/^Shop/);
  await client.close();
  expect([app.count("POST /api/items"), await page.title()]).toEqual([0, "Shop"]);
});

test("--url needs no project, and keeps the redactions of one that is there", async () => {
  const { app, book } = await shopWith(() => ({}));
  const { call } = await connect("stdio", book, ["--url", app.url, "--allow", "files"]);
  expect((await call("look", { text: true })).text).toContain("Key: [redacted] Add item Help");
  expect((await call("run")).codes).toEqual(["NO_PROJECT"]);
  await book.write("manifest/manual.yaml", manual(app.url, { redact: [{ testid: "help" }] }));
  await call("probe", { restart: true });
  expect((await call("look", { text: true })).text).toContain("Add item [redacted]");
});

test("an app that is down is one problem, and the server works again once it is back", async () => {
  const { app, book } = await shopWith(({ url }) => ({ "manifest/manual.yaml": manual(url) }));
  const { call } = await connect("stdio", book);
  await call("probe");
  await app.close();
  expect((await call("probe", { restart: true })).codes).toEqual(["APP_DOWN"]);
  await new Promise((resolve) => app.server.listen(new URL(app.url).port, "127.0.0.1", resolve));
  expect((await call("probe")).text).toMatch(/^Shop/);
});
