import { isDeepStrictEqual } from "node:util";
import type { Action } from "../manifest/schema/step.js";
import type { ChapterRecord, Control, Sighting, StepRecord, Surroundings, Write } from "./record.js";
import { stable, stableFingerprint, stablePath, stableRequest, stableText } from "./stable.js";

export interface LockControl {
  role: string;
  label: string;
  testid?: string;
  /** The name of the row or card that it is in. */
  item?: string;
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
  sightings: Sighting[];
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
  steps: LockStep[];
  end?: LockScreen & { route: string };
  writes: LockWrite[];
}

export function lockEntryOf(record: ChapterRecord): LockEntry {
  const { steps, end, traffic } = record;
  return {
    steps: steps.map(lockStepOf),
    end: end && { route: stablePath(end.route), ...lockScreenOf(end) },
    writes: lockWritesOf(traffic.writes),
  };
}

function lockStepOf({
  number,
  action,
  route,
  label,
  question,
  sightings,
  screen,
  shot,
}: StepRecord): LockStep {
  return {
    number,
    action,
    route: stablePath(route),
    label: label && stableText(label),
    question: question && stableText(question),
    sightings: sightings.map(lockSightingOf),
    screen: screen && lockScreenOf(screen),
    shot: shot && { name: shot.name, controls: shot.controls.map(lockControlOf) },
  };
}

/** What an author hides is often hidden because its words differ each time. */
function lockSightingOf(sighting: Sighting): Sighting {
  const label = sighting.slot.includes("hide") ? "" : stableText(sighting.label);
  const { caption, ...fingerprint } = stableFingerprint(sighting.fingerprint);
  const secret = sighting.slot.includes("redact") || label === "[redacted]";
  return {
    ...sighting,
    label,
    fingerprint: { ...fingerprint, label, ...(secret && caption && { caption }) },
  };
}

export function lockScreenOf(screen: Surroundings): LockScreen {
  const { dialog, headings, messages, testIds, controls } = screen;
  return {
    ...stable({ dialog, headings }),
    messages: messages.map((message) => stableText(message).replace(/\d+/g, "*")),
    testIds: testIds.map(stableText),
    controls: controls.map(lockControlOf),
  };
}

export function lockControlOf({ role, label, testid, fingerprint }: Control): LockControl {
  return stable({ role, label, testid, item: fingerprint.item });
}

function lockWritesOf(writes: Write[]): LockWrite[] {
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
