import type { Session } from "../../driver/index.js";
import { type Edition, roleIn } from "../../manifest/edition.js";
import { planSteps } from "../../manifest/loading/after.js";
import type { Chapter, Project } from "../../manifest/project.js";
import { neededChapters, requireAmong, selectChapters, selectEditions } from "../../manifest/select.js";
import type { Screen } from "../../record/record.js";
import { ChapterRun } from "../../replay/chapter-run.js";
import { Failure, fail, hasErrors, type Problem } from "../../report/problem.js";
import { requireGate } from "./gates.js";
import { Refs } from "./refs.js";
import type { Workspace } from "./workspace.js";

/** Where a client asks to begin. */
export interface Start {
  url?: string;
  locale?: string;
  variant?: string;
  role?: string;
  chapter?: string;
  step?: number;
}

/** One window on the app, and the steps taken in it. */
export interface LiveSession {
  project: Project;
  start: Start;
  edition: Edition;
  chapter?: Chapter;
  session: Session;
  refs: Refs;
  /** As a chapter would have them: those of `chapter` up to `start.step`, then the client's. */
  steps: unknown[];
  /** The call that led here, until a step is taken. The same call need not load the page again. */
  openingCall?: string;
  /** The screen as the client last saw it. */
  shown?: Screen;
  /** How many of the session's warnings the client has had. */
  warned?: number;
}

export function newWarnings(live: LiveSession): Problem[] {
  const { warnings } = live.session;
  const fresh = warnings.slice(live.warned);
  live.warned = warnings.length;
  return fresh;
}

export async function currentLiveSession(workspace: Workspace): Promise<LiveSession> {
  return workspace.live ?? openLiveSession(workspace, {});
}

export async function openLiveSession(workspace: Workspace, start: Start): Promise<LiveSession> {
  const { project, chapter } = await loadChapter(workspace, start);
  const [edition] = selectEditions(project, {
    locale: start.locale,
    variant: start.variant ?? chapter?.variants?.[0] ?? "default",
  }) as [Edition];
  if (start.role !== undefined) requireAmong("role", start.role, Object.keys(project.signIns));
  const role = start.role ?? roleIn(project.manual, edition, chapter);
  const step = start.step ?? chapter?.steps.length ?? 0;
  const needs = chapter ? neededChapters(project, [chapter]) : [];
  const { gates } = workspace.options;
  if (step > 0 || needs.length > 0) requireGate("act", gates, "Replaying a chapter");
  if (project.signIns[role ?? ""]?.length) requireGate("act", gates, `Signing in as ${role}`);
  const replayed = chapter ? [...needs, { ...chapter, alone: chapter.alone && step > 0 }] : [];
  requireRunnable(workspace, project, replayed);

  const runtime = await workspace.runtime(project);
  const opening =
    start.url === undefined ? [] : planSteps(project, [{ action: "goto", url: start.url }], "url");
  workspace.requireInReach(project, { plan: opening });
  const refs = workspace.live?.refs ?? new Refs();
  await workspace.closeLiveSession();
  const policy = gates.includes("write") ? "declared" : "none";
  const request = { edition, role, chapter, policy, confine: true, pictures: false } as const;
  const { session } = await ChapterRun.openAt(runtime, request, step);
  for (const secret of workspace.secrets.list()) session.secrets.add(secret);
  const steps = chapter ? [...chapter.steps.slice(0, step), ...opening.map((planned) => planned.step)] : [];
  const live: LiveSession = {
    project,
    start: { ...start, role: start.role ?? chapter?.role },
    edition,
    chapter,
    session,
    refs,
    steps,
  };
  workspace.live = live;
  for (const planned of opening) await session.perform(planned);
  return live;
}

async function loadChapter(
  workspace: Workspace,
  { chapter: id, step }: Start,
): Promise<{ project: Project; chapter?: Chapter }> {
  if (id === undefined && step !== undefined)
    fail("CALL_INVALID", "`step` counts the steps of a chapter. Give `chapter` too.");
  const { project, problems } = await workspace.open(id === undefined ? [] : [id]);
  if (id === undefined) return { project };
  if (hasErrors(problems)) throw new Failure(...(problems as [Problem]));
  const [chapter] = selectChapters(project, [id]);
  if (chapter && step !== undefined && step > chapter.steps.length) {
    fail("CALL_INVALID", `${id} has no step ${step}: its last is ${chapter.steps.length}.`);
  }
  return { project, chapter };
}

/** A client's limits also apply to chapters on disk, as the client may have written it by other means. */
export function requireRunnable(workspace: Workspace, project: Project, chapters: Chapter[]): void {
  for (const chapter of chapters) {
    workspace.requireInReach(project, chapter);
    const unseen = `${chapter.id} is marked \`alone\`, so it may write where we cannot stop it. Running it`;
    if (chapter.given)
      requireGate("write", workspace.options.gates, `Sending the \`given\` of ${chapter.id}`);
    if (chapter.alone) requireGate("write", workspace.options.gates, unseen);
  }
}
