import { fullRun, report, rounds } from "../harness.mjs";
import { alternate } from "../measure.mjs";

export async function run() {
  const commands = [await fullRun("large", 300), await fullRun("small", 30)];
  const [large, small] = await alternate(
    Math.min(rounds, 3),
    commands.map((each) => ({ ...each, memory: true })),
  );
  report("time a chapter, 300 chapters / 30", large.seconds / 300, small.seconds / 30, "s", 1.15);
  report("peak memory, 300 chapters / 30", large.megabytes, small.megabytes, "MB", 1.3);
}
