import { resolve } from "node:path";
import { isKind } from "../../manifest/actions/index.js";
import { belongsTo, inLocale } from "../../manifest/edition.js";
import { packageFile } from "../../manifest/package-file.js";
import type { Project } from "../../manifest/project.js";
import type { Mode } from "../../manifest/schema/manual.js";
import { neededChapters } from "../../manifest/select.js";
import { environmentValue, findVariables, readsEnvironment } from "../../manifest/variables.js";
import { fillWording } from "../../manifest/wording/fill.js";
import { hashFile, hashValue } from "../../record/hash.js";
import { settingInputs, stepInputs, stepsHash } from "../../record/inputs.js";
import { readLock } from "../../record/lock.js";
import type { ChapterRecord } from "../../record/record.js";
import { readRecord } from "../../record/store.js";
import type { Job } from "../../replay/job.js";
import { filesIntact, readStamp, stampPath } from "./stamp.js";

/** The inputs of a run that are in no manifest. */
export interface ExternalInputs {
  /** The hash of `app.sources`. */
  sources: string;
  mode?: Mode;
}

export type RequiredWork =
  | { work: "replay"; reason: string }
  | { work: "render" | "none"; reason: string; record: ChapterRecord; revision?: string };

const REPLAY_REASONS = {
  steps: "its steps changed",
  settings: "settings in manual.yaml changed",
  needs: "a chapter that it needs changed",
  sources: "the app's sources changed",
  variables: "an environment variable that it reads changed",
  tool: "manualwright changed",
};

export const toolHash = hashFile(packageFile("package.json")) ?? "";

export function hashInputs(
  project: Project,
  job: Job,
  { sources, mode }: ExternalInputs,
): Record<string, string> {
  const { chapter, edition } = job;
  const { app } = project.manual;
  const steps = stepInputs(project, chapter, edition);
  const settings = [settingInputs(project, chapter, edition), app, mode ?? app.mode ?? "web"];
  const needs = neededChapters(project, [chapter]).map((need) => [
    stepInputs(project, need, edition),
    settingInputs(project, need, edition),
  ]);
  const read = findVariables([steps, settings, needs]).filter(readsEnvironment);
  // Short enough that a password cannot be found from it by guessing.
  const variables = hashValue(read.map(environmentValue)).slice(0, 5);
  const [ofSteps, ofSettings, ofNeeds] = [hashValue(steps), hashValue(settings), hashValue(needs)];
  return {
    steps: ofSteps,
    settings: ofSettings,
    needs: ofNeeds,
    sources,
    variables,
    tool: toolHash,
    wording: wordingHash(project, job),
  };
}

/** A job's inputs at one moment. Mock and upload files are read again at each use, and may be saved meanwhile. */
export interface InputSnapshot {
  inputs: Record<string, string>;
  steps: string;
}

export function snapshotInputs(project: Project, job: Job, external: ExternalInputs): InputSnapshot {
  return { inputs: hashInputs(project, job, external), steps: stepsHash(project, job.chapter, job.edition) };
}

/** An input that changed from `before` to `after` gets no hash, so that it never counts as up to date. */
export function steadyInputs(before: InputSnapshot, after: InputSnapshot): InputSnapshot {
  const steady = Object.entries(after.inputs).filter(([name, hash]) => before.inputs[name] === hash);
  return { inputs: Object.fromEntries(steady), steps: before.steps === after.steps ? after.steps : "" };
}

function wordingHash(project: Project, { chapter, edition }: Job): string {
  const { origin, plan, prose, steps, ...written } = fillWording(chapter, project.manual, edition);
  const { theme, sentences, output } = project.manual;
  const text = JSON.stringify([written, prose[edition.locale], plan.map(({ step, via }) => [step, via])]);
  const images = plan.map(
    ({ step }) =>
      isKind(step, "illustration") && hashFile(resolve(project.root, inLocale(step.file, edition))),
  );
  const linked = text.includes("chapter:") ? project.chapters.filter(({ id }) => text.includes(id)) : [];
  return hashValue([
    text,
    images,
    linked.map((other) => [other.id, belongsTo(other, edition)]),
    theme,
    sentences,
    output,
  ]);
}

/** The least work that brings a job's files up to date. */
export async function requiredWork(
  project: Project,
  job: Job,
  externalInputs: ExternalInputs,
): Promise<RequiredWork> {
  const { chapter, edition } = job;
  const stamp = readStamp(project, stampPath(project, edition, chapter.id));
  if (!stamp) return { work: "replay", reason: "it is new, or its last run did not pass" };
  const inputs = hashInputs(project, job, externalInputs);
  const reasons = Object.entries(REPLAY_REASONS).filter(([name]) => stamp.inputs[name] !== inputs[name]);
  if (reasons.length > 0)
    return { work: "replay", reason: reasons.map(([, reason]) => reason).join(", and ") };
  const stored = await readRecord(project, chapter, edition, { pictures: true });
  if (stored.status === "missing")
    return { work: "replay", reason: `its Record ${stored.damage ?? "is missing"}` };
  if (stored.status === "stale") return { work: "replay", reason: REPLAY_REASONS.steps };

  const kept = { record: stored.record, revision: stamp.revision };
  const locked = (await readLock(project, chapter.id).catch(() => undefined))?.editions[edition.name];
  if (stamp.inputs.wording !== inputs.wording)
    return { work: "render", reason: "its wording changed", ...kept };
  if (!filesIntact(project, stamp) || stamp.inputs.lock !== hashValue(locked)) {
    return { work: "render", reason: "its output or lock is missing or was changed", ...kept };
  }
  return { work: "none", reason: "unchanged", ...kept };
}
