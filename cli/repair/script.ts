import { type SignIn, verifyStep } from "../driver/sign-in/index.js";
import { appEdition, type Edition, manualEditions } from "../manifest/edition.js";
import type { Chapter, PlannedStep, Project } from "../manifest/project.js";
import { signInLockId } from "../record/lock.js";
import type { Runtime } from "../replay/runtime.js";
import { groupBy } from "../report/group-by.js";
import type { Decision } from "./decisions.js";
import { type Draft, openerKey } from "./edits/draft.js";
import { listSites } from "./edits/sites.js";
import type { History } from "./history.js";
import type { MenuCache } from "./search/explore.js";

/** A list of steps that has a lock of its own: a chapter, or the sign-in of a role. */
export interface Script {
  /** As `readLock` takes it. */
  id: string;
  chapter?: Chapter;
  role?: string;
  plan: PlannedStep[];
}

/** What all scripts and editions of one `repair` share. */
export interface RepairContext {
  runtime: Runtime;
  draft: Draft;
  decisions: Decision[];
  /** Whether a refusal keeps a picture of its screen. */
  pictures: boolean;
  /** The renamings and positions that a replay has proved, by `renameKey` and `positionKey`. */
  proved: Set<string>;
  /** The targets that were awaited for a whole timeout in vain, each with its script and screen. */
  overdue: Set<string>;
  menus: MenuCache;
}

/** One script in one edition. */
export interface ScriptContext extends RepairContext {
  edition: Edition;
  script: Script;
  history?: History;
  /** Gives the sign-in to start with. `dirty`: the last attempt changed the app's data, which has to be put back. */
  prepare(dirty: boolean): Promise<SignIn | undefined>;
}

/** A step as it is on disk, and as the draft has it. */
export interface DraftStep {
  original: PlannedStep;
  repaired: PlannedStep;
  opener?: PlannedStep;
}

/** One for each language of the app. An edition in another language is written from the replay of one of these. */
export function editionsToReplay({ manual }: Project): Edition[] {
  const own = (edition: Edition): number => Number(edition.appLocale === undefined);
  const all = manualEditions(manual)
    .toSorted((a, b) => own(b) - own(a))
    .map(appEdition);
  return groupBy(all, ({ locale, variant }) => `${locale} ${variant}`).map(([first]) => first);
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

export function draftStepAt({ script, draft }: ScriptContext, index: number): DraftStep {
  const steps = [...inDraft(script, draft).plan];
  return script.plan.map((original) => {
    const opener = draft.fixes.has(openerKey(original.origin)) ? steps.shift() : undefined;
    return { original, opener, repaired: steps.shift() ?? original };
  })[index] as DraftStep;
}

/** The keys of every fix that a step can have. */
export function fixKeys(planned: PlannedStep, project: Project): string[] {
  return [openerKey(planned.origin), ...listSites(planned, project).map(({ key }) => key)];
}
