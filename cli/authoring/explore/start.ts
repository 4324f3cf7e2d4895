import type { Survey } from "../../driver/targets/index.js";
import { type AllowableCode, allowableCodes } from "../../manifest/allow.js";
import { findCloser } from "./refusals.js";
import { has, type Move } from "./screen.js";
import { toSteps } from "./steps.js";
import type { Visit } from "./visit.js";

/** Closes a greeting that covers the start page, as long as that confirms nothing. */
export async function clearStartPage(visit: Visit): Promise<{ moves: Move[]; survey: Survey }> {
  const survey = await visit.session.survey();
  const isCovered =
    survey.overlay && survey.controls.every((each) => has(each, "inOverlay") || !has(each, "inView"));
  if (!isCovered || survey.asksForPassword) return { moves: [], survey };
  const closer = findCloser(survey);
  const moves: Move[] = [{ action: "press" }];
  if (closer) moves[0] = (await visit.follow("dismiss", closer, survey, { holdsReads: true })).move;
  else await visit.perform(...moves.flatMap(toSteps));
  const after = await visit.session.survey();
  return { moves: after.overlay ? [] : moves, survey: after };
}

/** A load that fails on the start page need not fail the chapters of the other screens. */
export function allowStartFault({ startFault }: Visit, [first, ...rest]: Move[]): Move[] {
  const code = allowableCodes.find((each): each is AllowableCode => each === startFault?.code);
  return first ? [code ? { ...first, allow: [code] } : first, ...rest] : [];
}
