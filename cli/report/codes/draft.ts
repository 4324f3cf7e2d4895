import type { CodeTable } from "./shape.js";

export const draftCodes = {
  PROOF_INCOMPLETE: [1, "A recorded chapter was not replayed to its end, as when there is no `app.reset`."],
  DRAFT_DOUBTFUL: [1, "A recorded chapter has something that a person should look at."],
  FLOW_INVALID: [2, "The file of `record --from` is not a flow from Chrome's Recorder."],
  FLOW_UNSUPPORTED: [2, "A step of a flow from Chrome's Recorder has no counterpart in a chapter."],
  FLOW_FAILED: [1, "A step of a flow from Chrome's Recorder could not be performed in the app."],
} as const satisfies CodeTable;
