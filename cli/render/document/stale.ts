import { diffArrays } from "diff";
import { isKind } from "../../manifest/actions/index.js";
import type { Chapter } from "../../manifest/project.js";
import type { ChapterRecord, StepRecord } from "../../record/record.js";
import { withStepIds } from "../../record/step-ids.js";

/**
 * An old Record and today's chapter, cut down to the steps that they share so that they line up again.
 * Notes and supplied pictures need no run, so new ones stay.
 */
export function linedUp(
  chapter: Chapter,
  record: ChapterRecord,
): { chapter: Chapter; record: ChapterRecord } {
  const changes = diffArrays(
    record.steps.map(({ action, shot }) => `${action} ${shot?.name}`),
    chapter.plan.map(({ step, shot }) => `${step.action} ${isKind(step, "capture") ? shot : undefined}`),
  );
  const [old, wanted] = [[...record.steps], [...chapter.plan]];
  const plan: Chapter["plan"] = [];
  const steps: StepRecord[] = [];
  for (const { added, removed, count } of changes) {
    const seen = added ? [] : old.splice(0, count);
    for (const [index, planned] of (removed ? [] : wanted.splice(0, count)).entries()) {
      const { action } = planned.step;
      if (added && !isKind({ action }, "remark", "illustration")) continue;
      plan.push(planned);
      steps.push(seen[index] ?? { number: planned.number, action, route: "", snapshots: [] });
    }
  }
  return { chapter: { ...chapter, plan }, record: withStepIds({ ...record, steps }, { plan }) };
}
