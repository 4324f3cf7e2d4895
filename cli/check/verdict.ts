import type { Replay } from "../driver/index.js";
import type { Project } from "../manifest/project.js";
import { type LockEntry, toLockEntry } from "../record/lock.js";
import { hasErrors } from "../report/problem.js";
import { editedSince, screenDrift, writeDrift } from "./against-lock.js";
import { compareOutput, type OutputComparison } from "./against-output.js";
import { brokenStep } from "./broken-step.js";
import type { Drift, DriftSite, Finding } from "./drift.js";

/** What one replay showed of one chapter in one edition. */
export interface Verdict extends OutputComparison {
  run: DriftSite;
  status: "current" | "changed" | "failed" | "not_run";
  /** The replay's own errors and warnings. */
  faults: Finding[];
}

export function notRun(run: DriftSite): Verdict {
  return { run, status: "not_run", faults: [], drifts: [], exhibits: [], compared: 0, uncompared: 0 };
}

/** A replay that ended early has not learnt all its secrets, so what stands where one stood may be that secret. */
function withoutSecrets(drifts: Drift[]): Drift[] {
  const before = (drift: Drift): string =>
    drift.code === "LABEL_CHANGED" ? drift.from : drift.code === "CONTROL_LEFT" ? drift.label : "";
  const safe = drifts.filter((drift) => !before(drift).includes("[redacted]"));
  return safe.length < drifts.length ? safe.filter(({ code }) => code !== "CONTROL_APPEARED") : safe;
}

/** `locked` is absent when there is none that fits the chapter's steps. */
function judgeFailure(replay: Replay, locked: LockEntry | undefined, run: DriftSite): Verdict {
  const places = replay.problems.map(({ step }) => {
    const planned = run.chapter.plan[replay.failure?.index ?? -1];
    return { ...run, planned: planned ?? run.chapter.plan.find(({ number }) => number === step) };
  });
  const faults = replay.problems.map((problem, index) => {
    const place = places[index] ?? run;
    const told = problem.severity === "error" ? brokenStep(problem, replay, locked, place) : { problem };
    return { cause: undefined, ...told, places: [place] };
  });
  // When the driver withholds the screen, any of the app's words may be a secret.
  const withheld = replay.failure !== undefined && replay.failure.screen === undefined;
  const earlier =
    locked && !withheld ? withoutSecrets(screenDrift(locked, toLockEntry(replay.record), run)) : [];
  const drifts = earlier.filter((drift) => !faults.some(({ cause }) => cause === drift.cause));
  const after = replay.failure?.png;
  const exhibits = after ? [{ place: places.at(-1) ?? run, after }] : [];
  return { ...notRun(run), status: "failed", faults, drifts, exhibits };
}

async function judgeSuccess(project: Project, replay: Replay, locked: LockEntry, run: DriftSite) {
  const now = toLockEntry(replay.record);
  const output = await compareOutput(project, replay.record, run);
  const onScreen = screenDrift(locked, now, run);
  // A changed control also moves pixels in pictures that do not list it, such as behind a dialog.
  return {
    ...output,
    drifts: [...(onScreen.length > 0 ? onScreen : output.drifts), ...writeDrift(locked, now, run)],
  };
}

export async function judge(
  project: Project,
  replay: Replay,
  locked: LockEntry | undefined,
  run: DriftSite,
): Promise<Verdict> {
  const fitting = locked && !editedSince(locked, run.chapter) ? locked : undefined;
  if (hasErrors(replay.problems)) return judgeFailure(replay, fitting, run);
  const faults = replay.problems.map((problem) => ({ problem, places: [run] }));
  if (fitting) {
    const found = await judgeSuccess(project, replay, fitting, run);
    return { ...found, run, faults, status: found.drifts.length > 0 ? "changed" : "current" };
  }
  const code = locked ? "CHAPTER_EDITED" : "CHAPTER_NOT_LOCKED";
  const drift: Drift = { code, cause: run.chapter.id, place: { ...run, below: ["steps"] } };
  return { ...notRun(run), status: "changed", faults, drifts: [drift] };
}
