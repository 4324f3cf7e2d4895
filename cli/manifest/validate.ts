import { hasErrors, type Outcome } from "../report/problem.js";
import { findMissingSentences } from "./checks/sentences.js";
import type { Where } from "./folder.js";
import { findProject } from "./folder.js";
import { loadProject } from "./load.js";
import { selectChapters } from "./select.js";

export interface ValidateOptions {
  /** Chapters to check, with those that they need. Default: all. */
  ids?: string[];
  chapter?: string | string[];
  /** Turns warnings into errors. */
  strict?: boolean;
}

export interface ValidateResult {
  valid: boolean;
  /** The ids of the chosen chapters that can run. */
  chapters: string[];
}

export async function validateProject(
  where: Where,
  options: ValidateOptions = {},
): Promise<Outcome<ValidateResult>> {
  const ids = [options.ids ?? [], options.chapter ?? []].flat();
  const { project, problems: loading } = await loadProject(findProject(where), {}, ids);
  const found = [...loading, ...(project ? findMissingSentences(project, selectChapters(project, ids)) : [])];
  const problems = options.strict
    ? found.map((problem) => ({ ...problem, severity: "error" as const }))
    : found;
  const chapters = project ? selectChapters(project, ids).map(({ id }) => id) : [];
  return { result: { valid: !hasErrors(problems), chapters }, problems };
}
