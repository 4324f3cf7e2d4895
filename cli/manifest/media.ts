import { type Action, definitionFor, isKind } from "./actions/index.js";
import type { Chapter, PlannedStep } from "./project.js";
import type { ManualFile } from "./schema/manual.js";

/** The keys that manual.yaml sets for every chapter, and a chapter for itself. */
export type MediaKey = "pictures" | "video" | "walkthrough" | "tour";

/** Which frames a run takes: the one that each step picture needs, or those before and after every step. */
export type FrameLevel = "steps" | "all";

export function hasMedia(manual: ManualFile, chapter: Chapter, key: MediaKey): boolean {
  const value = chapter[key] ?? manual[key];
  const usesApp = chapter.plan.some(({ step }) => !isKind(step, "remark", "illustration"));
  return usesApp && (value === true || value === "steps");
}

export function frameLevel(manual: ManualFile, chapter: Chapter): FrameLevel | undefined {
  if (hasMedia(manual, chapter, "video") || hasMedia(manual, chapter, "walkthrough")) return "all";
  return hasMedia(manual, chapter, "pictures") ? "steps" : undefined;
}

/** Whether a step can get a step picture: it has a sentence, and has not opted out. */
export function takesStepPicture({ step, via }: PlannedStep): boolean {
  const say = via?.say ?? step.say;
  if (say === false || (step.picture ?? via?.picture) === false) return false;
  return definitionFor(step).sentence !== undefined || (say !== undefined && via?.say === undefined);
}

/** Such a step is pictured after it is done, with the value in its field. Any other is pictured before. */
export function fillsField(step: { action: Action }): boolean {
  const { entersValue } = definitionFor(step);
  return isKind(step, "operate") && (entersValue === "typed" || entersValue === "chosen");
}
