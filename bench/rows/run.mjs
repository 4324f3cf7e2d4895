import { CHAPTERS, compare, fullRun, script, url } from "../harness.mjs";

export async function run() {
  const theirs = await script("baseline", CHAPTERS, url, CHAPTERS);
  await compare("run / plain Playwright", 0.75, await fullRun("run", CHAPTERS), theirs);
}
