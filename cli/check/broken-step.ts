import type { Replay } from "../driver/index.js";
import { type LockEntry, toLockControl } from "../record/lock.js";
import { command } from "../report/next.js";
import type { Problem } from "../report/problem.js";
import { controlCause } from "./against-lock.js";
import { compareControls } from "./controls.js";
import { type DriftSite, renamed } from "./drift.js";
import { describePlace, describeRename, quoted } from "./messages.js";

/** What became of the element that the failed step names, as far as the lock and the screen can tell. */
function fateOf({ failure }: Replay, locked: LockEntry | undefined, place: DriftSite) {
  const step = locked?.steps[failure?.index ?? -1];
  const snapshot = step?.snapshots.find(({ slot }) => slot.join() === (failure?.slot ?? []).join());
  const before = (step?.screen ?? step?.shot)?.controls;
  if (!snapshot || !before || !failure?.screen) return undefined;
  const { role, label, testid } = snapshot.fingerprint;
  // Its label now may hold the secret, which this replay has not come far enough to learn.
  if (label.includes("[redacted]")) return undefined;
  const named = before.filter((old) => old.role === role && old.label === label && old.testid === testid);
  const changes = compareControls(
    before,
    failure.screen.elements.filter(({ control }) => control).map(toLockControl),
  );
  const [from, to] = changes.renamed.find(([old]) => named.includes(old)) ?? [];
  if (from && to) {
    return { words: describeRename(from.label, to.label), cause: renamed(from.label, to.label, place).cause };
  }
  const gone = changes.left.find((old) => named.includes(old));
  const twinned = before.some((old) => old.label === label && old.item !== gone?.item);
  const where = twinned && gone?.item ? `the row ${quoted(gone.item)}` : "the screen";
  return gone && { words: label && `${quoted(label)} is gone from ${where}`, cause: controlCause(gone) };
}

/** The driver's problem in the reader's words. `cause` is the drift that it makes redundant. */
export function brokenStep(
  problem: Problem,
  replay: Replay,
  locked: LockEntry | undefined,
  place: DriftSite,
): { problem: Problem; cause?: string } {
  if (!locked || !place.planned) return { problem };
  const fate = problem.code === "TARGET_NOT_FOUND" ? fateOf(replay, locked, place) : undefined;
  const broken = `${describePlace(place)} no longer works.`;
  const lead = fate?.words ? `${fate.words}, so ${broken}` : broken.replace("step", "Step");
  const repair = problem.code.startsWith("TARGET_") ? [command("repair", place.chapter.id)] : [];
  const next = [...new Set([...repair, ...problem.next])];
  return { problem: { ...problem, message: `${lead} ${problem.message}`, next }, cause: fate?.cause };
}
