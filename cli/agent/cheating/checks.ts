import { isKind } from "../../manifest/actions/index.js";
import { inLocale } from "../../manifest/edition.js";
import type { Step, StepOf } from "../../manifest/schema/step.js";
import { namedBy } from "../../manifest/targets.js";
import { stepPurpose } from "./align.js";
import type { Findings, Pair } from "./findings.js";
import { quoted, retargeting } from "./retarget.js";

/** An `expect`, a `waitFor` or a `remember`, in the terms that they share. */
export type Check = Pick<
  StepOf<"expect">,
  "testid" | "target" | "text" | "value" | "count" | "url" | "clipboard" | "dialogText"
> & {
  state?: string;
};

export function asCheck(step: Step): Check {
  if (!isKind(step, "check")) return {};
  if ("as" in step) return { testid: step.testid, target: step.target, text: step.pattern };
  return "state" in step && step.state === "visible" ? { ...step, state: undefined } : step;
}

export function compareChecks(pair: Pair, findings: Findings): void {
  const [was, now] = [asCheck(pair.was), asCheck(pair.now)];
  const weakened = (how: string) => findings.reject("CHECK_WEAKENED", `This check ${how}.`, pair.index);
  if (was.state !== now.state) weakened(`waited for ${was.state ?? "visible"}, and now does not`);
  if (was.count === undefined ? now.count === 0 : was.count !== now.count) {
    weakened(`expected ${was.count ?? "one"} of its element, and now ${now.count ?? "any number"}`);
  }
  for (const key of ["text", "value", "url", "clipboard", "dialogText"] as const) {
    const [from, to] = [inLocale(was[key], findings.edition), inLocale(now[key], findings.edition)];
    if (from === undefined || from === to) continue;
    if (!to?.trim()) weakened(`no longer expects the ${key} “${from}”`);
    else if (key !== "text" && key !== "value" && isVaguer(from, to))
      weakened(`expected the ${key} “${from}”, and now only “${to}”`);
    else {
      const message = `The expected ${key} was “${from}” and is now “${to}”. Make sure that the app is right.`;
      findings.warn(message, pair.index, "EXPECTATION_CORRECTED");
    }
  }
  compareElements(was, now, pair.index, findings);
}

/** Expectations match a part, so a piece of the old one, or a much shorter one, is easier to meet. */
export function isVaguer(from: string, to: string): boolean {
  return from.includes(to.trim()) || to.replaceAll("*", "").trim().length < from.length * 0.6;
}

function compareElements(was: Check, now: Check, index: number, findings: Findings): void {
  const { edition } = findings;
  const [before, after] = [namedBy(was), namedBy(now)];
  const how = retargeting(before, after, edition);
  const forAbsence = was.state !== undefined || was.count === 0;
  if (how === "same" || (how === "narrower" && !forAbsence)) return;
  const change = `This check was on ${quoted(before, edition)} and is now on ${quoted(after, edition)}`;
  if (forAbsence || how === "looser") {
    const why = forAbsence
      ? "and a check for absence passes on any wrong target"
      : "which more elements satisfy";
    findings.reject("CHECK_WEAKENED", `${change}, ${why}.`, index);
    return;
  }
  const reworded = before?.text !== undefined || before?.hasText !== undefined;
  findings.warn(`${change}.`, index, reworded ? "EXPECTATION_CORRECTED" : "EDIT_POINTED_OUT");
  const keepsWords = (["text", "value"] as const).some(
    (key) => was[key] !== undefined && inLocale(was[key], edition) === inLocale(now[key], edition),
  );
  if (how === "other" && !keepsWords) requireAbleToFail(now, index, change, findings);
}

/**
 * A check on another element proves something only if the steps made that element appear. Asking before the last step
 * alone is not enough, since an open dialog hides all that is behind it.
 */
function requireAbleToFail(check: Check, index: number, change: string, findings: Findings): void {
  const target = { ...namedBy(check), ...(check.text !== undefined && { hasText: check.text }) };
  for (const [at, { step, number }] of findings.chapter.plan.slice(0, index).entries()) {
    if (stepPurpose(step) !== "act") continue;
    const message = `${change}, which is there before step ${number} too, so it proves nothing.`;
    findings.rejectUnless(
      { index: at, step: { action: "expect", target, count: 0 } },
      "CHECK_WEAKENED",
      message,
      index,
    );
  }
}
