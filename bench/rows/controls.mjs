import { join } from "node:path";
import { compare, lockedRun, scratch, url } from "../harness.mjs";
import { writeInventoryManual } from "../work.mjs";

async function chapterAmong(controls) {
  const address = `${url}inventory?controls=${controls}`;
  return lockedRun(await writeInventoryManual(join(scratch, `controls-${controls}`), address), 2);
}

export async function run() {
  await compare("a chapter, 5,000 controls / 500", 3, await chapterAmong(5000), await chapterAmong(500));
}
