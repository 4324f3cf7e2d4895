import { inLocale } from "../manifest/edition.js";
import { inChapter, inEdition, inStep } from "../manifest/positions.js";
import { command } from "../report/next.js";
import { error, type Problem } from "../report/problem.js";
import { plural } from "../report/text.js";
import type { Drift, DriftSite } from "./drift.js";

const LONGEST_QUOTE = 160;
const MAX_NAMED = 4;

export function quoted(text: string): string {
  const letters = [...text.replace(/\s+/g, " ").trim()];
  return `“${letters.slice(0, LONGEST_QUOTE).join("")}${letters.length > LONGEST_QUOTE ? "…" : ""}”`;
}

function listed(items: string[]): string {
  const all = [...new Set(items)];
  const named =
    all.length > MAX_NAMED + 1 ? [...all.slice(0, MAX_NAMED), `${all.length - MAX_NAMED} more`] : all;
  return new Intl.ListFormat("en-GB").format(named);
}

export function titleAt({ chapter, edition, title }: DriftSite): string {
  return title ?? inLocale(chapter.title, edition);
}

export function describePlace(place: DriftSite): string {
  const { planned, pictured } = place;
  const part = planned ? `${pictured ? `picture ${planned.shot}` : `step ${planned.number}`} of ` : "";
  return `${part}${titleAt(place)}`;
}

export function describeRename(from: string, to: string): string {
  if (!from) return `A control with no label is now ${quoted(to)}`;
  return to ? `${quoted(from)} is now ${quoted(to)}` : `${quoted(from)} has lost its label`;
}

function describeControls(drifts: Drift[], edition: string): string {
  const names = drifts.flatMap((drift) => {
    if (!("role" in drift) || drift.place.edition.name !== edition) return [];
    return drift.label ? `the ${quoted(drift.label)} ${drift.role}` : `an unlabelled ${drift.role}`;
  });
  return listed(names).replace(/^./, (letter) => letter.toUpperCase());
}

function describeDrift(first: Drift, drifts: Drift[]): string {
  const { place } = first;
  // Each place is named once, by its title in the first edition.
  const named = (pictured: boolean) =>
    drifts
      .filter((drift) => Boolean(drift.place.pictured) === pictured)
      .map((drift) => describePlace({ ...drift.place, edition: place.edition }));
  const where = listed([...named(false), ...named(true)]);
  const editions = listed(drifts.map((drift) => drift.place.edition.name));
  switch (first.code) {
    case "LABEL_CHANGED": {
      const rename = describeRename(first.from, first.to);
      const [steps, pictures] = [named(false), named(true)];
      if (steps.length === 0 || pictures.length === 0) return `${rename}, in ${where}.`;
      return `${rename}, in ${listed(steps)}. It also shows in ${plural(new Set(pictures).size, "picture")}.`;
    }
    case "CONTROL_APPEARED":
      return `${describeControls(drifts, place.edition.name)} appeared in ${where}.`;
    case "CONTROL_LEFT":
      return `${describeControls(drifts, place.edition.name)} left ${where}.`;
    case "WRITES_CHANGED":
      return `The writes differ in ${where}: the app ${first.detail}.`;
    case "PIXELS_CHANGED":
      return `Only pixels changed: ${where} ${first.detail} (${editions}).`;
    case "PAGE_CHANGED":
      if (first.format)
        return `What was built of ${where} is from other wording or an earlier run: ${listed(drifts.flatMap((drift) => ("detail" in drift ? drift.detail : [])))}.`;
      return `The published text of ${where} is out of date (${editions}): ${first.detail}.`;
    case "CHAPTER_NOT_LOCKED":
      return `${where} has no lock for ${editions}. Run it, and commit manifest/lock/.`;
    case "CHAPTER_EDITED":
      return `The steps of ${where} have been edited since its lock was written. Run it, and commit manifest/lock/.`;
  }
}

/** One problem for the drifts that share a cause, at the first of them. */
export function toProblem(drifts: [Drift, ...Drift[]]): Problem {
  const [first] = drifts;
  const { chapter, edition, planned, below = [] } = first.place;
  const position = planned ? inStep(chapter, planned, ...below) : inChapter(chapter, ...below);
  const ids = [...new Set(drifts.map(({ place }) => place.chapter.id))];
  const look = first.code === "PIXELS_CHANGED" ? [command("check", ...ids, "--html", "check.html")] : [];
  const formats = new Set(drifts.flatMap((drift) => ("format" in drift && drift.format) || []));
  const next = [
    ...look,
    formats.size > 0 ? command("build", "--to", [...formats].join(",")) : command("run", ...ids),
  ];
  return error(first.code, describeDrift(first, drifts), { ...position, ...inEdition(edition), next });
}
