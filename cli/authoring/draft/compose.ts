import { isDeepStrictEqual } from "node:util";
import { isKind } from "../../manifest/actions/index.js";
import type { Edition } from "../../manifest/edition.js";
import type { Chapter } from "../../manifest/project.js";
import type { Writes } from "../../manifest/schema/chapter.js";
import type { Step } from "../../manifest/schema/step.js";
import { namedBy } from "../../manifest/targets.js";
import { findCredentials } from "../../secrets/credentials.js";
import { type Change, type Check, listChecks, missedByReplay } from "./checks.js";
import type { Findings } from "./findings.js";
import type { Sign } from "./outcome-sentence.js";
import { createPicture, type FilledForm, listForms } from "./pictures.js";
import type { Recording } from "./recording.js";
import { recordedSecrets } from "./typed-secrets.js";
import { listRecordedWrites, sentWrites } from "./writes.js";

export interface DraftStep {
  step: Step;
  /** The index of the recorded step that this is, or that it follows. */
  source: number;
  /** The user did not record it. */
  added?: boolean;
  /** The chapter's `outcome` quotes what this step checks. */
  givesOutcome?: boolean;
  /** What it checks looks like an error message. */
  error?: boolean;
}

/** The recorded steps with what we add to them, in the recorded locale and with their secrets. */
export interface Composition {
  steps: DraftStep[];
  /** Absent when no list fits every run. */
  writes?: Writes;
  sign?: Sign;
}

export interface CompositionScope {
  recording: Recording;
  edition: Edition;
  /** The steps go into this chapter, after its step with this number. */
  insertion?: { chapter: Chapter; afterStep: number };
}

/** What one recorded step changed, in the recording and in the replay. */
export function changesAt({ opening, steps }: Recording, findings: Findings, index: number) {
  const earlier = steps.slice(0, index).findLast(({ view }) => view)?.view ?? opening.view;
  const [recorded, replayed] = [steps[index]?.view, findings.screens.get(index)?.view];
  return {
    recorded: recorded && ({ before: earlier, after: recorded } satisfies Change),
    replayed:
      replayed && ({ before: findings.screens.get(index - 1)?.view, after: replayed } satisfies Change),
  };
}

/** The index of the last step that sent a write, or -1. A write that came late belongs to the action before it. */
export function findLastWriter({ steps }: Recording): number {
  const sender = steps.findLastIndex(({ writes }) => sentWrites(writes).length > 0);
  return steps.findLastIndex(({ step }, index) => index <= sender && isKind(step, "operate"));
}

export function compose(scope: CompositionScope, findings: Findings): Composition {
  const { recording } = scope;
  const checks = chooseChecks(scope, findings);
  const pictures = choosePictures(scope, findings, checks);
  const outcome = [...checks.values()].find(({ sign }) => sign);
  const steps = recording.steps.flatMap(({ step }, source): DraftStep[] => {
    // A converted flow's own wait for what our check expects would say it twice.
    if (
      isKind(step, "check") &&
      isDeepStrictEqual(namedBy(step), namedBy(checks.get(source - 1)?.step ?? {}))
    )
      return [];
    const [check, form] = [checks.get(source), pictures.get(source)];
    const picture = form && createPicture(recording.steps, source, form, findings);
    return [
      { step, source },
      ...(check
        ? [{ step: check.step, source, added: true, givesOutcome: check === outcome, error: check.error }]
        : []),
      ...(picture ? [{ step: picture, source, added: true }] : []),
    ];
  });
  const writes = findings.writes ?? listRecordedWrites(recording);
  return { steps, writes: writes === "irregular" ? undefined : writes, sign: outcome?.sign };
}

function findLastAction({ steps }: Recording): number {
  return steps.findLastIndex(({ step }) => isKind(step, "operate", "navigate", "point"));
}

function laterSteps({ insertion }: CompositionScope): Step[] {
  return insertion?.chapter.steps.slice(insertion.afterStep) ?? [];
}

/** One for the last write, and one for the last action. The first is the task's outcome. */
function chooseChecks(scope: CompositionScope, findings: Findings): Map<number, Check> {
  const { recording, edition } = scope;
  const { steps } = recording;
  const secrets = recordedSecrets(recording);
  const isSecret = (text: string): boolean => secrets.shownIn(text) || findCredentials(text).length > 0;
  const writer = findLastWriter(recording);
  const last = laterSteps(scope).length > 0 ? writer : findLastAction(recording);
  const checks = new Map<number, Check>();
  for (const index of new Set([writer, last].filter((each) => each >= 0))) {
    const changes = changesAt(recording, findings, index);
    const common = { steps: steps.slice(0, index + 1), locale: edition.locale, isSecret };
    const { telling, weak } = listChecks({
      ...common,
      ...changes,
      again: findings.screens.get(index)?.again,
    });
    const isChecked = followingSteps(scope, index).some((step) => isKind(step, "check"));
    if (isChecked && laterSteps(scope).length > 0) break;
    const candidates = index === last && checks.size === 0 && !isChecked ? [...telling, ...weak] : telling;
    // When the app did not answer the replay as it did the user, the check is what the user saw, and it fails.
    const appeared = index === writer ? missedByReplay(changes) : [];
    const recorded = changes.recorded && { after: { ...changes.recorded.after, appeared } };
    const [unmet] = listChecks({ ...common, recorded }).telling;
    const check = unmet ?? candidates.find(({ step }) => findings.accepts(index, step));
    if (check) checks.set(index, check);
  }
  return checks;
}

/** The steps after a recorded one, up to the reader's next action. */
function followingSteps(scope: CompositionScope, index: number): Step[] {
  const later = [...scope.recording.steps.slice(index + 1).map(({ step }) => step), ...laterSteps(scope)];
  const next = later.findIndex((step) => isKind(step, "operate", "navigate", "include"));
  return next < 0 ? later : later.slice(0, next);
}

/** Each filled form, a dialog that asks before a write, and the outcome, unless the user took that picture. */
function choosePictures(
  scope: CompositionScope,
  findings: Findings,
  checks: Map<number, Check>,
): Map<number, FilledForm> {
  const { recording, edition } = scope;
  const { steps } = recording;
  const forms = listForms(steps, findings, edition.screen.height);
  const pictures = new Map(forms.map((form) => [form.fields.at(-1) ?? 0, form]));
  const writer = findLastWriter(recording);
  const { recorded, replayed } = changesAt(recording, findings, writer - 1);
  const question = (replayed ?? recorded)?.after.appeared.find(({ dialog }) => dialog)?.dialog;
  if (question && !pictures.has(writer - 1)) pictures.set(writer - 1, { fields: [], clip: question });
  const ends = laterSteps(scope).length > 0 ? [] : [findLastAction(recording)];
  // What the last field brings about often shows outside its form.
  for (const index of [...checks.keys(), ...ends])
    pictures.set(index, { fields: pictures.get(index)?.fields ?? [], clip: checks.get(index)?.dialog });
  const isPictured = (index: number): boolean =>
    followingSteps(scope, index).some((step) => isKind(step, "capture"));
  return new Map([...pictures].filter(([index]) => !isPictured(index)));
}
