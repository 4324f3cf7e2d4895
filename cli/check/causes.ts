import { groupBy } from "../report/group-by.js";
import type { Drift, DriftSite, Finding } from "./drift.js";
import { problemOf } from "./messages.js";

function keyOf({ chapter, edition, planned }: DriftSite): string {
  return JSON.stringify([chapter.id, edition.name, planned?.shot]);
}

/** Controls that come or go in just the same pictures, such as those of a new panel, are one change. */
function changeOf(drifts: [Drift, ...Drift[]]): string {
  const [{ code, cause }] = drifts;
  if (code !== "CONTROL_APPEARED" && code !== "CONTROL_LEFT") return code + cause;
  return code + [...new Set(drifts.map(({ place }) => keyOf(place)))].join();
}

/** One finding a cause, however many steps, pictures, chapters and editions show it. */
export function findingsOf(drifts: Drift[]): Finding[] {
  const causes = groupBy(drifts, ({ code, cause }) => code + cause);
  return groupBy(causes, changeOf).map((group) => {
    // A step that names the element is where the author can act, so it comes before the pictures.
    const all = group.flat().sort((a, b) => Number(a.place.pictured ?? 0) - Number(b.place.pictured ?? 0));
    return { problem: problemOf(all as [Drift, ...Drift[]]), places: all.map(({ place }) => place) };
  });
}

/** A step that fails in the same way in several editions, or in a flow that chapters share, is one finding. */
export function mergeFaults(faults: Finding[]): Finding[] {
  const faultOf = ({ problem: { code, file, line, column, message } }: Finding) =>
    JSON.stringify(line === undefined ? [code, message] : [code, file, line, column]);
  return groupBy(faults, faultOf).map((group) => ({
    problem: group[0].problem,
    places: group.flatMap(({ places }) => places),
  }));
}
