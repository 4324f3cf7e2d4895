import { isDeepStrictEqual } from "node:util";
import { matcherFor } from "../driver/index.js";
import { definitionFor, isKind } from "../manifest/actions/index.js";
import { appEdition, inLocale } from "../manifest/edition.js";
import type { Chapter, Path, PlannedStep, Project } from "../manifest/project.js";
import { localTarget } from "../manifest/targets.js";
import { changedLabels } from "../record/compare/labels.js";
import { type LockControl, type LockEntry, type LockWrite, toLockEntry } from "../record/lock.js";
import type { ChapterRecord } from "../record/record.js";
import { withoutRemembered } from "../record/remembered.js";
import { stable, stablePath } from "../record/stable.js";
import { hashAddresses } from "../record/written-addresses.js";
import { listSites } from "../repair/edits/sites.js";
import type { OutputComparison } from "./against-output.js";
import { type Drift, type DriftSite, renamed } from "./drift.js";
import { comparePictured } from "./pictured-controls.js";

/** Whether the lock was written for other steps. Then labels, pictures and writes differ through no change in the app. */
export function editedSince(project: Project, locked: LockEntry, { chapter, edition }: DriftSite): boolean {
  const { plan } = chapter;
  if (locked.addresses && locked.addresses !== hashAddresses(chapter, edition)) return true;
  const differs = plan.some((planned, index) => {
    const { step, shot } = planned;
    const old = locked.steps[index];
    if (old?.action !== step.action) return true;
    const retargeted = listSites(planned, project).some(({ slot, written, use }) => {
      const snapshot = old.snapshots.find((each) => each.slot.join() === slot.join());
      return (
        use !== "conceal" &&
        snapshot &&
        !isDeepStrictEqual(stable(snapshot.target), stable(localTarget(written, appEdition(edition))))
      );
    });
    if (retargeted || !isKind(step, "capture")) return retargeted;
    const badges = old.snapshots.filter(({ slot }) => slot[0] === "annotate").length;
    return old.shot?.name !== shot || badges !== (step.annotate?.length ?? 0);
  });
  return differs || plan.length !== locked.steps.length;
}

export function controlCause({ testid, role, label }: LockControl): string {
  return JSON.stringify(testid === undefined ? [role, label] : [testid]);
}

/** Whether the page gets this label from the screen, rather than from the author's own sentence or legend. */
function isPrinted({ step, via }: PlannedStep, slot: Path, { edition }: DriftSite): boolean {
  const own = isKind(step, "capture") ? step.annotate?.[Number(slot[1])]?.legend : (via?.say ?? step.say);
  if (own === undefined) return isKind(step, "capture") || definitionFor(step).sentence !== undefined;
  return own !== false && /\{(label|value|question)\}/.test(inLocale(own, edition));
}

/** `record` may end early, at a step that failed. Without `output`, nothing is known of the pictures and the page. */
export function screenDrift(
  locked: LockEntry,
  record: ChapterRecord,
  job: DriftSite,
  output?: OutputComparison,
): Drift[] {
  const { plan } = job.chapter;
  const mentions = (label: string): boolean => label.length > 1 && (output?.quoted ?? []).includes(label);
  const reached = { ...locked, steps: locked.steps.slice(0, record.steps.length) };
  const labels = changedLabels(reached, toLockEntry(record), job).flatMap(({ index, slot, from, to }) => {
    const planned = plan[index];
    return planned && (isPrinted(planned, slot, job) || mentions(from))
      ? renamed(from, to, { ...job, planned, below: slot })
      : [];
  });
  const pictured = record.steps.flatMap((step, index): Drift[] => {
    const old = locked.steps[index];
    const state = output?.pictures.get(step.shot?.name ?? "");
    // What changes no pixel, such as a tooltip or a new role, is no change to a picture.
    if (!step.shot || !old?.shot || state === "same") return [];
    const place = { ...job, planned: plan[index], pictured: true };
    const changes = comparePictured(old, withoutRemembered(step, record.remembered));
    const drift = (code: "CONTROL_APPEARED" | "CONTROL_LEFT") => (control: LockControl) => ({
      code,
      cause: controlCause(control),
      role: control.role,
      label: control.label,
      place,
    });
    const data = {
      code: "PIXELS_CHANGED",
      cause: step.shot.name,
      detail: "shows other rows or numbers",
      place,
    } as const;
    return [
      ...changes.renamed.map(([from, to]) => renamed(from.label, to.label, place, mentions(from.label))),
      ...changes.left.map(drift("CONTROL_LEFT")),
      ...changes.appeared.map(drift("CONTROL_APPEARED")),
      ...(changes.otherData && state === "unknown" ? [data] : []),
    ];
  });
  const drifts = [...labels, ...pictured];
  return drifts.map((drift) => asRootCause(drift, drifts));
}

