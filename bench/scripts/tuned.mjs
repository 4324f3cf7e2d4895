// A script written for speed: three workers, one raw capture a chapter, and the callouts drawn with sharp.
import { mkdir } from "node:fs/promises";
import { chromium } from "playwright";
import sharp from "sharp";

const [executablePath, url, count, ...callouts] = process.argv.slice(2);
const PADDING = 12;
const browser = await chromium.launch({ executablePath });
await mkdir("output", { recursive: true });

async function chapter(number) {
  const context = await browser.newContext({ viewport: { width: 1600, height: 900 } });
  const page = await context.newPage();
  const cdp = await context.newCDPSession(page);
  await page.goto(url);
  await page.getByTestId("order-add").click();
  const [dialog, ...marks] = await Promise.all(
    ["order-dialog", ...callouts].map((testid) => page.getByTestId(testid).boundingBox()),
  );
  const { data } = await cdp.send("Page.captureScreenshot", { optimizeForSpeed: true });
  await context.close();
  const [left, top] = [dialog.x, dialog.y].map((edge) => Math.round(edge) - PADDING);
  const [width, height] = [dialog.width, dialog.height].map((side) => Math.round(side) + 2 * PADDING);
  const shapes = marks.map(
    (box, index) =>
      `<rect x="${box.x}" y="${box.y}" width="${box.width}" height="${box.height}" fill="none" stroke="red"/>` +
      `<text x="${box.x - 14}" y="${box.y + 14}" fill="red">${index + 1}</text>`,
  );
  const svg = `<svg width="${width}" height="${height}" viewBox="${left} ${top} ${width} ${height}">${shapes.join("")}</svg>`;
  await sharp(Buffer.from(data, "base64"))
    .extract({ left, top, width, height })
    .composite([{ input: Buffer.from(svg) }])
    .toFile(`output/${number}.png`);
}

let next = 1;
async function work() {
  while (next <= Number(count)) await chapter(next++);
}
await Promise.all([work(), work(), work()]);
await browser.close();
