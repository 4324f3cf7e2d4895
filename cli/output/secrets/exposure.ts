import type { Project } from "../../manifest/project.js";
import type { ChapterRecord, StepFrame, StepRecord } from "../../record/record.js";
import { stablePath } from "../../record/stable.js";
import type { Job } from "../../replay/job.js";
import { inheritedRedactions } from "../../replay/other-chapters.js";
import { disclose } from "../../secrets/disclose.js";
import type { Secrets } from "../../secrets/store.js";

export interface Exposure {
  /** Of the step in the chapter's `plan`. */
  index: number;
  /** The chapter that redacts it, if one does. */
  from?: string;
}

export function holdsSecret(text: string | undefined, secrets: Secrets): boolean {
  return disclose(text, secrets) !== text;
}

type Pictured = Pick<StepFrame, "text" | "route" | "testIds" | "redactedTestIds" | "covered">;

/** A step's shot and its frames. */
function picturesIn({ shot, screen, route, frames = [] }: StepRecord): Pictured[] {
  if (!shot) return frames;
  const testIds = [...(screen?.testIds ?? []), ...shot.controls.flatMap(({ testid }) => testid ?? [])];
  return [{ ...shot, route, testIds }, ...frames];
}

/** The first picture that shows a secret, or an element that another chapter redacts on the same page. */
export async function findExposure(
  project: Project,
  { chapter, edition }: Job,
  record: ChapterRecord,
  secrets: Secrets,
): Promise<Exposure | undefined> {
  const inherited = await inheritedRedactions(project, edition, chapter);
  const pictures = record.steps.flatMap((step, index) =>
    picturesIn(step).map((each) => ({ ...each, index })),
  );
  for (const { index, text, testIds, redactedTestIds, route: shown } of pictures) {
    if (text === undefined) continue;
    if (holdsSecret(text, secrets))
      return { index, from: secrets.find(text).find(({ secret }) => secret.from)?.secret.from };
    const element = inherited.find(
      ({ route, testid }) =>
        route === stablePath(shown) && testIds.includes(testid) && !redactedTestIds?.includes(testid),
    );
    if (element) return { index, from: element.from };
  }
  return undefined;
}

/** How many secrets were taken out of a Record's pictures. */
export function countCovered(record: ChapterRecord | undefined): number {
  return (record?.steps ?? []).flatMap(picturesIn).reduce((sum, { covered = 0 }) => sum + covered, 0);
}
