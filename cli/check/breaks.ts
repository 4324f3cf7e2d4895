import { type Replay, withoutWords } from "../driver/index.js";
import { diffControls } from "../record/compare/screen-diff.js";
import { type LockEntry, toLockControl } from "../record/lock.js";
import { command } from "../report/next.js";
import { hasErrors, type Problem } from "../report/problem.js";
import { writeTarget } from "../report/text.js";
import { controlCause } from "./against-lock.js";
import { type Comparison, type DriftSite, type Finding, renamed } from "./drift.js";
import type { Break, Guesser } from "./guess.js";
import { describePlace, describeRename, quoted } from "./messages.js";

/** The problems of a replay in the reader's words. `causes` are those of the drifts that they make redundant. */
export function explainBreaks(
  replay: Replay,
  guesser: Guesser | undefined,
  locked: LockEntry | undefined,
  job: DriftSite,
) {
  const explained = { findings: [] as Finding[], comparisons: [] as Comparison[], causes: [] as string[] };
  const breaks = listBreaks(replay, guesser);
  for (const each of breaks) {
    const pastBreak = (each.failure?.index ?? 0) > (breaks[0]?.failure?.index ?? 0);
    const { plan } = job.chapter;
    for (const problem of each.problems) {
      const place = {
        ...job,
        planned: plan[each.failure?.index ?? -1] ?? plan.find(({ number }) => number === problem.step),
      };
      const change = problem.code === "TARGET_NOT_FOUND" ? findChange(each, locked, place) : undefined;
      const isBreak = problem.severity === "error" && place.planned && (locked || guesser);
      // `probe` replays the steps as they are written, so it cannot get past an earlier break.
      const next = problem.next.filter((line) => !(pastBreak && line.startsWith(command("probe"))));
      explained.findings.push({
        problem: isBreak ? explain({ ...problem, next }, each, place, change?.words) : problem,
        places: [place],
        kind: "broken",
      });
      if (change) explained.causes.push(change.cause);
    }
    const place = explained.findings.at(-1)?.places[0];
    if (place && each.failure?.png) explained.comparisons.push({ place, after: each.failure.png });
  }
  return explained;
}

/** The breaks that the replay went on past, and then its own end. */
function listBreaks(replay: Replay, guesser: Guesser | undefined): (Break & { note?: string })[] {
  const passed = guesser?.breaks ?? [];
  const last = passed.at(-1);
  if (!last) return [replay];
  // When the driver withholds the screen, any of the app's words may be a secret.
  if (
    replay.failure &&
    !replay.failure.screen &&
    replay.problems.some(({ code }) => /^(REDACT|SECRET)/.test(code))
  )
    return [
      ...passed.map(({ problems, failure }) => ({
        problems: problems.map(withoutWords),
        failure: { index: failure?.index },
      })),
      replay,
    ];
  // What goes wrong in a guessed step, or with the writes after it, may be the guess's fault and not the chapter's.
  const ownFault = (replay.failure?.index ?? -1) > (last.failure?.index ?? 0) && !guesser?.stopped;
  const guessed = passed.some(({ guess }) => guess)
    ? "This was found by going on with a likely repair."
    : undefined;
  if (!hasErrors(replay.problems) || ownFault) return [...passed, { ...replay, note: guessed }];
  const why = guesser?.stopped
    ? `, as going on would send ${quoted(guesser.stopped)}, which the lock does not know`
    : "";
  return [...passed.slice(0, -1), { ...last, note: `The rest of the chapter was not checked${why}.` }];
}

function explain(
  problem: Problem,
  { guess, note }: Break & { note?: string },
  place: DriftSite,
  change?: string,
): Problem {
  const broken = `${describePlace(place)} no longer works.`;
  const behind = guess?.opener ? `, after a click on ${writeTarget(guess.opener)}` : "";
  const sentences = [
    change ? `${change}, so ${broken}` : broken.replace("step", "Step"),
    problem.message,
    guess && `It is likely ${writeTarget(guess.target)} now${behind}.`,
    note,
  ];
  const repair = problem.code.startsWith("TARGET_") ? [command("repair", place.chapter.id)] : [];
  return {
    ...problem,
    message: sentences.filter(Boolean).join(" "),
    next: [...new Set([...repair, ...problem.next])],
  };
}

/** What became of the element that a failed step names, as far as the lock and the screen can tell. */
function findChange({ failure, guess }: Break, locked: LockEntry | undefined, place: DriftSite) {
  const step = locked?.steps[failure?.index ?? -1];
  const snapshot = step?.snapshots.find(({ slot }) => slot.join() === (failure?.slot ?? []).join());
  const before = (step?.screen ?? step?.shot)?.controls;
  if (!snapshot || !before || !failure?.screen) return undefined;
  const { role, label, testid } = snapshot.fingerprint;
  // Its label now may hold the secret, which this replay has not come far enough to learn.
  if (label.includes("[redacted]")) return undefined;
  const named = before.filter((old) => old.role === role && old.label === label && old.testid === testid);
  const changes = diffControls(
    before,
    failure.screen.elements.filter(({ control }) => control).map(toLockControl),
  );
  const [from, to] = changes.renamed.find(([old]) => named.includes(old)) ?? [];
  if (to?.label.includes("[redacted]")) return undefined;
  // The lock does not say which of several icons without a label the step named.
  const known = label !== "" || named.length === 1;
  if (from && to)
    return {
      words: known ? describeRename(from.label, to.label) : "",
      cause: renamed(from.label, to.label, place).cause,
    };
  const gone = changes.left.find((old) => named.includes(old));
  const twinned = before.some((old) => old.label === label && old.item !== gone?.item);
  const where = twinned && gone?.item ? `the row ${quoted(gone.item)}` : "the screen";
  return (
    gone && {
      words: label && !guess ? `${quoted(label)} is gone from ${where}` : "",
      cause: controlCause(gone),
    }
  );
}
