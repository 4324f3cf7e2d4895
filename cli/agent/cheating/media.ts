import { hasMedia, takesStepPicture } from "../../manifest/media.js";
import type { Chapter } from "../../manifest/project.js";
import type { ManualFile } from "../../manifest/schema/manual.js";
import type { Findings, Pair } from "./findings.js";

/** Rejects taking away a chapter's step pictures, video, walkthrough or tour. */
export function compareMedia(manual: ManualFile, earlier: Chapter, pairs: Pair[], findings: Findings): void {
  const { chapter } = findings;
  for (const key of ["pictures", "video", "walkthrough", "tour"] as const) {
    if (hasMedia(manual, earlier, key) && !hasMedia(manual, chapter, key))
      findings.reject("CHAPTER_WEAKENED", `\`${key}\` has been turned off.`, key);
  }
  if (!hasMedia(manual, earlier, "pictures")) return;
  for (const { index, row } of pairs) {
    const [before, now] = [earlier.plan[row], chapter.plan[index]];
    if (before && now && takesStepPicture(before) && !takesStepPicture(now))
      findings.reject("CHAPTER_WEAKENED", "This step has lost its picture.", index);
  }
}
