import type { ProbeOptions } from "../authoring/probe.js";
import { probeInWarmBrowser } from "../authoring/warm/client.js";
import { describeListing, type Listing } from "../driver/targets/index.js";
import type { Command } from "./command.js";

export default {
  execute: async (options, context) =>
    (await probeInWarmBrowser(context, options)) ??
    (await import("../authoring/probe.js")).probeScreen(context, options),
  describe: describeListing,
} satisfies Command<ProbeOptions, Listing>;
