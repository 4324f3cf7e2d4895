import { isKind } from "../manifest/actions/index.js";
import type { Chapter } from "../manifest/project.js";
import { changedLabels } from "../record/labels.js";
import type { LockControl, LockEntry, LockWrite } from "../record/lock.js";
import { stablePath } from "../record/stable.js";
import { compareControls } from "./controls.js";
import { type Drift, type DriftSite, renamed } from "./drift.js";

/** Whether the lock was written for other steps. Then pictures and writes differ through no change in the app. */
export function editedSince(locked: LockEntry, { plan }: Chapter): boolean {
  const differs = plan.some(({ step, shot }, index) => {
    const old = locked.steps[index];
    if (old?.action !== step.action) return true;
    if (!isKind(step, "capture")) return false;
    const badges = old.snapshots.filter(({ slot }) => slot[0] === "annotate").length;
    return old.shot?.name !== shot || badges !== (step.annotate?.length ?? 0);
  });
  return differs || plan.length !== locked.steps.length;
}

export function controlCause({ testid, role, label }: LockControl): string {
  return JSON.stringify(testid === undefined ? [role, label] : [testid]);
}

function controlDrift(locked: LockEntry, now: LockEntry, run: DriftSite): Drift[] {
  return now.steps.flatMap(({ shot }, index) => {
    const old = locked.steps[index]?.shot;
    if (!shot || !old) return [];
    const place = { ...run, planned: run.chapter.plan[index], pictured: true };
    const changes = compareControls(old.controls, shot.controls);
    const drift = (code: "CONTROL_APPEARED" | "CONTROL_LEFT") => (control: LockControl) => ({
      code,
      cause: controlCause(control),
      role: control.role,
      label: control.label,
      place,
    });
    return [
      ...changes.renamed.map(([from, to]) => renamed(from.label, to.label, place)),
      ...changes.left.map(drift("CONTROL_LEFT")),
      ...changes.appeared.map(drift("CONTROL_APPEARED")),
    ];
  });
}

/** "Edit Gate" becoming "Edit Door" is no news once "Gate" is "Door". */
function asRootCause(drift: Drift, all: Drift[]): Drift {
  if (drift.code !== "LABEL_CHANGED") return drift;
  const renames = all.flatMap((other) => (other.code === "LABEL_CHANGED" && other.from ? other : []));
  const [root] = renames
    .filter(({ from, to }) => drift.from.split(from).join(to) === drift.to)
    .sort((a, b) => a.from.length - b.from.length);
  return root ? renamed(root.from, root.to, drift.place) : drift;
}

/** `now` may end early, at a step that failed. */
export function screenDrift(locked: LockEntry, now: LockEntry, run: DriftSite): Drift[] {
  const reached = { ...locked, steps: locked.steps.slice(0, now.steps.length) };
  const labels = changedLabels(reached, now).map(({ index, slot, from, to }) =>
    renamed(from, to, { ...run, planned: run.chapter.plan[index], below: slot }),
  );
  const drifts = [...labels, ...controlDrift(locked, now, run)];
  return drifts.map((drift) => asRootCause(drift, drifts));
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

export function writeDrift(locked: LockEntry, now: LockEntry, run: DriftSite): Drift[] {
  const nameOf = ({ request }: LockWrite): string => withoutIds(request, run.chapter);
  const stepsOf = ({ writes }: LockEntry, request: string): number[] =>
    writes.filter((write) => nameOf(write) === request).flatMap(({ steps }) => steps);
  const requests = new Set([...locked.writes, ...now.writes].map(nameOf));
  const changes = [...requests].flatMap((request) => {
    const [old, sent] = [stepsOf(locked, request), stepsOf(now, request)];
    if (old.length === sent.length) return [];
    const step = sent.at(-1) ?? old.at(-1);
    if (sent.length === 0) return { step, words: `no longer sends “${request}”` };
    const before = old.length > 0 ? `${times(sent.length)} instead of ${times(old.length)}` : "";
    return { step, words: `now sends “${request}” ${before}`.trim() };
  });
  if (changes.length === 0) return [];
  const detail = changes.map(({ words }) => words).join(", and ");
  const planned = run.chapter.plan.find(({ number }) => number === changes[0]?.step);
  return [{ code: "WRITES_CHANGED", cause: detail, detail, place: { ...run, planned } }];
}
