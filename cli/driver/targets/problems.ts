import { isReachable } from "../../injected/targets/chain.js";
import { isKind } from "../../manifest/actions/index.js";
import { closestWord } from "../../manifest/suggest.js";
import { writeTarget } from "../../report/text.js";
import { failStep, type StepContext } from "../session/context.js";
import { findCandidates, toScreenElement } from "./candidates.js";
import type { Match } from "./locate.js";
import type { StepTarget } from "./resolve.js";

/** Fails with the real reason why a target does not name one element. */
export async function failUnresolved(
  context: StepContext,
  { slot, target }: StepTarget,
  found: Match[],
): Promise<never> {
  const { bridge, inspector } = context;
  const name = writeTarget(target);
  const reachable = found.filter(isReachable);
  if (reachable.length > 1 && !target.nth) {
    const candidates = (await inspector.describe(bridge, reachable.slice(0, 20))).map(toScreenElement);
    const message = `${name} matches ${reachable.length} visible elements. Use the narrower target of the one that you mean.`;
    failStep("TARGET_AMBIGUOUS", message, slot, { candidates });
  }
  const screen = await inspector.screen(bridge, "listing");
  const acting = isKind(context.planned.step, "operate", "point");
  const candidates = findCandidates(target, screen.elements, acting);
  if (reachable.length > 0) {
    failStep(
      "TARGET_NOT_FOUND",
      `${name} asks for match ${target.nth}, and there are only ${reachable.length}.`,
      slot,
      { candidates },
    );
  }
  const covered = found.find(({ state }) => state === "covered");
  if (covered) {
    failStep(
      "TARGET_COVERED",
      `${name} is covered by ${covered.why}. Add a step that closes that first.`,
      slot,
      { candidates },
    );
  }
  if (found[0]) {
    const message = `${name} is in the page, but hidden: ${found[0].why}. A step that shows it may be missing.`;
    failStep("TARGET_HIDDEN", message, slot, { candidates });
  }
  const suggestion =
    target.testid &&
    closestWord(
      target.testid,
      candidates.slice(0, 1).flatMap(({ testid }) => testid ?? []),
    );
  const where =
    screen.dialog === undefined ? "on this screen" : `in the open dialog ${JSON.stringify(screen.dialog)}`;
  const popup =
    context.pages.popups().some((each) => each !== bridge) && "A popup is open: `switchTo` goes there.";
  const advice = suggestion
    ? `Did you mean "${suggestion}"?`
    : popup || "Its name may have changed, or a step that opens it may be missing.";
  failStep("TARGET_NOT_FOUND", `Nothing ${where} matches ${name}. ${advice}`, slot, {
    candidates,
    suggestion,
  });
}

export async function failBlocked(
  context: StepContext,
  { slot, target }: StepTarget,
  blocker: string,
): Promise<never> {
  const candidates = findCandidates(target, (await context.inspector.screen(context.bridge)).elements);
  const message = `${writeTarget(target)} is covered by ${blocker}, which would take the click. Add a step that closes that first.`;
  failStep("TARGET_COVERED", message, slot, { candidates });
}

/** The candidates are the fields that may be keeping it disabled: empty and invalid ones first. */
export async function failDisabled(context: StepContext, { slot, target }: StepTarget): Promise<never> {
  const { elements } = await context.inspector.screen(context.bridge);
  const fields = elements.filter(
    ({ role, states }) =>
      /textbox|combobox|checkbox|radio|switch|spinbutton/.test(role) && !states.includes("disabled"),
  );
  const need = ({ value, states, role }: (typeof fields)[number]): number =>
    (value || states.includes("checked") ? 0 : 4) +
    (states.some((state) => /required|invalid/.test(state)) ? 2 : 0) +
    Number(role === "textbox");
  const candidates = fields
    .sort((a, b) => need(b) - need(a))
    .slice(0, 5)
    .map(toScreenElement);
  const advice = candidates.length > 0 ? " A step that fills in one of these fields may be missing." : "";
  failStep("TARGET_DISABLED", `${writeTarget(target)} is disabled.${advice}`, slot, { candidates });
}
