import { isKind } from "../actions/index.js";
import type { DeclaredNames } from "../checks/known.js";
import { checkStep } from "../checks/steps.js";
import { limits } from "../limits.js";
import type { PlannedStep } from "../project.js";
import type { Step } from "../schema/step.js";
import { namedBy } from "../targets.js";
import { validItems, type YamlCursor } from "../yaml/cursor.js";

export interface Plan {
  steps: PlannedStep[];
  /** The files of the flows that it uses, directly or not. */
  flowFiles: Set<string>;
  /** How many flows deep it goes. */
  depth: number;
  /** No step is missing from it because of an error. */
  whole: boolean;
}

export interface Flows {
  names: string[];
  /** `use` is the step that asks, where a cycle is reported. */
  planFlow(name: string, use: YamlCursor): Plan;
}

export function emptyPlan(): Plan {
  return { steps: [], flowFiles: new Set(), depth: 0, whole: false };
}

/** Checks a list of steps, and writes out the flows that it uses. */
export function planList(
  steps: Step[] | undefined,
  list: YamlCursor,
  known: DeclaredNames,
  flows: Flows,
): Plan {
  const plan = { ...emptyPlan(), whole: list.isValid() };
  for (const [step, place] of validItems(steps, list)) {
    const number = Number(place.path.at(-1)) + 1;
    checkStep(step, place, known);
    if (!isKind(step, "include")) plan.steps.push({ step, number, origin: place });
    else
      plan.steps.push(
        ...flowSteps(step.flow, place.below("flow"), flows, plan).map((each, index) => ({
          ...each,
          step: {
            ...each.step,
            ...(index === 0 && step.heading && { heading: step.heading }),
            ...(step.allow && { allow: [...step.allow, ...(each.step.allow ?? [])] }),
          },
          number,
          via: step.say === undefined && each.via?.say !== undefined ? each.via : step,
        })),
      );
    if (plan.steps.length > limits.steps) {
      place.error(
        "LIMIT_EXCEEDED",
        `There are more steps than the limit of ${limits.steps}, counting those of flows.`,
      );
      return { ...plan, steps: [], whole: false };
    }
  }
  return plan;
}

function flowSteps(name: string, use: YamlCursor, flows: Flows, into: Plan): PlannedStep[] {
  use.refer("flow", name, flows.names);
  const flow = flows.names.includes(name) ? flows.planFlow(name, use) : emptyPlan();
  for (const file of flow.flowFiles) into.flowFiles.add(file);
  into.depth = Math.max(into.depth, flow.depth);
  into.whole &&= flow.whole;
  return flow.steps;
}

/** Gives each picture its `name`, or else `<prefix>-NN` by its place among the pictures. */
export function nameShots(steps: PlannedStep[], prefix: string): PlannedStep[] {
  let count = 0;
  return steps.map((planned) => {
    const { step } = planned;
    if (!isKind(step, "capture", "illustration")) return planned;
    count += 1;
    return { ...planned, shot: step.name ?? `${prefix}-${String(count).padStart(2, "0")}` };
  });
}

/** Gives each step an id such as `click-save`, or `click-save-2` for a second one. It holds no word that is translated. */
export function identifySteps(steps: PlannedStep[]): PlannedStep[] {
  const taken = new Set<string>();
  return steps.map((planned) => {
    const { step, shot } = planned;
    const stem = [step.action, shot ?? namedBy(step)?.testid].filter(Boolean).join("-");
    let id = stem;
    for (let count = 2; taken.has(id); count++) id = `${stem}-${count}`;
    taken.add(id);
    return { ...planned, id };
  });
}
