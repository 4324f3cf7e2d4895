import { isKind } from "../manifest/actions/index.js";
import { inLocale } from "../manifest/edition.js";
import { inChapter, inStep } from "../manifest/positions.js";
import type { PlannedStep } from "../manifest/project.js";
import { namedBy } from "../manifest/targets.js";
import type { Subject } from "../output/subjects.js";
import { recordedStep } from "../record/step-ids.js";
import { probeCommand } from "../report/next.js";
import { error, type Problem } from "../report/problem.js";

/** The last step that sent a write. A write that comes late belongs to the last thing that the reader did. */
function lastWriter({ chapter, record }: Subject): PlannedStep | undefined {
  const sent = record?.traffic.writes.at(-1)?.step ?? 0;
  return chapter.plan.findLast(({ step, number }) => isKind(step, "operate") && number <= sent);
}

/** The first step that does more than lead to another screen. */
function firstChange({ chapter, record }: Subject): PlannedStep | undefined {
  return chapter.plan.find((planned) => {
    const { step } = planned;
    if (!isKind(step, "operate")) return false;
    const fingerprint = recordedStep(record, planned)?.snapshots.find(
      ({ slot }) => slot.length === 0,
    )?.fingerprint;
    const role = fingerprint?.role ?? namedBy(step)?.role;
    const inNavigation = fingerprint?.ancestors.some((ancestor) => ancestor.role === "navigation");
    return role !== "link" && role !== "tab" && !inNavigation;
  });
}

export function reviewTask(subject: Subject): Problem[] {
  const { chapter, edition } = subject;
  const change = lastWriter(subject) ?? firstChange(subject);
  if (!change || chapter.readOnly) return [];
  const problems: Problem[] = [];
  if (!inLocale(chapter.outcome, edition)?.trim() && !chapter.prose[edition.locale]) {
    const message =
      "This task never says what it achieves. Add `outcome:` with a sentence on what the reader sees when it is done.";
    problems.push(error("REVIEW_NO_OUTCOME", message, inChapter(chapter, "title")));
  }
  // Writes are known by the chapter's step number, which all the steps of a flow share.
  const later = chapter.plan.filter(({ number }) => number >= change.number);
  const afterChange = later.slice(later.findIndex(({ step }) => isKind(step, "operate")));
  if (!afterChange.some(({ step }) => isKind(step, "check"))) {
    const last = chapter.plan.findLast(({ step }) => isKind(step, "operate")) ?? change;
    const message = `Nothing checks that this task worked. After step ${last.number}, add an \`expect\` for what the app shows when it has.`;
    const next = [probeCommand(subject, last.number)];
    problems.push(error("REVIEW_NO_CHECK", message, { ...inStep(chapter, last), next }));
  }
  return problems;
}
