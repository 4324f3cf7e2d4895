import { surroundingsOf } from "./eyes.js";
import { byFrame } from "./locating.js";
import type { Wanted } from "./resolve.js";
import type { Turn } from "./scene.js";
import type { Ref } from "./view.js";

/** Writes down the screen and what each target named, and gives their labels. */
export async function sight(
  turn: Turn,
  named: (Wanted & { found: Ref; matches?: number })[],
): Promise<string[]> {
  const { view, record } = turn;
  const looking = record.screen ?? turn.eyes.screen(view).then(surroundingsOf);
  // The look tells the page of the secrets, which it has to know before it shortens a label.
  if (!turn.redactor.idle) await looking;
  const refs = named.map(({ found }) => found);
  const [screen, sightings] = await Promise.all([
    looking,
    byFrame(refs, (frame, ids) => view.call(frame, "sightings", ids)),
  ]);
  record.screen = screen;
  for (const [index, { slot, target, matches }] of named.entries()) {
    const sighting = sightings[index];
    if (sighting) record.sightings.push({ slot, target, ...sighting, matches });
    if (slot.length === 0) record.label = sighting?.label;
  }
  return sightings.map(({ label }) => label);
}
