import type { StepContext } from "../session/context.js";
import type { ElementRef } from "../window/page-bridge.js";
import { summarizeScreen } from "./inspector.js";
import { byFrame } from "./locate.js";
import type { StepTarget } from "./resolve.js";

/** Writes down the screen and what each target named, and gives their labels. */
export async function recordTargets(
  context: StepContext,
  named: (StepTarget & { found: ElementRef; matches?: number })[],
): Promise<string[]> {
  const { bridge, record } = context;
  const looking = record.screen ?? context.inspector.screen(bridge).then(summarizeScreen);
  // The look tells the page of the secrets, which it has to know before it shortens a label.
  if (!context.redactor.isEmpty) await looking;
  const refs = named.map(({ found }) => found);
  const [screen, snapshots] = await Promise.all([
    looking,
    byFrame(refs, (frame, ids) => bridge.call(frame, "targetSnapshots", ids)),
  ]);
  record.screen = screen;
  for (const [index, { slot, target, matches }] of named.entries()) {
    const snapshot = snapshots[index];
    if (snapshot) record.snapshots.push({ slot, target, ...snapshot, matches });
    if (slot.length === 0) record.label = snapshot?.label;
  }
  return snapshots.map(({ label }) => label);
}
