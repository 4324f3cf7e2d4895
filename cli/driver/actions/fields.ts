import { writeTarget } from "../../report/text.js";
import type { Found } from "../locating.js";
import type { FieldFacts, FieldKind } from "../page/fields.js";
import { isInView, ownTarget, resolve, scrollTo } from "../resolve.js";
import { failStep, type Turn } from "../scene.js";
import { sight } from "../sighting.js";
import { failDisabled } from "../target-problems.js";
import type { Ref } from "../view.js";

export function factsOf(turn: Turn, { frame, id }: Ref, kind: FieldKind): Promise<FieldFacts | undefined> {
  return turn.view.call(frame, "field", id, kind);
}

export function unsuitable(turn: Turn, needs: string): never {
  const { action } = turn.planned.step;
  failStep(
    "TARGET_UNSUITABLE",
    `\`${action}\` needs ${needs}. ${writeTarget(ownTarget(turn).target)} is not one, and does not hold exactly one.`,
  );
}

/** Waits until the step's target is, or wraps, a field that can be changed. */
export async function openField(
  turn: Turn,
  kind: FieldKind,
): Promise<{ found: Found; field?: Ref & FieldFacts }> {
  const own = ownTarget(turn);
  const look = async (): Promise<{ found: Found; facts?: FieldFacts }> => {
    const found = await resolve(turn, own);
    return { found, facts: await factsOf(turn, found, kind) };
  };
  const { found, facts } = await turn.time.until(look, (each) => !each.facts?.locked, [own.target]);
  if (facts?.locked) await failDisabled(turn, own);
  if (!isInView(found)) await scrollTo(turn, found);
  await sight(turn, [{ ...own, found }]);
  return { found, field: facts && { ...facts, frame: found.frame } };
}
