import { PDFDict, PDFDocument, PDFName } from "pdf-lib";
import type { Browser, Page } from "playwright";
import { errorSummary } from "../../driver/browser/index.js";
import type { Chunks } from "../../record/hash.js";
import { command } from "../../report/next.js";
import { Failure, fail } from "../../report/problem.js";
import type { Book } from "../document/book.js";
import type { Picture } from "../document/tree.js";
import { paperLayout } from "../paper.js";
import { fitPictures } from "./fit.js";
import { addOutline } from "./outline.js";
import { printableHtml, runningTitleCss } from "./pages.js";
import { findPlaceholders, placeholderPng, replacePlaceholders } from "./pictures.js";
import { findAnchors } from "./places.js";
import { serialise } from "./serialise.js";

/** Every request of the page is answered here, and none reaches the network. */
const ORIGIN = "http://manual.invalid";

export async function writePdf(book: Book, browser: Browser): Promise<Chunks> {
  const pictures: Picture[] = [];
  const html = await printableHtml(
    book,
    ({ picture }) => `${ORIGIN}/placeholder/${pictures.push(picture) - 1}`,
  );
  const printed = await print(browser, book, html, pictures).catch((cause) => {
    if (cause instanceof Failure) throw cause;
    return fail(
      "BROWSER_CRASHED",
      `The browser could not print ${book.edition.name}: ${errorSummary(cause)}`,
      {
        next: [command("doctor")],
      },
    );
  });
  const pdf = await PDFDocument.load(printed, { updateMetadata: false });
  await replacePlaceholders(pdf, pictures);
  addOutline(pdf, book);
  // Without dates, the same manual gives the same bytes.
  const info = pdf.context.lookup(pdf.context.trailerInfo.Info, PDFDict);
  for (const key of ["CreationDate", "ModDate"]) info.delete(PDFName.of(key));
  pdf.setCreator("manualwright");
  return serialise(pdf);
}

async function print(browser: Browser, book: Book, html: string, pictures: Picture[]): Promise<Uint8Array> {
  const page = await browser.newPage();
  try {
    await page.route("**", async (route) => {
      const url = route.request().url();
      if (url === `${ORIGIN}/`) return route.fulfill({ contentType: "text/html", body: html });
      const [, kind, index] = url.startsWith(`${ORIGIN}/`) ? new URL(url).pathname.split("/") : [];
      const picture = pictures[Number(index)];
      if (!picture) return route.fulfill({ status: 404 });
      const body = kind === "placeholder" ? await placeholderPng(Number(index)) : Buffer.from(picture.png);
      return route.fulfill({ contentType: "image/png", body });
    });
    await page.goto(ORIGIN, { timeout: 0 });
    await page.evaluate(() => document.fonts.ready.then(() => {}));
    await fitPictures(page, paperLayout(book.project));
    // Chromium has neither `target-counter` nor `string-set`, so a draft shows where each chapter falls.
    const draft = await PDFDocument.load(await page.pdf({ preferCSSPageSize: true, printBackground: true }));
    await numberPages(page, book, draft);
    await restoreRasterised(page, draft);
    return await page.pdf({ preferCSSPageSize: true, printBackground: true, tagged: true });
  } finally {
    await page.close();
  }
}

async function numberPages(page: Page, book: Book, draft: PDFDocument): Promise<void> {
  const places = findAnchors(draft);
  await page.addStyleTag({ content: runningTitleCss(book, places, draft.getPageCount()) });
  await page.evaluate((places) => {
    for (const entry of document.querySelectorAll<HTMLElement>("[data-anchor]")) {
      entry.textContent = String(places[entry.dataset.anchor ?? ""]?.page ?? "");
    }
  }, places);
}

/** A style such as a filter makes Chromium redraw an image, and then only the picture itself will do. */
async function restoreRasterised(page: Page, draft: PDFDocument): Promise<void> {
  const intact = findPlaceholders(draft).map(({ index }) => `${ORIGIN}/placeholder/${index}`);
  await page.evaluate(async (intact) => {
    const lost = [...document.images].filter(
      ({ src }) => /^http.*\/placeholder\//.test(src) && !intact.includes(src),
    );
    for (const image of lost) {
      await new Promise((resolve, reject) =>
        Object.assign(image, {
          onload: resolve,
          onerror: reject,
          src: image.src.replace("/placeholder/", "/picture/"),
        }),
      );
    }
  }, intact);
}
