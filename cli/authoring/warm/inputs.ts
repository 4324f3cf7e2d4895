import { statSync } from "node:fs";
import { glob } from "tinyglobby";
import { isKind } from "../../manifest/actions/index.js";
import { roleIn } from "../../manifest/edition.js";
import { pastes } from "../../manifest/pasting.js";
import type { Chapter, PlannedStep, Project } from "../../manifest/project.js";
import { neededChapters } from "../../manifest/select.js";
import { findVariables } from "../../manifest/variables.js";
import { hashFile, hashValue } from "../../record/hash.js";
import { hashInputs, withoutWording } from "../../record/inputs.js";
import type { Visit } from "../probe-visit.js";

const FOLDER_DEPTH = 4;

/** What a visit's screen depends on besides the app, as hashes. */
export interface VisitInputs {
  signIn: string;
  /** All that is read before the first step. */
  window: string;
  /** The chapter's steps that the visit takes, and then its `after`. */
  steps: string[];
}

export function visitSteps({ request, step = Number.POSITIVE_INFINITY, after }: Visit): PlannedStep[] {
  return [...(request.chapter?.plan ?? []).filter(({ number }) => number <= step), ...after];
}

export async function readInputs(visit: Visit): Promise<VisitInputs> {
  const { project, request, after } = visit;
  const { edition, chapter, role = roleIn(project.manual, edition, chapter) } = request;
  const hash = (...value: unknown[]): string =>
    hashInputs([value, findVariables(value).map(({ name }) => process.env[name])], project, edition);
  const hashFiles = async (...patterns: string[]): Promise<unknown[]> =>
    (await glob(patterns, { cwd: project.root, absolute: true }))
      .sort()
      .map((file) => [file, hashFile(file)]);
  const signInSteps = project.signIns[role ?? ""]?.map(withoutWording);
  const signIn = hash(
    project.manual,
    edition,
    role,
    signInSteps,
    await hashFiles(".manualwright/sign-ins/*"),
  );
  const masks = project.chapters.flatMap(({ id, plan }) =>
    plan.flatMap(({ step }) =>
      isKind(step, "capture") && (step.redact || step.hide) ? [id, step.redact, step.hide] : [],
    ),
  );
  const settings = chapter && [withoutSteps(chapter), pastes(chapter, project.manual)];
  const needs = neededChapters(project, chapter ? [chapter] : []).map((need) => [
    withoutSteps(need),
    need.plan.map(withoutWording),
  ]);
  const stored = await hashFiles("manifest/lock/**", ".manualwright/secrets.json");
  return {
    signIn,
    window: hash(signIn, settings, needs, masks, stored),
    steps: visitSteps(visit).map((planned) => hash(withoutWording(planned), after.includes(planned))),
  };
}

function withoutSteps({ origin, prose, steps, plan, ...settings }: Chapter): unknown {
  return settings;
}

/** Changes when a reset may give other data: a seed file was edited, the app stored something, or `run` ran. */
export async function stampProjectFiles({ root }: Project): Promise<string> {
  const paths = await glob(["**", ".manualwright"], {
    cwd: root,
    absolute: true,
    deep: FOLDER_DEPTH,
    onlyFiles: false,
    expandDirectories: false,
    followSymbolicLinks: false,
    ignore: ["manifest/**", "**/node_modules/**", "**/*.{log,png}"],
  });
  return hashValue(paths.sort().map((path) => [path, statSync(path, { throwIfNoEntry: false })?.mtimeMs]));
}
