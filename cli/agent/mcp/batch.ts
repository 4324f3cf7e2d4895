import { typesText } from "../../manifest/actions/index.js";
import { planSteps } from "../../manifest/loading/after.js";
import { expandShorthand } from "../../manifest/loading/shorthand.js";
import type { PlannedStep, Project } from "../../manifest/project.js";
import { parseYaml } from "../../manifest/yaml/yaml-file.js";
import { Failure, type Problem } from "../../report/problem.js";
import { allTranslations, variablesIn } from "../reach.js";
import type { LiveSession } from "./live-session.js";
import { Refs } from "./refs.js";
import type { Workspace } from "./workspace.js";

/** Steps as a client gives them: objects, or text as `--after` takes it. */
export type GivenSteps = string | (string | object)[];

export interface Batch {
  steps: unknown[];
  plan: PlannedStep[];
}

export function readSteps(workspace: Workspace, given: GivenSteps): unknown[] {
  const read = (step: string | object): unknown => {
    if (typeof step !== "string") return step;
    return /^\s*[[{]/.test(step) ? parseYaml("steps", step).value : expandShorthand(step);
  };
  return (workspace.live?.refs ?? new Refs()).expandRefs([given].flat().flatMap(read)) as unknown[];
}

/** Checks the whole batch, so that a mistake in its last step is found before the first is performed. */
export function planBatch(workspace: Workspace, project: Project, given: GivenSteps): Batch {
  const steps = readSteps(workspace, given);
  const plan = planSteps(project, steps, "steps");
  workspace.requireInReach(project, { plan });
  return { steps, plan };
}

/** Stops at the first step that fails. `done` counts the client's steps, of which a flow is one. */
export async function performBatch(
  live: LiveSession,
  { steps, plan }: Batch,
  signal: AbortSignal,
): Promise<{ done: number; problems: Problem[] }> {
  live.openingCall = undefined;
  for (const [index, given] of steps.entries()) {
    const parts = plan.filter(({ number }) => number === index + 1);
    const kept = live.steps.length;
    try {
      for (const planned of parts) {
        signal.throwIfAborted();
        await perform(live, planned);
      }
    } catch (thrown) {
      if (!(thrown instanceof Failure)) throw thrown;
      live.session.window.network.clearViolations();
      // The runner's `next` commands replay a chapter, and these steps are not in one.
      const inBatch = (problem: Problem): Problem => ({
        ...problem,
        chapter: undefined,
        step: index + 1,
        next: [],
      });
      return { done: index, problems: thrown.problems.map(inBatch) };
    }
    if (parts.some(({ via }) => via)) live.steps.splice(kept, parts.length, given);
  }
  return { done: steps.length, problems: [] };
}

async function perform({ session, steps }: LiveSession, planned: PlannedStep): Promise<void> {
  const { step } = planned;
  const { secret } = await session.perform(planned);
  // The words for other locales were not typed, but would be saved.
  const typed = secret && typesText(step) ? allTranslations(step.text) : [];
  for (const text of typed) if (variablesIn(text).length === 0) session.secrets.add(text);
  steps.push(step);
}
