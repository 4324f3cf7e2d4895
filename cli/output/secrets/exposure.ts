import type { Project } from "../../manifest/project.js";
import type { ChapterRecord, StepRecord } from "../../record/record.js";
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

function showsElement({ shot, screen }: StepRecord, testid: string): boolean {
  const listed =
    screen?.testIds.includes(testid) || shot?.controls.some((control) => control.testid === testid);
  return !!listed && !!shot && !shot.redactedTestIds?.includes(testid);
}

/** The first picture that shows a secret, or an element that another chapter redacts on the same page. */
export async function findExposure(
  project: Project,
  { chapter, edition }: Job,
  record: ChapterRecord,
  secrets: Secrets,
): Promise<Exposure | undefined> {
  const inherited = await inheritedRedactions(project, edition, chapter);
  for (const [index, step] of record.steps.entries()) {
    const text = step.shot?.text;
    if (text === undefined) continue;
    if (holdsSecret(text, secrets))
      return { index, from: secrets.find(text).find(({ secret }) => secret.from)?.secret.from };
    const element = inherited.find(
      ({ route, testid }) => route === stablePath(step.route) && showsElement(step, testid),
    );
    if (element) return { index, from: element.from };
  }
  return undefined;
}

/** How many secrets were taken out of a Record's pictures. */
export function countCovered(record: ChapterRecord | undefined): number {
  return (record?.steps ?? []).reduce((sum, { shot }) => sum + (shot?.covered ?? 0), 0);
}
