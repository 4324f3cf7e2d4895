import { isDeepStrictEqual } from "node:util";
import { definitionFor, downloadsFile, isKind } from "../../manifest/actions/index.js";
import { inLocale } from "../../manifest/edition.js";
import type { Chapter } from "../../manifest/project.js";
import type { Step } from "../../manifest/schema/step.js";
import { namedBy } from "../../manifest/targets.js";
import { align, sameTarget, stepPurpose } from "./align.js";
import { compareChecks, isVaguer } from "./checks.js";
import type { Findings, Pair } from "./findings.js";
import { quoted } from "./retarget.js";
import { compareShots } from "./shots.js";

/** Compares plans, in which flows are spelt out: moving a step into a flow, or editing the flow, hides nothing. */
export function compareSteps(earlier: Chapter, findings: Findings): Pair[] {
  const before = earlier.plan.map(({ step }) => step);
  const after = findings.chapter.plan.map(({ step }) => step);
  const partners = align(before, after);
  const added = after.filter((_step, index) => !partners.includes(index));
  const pairs: Pair[] = [];
  for (const [row, was] of before.entries()) {
    const index = partners[row];
    const now = after[index ?? -1];
    if (index !== undefined && now) pairs.push({ was, now, row, index });
    else checkRemovedStep({ was, row, place: (pairs.at(-1)?.index ?? -1) + 1, added }, earlier, findings);
  }
  for (const pair of pairs) comparePair(pair, findings);
  return pairs;
}

function correctedNames(step: Step): unknown[] {
  const holders = isKind(step, "capture") ? (step.annotate ?? []) : [step];
  return holders.map((holder) => Reflect.get(holder, "label")).filter(Boolean);
}

function comparePair(pair: Pair, findings: Findings): void {
  const { was, now, index } = pair;
  if (isDeepStrictEqual(was, now)) return;
  // The text would name a control as the agent says, whatever the screen shows.
  if (!isDeepStrictEqual(correctedNames(was), correctedNames(now)))
    findings.warn("This step has another `label`, which changes the name that the text prints.", index);
  if (isKind(was, "capture") && isKind(now, "capture")) compareShots({ ...pair, was, now }, findings);
  if (stepPurpose(was) === "check") compareChecks(pair, findings);
  if (isKind(was, "illustration") && isKind(now, "illustration") && !isDeepStrictEqual(was.file, now.file)) {
    findings.warn("This step shows another picture file.", index);
  }
  if (stepPurpose(was) !== "act") return;
  compareDownloads(pair, findings);
  if (isKind(now, "point") && !isKind(was, "point")) {
    findings.reject(
      "STEP_WEAKENED",
      `This \`${was.action}\` is now a \`hover\`, which operates nothing.`,
      index,
    );
  } else if (was.action !== now.action) {
    findings.warn(`This \`${was.action}\` is now a \`${now.action}\`.`, index);
  }
}

/** A `download` acts and checks at once. */
function compareDownloads({ was, now, index }: Pair, findings: Findings): void {
  if (!downloadsFile(was)) return;
  const weakened = (how: string) => findings.reject("CHECK_WEAKENED", `This step ${how}.`, index);
  if (!downloadsFile(now)) {
    weakened("no longer checks that a file is downloaded");
    return;
  }
  for (const key of ["name", "contains"] as const) {
    const [from, to] = [inLocale(was[key], findings.edition), inLocale(now[key], findings.edition)];
    if (from === undefined || from === to) continue;
    if (to === undefined || isVaguer(from, to)) weakened(`no longer expects \`${key}\` to be “${from}”`);
    else
      findings.warn(
        `The download's \`${key}\` was “${from}” and is now “${to}”.`,
        index,
        "EXPECTATION_CORRECTED",
      );
  }
}

interface Loss {
  was: Step;
  row: number;
  /** Where in the present plan it would stand. */
  place: number;
  added: Step[];
}

function checkRemovedStep({ was, row, place, added }: Loss, earlier: Chapter, findings: Findings): void {
  const target = namedBy(was) ? ` ${quoted(namedBy(was), findings.edition)}` : "";
  const gone = `The former step ${earlier.plan[row]?.number} (${was.action}${target}) is gone from its place`;
  const purpose = stepPurpose(was);
  if (purpose === "check") findings.reject("CHECK_WEAKENED", `${gone}.`, place);
  if (purpose === "shot" || purpose === "image") findings.reject("SHOT_WEAKENED", `${gone}.`, place);
  if (purpose === "note") findings.warn(`${gone}.`, place);
  if (purpose !== "act") return;

  const reject = (why: string) => findings.reject("STEP_WEAKENED", `${gone}: ${why}.`, place);
  if (added.some((step) => definitionFor(step).element === "ifPresent" && sameTarget(was, step))) {
    reject("a `dismiss` passes whether or not its element is there");
  } else if (added.some((step) => isDeepStrictEqual(step, was))) {
    reject("it was moved past a check or a picture");
  } else if (!checkFollows(earlier, row)) {
    reject("no check follows it to show that the chapter still gets there");
  } else findings.warn(`${gone}. The check that follows it still has to pass.`, place);
}

function checkFollows({ plan }: Chapter, row: number): boolean {
  const purposes = plan.slice(row).map(({ step }) => stepPurpose(step));
  return purposes.find((purpose) => purpose === "check" || purpose === "shot") === "check";
}
