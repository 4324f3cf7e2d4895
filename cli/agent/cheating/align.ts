import { isDeepStrictEqual } from "node:util";
import type { ActionKind } from "../../manifest/actions/define.js";
import { definitionFor } from "../../manifest/actions/index.js";
import type { Step } from "../../manifest/schema/step.js";
import { namedBy } from "../../manifest/targets.js";

export type Purpose = "act" | "check" | "shot" | "image" | "note" | "aid";

/** Steps of one purpose may stand for each other: an app can turn a list into a menu, and `select` into `click`. */
const PURPOSES: Record<ActionKind, Purpose> = {
  operate: "act",
  point: "act",
  navigate: "act",
  check: "check",
  capture: "shot",
  illustration: "image",
  remark: "note",
  support: "aid",
  include: "aid",
};

export function stepPurpose(step: Step): Purpose {
  return PURPOSES[definitionFor(step).kind];
}

export function sameTarget(one: Step, other: Step): boolean {
  return namedBy(one) !== undefined && isDeepStrictEqual(namedBy(one), namedBy(other));
}

function similarity(was: Step, now: Step): number {
  const purpose = stepPurpose(was);
  if (purpose === "aid" || purpose !== stepPurpose(now)) return 0;
  if (isDeepStrictEqual(was, now)) return 7;
  const sameName = "name" in was && "name" in now && was.name === now.name;
  return sameName || sameTarget(was, now) ? 6 : was.action === now.action ? 5 : 4;
}

/**
 * For each earlier step, the index of the step that stands for it now. The order is kept, so a check or a
 * picture that was moved to where it proves nothing has no partner.
 */
export function align(earlier: Step[], later: Step[]): (number | undefined)[] {
  const width = later.length + 1;
  const scores = new Uint32Array((earlier.length + 1) * width);
  const best = (row: number, column: number) => scores[row * width + column] ?? 0;
  for (const [row, was] of [...earlier.entries()].reverse()) {
    for (const [column, now] of [...later.entries()].reverse()) {
      const paired = similarity(was, now) + best(row + 1, column + 1);
      scores[row * width + column] = Math.max(paired, best(row + 1, column), best(row, column + 1));
    }
  }
  let next = 0;
  return earlier.map((was, row) => {
    const column = later.findIndex((now, at) => {
      const score = at < next ? 0 : similarity(was, now);
      return score > 0 && score + best(row + 1, at + 1) === best(row, next);
    });
    if (column < 0) return undefined;
    next = column + 1;
    return column;
  });
}
