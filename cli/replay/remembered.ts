import type { StepObserver } from "../driver/index.js";
import type { Edition } from "../manifest/edition.js";
import type { Chapter, Project } from "../manifest/project.js";
import { neededChapters } from "../manifest/select.js";
import type { Secrets } from "../secrets/store.js";

/** What each chapter last remembered in each edition, for the chapters that need it. It is kept in memory only. */
export class RememberedValues {
  /** The session's store comes along, since it may learn only later that a value is a secret. */
  private readonly byJob = new Map<string, Map<string, { value: string; secrets: Secrets }>>();

  observer(chapter: Chapter, edition: Edition): StepObserver {
    const key = JSON.stringify([chapter.id, edition.name]);
    return {
      after: ({ planned: { step }, secrets }) => {
        if (!("as" in step)) return;
        const value = secrets.remembered.get(step.as) ?? "";
        this.byJob.set(key, new Map(this.byJob.get(key)).set(step.as, { value, secrets }));
      },
    };
  }

  /** Where two needs use one name, the later chapter's value counts. */
  handOver(project: Project, chapter: Chapter, edition: Edition, to: Secrets): void {
    for (const { id } of neededChapters(project, [chapter])) {
      for (const [name, { value, secrets }] of this.byJob.get(JSON.stringify([id, edition.name])) ?? []) {
        to.remembered.set(name, value);
        for (const { start, end } of secrets.find(value)) to.add(value.slice(start, end));
      }
    }
  }
}
