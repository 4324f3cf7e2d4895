import type { ControlPlace, PlaceKind } from "../../../record/description.js";

/** A part of the screen around a control. */
export interface Surrounding {
  kind: PlaceKind;
  /** What it could be called, the best first: for a row, the texts of its cells. */
  names: string[];
  /** The reader needs it even when the control has no twin: a row of a table, or the question of "Yes". */
  needed?: boolean;
}

const MAX_PLACES = 2;

/**
 * The fewest places that tell a control from its twins, outermost first, and how many twins they still fit.
 * Each list of surroundings has the nearest first.
 */
export function choosePlaces(
  own: Surrounding[],
  twins: Surrounding[][],
): { places: ControlPlace[]; twins: number } {
  const places: ControlPlace[] = [];
  let left = twins;
  for (const { kind, names, needed } of own) {
    const fitting = (name: string): Surrounding[][] =>
      left.filter((around) => around.some((other) => other.kind === kind && other.names.includes(name)));
    const name = names.find((each) => fitting(each).length === 0) ?? names[0];
    if (name === undefined || places.length === MAX_PLACES) continue;
    const rest = fitting(name);
    if (needed || rest.length < left.length) places.unshift({ kind, name });
    left = rest;
  }
  return { places, twins: left.length };
}
