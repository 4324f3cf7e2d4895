import { join } from "node:path";
import { cli, compare, prints, scratch, url } from "../harness.mjs";
import { writeManual } from "../work.mjs";

export async function run() {
  const cwd = await writeManual(join(scratch, "validate"), url, 30);
  const validate = { cwd, args: [cli, "validate"], verify: prints(/30 chapters/) };
  await compare("validate, 30 chapters / node -e 0", 10, validate, { cwd, args: ["-e", "0"] });
}
