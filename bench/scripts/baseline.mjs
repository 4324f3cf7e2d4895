// What one would write by hand: a fresh context a chapter, and no callouts.
import { chromium } from "playwright";

const [executablePath, url, count] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
for (let chapter = 1; chapter <= Number(count); chapter++) {
  const context = await browser.newContext({ viewport: { width: 1600, height: 900 } });
  const page = await context.newPage();
  await page.goto(url);
  await page.getByTestId("order-add").click();
  await page.getByTestId("order-dialog").screenshot({ path: `output/${chapter}.png` });
  await context.close();
}
await browser.close();
