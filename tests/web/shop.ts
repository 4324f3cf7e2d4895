import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { lookup } from "mrmime";
import { afterAll } from "vitest";
import { launchBrowser } from "../../cli/driver/browser/launch.js";
import { manual, project, serve } from "../support/project.js";

const app = `<!doctype html><title>Shop</title><body style="font:16px sans-serif;margin:40px"><h1>Orders</h1>
  ${["New", "Save", "Send", "Print", "Done"].map((name) => `<button data-testid=${name.toLowerCase()}>${name}</button>`).join(" ")}`;

export const click = (testid, extra = {}) => ({ action: "click", testid, ...extra });
const picture = (testid, legend) => ({ action: "screenshot", annotate: [{ testid, legend }] });

export const ORDER = {
  title: { en: "Take an order", "zh-Hant": "新增訂單" },
  section: { en: "Selling", "zh-Hant": "銷售" },
  intro: { en: "Start here. Later you can [send an invoice](chapter:invoice).", "zh-Hant": "從這裡開始。" },
  steps: [
    click("new"),
    picture("new", "Starts a blank order"),
    click("save"),
    picture("save", "Keeps the quotation"),
    click("send", { heading: { en: "Tell the customer", "zh-Hant": "通知顧客" } }),
    picture("send", "Mails it"),
    click("done"),
  ],
};

/** Three chapters in two languages, each taller than a window, run and built. */
export async function publishedShop() {
  const server = await serve({ "/": app });
  const made = await project({
    "manifest/manual.yaml": manual(server.url, { title: "Shop guide", locales: ["en", "zh-Hant"] }),
    "manifest/10-order.yaml": ORDER,
    "manifest/20-invoice.yaml": {
      title: { en: "Send an invoice", "zh-Hant": "寄送發票" },
      section: ORDER.section,
      steps: [
        click("print"),
        picture("print", "On paper"),
        click("send"),
        picture("send", "By post"),
        click("done"),
      ],
    },
    // Its id is also that of the page's search field.
    "manifest/30-Search.yaml": {
      title: { en: "Close the day", "zh-Hant": "結帳" },
      steps: [click("done"), picture("done", "Locks the till")],
    },
  });
  const run = await made.json(["run"]);
  if (!run.ok) throw new Error(run.output);
  const built = await made.json(["build", "--to", "html,site,llms"]);
  const browser = await launchBrowser();
  const hosted = await host(made.path("output/site"));
  afterAll(() => Promise.all([browser.close(), hosted.close(), server.close(), made.remove()]));

  const onDisk = (file) => pathToFileURL(made.path(`output/${file}`)).href;
  const addresses = {
    "manual.html": (id, locale = "en") => `${onDisk(`${locale}/manual.html`)}#${id}`,
    "the site on disk": (id, locale = "en") => onDisk(`site/${locale}/${id}.html`),
    "the hosted site": (id, locale = "en") => `${hosted.url}/help/${locale}/${id}.html`,
  };
  return { made, built, browser, hosted, addresses };
}

export const devices = {
  desktop: { viewport: { width: 1280, height: 720 } },
  phone: { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true },
};

/** Serves a folder, and nothing else, under /help/. */
function host(folder) {
  const send = async (request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    const path = decodeURIComponent(pathname).replace(/\/$/, "/index.html");
    const bytes = path.startsWith("/help/") && (await readFile(folder + path.slice(5)).catch(() => false));
    response.writeHead(bytes ? 200 : 404, { "content-type": lookup(path) ?? "" }).end(bytes || "");
  };
  return serve(new Proxy({}, { get: () => send }));
}

/** A tab whose `faults` are its script errors and failed requests. */
export async function openTab(browser, url, options = {}) {
  const tab = await browser.newPage(options);
  const faults = [];
  tab.on("pageerror", (error) => faults.push(error.message));
  tab.on(
    "requestfailed",
    (request) => /ABORTED/.test(request.failure().errorText) || faults.push(request.url()),
  );
  tab.on("response", (response) => response.status() >= 400 && faults.push(response.url()));
  await tab.goto(url, { waitUntil: options.waitUntil });
  return Object.assign(tab, { faults, [Symbol.asyncDispose]: () => tab.close() });
}

export async function findings(tab) {
  await tab.evaluate(axe.source);
  const { violations } = await tab.evaluate("axe.run()");
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`);
}

export const step = (tab, number, id = "order") => tab.locator(`#${id} li.step`).nth(number - 1);
export const top = (locator) =>
  locator.evaluate((element) => Math.round(element.getBoundingClientRect().top));

export async function search(tab, words) {
  await tab.keyboard.press("/");
  await tab.getByRole("searchbox").fill(words);
}
