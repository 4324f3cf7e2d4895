import { setTimeout as sleep } from "node:timers/promises";
import type { StartedDownload } from "../window/downloads.js";
import { ignorePageGone } from "../window/page-bridge.js";
import { failStep, type StepContext } from "./context.js";

/** Waits for the downloads that the step began, and fails if one does. One that outlasts the timeout is left to run. */
export async function finishDownloads(context: StepContext): Promise<StartedDownload[]> {
  const { bridge, downloads, timeout } = context;
  const counts = await bridge
    .eachFrame((frame) => bridge.call(frame, "takeDownloadCount"))
    .catch(ignorePageGone);
  // A desktop app saves files by itself, and tells us nothing.
  const expected = context.desktop ? 0 : (counts ?? []).reduce((sum, count) => sum + count, 0);
  const started = await downloads.take(expected, performance.now() + timeout);
  for (const { name, failure } of started) {
    context.log("waiting for a download");
    const reason = await Promise.race([failure, sleep(timeout, undefined, { ref: false })]);
    if (reason) failStep("DOWNLOAD_FAILED", `The download of ${JSON.stringify(name)} failed: ${reason}.`);
  }
  return started;
}
