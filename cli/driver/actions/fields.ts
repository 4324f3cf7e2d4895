import type { FieldKind, FieldState } from "../../injected/input/fields.js";
import { writeTarget } from "../../report/text.js";
import { failStep, type StepContext } from "../session/context.js";
import type { Match } from "../targets/locate.js";
import { failDisabled } from "../targets/problems.js";
import { recordTargets } from "../targets/record-targets.js";
import { isInView, ownTarget, resolve, scrollTo } from "../targets/resolve.js";
import type { ElementRef } from "../window/page-bridge.js";

export function readField(
  context: StepContext,
  { frame, id }: ElementRef,
  kind: FieldKind,
): Promise<FieldState | undefined> {
  return context.bridge.call(frame, "field", id, kind);
}

export function failUnsuitable(context: StepContext, needs: string): never {
  const { action } = context.planned.step;
  failStep(
    "TARGET_UNSUITABLE",
    `\`${action}\` needs ${needs}. ${writeTarget(ownTarget(context).target)} is not one, and does not hold exactly one.`,
  );
}

/** Waits until the step's target is, or wraps, a field that can be changed. */
export async function resolveField(
  context: StepContext,
  kind: FieldKind,
): Promise<{ found: Match; field?: ElementRef & FieldState }> {
  const own = ownTarget(context);
  const look = async (): Promise<{ found: Match; facts?: FieldState }> => {
    const found = await resolve(context, own);
    return { found, facts: await readField(context, found, kind) };
  };
  const { found, facts } = await context.time.until(look, (each) => !each.facts?.locked, [own.target]);
  if (facts?.locked) await failDisabled(context, own);
  if (!isInView(found)) await scrollTo(context, found);
  await recordTargets(context, [{ ...own, found }]);
  return { found, field: facts && { ...facts, frame: found.frame } };
}
