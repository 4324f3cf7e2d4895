import { isDeepStrictEqual } from "node:util";
import { isKind } from "../../manifest/actions/index.js";
import { type Edition, inLocale } from "../../manifest/edition.js";
import type { ControlDescription, ControlKind } from "../../record/description.js";
import type { StepRecord, TargetSnapshot } from "../../record/record.js";
import type { PerformedStep } from "./model.js";

const KIND_BY_ROLE: Record<string, ControlKind> = {
  button: "button",
  textbox: "field",
  searchbox: "field",
  spinbutton: "field",
  checkbox: "checkbox",
  switch: "checkbox",
  combobox: "list",
  listbox: "list",
};

/** The element that a step names at `slot`. A Record may have no more of it than its label and role. */
export function controlAt(
  { snapshots, label }: StepRecord,
  ...slot: TargetSnapshot["slot"]
): ControlDescription | undefined {
  const snapshot = snapshots.find((each) => isDeepStrictEqual(each.slot, slot));
  const name = slot.length === 0 ? (label ?? snapshot?.label) : snapshot?.label;
  if (snapshot?.description || name === undefined) return snapshot?.description;
  return { kind: KIND_BY_ROLE[snapshot?.fingerprint.role ?? ""] ?? "item", name, places: [] };
}

/** A panel without a title is known by its texts, while a field's are no name for it. */
export function markName(record: StepRecord, index: number): string {
  const control = controlAt(record, "annotate", index);
  return (
    control?.name || (!control || control.kind === "item" ? (record.shot?.marks[index]?.label ?? "") : "")
  );
}

function writtenLabel(
  { step }: PerformedStep,
  { slot }: TargetSnapshot,
  edition: Edition,
): string | undefined {
  const annotation =
    isKind(step, "capture") && slot[0] === "annotate" ? step.annotate?.[Number(slot[1])] : undefined;
  return inLocale(slot.length === 0 && "label" in step ? step.label : annotation?.label, edition);
}

/** One test id may be **Add** in one dialog and **Save** in the next, so the words must agree too. */
function isSameControl(a: TargetSnapshot, b: TargetSnapshot): boolean {
  const [first, second] = [a, b].map(({ description, label }) => description?.name ?? label);
  const isSameElement =
    isDeepStrictEqual(a.target, b.target) ||
    (a.label !== "" && isDeepStrictEqual(a.fingerprint, b.fingerprint));
  return first === second && isSameElement;
}

/** A `label` corrects the name of its control wherever the chapter names that control. */
export function withCorrectedNames(performed: PerformedStep[], edition: Edition): PerformedStep[] {
  const corrections = performed.flatMap((each) =>
    each.record.snapshots.flatMap((snapshot) => {
      const name = writtenLabel(each, snapshot, edition);
      return name === undefined ? [] : { snapshot, name };
    }),
  );
  return performed.map((each) => {
    const snapshots = each.record.snapshots.map((snapshot): TargetSnapshot => {
      const name =
        writtenLabel(each, snapshot, edition) ??
        corrections.find((other) => isSameControl(other.snapshot, snapshot))?.name;
      const control = controlAt(each.record, ...snapshot.slot);
      if (name === undefined || !control) return snapshot;
      return { ...snapshot, description: { ...control, name, source: "author" } };
    });
    return { ...each, record: { ...each.record, snapshots } };
  });
}
