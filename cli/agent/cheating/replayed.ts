import { isDeepStrictEqual } from "node:util";
import { inLocale } from "../../manifest/edition.js";
import type { Chapter } from "../../manifest/project.js";
import { namedBy } from "../../manifest/targets.js";
import { type LockEntry, type LockStep, toLockEntry } from "../../record/lock.js";
import type { ChapterRecord } from "../../record/record.js";
import { stepPurpose } from "./align.js";
import { asCheck, isVaguer } from "./checks.js";
import type { Findings, Pair } from "./findings.js";

/** A chapter that has passed, beside what it was. `locked` is the last good run before the agent's work. */
export interface Replayed {
  earlier: Chapter;
  pairs: Pair[];
  record?: ChapterRecord;
  locked?: LockEntry;
}

/** The comparisons that need a replay. Without a Record, as for `skeleton`, a doubtful edit is rejected. */
export function compareReplayed({ earlier, pairs, record, locked }: Replayed, findings: Findings): void {
  for (const pair of pairs) checkCorrectedText(pair, record?.steps[pair.index]?.value, findings);
  if (!record || !locked) return;
  const entry = toLockEntry(record);
  const inStep = earlier.plan.every(({ step }, row) => step.action === locked.steps[row]?.action);
  for (const pair of inStep ? pairs : []) {
    const [then, now] = [locked.steps[pair.row], entry.steps[pair.index]];
    if (then && now) compareWithLock(pair, then, now, findings);
  }
  const requests = ({ writes }: LockEntry) =>
    writes.map(({ request, count }) => `${request} × ${count}`).join(", ");
  if (requests(locked) === requests(entry)) return;
  const message = `The last good run sent ${requests(locked) || "no write"}; the chapter now sends ${requests(entry) || "none"}.`;
  if (entry.writes.length === 0) findings.reject("STEP_WEAKENED", message, "steps");
  else findings.warn(message, "steps");
}

function checkCorrectedText({ was, now, index }: Pair, shown: string | undefined, findings: Findings): void {
  const [from, to] = [was, now].map((step) => inLocale(asCheck(step).text, findings.edition));
  if (from === undefined || !to?.trim() || from === to || !isVaguer(from, to)) return;
  const withoutPunctuation = (text: string) => text.replace(/[\s.!。！]+/g, "");
  if (shown !== undefined && withoutPunctuation(shown) === withoutPunctuation(to)) return;
  const whole = shown === undefined ? "" : ` The app shows “${shown}”.`;
  const message = `This check expected “${from}”, and now only “${to}”, which is easier to meet.${whole}`;
  findings.reject("CHECK_WEAKENED", message, index);
}

function compareWithLock(
  { was, now, index }: Pair,
  then: LockStep,
  seen: LockStep,
  findings: Findings,
): void {
  if (then.shot && seen.shot) {
    const labels = new Set(seen.shot.controls.map(({ label }) => label));
    const kept = then.shot.controls.filter(({ label }) => labels.has(label));
    if (kept.length * 2 < then.shot.controls.length) {
      findings.warn("This picture has lost most of the controls that it had in the last good run.", index);
    }
  }
  const [one, other] = [then, seen].map(({ snapshots }) => snapshots.find(({ slot }) => slot.length === 0));
  if (!one || !other || one.label === other.label || isDeepStrictEqual(namedBy(was), namedBy(now))) return;
  const message = `This step was on “${one.label}” in the last good run, and is now on “${other.label}”.`;
  const [first, second] = [one, other].map(({ fingerprint: { tag, role } }) => `${tag} ${role}`);
  if (stepPurpose(was) === "check" && first !== second) findings.reject("CHECK_WEAKENED", message, index);
  else findings.warn(message, index);
}
