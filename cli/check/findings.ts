import { groupBy } from "../report/group-by.js";
import { type ChangeKind, type Drift, type DriftSite, type Finding, isSameJob, KINDS } from "./drift.js";
import { toProblem } from "./messages.js";

function pictureKey({ chapter, edition, planned }: DriftSite): string {
  return JSON.stringify([chapter.id, edition.name, planned?.shot]);
}

/** Controls that come or go in just the same pictures, such as those of a new panel, are one change. */
function changeKey(drifts: [Drift, ...Drift[]]): string {
  const [{ code, cause }] = drifts;
  if (code !== "CONTROL_APPEARED" && code !== "CONTROL_LEFT") return code + cause;
  return code + [...new Set(drifts.map(({ place }) => pictureKey(place)))].join();
}

export function driftKind(drift: Drift): ChangeKind {
  if (drift.code === "LABEL_CHANGED") return drift.printed ? "wording" : "pictures";
  if (drift.code === "PAGE_CHANGED") return "wording";
  if (drift.code === "WRITES_CHANGED") return "writes";
  return drift.code === "CHAPTER_EDITED" || drift.code === "CHAPTER_NOT_LOCKED" ? "unrun" : "pictures";
}

/**
 * The most pressing first. A change to pictures is folded away when each of its chapters has to be seen to anyway,
 * since the run that follows renews them.
 */
export function prioritize(findings: Finding[]): Finding[] {
  const pressing = findings.filter(
    ({ kind, problem }) => (kind === "broken" || kind === "wording") && problem.severity === "error",
  );
  const isCovered = (place: DriftSite): boolean =>
    pressing.some(({ places }) => places.some((other) => isSameJob(other, place)));
  const order = ({ kind, problem }: Finding): number =>
    KINDS.indexOf(kind) + (problem.severity === "error" ? 0 : KINDS.length);
  return findings
    .map(
      (finding): Finding =>
        finding.kind === "pictures" && finding.places.every(isCovered)
          ? { ...finding, problem: { ...finding.problem, severity: "warning", folded: true } }
          : finding,
    )
    .sort((a, b) => order(a) - order(b));
}

/** One finding a cause, however many steps, pictures, chapters and editions show it. */
export function groupDrifts(drifts: Drift[]): Finding[] {
  const causes = groupBy(drifts, ({ code, cause }) => code + cause);
  return groupBy(causes, changeKey).map((group) => {
    // A step that names the element is where the author can act, so it comes before the pictures.
    const all = group.flat().sort((a, b) => Number(a.place.pictured ?? 0) - Number(b.place.pictured ?? 0));
    const [kind = "pictures"] = KINDS.filter((each) => all.some((drift) => driftKind(drift) === each));
    return { problem: toProblem(all as [Drift, ...Drift[]]), kind, places: all.map(({ place }) => place) };
  });
}

/** A step that fails in the same way in several editions, or in a flow that chapters share, is one finding. */
export function mergeFailures(failures: Finding[]): Finding[] {
  const placeKey = ({ problem: { code, file, line, column, message } }: Finding) =>
    JSON.stringify(line === undefined ? [code, message] : [code, file, line, column]);
  return groupBy(failures, placeKey).map((group) => ({
    ...group[0],
    places: group.flatMap(({ places }) => places),
  }));
}
