import { join } from "node:path";
import { compare, fullRun, prints, scratch, url } from "../harness.mjs";
import { writeManual } from "../work.mjs";

export async function run() {
  const passing = await fullRun("passing", 1);
  const cwd = await writeManual(join(scratch, "misspelt"), url, 1, "order-ad");
  const failing = { ...passing, cwd, exitCode: 1, verify: prints(/TARGET_NOT_FOUND/) };
  await compare("misspelt test id / passing", 1.5, failing, passing);
}
