import { isKind } from "../manifest/actions/index.js";
import { inEdition, inStep } from "../manifest/positions.js";
import type { Subject } from "../output/subjects.js";
import { recordedStep } from "../record/step-ids.js";
import { type Problem, warning } from "../report/problem.js";

/** With no label to quote, a step's sentence falls back on a noun: "Click the button." */
export function reviewSentences({ chapter, edition, record }: Subject): Problem[] {
  return chapter.plan.flatMap((planned) => {
    const { step, via } = planned;
    const seen = recordedStep(record, planned);
    if (!isKind(step, "operate") || "key" in step) return [];
    if (step.say !== undefined || via?.say !== undefined) return [];
    if (seen?.label?.trim() || !seen?.snapshots.some(({ slot }) => slot.length === 0)) return [];
    const message =
      "This step's element has no words on screen, so its sentence cannot tell the reader which one is meant. Describe it with `say`, as in `say: Click the gear at the top right.`";
    return [warning("REVIEW_UNNAMED_STEP", message, { ...inStep(chapter, planned), ...inEdition(edition) })];
  });
}
