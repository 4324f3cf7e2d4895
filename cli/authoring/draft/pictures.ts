import { isDeepStrictEqual } from "node:util";
import { definitionFor, isKind } from "../../manifest/actions/index.js";
import { targetFault } from "../../manifest/checks/brittle-targets.js";
import type { StepOf } from "../../manifest/schema/step.js";
import type { LocalTarget } from "../../manifest/targets.js";
import { hasSelector, naming, recordedTarget } from "./checks.js";
import type { Findings } from "./findings.js";
import type { RecordedStep } from "./recording.js";

/** As many as `review` lets a picture have. */
const MAX_BADGES = 8;
/** The share of the window's height that the fields of one picture may span. */
const MAX_SPAN = 0.75;
const CLIP_PADDING = 12;

/** In `Findings`, stands for a whole picture. */
export const PICTURE = "picture";

/** Fields that one picture shows, by the indexes of their steps. */
export interface FilledForm {
  fields: number[];
  clip?: LocalTarget;
}

export function fillsField({ step }: RecordedStep): boolean {
  return isKind(step, "operate") && (definitionFor(step).entersValue !== undefined || "file" in step);
}

/** The runs of steps that fill in fields, cut where one picture could not show them. */
export function listForms(steps: RecordedStep[], findings: Findings, screenHeight: number): FilledForm[] {
  const runs: number[][] = [[]];
  for (const [index, each] of steps.entries()) {
    const run = runs.at(-1) ?? [];
    const staysOnPage = ((findings.screens.get(index) ?? each).view ?? each).route === each.route;
    if (fillsField(each) && staysOnPage) run.push(index);
    else if (isKind(each.step, "operate", "navigate")) {
      // A click in the form may put its fields away, as a tab does, and only a replay tells.
      const isInForm = each.form && isDeepStrictEqual(each.form, steps[run.at(-1) ?? -1]?.form);
      if (!(isInForm && staysOnPage && each.writes.length === 0 && findings.screens.has(index)))
        runs.push([]);
    }
  }
  return runs.flatMap((run) => {
    const parts: number[][] = [];
    for (const index of run) {
      const part = parts.at(-1);
      if (part && fitsOnePicture([...part, index], findings, screenHeight)) part.push(index);
      else parts.push([index]);
    }
    return parts.flatMap((fields) => {
      const filled = fields.flatMap((index) => steps[index] ?? []);
      return isWorthPicture(filled) ? { fields, clip: findFrame(filled, parts.length > 1) } : [];
    });
  });
}

/** A form that only a selector names is seldom something that a reader sees as one, and a long form is no frame. */
function findFrame([first, ...others]: RecordedStep[], isCut: boolean): LocalTarget | undefined {
  const form = first?.form;
  const isShared = form && others.every((each) => isDeepStrictEqual(each.form, form));
  return isShared && !hasSelector(form) && (!isCut || /dialog/.test(form.role ?? "")) ? form : undefined;
}

function fitsOnePicture(fields: number[], findings: Findings, screenHeight: number): boolean {
  if (fields.length > MAX_BADGES) return false;
  const now = findings.screens.get(fields.at(-1) ?? 0)?.fields;
  if (!now) return true;
  // The target of a field may stop matching once it is filled, which says nothing about the form.
  const named = fields.filter((index) => findings.screens.get(index)?.fields.has(index));
  const edges = named.flatMap((index) => now.get(index) ?? Number.NaN);
  return edges.length === 0 || Math.max(...edges) - Math.min(...edges) <= screenHeight * MAX_SPAN;
}

/** One checkbox by itself is no form. */
function isWorthPicture(fields: RecordedStep[]): boolean {
  return (
    fields.length > 1 || fields.some(({ step, form }) => form || definitionFor(step).entersValue !== "state")
  );
}

type Masks = Required<Pick<StepOf<"screenshot">, "redact" | "hide">>;

/** What the user keeps out of their own pictures. With `route`, only of those on that page. */
export function userMasks(steps: RecordedStep[], route?: string): Masks {
  const own = steps.flatMap((each) =>
    isKind(each.step, "capture") && (route ?? each.route) === each.route ? each.step : [],
  );
  const distinct = <Entry>(entries: Entry[]): Entry[] => [
    ...new Map(entries.map((entry) => [JSON.stringify(entry), entry])).values(),
  ];
  return {
    redact: distinct(own.flatMap(({ redact = [] }) => redact)),
    hide: distinct(own.flatMap(({ hide = [] }) => hide)),
  };
}

/** A picture to take after the recorded step `after`. Nothing when a replay has found it faulty. */
export function createPicture(
  steps: RecordedStep[],
  after: number,
  { fields, clip: frame }: FilledForm,
  findings: Findings,
): StepOf<"screenshot"> | undefined {
  if (!findings.accepts(after, PICTURE)) return undefined;
  const screen = findings.screens.get(after);
  const targets = fields
    .filter((index) => screen?.fields.has(index) ?? true)
    .flatMap((index) => (steps[index] && recordedTarget(steps[index])) ?? [])
    .filter((target) => !targetFault(target));
  const kept = <Entry>(entries: Entry[]): Entry[] | undefined => {
    const distinct = new Map(entries.map((entry) => [JSON.stringify(entry), entry]));
    const accepted = [...distinct.values()].filter((entry) => findings.accepts(after, entry));
    return accepted.length > 0 ? accepted : undefined;
  };
  const masks = userMasks(steps, screen ? undefined : (steps[after]?.view ?? steps[after])?.route);
  const matching = <Entry>(entries: Entry[]): Entry[] | undefined => {
    const found = entries.filter((entry) => screen?.masks.has(JSON.stringify(entry)) ?? true);
    return found.length > 0 ? found : undefined;
  };
  return {
    action: "screenshot",
    clip: kept(frame ? [{ ...naming(frame), padding: CLIP_PADDING }] : [])?.[0],
    annotate: kept(targets.map(naming)),
    redact: matching(masks.redact),
    hide: matching(masks.hide),
  };
}
