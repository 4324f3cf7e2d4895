import type { Page } from "playwright";
import type { Paper } from "../paper.js";

const PIXELS_PER_POINT = 96 / 72;

/** Makes a picture up to a quarter smaller where that saves it from leaving much of the page before it empty. */
export async function fitPictures(page: Page, { width, height, margin }: Paper): Promise<void> {
  await page.emulateMedia({ media: "print" });
  await page.evaluate(shrinkToFillPages, {
    width: (width - 2 * margin.side) * PIXELS_PER_POINT,
    // A little short, so that what fits here also fits after the printer's rounding.
    height: (height - margin.top - margin.bottom) * PIXELS_PER_POINT - 3,
    scales: [0.75, 0.8, 0.85, 0.9, 0.95],
    leastGap: 0.25,
  });
}

/** Runs in the page. Columns of a page's size break where pages do, and unlike pages they can be measured. */
function shrinkToFillPages(options: {
  width: number;
  height: number;
  scales: number[];
  leastGap: number;
}): void {
  const { width, height, scales, leastGap } = options;
  const main = document.querySelector("main") as HTMLElement;
  const blocks = [...main.querySelectorAll<HTMLElement>("p, figure, tr, pre")];
  const forced = [...main.querySelectorAll<HTMLElement>("section, h1, h2, h3")].filter(
    (element) => getComputedStyle(element).breakBefore === "page",
  );
  for (const element of forced) element.style.breakBefore = "column";
  main.style.cssText = `width:${width}px;height:${height}px;columns:${width}px;column-gap:0;column-fill:auto`;
  const origin = main.getBoundingClientRect();
  const locate = (element: Element) => {
    const box = [...element.getClientRects()].at(-1) ?? origin;
    const column = Math.round(Math.abs(box.x + box.width / 2 - origin.x - width / 2) / width);
    return { column, bottom: box.bottom - origin.top };
  };
  for (const [index, block] of blocks.entries()) {
    const image = block.querySelector<HTMLElement>("figure img[style]");
    if (!image) continue;
    const { column } = locate(block);
    const before = blocks.findLast((other, at) => at < index && locate(other).column < column);
    if (!before || locate(before).bottom > (1 - leastGap) * height) continue;
    // A chapter's closing sentence is not to be left alone on the next page.
    const next = blocks.slice(index + 1).find((other) => !block.contains(other));
    const last = next?.matches("section > p:last-child") ? next : block;
    const full = image.style.width;
    let fitting = full;
    for (const scale of scales) {
      image.style.width = `calc(${full} * ${scale})`;
      if (locate(last).column >= column) break;
      fitting = image.style.width;
    }
    image.style.width = fitting;
  }
  main.style.cssText = "";
  for (const element of forced) element.style.breakBefore = "";
}
