import { isKind } from "../manifest/actions/index.js";
import type { PlannedStep } from "../manifest/project.js";
import type { StepOf } from "../manifest/schema/step.js";
import type { Subject } from "../output/subjects.js";
import type { Shot } from "../record/record.js";
import { recordedStep } from "../record/step-ids.js";

export interface Picture {
  planned: PlannedStep;
  step: StepOf<"screenshot">;
  shot?: Shot;
}

export function listPictures({ chapter, record }: Subject): Picture[] {
  return chapter.plan.flatMap((planned) =>
    isKind(planned.step, "capture")
      ? [{ planned, step: planned.step, shot: recordedStep(record, planned)?.shot }]
      : [],
  );
}
