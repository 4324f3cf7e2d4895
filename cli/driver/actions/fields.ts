import type { FieldKind, FieldState } from "../../injected/input/fields.js";
import type { LocalTarget } from "../../manifest/targets.js";
import { writeTarget } from "../../report/text.js";
import { failStep, type StepContext } from "../session/context.js";
import { findMatches, type Match } from "../targets/locate.js";
import { failDisabled } from "../targets/problems.js";
import { isInView, ownTarget, resolve, scrollTo } from "../targets/resolve.js";
import type { ElementRef } from "../window/page-bridge.js";
import type { Located } from "./handler.js";

/** A field, and its state when it was read. */
export type Field = ElementRef & FieldState;

export interface LocatedField extends Located {
  /** What the step names, which may be a wrapper or a label. */
  element: Match;
  field?: Field;
}

export async function readField(
  context: StepContext,
  { frame, id }: ElementRef,
  kind: FieldKind,
): Promise<Field | undefined> {
  const state = await context.bridge.call(frame, "field", id, kind);
  return state && { ...state, frame };
}

/** A field as it is now, or the one that the app has drawn in its place. Undefined once it has left the screen. */
export async function rereadField(
  context: StepContext,
  field: Field,
  target: LocalTarget = ownTarget(context).target,
): Promise<Field | undefined> {
  const same = field.frame.isDetached() ? undefined : await readField(context, field, field.kind);
  if (same?.connected) return same;
  const [found, secondMatch] = await findMatches(context.bridge, target);
  const redrawn = found && !secondMatch ? await readField(context, found, field.kind) : undefined;
  // In a list, or on the next page, the target may now name another field.
  return redrawn?.identity === field.identity ? redrawn : undefined;
}

export function failUnsuitable(context: StepContext, needs: string): never {
  const { action } = context.planned.step;
  failStep(
    "TARGET_UNSUITABLE",
    `\`${action}\` needs ${needs}. ${writeTarget(ownTarget(context).target)} is not one, and does not hold exactly one.`,
  );
}

/** Waits until the step's target is, or wraps, a field that can be changed. */
export async function locateField(context: StepContext, kind: FieldKind): Promise<LocatedField> {
  const own = ownTarget(context);
  const query = async (): Promise<LocatedField> => {
    const element = await resolve(context, own);
    return { element, field: await readField(context, element, kind) };
  };
  const { element, field } = await context.time.until(query, (each) => !each.field?.locked, [own.target]);
  if (field?.locked) await failDisabled(context, own);
  if (!isInView(element)) await scrollTo(context, element);
  return { element, field, targets: [{ ...own, found: element }] };
}