/** "Edit Gate" becoming "Edit Door" is no news once "Gate" is "Door". */
function asRootCause(drift: Drift, all: Drift[]): Drift {
  if (drift.code !== "LABEL_CHANGED") return drift;
  const renames = all.flatMap((other) => (other.code === "LABEL_CHANGED" && other.from ? other : []));
  const [root] = renames
    .filter(({ from, to }) => drift.from.split(from).join(to) === drift.to)
    .sort((a, b) => a.from.length - b.from.length);
  return root ? renamed(root.from, root.to, drift.place, drift.printed) : drift;
}

function times(count: number): string {
  return ["", "once", "twice"][count] ?? `${count} times`;
}

/** Not every id looks generated. Where the author's pattern has a `*`, any segment but plain words is taken for one. */
function withoutIds(request: string, { writes }: Chapter): string {
  const segments = stablePath(request).split("/");
  const fits = (pattern: string[]): boolean =>
    pattern.length === segments.length &&
    pattern.every((part, index) => part === "*" || part === segments[index]);
  const pattern = (Array.isArray(writes) ? writes : []).map((write) => write.request.split("/")).find(fits);
  return segments
    .map((part, index) => (pattern?.[index] === "*" && /[A-Z\d]/.test(part) ? "*" : part))
    .join("/");
}

export function writeDrift(
  { manual }: Project,
  locked: LockEntry,
  record: ChapterRecord,
  job: DriftSite,
): Drift[] {
  const now = toLockEntry(record);
  const unlisted = [...(manual.reads ?? []), ...(manual.block ?? [])].map(matcherFor);
  // The lock may hold a write that the author has since listed as a read, or blocked.
  const isExpected = ({ request }: LockWrite): boolean => {
    const [method = "", path = ""] = request.split(" ");
    return !unlisted.some((matches) => matches({ method, url: new URL(path, "http://app").href }));
  };
  const requestName = ({ request }: LockWrite): string => withoutIds(request, job.chapter);
  const sendingSteps = ({ writes }: LockEntry, request: string): number[] =>
    writes.filter((write) => requestName(write) === request).flatMap(({ steps }) => steps);
  const requests = new Set([...locked.writes.filter(isExpected), ...now.writes].map(requestName));
  const changes = [...requests].flatMap((request) => {
    const [old, sent] = [sendingSteps(locked, request), sendingSteps(now, request)];
    if (old.length === sent.length) return [];
    const step = sent.at(-1) ?? old.at(-1);
    if (sent.length === 0) return { step, words: `no longer sends “${request}”` };
    const before = old.length > 0 ? `${times(sent.length)} instead of ${times(old.length)}` : "";
    return { step, words: `now sends “${request}” ${before}`.trim() };
  });
  if (changes.length === 0) return [];
  const detail = changes.map(({ words }) => words).join(", and ");
  const planned = job.chapter.plan.find(({ number }) => number === changes[0]?.step);
  return [{ code: "WRITES_CHANGED", cause: detail, detail, place: { ...job, planned } }];
}
