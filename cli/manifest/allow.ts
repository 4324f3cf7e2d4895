import type { Code } from "../report/codes.js";
import { type Action, isKind } from "./actions/index.js";
import type { PlannedStep } from "./project.js";

/** The problems that a step may `allow`. None of them concerns a secret. */
export const allowableCodes = [
  "WRITE_FAILED",
  "LOAD_FAILED",
  "SCRIPT_ERROR",
  "HTTP_ERROR",
  "SIGN_IN_EXPIRED",
  "PAGE_BUSY",
  "IMAGE_BROKEN",
  "ICONS_MISSING",
  "GLYPHS_MISSING",
  "PICTURE_UNSTEADY",
] as const satisfies Code[];
export type AllowableCode = (typeof allowableCodes)[number];

export function acts(step: { action: Action }): boolean {
  return isKind(step, "operate", "point", "navigate");
}

/** The last step up to `planned` that acts. There is none while the page is as it loaded. */
export function lastAction(plan: PlannedStep[], planned?: PlannedStep): PlannedStep | undefined {
  const index = planned ? plan.indexOf(planned) : -1;
  return (planned && index < 0 ? [planned] : plan.slice(0, index + 1)).findLast(({ step }) => acts(step));
}

/**
 * An action shares its `allow` with the checks and pictures that follow it, since an error may come during any
 * of them. The start page, for which there is no `planned`, also has that of the first step.
 */
export function isAllowed(code: AllowableCode, plan: PlannedStep[], planned?: PlannedStep): boolean {
  const cause = lastAction(plan, planned);
  const first = plan.find(({ step }) => !isKind(step, "remark", "illustration"));
  const sharing = plan.filter((each) => lastAction(plan, each) === cause);
  return [planned ?? first, ...sharing].some((each) => each?.step.allow?.includes(code));
}
