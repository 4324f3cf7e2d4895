import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { BufferSource, Input, MP4 } from "mediabunny";
import { cli, fullRun, prints, report, rounds } from "../harness.mjs";
import { alternate } from "../measure.mjs";

export async function run() {
  const { cwd } = await fullRun("video", 1, { video: true });
  const build = {
    cwd,
    args: [cli, "build", "--to", "video"],
    clear: ["output/en/videos"],
    verify: prints(/order-1\.mp4/),
  };
  const [{ seconds }] = await alternate(rounds, [build]);
  const source = new BufferSource(await readFile(join(cwd, "output/en/videos/order-1.mp4")));
  const length = await new Input({ source, formats: [MP4] }).computeDuration();
  report("build a video / play it", seconds, length, "s", 1);
}
