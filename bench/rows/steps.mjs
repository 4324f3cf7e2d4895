import { CHAPTERS, compare, fullRun } from "../harness.mjs";

export async function run() {
  const pictured = await fullRun("steps", CHAPTERS, { pictures: "steps" });
  await compare("run with pictures: steps / without", 1.5, pictured, await fullRun("plain", CHAPTERS));
}
