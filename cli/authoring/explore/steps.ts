import type { Target } from "../../manifest/schema/target.js";
import type { ExploredStep } from "../../record/explored.js";
import type { Move } from "./screen.js";

function naming<Named extends Target>(target: Named): { testid: string } | { target: Named } {
  return target.testid !== undefined && Object.keys(target).length === 1
    ? { testid: target.testid }
    : { target };
}

/** The target has the words of one locale, or of all. */
export function toSteps<Named extends Target>({
  action,
  target,
  opensWindow,
  allow,
}: Omit<Move, "target"> & { target?: Named }): ExploredStep<Named>[] {
  const step = { action, ...(target ? naming(target) : { key: "Escape" }), ...(allow && { allow }) };
  return opensWindow ? [step, { action: "switchTo", window: "popup" }] : [step];
}

export function toScreenshot(clip: Target | undefined, marks: Target[]): object {
  return {
    action: "screenshot",
    ...(clip && { clip: { ...clip, padding: 16 } }),
    ...(marks.length > 0 && { annotate: marks.map(naming) }),
  };
}
