import { verifyStep } from "../driver/sign-in/index.js";
import type { Chapter, PlannedStep, Project } from "../manifest/project.js";
import { signInLockId } from "../record/lock.js";
import { type Draft, openerKey } from "./edits/draft.js";
import { sitesOf } from "./edits/sites.js";

/** A list of steps that has a lock of its own: a chapter, or the sign-in of a role. */
export interface Script {
  /** As `readLock` takes it. */
  id: string;
  chapter?: Chapter;
  role?: string;
  plan: PlannedStep[];
}

/** A step as it is on disk, and as the draft has it. */
export interface Move {
  planned: PlannedStep;
  mended: PlannedStep;
  opener?: PlannedStep;
}

export function chapterScript(chapter: Chapter): Script {
  return { id: chapter.id, chapter, plan: chapter.plan };
}

export function signInScript(project: Project, role: string): Script {
  const verify = verifyStep(project, role);
  return {
    id: signInLockId(role),
    role,
    plan: [...(project.signIns[role] ?? []), ...(verify ? [verify] : [])],
  };
}

export function inDraft(script: Script, { project }: Draft): Script {
  if (script.role !== undefined) return signInScript(project, script.role);
  const chapter = project.chapters.find(({ id }) => id === script.id);
  return chapter ? chapterScript(chapter) : script;
}

export function movesOf(script: Script, draft: Draft): Move[] {
  const steps = [...inDraft(script, draft).plan];
  return script.plan.map((planned) => {
    const opener = draft.fixes.has(openerKey(planned.origin)) ? steps.shift() : undefined;
    return { planned, opener, mended: steps.shift() ?? planned };
  });
}

/** The keys of every fix that a step can be subject to. */
export function keysOf(planned: PlannedStep, project: Project): string[] {
  return [openerKey(planned.origin), ...sitesOf(planned, project).map(({ key }) => key)];
}
