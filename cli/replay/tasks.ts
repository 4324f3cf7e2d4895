import { type Edition, roleIn } from "../manifest/edition.js";
import { pastes } from "../manifest/pasting.js";
import type { Project } from "../manifest/project.js";
import { neededChapters } from "../manifest/select.js";
import type { Poll } from "../record/health.js";
import { type LockEntry, readLock } from "../record/lock.js";
import { Failure } from "../report/problem.js";
import type { Job } from "./job.js";
import type { Task } from "./schedule.js";

export interface ChapterTask extends Task, Job {
  /** False for a chapter that runs only because another needs it. */
  asked: boolean;
}

/** The jobs with their needs among them, in the order that one worker takes them. */
export async function planTasks(project: Project, jobs: Job[]): Promise<ChapterTask[]> {
  const tasks: ChapterTask[] = [];
  for (const edition of new Set(jobs.map((job) => job.edition))) {
    const asked = jobs.filter((job) => job.edition === edition).map((job) => job.chapter);
    const ids = new Set(asked.map(({ id }) => id));
    const needed = neededChapters(project, asked).filter(({ id }) => !ids.has(id));
    const place = new Map(project.chapters.map(({ id }, index) => [id, index]));
    const chapters = [...needed, ...asked].sort(
      (a, b) => (place.get(a.id) ?? place.size) - (place.get(b.id) ?? place.size),
    );
    for (const chapter of chapters) {
      const { id, needs = [] } = chapter;
      const role = roleIn(project.manual, edition, chapter);
      const reader = await isReader(project, { chapter, edition });
      tasks.push({ chapter, edition, id, pass: edition.name, needs, role, reader, asked: ids.has(id) });
    }
  }
  return tasks;
}

export function forbidsWrites({ chapter: { writes, readOnly } }: Job): boolean {
  return !!readOnly || writes === "none" || (writes?.every(({ count }) => count === 0) ?? false);
}

async function isReader(project: Project, job: Job): Promise<boolean> {
  const { chapter } = job;
  if (chapter.plan.length === 0) return true;
  // What another chapter copies meanwhile would be pasted.
  if (chapter.alone || chapter.given || pastes(chapter, project.manual)) return false;
  if (chapter.readOnly) return true;
  const locked = await lockedEntry(project, job);
  if (locked?.health?.socketSends) return false;
  return chapter.writes === undefined ? locked?.writes.length === 0 : forbidsWrites(job);
}

/** A lock that cannot be read says nothing here. Those who write it or compare with it report it. */
export async function lockedEntry(
  project: Project,
  { chapter, edition }: { chapter: { id: string }; edition: Edition },
): Promise<LockEntry | undefined> {
  try {
    return (await readLock(project, chapter.id))?.editions[edition.name];
  } catch (cause) {
    if (cause instanceof Failure) return undefined;
    throw cause;
  }
}

/** The requests that any chapter's lock knows to be held open, for a window that has no lock of its own. */
export async function allLockedPolls(project: Project, edition: Edition): Promise<Poll[]> {
  const entries = await Promise.all(
    project.chapters.map((chapter) => lockedEntry(project, { chapter, edition })),
  );
  return entries.flatMap((entry) => entry?.health?.polls ?? []);
}
