import { CHAPTERS, compare, fullRun, script, url } from "../harness.mjs";
import { CALLOUTS } from "../work.mjs";

export async function run() {
  const theirs = await script("tuned", CHAPTERS, url, CHAPTERS, ...CALLOUTS);
  await compare("run / three workers and sharp", undefined, await fullRun("tuned", CHAPTERS), theirs);
}
