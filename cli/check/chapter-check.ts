import type { Replay } from "../driver/index.js";
import type { Project } from "../manifest/project.js";
import type { LockEntry } from "../record/lock.js";
import { hasErrors } from "../report/problem.js";
import { sharedSecrets } from "../secrets/shared.js";
import { editedSince, screenDrift, writeDrift } from "./against-lock.js";
import { compareOutput, type OutputComparison } from "./against-output.js";
import { explainBreaks } from "./breaks.js";
import { type ChangeKind, type Drift, type DriftSite, type Finding, KINDS } from "./drift.js";
import { driftKind } from "./findings.js";
import type { Guesser } from "./guess.js";

/** What one replay showed of one chapter in one edition. */
export interface ChapterCheck extends Omit<OutputComparison, "quoted"> {
  job: DriftSite;
  status: "current" | "changed" | "failed" | "not_run";
  /** Its most pressing change. */
  kind?: ChangeKind;
  /** The replay's own errors and warnings. */
  failures: Finding[];
}

export function notRun(job: DriftSite): ChapterCheck {
  return { job, status: "not_run", failures: [], drifts: [], comparisons: [], pictures: new Map() };
}

export async function checkChapter(
  project: Project,
  job: DriftSite,
  replay: Replay,
  locked: LockEntry | undefined,
  guesser: Guesser | undefined,
): Promise<ChapterCheck> {
  const fitting = locked && !editedSince(project, locked, job) ? locked : undefined;
  const { findings: failures, comparisons, causes } = explainBreaks(replay, guesser, fitting, job);
  if (hasErrors(failures.map(({ problem }) => problem))) {
    // When the driver withholds the screen, any of the app's words may be a secret.
    const withheld = replay.failure !== undefined && replay.failure.screen === undefined;
    const seen =
      fitting && !withheld ? withoutSecrets(project, screenDrift(fitting, replay.record, job)) : [];
    const isBroken = ({ place }: Drift): boolean =>
      failures.some(
        ({ places, problem }) => problem.severity === "error" && places[0]?.planned === place.planned,
      );
    const drifts = seen.filter((drift) => !causes.includes(drift.cause) && !isBroken(drift));
    return { ...notRun(job), status: "failed", kind: "broken", failures, drifts, comparisons };
  }
  const code = locked ? "CHAPTER_EDITED" : "CHAPTER_NOT_LOCKED";
  const unrun: Drift = { code, cause: job.chapter.id, place: { ...job, below: ["steps"] } };
  const found = fitting ? await compareWithLastRun(project, job, replay, fitting) : { drifts: [unrun] };
  const kind = KINDS.find((each) => found.drifts.some((drift) => driftKind(drift) === each));
  return { ...notRun(job), ...found, failures, kind, status: kind ? "changed" : "current" };
}

async function compareWithLastRun(
  project: Project,
  job: DriftSite,
  { record }: Replay,
  locked: LockEntry,
): Promise<OutputComparison> {
  const output = await compareOutput(project, record, job, locked);
  const onScreen = withoutSecrets(project, screenDrift(locked, record, job, output));
  // A changed control also moves pixels in pictures that do not list it, such as behind a dialog.
  const isExplained = (drift: Drift): boolean =>
    drift.code === "PAGE_CHANGED"
      ? onScreen.some((each) => driftKind(each) === "wording")
      : onScreen.length > 0;
  const drifts = [
    ...onScreen,
    ...output.drifts.filter((drift) => !isExplained(drift)),
    ...writeDrift(project, locked, record, job),
  ];
  return { ...output, drifts };
}

/** What stands where a secret stood may be that secret, not yet learnt. And a lock may be older than a `redact`. */
function withoutSecrets(project: Project, drifts: Drift[]): Drift[] {
  return drifts.filter((drift) => {
    const old =
      drift.code === "LABEL_CHANGED" ? drift.from : drift.code === "CONTROL_LEFT" ? drift.label : "";
    return (
      !old.includes("[redacted]") && !sharedSecrets(project).secretsFor(drift.place.edition).shownIn(old)
    );
  });
}
