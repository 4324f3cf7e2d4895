import { isKind } from "../manifest/actions/index.js";
import type { Chapter, Project } from "../manifest/project.js";
import type { Redaction } from "../manifest/schema/shot.js";
import { namedBy } from "../manifest/targets.js";
import { hashValue } from "../record/hash.js";
import type { ChapterRecord } from "../record/record.js";

export function shotRedactions(chapter: Pick<Chapter, "plan"> | undefined): Redaction[] {
  return (chapter?.plan ?? []).flatMap(({ step }) => (isKind(step, "capture") && step.redact) || []);
}

/** Whether a chapter's own `redact` names a secret that only its screens can tell. */
export function readsSecrets(chapter: Chapter): boolean {
  return shotRedactions(chapter).some(({ value }) => value === undefined);
}

/** What an entry names, whatever it shows in its place. Blur is no cover, so it makes another entry. */
export function redactionId(redaction: Redaction): string {
  const { value, pattern, style } = redaction;
  return hashValue([namedBy(redaction), value, pattern, style === "blur"]).slice(0, 8);
}

/** The entries that hold in a chapter. */
export function redactionIds(project: Project, chapter: Chapter | undefined): string[] {
  return [...new Set([...(project.manual.redact ?? []), ...shotRedactions(chapter)].map(redactionId))].sort();
}

/** Whether the manifests have gained a `redact` entry since a Record was made. An older Record does not tell. */
export function lacksRedactions(project: Project, chapter: Chapter, { redactions }: ChapterRecord): boolean {
  return !!redactions && redactionIds(project, chapter).some((id) => !redactions.applied.includes(id));
}
