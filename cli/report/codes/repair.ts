import type { CodeTable } from "./shape.js";

export const repairCodes = {
  REPAIR_UNSURE: [1, "A target is broken, and no repair has strong enough evidence."],
  REPAIR_NO_LOCK: [1, "A step cannot be repaired, because the lock does not say which element it meant."],
  REPAIR_WRITES_DIFFER: [
    1,
    "A chapter that `repair` replayed sends other writes than the lock has. A warning.",
  ],
  REPAIR_FILE_CHANGED: [1, "A manifest was saved while `repair` was working on it."],
} as const satisfies CodeTable;
