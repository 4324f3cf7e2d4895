import type { Chapter, PlannedStep } from "../manifest/project.js";
import type { ChapterRecord, StepRecord } from "./record.js";

/** What a run saw of a step. Nothing when the run did not get that far, or the step is newer than the Record. */
export function recordedStep(record: ChapterRecord | undefined, { id }: PlannedStep): StepRecord | undefined {
  return id === undefined ? undefined : record?.steps.find(({ stepId }) => stepId === id);
}

/** For a Record whose steps are known to be those of the chapter, in order, such as a fresh one without ids. */
export function withStepIds(record: ChapterRecord, { plan }: Pick<Chapter, "plan">): ChapterRecord {
  return { ...record, steps: record.steps.map((step, index) => ({ ...step, stepId: plan[index]?.id })) };
}
