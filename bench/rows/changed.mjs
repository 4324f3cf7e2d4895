import { CHAPTERS, cli, compare, fullRun, prints } from "../harness.mjs";

export async function run() {
  const full = await fullRun("changed", CHAPTERS);
  const changed = { cwd: full.cwd, args: [cli, "run", "--changed"], verify: prints(/^20 unchanged\./) };
  await compare("run --changed, nothing changed / run", 0.15, changed, full);
}
