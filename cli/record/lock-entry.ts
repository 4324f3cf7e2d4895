import { isDeepStrictEqual } from "node:util";
import type { Action } from "../manifest/schema/step.js";
import type { Health } from "./health.js";
import type { ChapterRecord, Control, ScreenSummary, StepRecord, TargetSnapshot, Write } from "./record.js";
import { withoutRemembered } from "./remembered.js";
import { stable, stableFingerprint, stablePath, stableRequest, stableText } from "./stable.js";

/** Goes up when the same screen gives other generated sentences. */
export const WORDING_VERSION = 2;

export interface LockControl {
  role: string;
  label: string;
  testid?: string;
  /** The name of the row or card that it is in. */
  item?: string;
}

export interface LockSnapshot extends Omit<TargetSnapshot, "description"> {
  /** The words that the page prints for it: its name, then the names of its places. */
  printed?: string[];
}

export interface LockScreen {
  dialog?: string;
  headings: string[];
  messages: string[];
  testIds: string[];
  /** In document order, twins kept. */
  controls: LockControl[];
}

/** Lines up with the chapter's `plan` as it was at the last good run. */
export interface LockStep {
  number: number;
  action: Action;
  route: string;
  label?: string;
  question?: string;
  snapshots: LockSnapshot[];
  screen?: LockScreen;
  shot?: { name: string; controls: LockControl[] };
}

export interface LockWrite {
  request: string;
  count: number;
  /** The step of each sending. */
  steps: number[];
  /** The names of the fields that each sending filled in, if those were always the same. */
  fields?: string[];
}

/** What the last good run saw of one chapter in one edition, less all that differs between runs. */
export interface LockEntry {
  /** The `WORDING_VERSION` that wrote the page. */
  wording?: number;
  /** A hash of the addresses that the chapter gave. */
  addresses?: string;
  steps: LockStep[];
  end?: LockScreen & { route: string };
  writes: LockWrite[];
  health?: Health;
  /** In a chapter that takes frames: the ids of the `redact` entries that matched on one of its screens. */
  framesRedacted?: string[];
}

/** Shots are numbered in order, so a name alone may have passed to a picture of something else. */
export function isSamePicture(old: LockStep, { shot, route }: StepRecord): boolean {
  return shot !== undefined && old.shot?.name === shot.name && stablePath(old.route) === stablePath(route);
}

export function toLockEntry(record: ChapterRecord): LockEntry {
  const { steps, end, traffic, health, addresses } = record;
  const framesRedacted = steps.some(({ frames }) => frames) ? (record.redactions?.matched ?? []) : undefined;
  const entry = {
    wording: WORDING_VERSION,
    steps: steps.map(toLockStep),
    end: end && { route: stablePath(end.route), ...toLockScreen(end) },
    writes: toLockWrites(traffic.writes),
  };
  return { ...withoutRemembered(entry, record.remembered), health, framesRedacted, addresses };
}

function toLockStep({
  number,
  action,
  route,
  label,
  question,
  snapshots,
  screen,
  shot,
}: StepRecord): LockStep {
  const own = snapshots.find(({ slot }) => slot.length === 0);
  return {
    number,
    action,
    route: stablePath(route),
    // A page says what `replace` shows; the lock says that there is a secret.
    label: label && stableText(own?.label.includes("[redacted]") ? own.label : label),
    question: question && stableText(question),
    snapshots: snapshots.map(toLockSnapshot),
    screen: screen && toLockScreen(screen),
    shot: shot && { name: shot.name, controls: shot.controls.map(toLockControl) },
  };
}

/** What an author hides is often hidden because its words differ each time. */
function toLockSnapshot({ description, ...snapshot }: TargetSnapshot): LockSnapshot {
  const label = snapshot.slot.includes("hide") ? "" : stableText(snapshot.label);
  const { caption, ...fingerprint } = stableFingerprint(snapshot.fingerprint);
  const secret = snapshot.slot.includes("redact") || label === "[redacted]";
  return {
    ...snapshot,
    printed:
      description && !label.includes("[redacted]")
        ? [description, ...description.places].map(({ name }) => stableText(name))
        : undefined,
    label,
    fingerprint: { ...fingerprint, label, ...(secret && caption && { caption }) },
  };
}

export function toLockScreen(screen: ScreenSummary): LockScreen {
  const { dialog, headings, messages, testIds, controls } = screen;
  return {
    ...stable({ dialog, headings }),
    messages: messages.map((message) => stableText(message).replace(/\d+/g, "*")),
    testIds: testIds.map(stableText),
    controls: controls.map(toLockControl),
  };
}

export function toLockControl({ role, label, testid, fingerprint }: Control): LockControl {
  return stable({ role, label, testid, item: fingerprint.item });
}

function toLockWrites(writes: Write[]): LockWrite[] {
  const sent = writes.filter(({ outcome }) => outcome !== "stopped");
  // Requests that a page sends together leave in no fixed order.
  return [...new Set(sent.map(stableRequest))].sort().map((request) => {
    const sendings = sent.filter((write) => stableRequest(write) === request);
    const [fields, ...others] = sendings.map((write) => write.fields);
    const known =
      !fields?.join().includes("[redacted]") && others.every((each) => isDeepStrictEqual(each, fields));
    return {
      request,
      count: sendings.length,
      steps: sendings.map(({ step }) => step),
      ...(known && fields && { fields }),
    };
  });
}
