import { command } from "../report/next.js";
import { Failure, fail, hasErrors, type Problem } from "../report/problem.js";
import { isAddress } from "./checks/settings.js";
import { findProject, type Where } from "./folder.js";
import type { ChapterDraft } from "./loading/chapters.js";
import { loadEnvFile } from "./loading/env-file.js";
import type { Plan } from "./loading/plan.js";
import { type ParsedManifests, readManifests } from "./loading/reading.js";
import type { Project } from "./project.js";
import { requireAmong } from "./select.js";
import { checkShape } from "./yaml/cursor.js";
import { readText } from "./yaml/text-file.js";
import { parseYaml } from "./yaml/yaml-file.js";

/**
 * Reads and checks every manifest. There is no project when manual.yaml or a sign-in has an error.
 * `overrides` gives, by file, text to check in place of what is on disk.
 * With `ids`, the problems are those that concern these chapters and the ones that they need.
 */
export async function loadProject(
  root: string,
  overrides: Record<string, string> = {},
  ids: string[] = [],
): Promise<{ project?: Project; problems: Problem[] }> {
  loadEnvFile(root);
  const reading = readManifests(root, (file) => overrides[file] ?? readText(root, file));
  const known = reading.drafts.map(({ chapter }) => chapter.id);
  for (const id of ids) requireAmong("chapter", id, known);
  return { project: toProject(root, reading), problems: selectProblems(reading, ids) };
}

export async function openProject(
  where: Where,
  ids?: string[],
): Promise<{ project: Project; problems: Problem[] }> {
  const { project, problems } = await loadProject(findProject(where), {}, ids);
  if (project) return { project, problems };
  throw new Failure(...(problems as [Problem, ...Problem[]]));
}

/** A project with no files, for looking at an app that has no manual yet. */
export function projectForUrl(url: string, cwd: string): Project {
  const manual = { title: url, app: { url: completeUrl(url) } };
  const { place } = checkShape(parseYaml("--url", JSON.stringify(manual)), "manual");
  return { root: cwd, manual, origin: place, chapters: [], broken: [], flows: {}, signIns: {} };
}

/** `--url` as a whole address: people leave out http://. */
export function completeUrl(url: string): string {
  const whole = /^([a-z][\w+.-]*:\/\/|file:|\$\{|[./])/i.test(url) ? url : `http://${url}`;
  if (isAddress(whole) || whole.includes("${")) return whole;
  return fail("USAGE", `--url "${url}" is not an address such as http://127.0.0.1:3000.`, {
    next: [command("--help")],
  });
}

function toProject(root: string, { manual, flows, signIns, drafts }: ParsedManifests): Project | undefined {
  if (hasErrors([...manual.problems, ...flows.problemsBelow([...signIns.values()])])) return undefined;
  const broken = new Set<string>();
  for (const draft of drafts) {
    const faulty = hasErrors([...draft.problems, ...flows.problemsBelow([draft])]);
    if (faulty || draft.needs.some((id) => broken.has(id))) broken.add(draft.chapter.id);
  }
  const stepsByName = (plans: [string, Plan][]) =>
    Object.fromEntries(plans.map(([name, plan]) => [name, plan.steps]));
  return {
    root,
    manual: manual.value,
    origin: manual.place,
    chapters: drafts.map(({ chapter }) => chapter).filter(({ id }) => !broken.has(id)),
    broken: [...broken],
    flows: stepsByName([...flows.plans].filter(([, plan]) => !hasErrors(flows.problemsBelow([plan])))),
    signIns: stepsByName([...signIns]),
  };
}

function selectProblems(
  { manual, flows, signIns, drafts, strays }: ParsedManifests,
  ids: string[],
): Problem[] {
  const wanted = withNeeds(drafts, ids);
  const shared =
    ids.length > 0 ? flows.problemsBelow([...signIns.values(), ...wanted]) : [...flows.problems, ...strays];
  return [manual.problems, ...wanted.map((draft) => draft.problems), shared]
    .flatMap((problems) => problems.toSorted(byPlace))
    .map((problem) => (problem.next.length > 0 ? problem : { ...problem, next: [command("validate")] }));
}

function withNeeds(drafts: ChapterDraft[], ids: string[]): ChapterDraft[] {
  const wanted = new Set(ids);
  for (const { chapter, needs } of drafts.toReversed()) {
    if (wanted.has(chapter.id)) for (const id of needs) wanted.add(id);
  }
  return drafts.filter(({ chapter }) => ids.length === 0 || wanted.has(chapter.id));
}

function byPlace(a: Problem, b: Problem): number {
  if (a.file !== b.file) return (a.file ?? "") < (b.file ?? "") ? -1 : 1;
  return (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);
}
