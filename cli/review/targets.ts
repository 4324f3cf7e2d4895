import { isKind, referencesIn } from "../manifest/actions/index.js";
import { targetFault } from "../manifest/checks/brittle-targets.js";
import { inStep } from "../manifest/positions.js";
import type { Path } from "../manifest/project.js";
import type { Step } from "../manifest/schema/step.js";
import type { Reference, Target } from "../manifest/schema/target.js";
import { namedBy, referredBy } from "../manifest/targets.js";
import type { Subject } from "../output/subjects.js";
import { probeCommand } from "../report/next.js";
import { error, type Problem, warning } from "../report/problem.js";

/** Each element that a step names, with the place in the step where it does. */
export function listTargets(step: Step): [Path, Target | undefined][] {
  const found: [Path, Target | undefined][] = [[[], namedBy(step)]];
  const refer = (path: Path, reference?: Reference) => found.push([path, reference && referredBy(reference)]);
  for (const [key, reference] of referencesIn(step)) refer([key], reference);
  if (!isKind(step, "capture")) return found;
  if (Array.isArray(step.clip)) for (const [index, clip] of step.clip.entries()) refer(["clip", index], clip);
  else if (step.clip && !("x" in step.clip)) refer(["clip"], step.clip);
  for (const key of ["hide", "reveal"] as const)
    for (const [index, reference] of (step[key] ?? []).entries()) refer([key, index], reference);
  for (const key of ["annotate", "redact"] as const) {
    for (const [index, entry] of (step[key] ?? []).entries()) found.push([[key, index], namedBy(entry)]);
  }
  return found;
}

export function reviewTargets({ chapter }: Subject): Problem[] {
  return chapter.plan.flatMap((planned) =>
    listTargets(planned.step).flatMap(([path, target]) => {
      const fault = target && targetFault(target);
      if (!fault) return [];
      const problem = fault.severity === "error" ? error : warning;
      const message = `${fault.reason}, so a small change in the app breaks it or points it elsewhere. Name the element by a lasting test id or by role and name, narrowed with \`within\` or \`hasText\`.`;
      const next = [probeCommand({ chapter }, planned.number - 1, "--all")];
      return [
        problem("REVIEW_BRITTLE_TARGET", message, { ...inStep(chapter, planned, ...path, "target"), next }),
      ];
    }),
  );
}
