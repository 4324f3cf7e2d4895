import type { StepContext } from "../session/context.js";
import type { ElementRef } from "../window/page-bridge.js";
import { describeTargets, shareRedactedElements } from "./describe-targets.js";
import { summarizeScreen } from "./inspector.js";
import { byFrame } from "./locate.js";
import type { StepTarget } from "./resolve.js";

/** The elements that the text never names. */
const UNNAMED_SLOTS = ["manual", "redact", "hide", "clip", "in"];

/** Writes down the screen and what each target named, and gives their labels. */
export async function recordTargets(
  context: StepContext,
  named: (StepTarget & { found: ElementRef; matches?: number })[],
): Promise<string[]> {
  const { bridge, record } = context;
  const inspecting = record.screen ?? context.inspector.screen(bridge).then(summarizeScreen);
  // Inspecting the screen tells the page of the secrets, which it has to know before it shortens a label.
  if (!context.redactor.isEmpty) await inspecting;
  const printed = named.filter(({ slot }) => !UNNAMED_SLOTS.includes(String(slot[0])));
  const [screen, snapshots, names] = await Promise.all([
    inspecting,
    byFrame(
      named.map(({ found }) => found),
      (frame, ids) => bridge.call(frame, "targetSnapshots", ids),
    ),
    shareRedactedElements(context).then(() => record.names ?? bridge.call(bridge.main, "screenNames")),
  ]);
  // Last, since the picture of an icon masks the page.
  const descriptions = await describeTargets(
    context,
    printed.map(({ found }) => found),
  );
  Object.assign(record, { screen, names });
  for (const [index, each] of named.entries()) {
    const { slot, target, matches } = each;
    const snapshot = snapshots[index];
    const description = descriptions[printed.indexOf(each)];
    if (snapshot) record.snapshots.push({ slot, target, ...snapshot, matches, description });
    if (slot.length === 0) record.label = snapshot?.label;
  }
  return snapshots.map(({ label }) => label);
}
