import { isKind } from "../../manifest/actions/index.js";
import type { PerformedStep, ProcedureStep } from "./model.js";

function isPlain({ say, followUps, heldKeys, controls }: ProcedureStep): boolean {
  return say === undefined && followUps.length === 0 && !heldKeys && controls.length > 0;
}

/** Whether the control of `next` came into view through the step before it, with nothing shown or said between. */
function wasOpenedBy(last: ProcedureStep, next: ProcedureStep, performed: PerformedStep[]): boolean {
  const [from, to] = [last.sources.at(-1), next.sources[0]];
  if (!from || !to) return false;
  const between = performed.slice(performed.indexOf(from) + 1, performed.indexOf(to));
  const isQuiet = ({ step }: PerformedStep): boolean => isKind(step, "check") && step.heading === undefined;
  const own = to.record.snapshots.find(({ slot }) => slot.length === 0)?.fingerprint;
  const wasThere = from.record.screen?.controls.some(
    ({ fingerprint }) =>
      fingerprint.role === own?.role && fingerprint.label === own.label && fingerprint.testid === own.testid,
  );
  return (
    between.every(isQuiet) &&
    to.step.heading === undefined &&
    !wasThere &&
    from.record.route === to.record.route
  );
}

function join(last: ProcedureStep, next: ProcedureStep): ProcedureStep | undefined {
  const [opener, chosen] = [last.controls.at(-1), next.controls[0]];
  const opens = last.verbs.includes("click") || last.verbs.includes("hover");
  const chooses =
    next.verbs.includes("click") || (next.verbs.includes("hover") && next.controls[0]?.kind === "menuItem");
  if (!opener || !chosen || !opens || !chooses || !isPlain(last) || next.say !== undefined || next.heldKeys)
    return undefined;
  const both = {
    ...next,
    stepIds: [...last.stepIds, ...next.stepIds],
    sources: [...last.sources, ...next.sources],
  };
  if (chosen.kind === "option" && chosen.name && opener.kind === "list")
    return {
      ...both,
      verbs: ["select"],
      controls: [opener],
      value: { kind: "options", texts: [chosen.name] },
    };
  const isEntry =
    ["button", "link", "menuItem", "item", "toggleButton", "list"].includes(opener.kind) &&
    (opener.name || opener.icon);
  if (chosen.kind !== "menuItem" || !isEntry) return undefined;
  return { ...both, verbs: ["selectPath", ...next.verbs], controls: [...last.controls, chosen] };
}

/** Makes one step of the clicks that go through a menu, and of opening a list and choosing from it. */
export function joinSteps(steps: ProcedureStep[], performed: PerformedStep[]): ProcedureStep[] {
  const joined: ProcedureStep[] = [];
  for (const step of steps) {
    const last = joined.at(-1);
    const both = last && wasOpenedBy(last, step, performed) ? join(last, step) : undefined;
    if (both) joined.pop();
    joined.push(both ?? step);
  }
  return joined;
}
