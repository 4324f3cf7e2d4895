import { type ProbeOptions, probeScreen } from "../authoring/probe.js";
import { describeListing, type Listing } from "../driver/targets/index.js";
import type { Command } from "./command.js";

export default {
  execute: (options, context) => probeScreen(context, options),
  describe: describeListing,
} satisfies Command<ProbeOptions, Listing>;
