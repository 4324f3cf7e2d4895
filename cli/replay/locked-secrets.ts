import { isDeepStrictEqual } from "node:util";
import { type Replay, withoutWords, withPosition } from "../driver/index.js";
import { isKind } from "../manifest/actions/index.js";
import type { Path, Project } from "../manifest/project.js";
import { type LocalTarget, localTarget, namedBy } from "../manifest/targets.js";
import { isSamePicture, type LockEntry, type LockStep } from "../record/lock.js";
import type { StepRecord, TargetSnapshot } from "../record/record.js";
import { stable, stableFingerprint, stableText } from "../record/stable.js";
import { command, rerunCommand } from "../report/next.js";
import { error, hasErrors } from "../report/problem.js";
import { writeTarget } from "../report/text.js";
import { redactionId } from "../secrets/rules.js";
import type { Job } from "./job.js";
import { lockedEntry } from "./tasks.js";

function redactionIn(
  { snapshots }: { snapshots: TargetSnapshot[] },
  target: object,
): TargetSnapshot | undefined {
  const wanted = stable(target);
  return snapshots.find(
    (each) => each.slot.includes("redact") && isDeepStrictEqual(stable(each.target), wanted),
  );
}

/** What the screen calls the secret: the words before it, its field's label, or the row that `nth` picked. */
function secretCaption({ target, fingerprint, matches }: TargetSnapshot): string | undefined {
  if (matches !== undefined) return undefined;
  const { term, tag, label, item, caption: before } = stableFingerprint(fingerprint);
  const caption =
    term ?? (["input", "textarea"].includes(tag) ? label : target.nth ? (item ?? before) : before);
  return caption && !caption.includes("[redacted]") ? caption : undefined;
}

interface RedactEntry {
  id: string;
  target: LocalTarget;
  slot: Path;
}

interface Lapse {
  slot: Path;
  message: string;
}

/** An entry of manual.yaml need not match on every screen, so only the lock can show that its element was renamed. */
function findUnmatchedRedactions(entries: RedactEntry[], old: LockStep, step: StepRecord): Lapse[] {
  return entries
    .filter(({ target }) => redactionIn(old, target) && !redactionIn(step, target))
    .map(({ target, slot }) => ({
      slot,
      message: `${writeTarget(target)} covered something in the picture ${step.shot?.name} at the last good run, and matches nothing there now`,
    }));
}

/** Frames are of every screen that a chapter passes, so an entry need only match on one of them. */
function findUnmatchedInFrames(
  entries: RedactEntry[],
  locked: LockEntry | undefined,
  { record, problems }: Replay,
): Lapse[] {
  if (hasErrors(problems) || !record.steps.some(({ frames }) => frames)) return [];
  return entries
    .filter(({ id }) => locked?.framesRedacted?.includes(id) && !record.redactions?.matched.includes(id))
    .map(({ target, slot }) => ({
      slot,
      message: `${writeTarget(target)} covered something in the pictures of this chapter's steps at the last good run, and matches nothing there now`,
    }));
}

/** A test id or a place may pass to another element. A caption that was merely reworded is no longer in the picture. */
function findMovedRedactions(old: LockStep, step: StepRecord, lines: string[]): Lapse[] {
  const redactions = step.snapshots.filter(({ slot }) => slot.includes("redact"));
  const shown = [...lines, ...(step.shot?.controls ?? []).map(({ label }) => label)].map(stableText);
  return redactions.flatMap((now) => {
    const before = redactionIn(old, now.target);
    const caption = before && secretCaption(before);
    if (!caption || now.matches !== undefined) return [];
    // Unmarked text before a secret also changes when a hint is added. Had the test id moved, the screen's test ids
    // would differ.
    const loose = before.fingerprint.term === undefined && caption === before.fingerprint.caption;
    if (
      loose &&
      now.target.testid &&
      isDeepStrictEqual(old.screen?.testIds, step.screen?.testIds.map(stableText))
    )
      return [];
    const others = shown.map((line) => line.replaceAll(secretCaption(now) ?? "", ""));
    if (!others.some((line) => (/[:：]$/.test(caption) ? line.includes(caption) : line.startsWith(caption))))
      return [];
    if (redactions.some((each) => secretCaption(each) === caption)) return [];
    const message = `${writeTarget(now.target)} covered the value of "${caption}" in the picture ${step.shot?.name} at the last good run, and covers something else now`;
    return { slot: now.slot, message };
  });
}

/** Fails a chapter, and withholds its screen, where a redaction no longer covers what it did at the last good run. */
export async function failIfLapsed(
  project: Project,
  job: Job,
  replay: Replay,
  pictured: string[][],
): Promise<Replay> {
  const entries = (project.manual.redact ?? []).flatMap((redaction, place) => {
    const named = namedBy(redaction);
    return named
      ? {
          id: redactionId(redaction),
          target: localTarget(named, job.edition),
          slot: ["manual", "redact", place],
        }
      : [];
  });
  const redacts = job.chapter.plan.some(({ step }) => isKind(step, "capture") && step.redact);
  const locked = entries.length > 0 || redacts ? await lockedEntry(project, job) : undefined;
  for (const [index, step] of replay.record.steps.entries()) {
    const old = locked?.steps.find((each) => isSamePicture(each, step));
    const [lapse] = [
      ...(old ? findUnmatchedRedactions(entries, old, step) : []),
      ...(old ? findMovedRedactions(old, step, pictured[index] ?? []) : []),
      ...(index === replay.record.steps.length - 1 ? findUnmatchedInFrames(entries, locked, replay) : []),
    ];
    if (!lapse) continue;
    const message = `${lapse.message}, so the secret may be in the open. Correct this \`redact\` entry or, if the secret has left that screen, run with --force.`;
    const next = [command("repair", job.chapter.id), rerunCommand(job, "--force")];
    const problem = error("REDACT_NO_MATCH", message, { next });
    // A shard stores the Record of a failed chapter too.
    const steps = replay.record.steps.map(({ number, action, route }) => ({
      number,
      action,
      route,
      snapshots: [],
    }));
    return {
      record: { ...replay.record, steps },
      problems: [withPosition(problem, { project, ...job }, job.chapter.plan[index], lapse.slot)],
      failure: { index, slot: lapse.slot },
    };
  }
  return replay;
}

/**
 * A secret may be learnt only on a later screen than its first. A chapter that fails before that would show it in its
 * candidates and its failure picture, so these are withheld where the lock's screen has more redacted than this one.
 */
export async function withholdUnlearnt(project: Project, job: Job, replay: Replay): Promise<Replay> {
  const { screen, index = -1, slot } = replay.failure ?? {};
  const old = screen && (await lockedEntry(project, job))?.steps[index]?.screen;
  const redacted = (controls: { label: string }[]): number =>
    controls.filter(({ label }) => label.includes("[redacted]")).length;
  if (!old || redacted(old.controls) <= redacted(screen.elements.filter(({ control }) => control)))
    return replay;
  return { ...replay, problems: replay.problems.map(withoutWords), failure: { index, slot } };
}
