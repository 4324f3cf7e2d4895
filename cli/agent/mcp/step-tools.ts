import { z } from "zod";
import type { Project } from "../../manifest/project.js";
import { namedBy } from "../../manifest/targets.js";
import { plural, writeTarget } from "../../report/text.js";
import { disclose } from "../../secrets/disclose.js";
import { WRITE } from "../../secrets/shapes.js";
import { type GivenSteps, performBatch, planBatch } from "./batch.js";
import { describeChanges, findChanges, withRef } from "./changes.js";
import { currentLiveSession, newWarnings } from "./live-session.js";
import { suggestScreenCalls } from "./screen-tools.js";
import { type Call, givenSteps, type Reply, type Tool, tool } from "./tool.js";

export const act = tool({
  name: "act",
  description:
    'Performs steps on the present screen, in order, and says what changed and where it stopped. A step is written as in a chapter, and may name its element by ref: [{"action":"fill","ref":3,"text":"Gate"},{"action":"click","testid":"save"}]. `usage` lists the actions.',
  gate: "act",
  readOnly: () => false,
  input: z.strictObject({
    steps: givenSteps,
    all: z.boolean().optional().describe("For programs: add the elements added, changed and removed."),
  }),
  call: ({ steps, all }, call) => perform(steps, call, all),
});

export function flowTools({ flows }: Project): Tool[] {
  const taken = new Set<string>();
  return Object.entries(flows).map(([flow, plan]) => {
    // Clients allow only these characters in a tool's name, and few of them.
    const plain = `flow_${flow.replace(/[^\w-]/g, "_").slice(0, 40)}`;
    const name = taken.has(plain) ? `${plain}_${taken.size}` : plain;
    taken.add(name);
    const steps = plan.map(({ step }) =>
      [step.action, namedBy(step) && writeTarget(namedBy(step) ?? {})].filter(Boolean).join(" "),
    );
    return tool({
      name,
      description: `Performs the project's flow "${flow}" on the present screen: ${steps.join(", ").slice(0, 400)}`,
      gate: "act",
      readOnly: () => false,
      input: z.strictObject({}),
      call: (_input, call) => perform([{ action: "use", flow }], call),
    });
  });
}

async function perform(steps: GivenSteps, { workspace, signal }: Call, all = false): Promise<Reply> {
  const live = await currentLiveSession(workspace);
  const batch = planBatch(workspace, (await workspace.open()).project, steps);
  const { session, refs } = live;
  const before = live.shown ?? (await session.inspect({ detail: "listing" }));
  const sentBefore = session.window.network.traffic().writes.length;
  const { done, problems } = await performBatch(live, batch, signal);
  // A page that has hung or closed must not keep the client from hearing which of its steps were taken.
  const after = await session
    .inspect({ detail: "listing" })
    .catch((thrown) => (done < batch.steps.length ? before : Promise.reject(thrown)));
  live.shown = after;

  const total = batch.steps.length;
  const writes = disclose(session.window.network.traffic().writes.slice(sentBefore), session.secrets, WRITE);
  const changes = findChanges(before, after, refs);
  const described = describeChanges(before, after, changes, refs);
  const lines = [
    done < total
      ? `Stopped at step ${done + 1} of ${total}; ${plural(done, "step")} done.`
      : `${plural(done, "step")} done.`,
    ...writes.map(({ method, path, outcome, status }) => `write: ${method} ${path} ${status ?? outcome}`),
    ...described,
  ];
  const { url, title, dialog, messages } = after;
  const result = {
    done,
    total,
    stoppedAt: done < total ? done + 1 : undefined,
    url,
    title,
    dialog,
    messages,
    writes,
    changes: described,
    ...(all && {
      added: changes.added.map((seen) => withRef(seen, refs)),
      changed: changes.changed.map((seen) => withRef(seen, refs)),
      removed: changes.removed.map((seen) => refs.refFor(seen)),
    }),
  };
  const saving =
    workspace.options.gates.includes("files") && done === total ? ["save_chapter {id,title}"] : [];
  return {
    result,
    problems: [...problems, ...newWarnings(live)],
    lines,
    next: [...suggestScreenCalls(workspace), ...saving],
  };
}
