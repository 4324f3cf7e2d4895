import { type DraftResult, describeDraft } from "../authoring/draft/index.js";
import { type RecordOptions, recordChapter } from "../authoring/record/index.js";
import type { Command } from "./command.js";

export default {
  execute: (options, context) => recordChapter(context, options),
  describe: describeDraft,
} satisfies Command<RecordOptions, DraftResult>;
