import { PDFArray, PDFDict, PDFDocument, PDFName } from "pdf-lib";
import type { Browser, Page } from "playwright";
import { errorSummary } from "../../driver/browser/index.js";
import { command } from "../../report/next.js";
import { fail } from "../../report/problem.js";
import type { Book } from "../document/book.js";
import { addOutline } from "./outline.js";
import { printableHtml } from "./pages.js";

/** Answered from memory. Pictures stay out of the HTML, which for a long manual would be too large to send. */
const ORIGIN = "http://manual.invalid";

type Files = Map<string, { contentType: string; body: Buffer | string }>;

export async function writePdf(book: Book, browser: Browser): Promise<Uint8Array> {
  const files: Files = new Map();
  const html = await printableHtml(book, ({ picture }) => {
    const address = `${ORIGIN}/${files.size}.png`;
    files.set(address, { contentType: "image/png", body: Buffer.from(picture.png) });
    return address;
  });
  files.set(`${ORIGIN}/`, { contentType: "text/html", body: html });
  const printed = await print(browser, files).catch((cause) =>
    fail("BROWSER_CRASHED", `The browser could not print ${book.edition.name}: ${errorSummary(cause)}`, {
      next: [command("doctor")],
    }),
  );
  return finished(printed, book);
}

async function print(browser: Browser, files: Files): Promise<Uint8Array> {
  const page = await browser.newPage();
  try {
    await page.route("**", (route) => route.fulfill(files.get(route.request().url()) ?? { status: 404 }));
    await page.goto(ORIGIN, { timeout: 0 });
    await numberContents(page);
    return await page.pdf({ preferCSSPageSize: true, printBackground: true, tagged: true });
  } finally {
    await page.close();
  }
}

/** Chromium has no `target-counter`, so a draft without pictures shows where each chapter falls. */
async function numberContents(page: Page): Promise<void> {
  await page.evaluate(async () => {
    await document.fonts.ready;
    for (const image of document.images) image.style.visibility = "hidden";
  });
  const numbers = await pagesOfAnchors(await page.pdf({ preferCSSPageSize: true }));
  await page.evaluate((numbers) => {
    for (const image of document.images) image.style.visibility = "";
    for (const entry of document.querySelectorAll<HTMLElement>("[data-anchor]")) {
      entry.textContent = String(numbers[entry.dataset.anchor ?? ""]);
    }
  }, numbers);
}

async function pagesOfAnchors(bytes: Uint8Array): Promise<Record<string, number>> {
  const pdf = await PDFDocument.load(bytes);
  const pages: unknown[] = pdf.getPages().map((page) => page.ref);
  const destinations = destinationsOf(pdf);
  return Object.fromEntries(
    destinations
      .keys()
      .map((name) => [name.decodeText(), pages.indexOf(destinations.lookup(name, PDFArray).get(0)) + 1]),
  );
}

function destinationsOf(pdf: PDFDocument): PDFDict {
  return pdf.catalog.lookup(PDFName.of("Dests"), PDFDict);
}

/** With bookmarks, and without dates, so that the same manual gives the same bytes. */
async function finished(bytes: Uint8Array, book: Book): Promise<Uint8Array> {
  const pdf = await PDFDocument.load(bytes, { updateMetadata: false });
  const info = pdf.context.lookup(pdf.context.trailerInfo.Info, PDFDict);
  for (const key of ["CreationDate", "ModDate"]) info.delete(PDFName.of(key));
  addOutline(pdf, book, destinationsOf(pdf));
  pdf.setCreator("manualwright");
  return pdf.save({ useObjectStreams: false });
}
