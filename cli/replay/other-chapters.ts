// What a chapter must know of the others' redactions before it is pictured.
import { isDeepStrictEqual } from "node:util";
import type { InheritedRedaction } from "../driver/index.js";
import { belongsTo, type Edition } from "../manifest/edition.js";
import type { Chapter, Project } from "../manifest/project.js";
import type { Redaction } from "../manifest/schema/shot.js";
import { localTarget, namedBy } from "../manifest/targets.js";
import type { LockEntry } from "../record/lock.js";
import type { ChapterRecord } from "../record/record.js";
import { stable, stablePath } from "../record/stable.js";
import { shotRedactions } from "../secrets/rules.js";
import { lockedEntry } from "./tasks.js";

type RecordedSteps = Pick<LockEntry, "steps"> | ChapterRecord;

/** The routes of the pictures in which a `redact` entry covered an element. */
export function routesRedacting(
  redaction: Redaction,
  edition: Edition,
  recorded: RecordedSteps | undefined,
): string[] {
  const named = namedBy(redaction);
  const wanted = named && stable(localTarget(named, edition));
  return (recorded?.steps ?? []).flatMap(({ route, snapshots }) =>
    snapshots.some(({ slot, target }) => slot.includes("redact") && isDeepStrictEqual(stable(target), wanted))
      ? stablePath(route)
      : [],
  );
}

const known = new WeakMap<Project, Map<string, Promise<InheritedRedaction[]>>>();

/** A test id names the same element in every chapter that comes to its page. A selector or a place may not. */
function toInherited(
  chapter: Chapter,
  edition: Edition,
  recorded: RecordedSteps | undefined,
): InheritedRedaction[] {
  return shotRedactions(chapter).flatMap((redaction) => {
    const { testid, ...narrowing } = namedBy(redaction) ?? {};
    if (testid === undefined || Object.keys(narrowing).length > 0) return [];
    const routes = new Set(routesRedacting(redaction, edition, recorded));
    return [...routes].map((route) => ({ from: chapter.id, testid, route, redaction }));
  });
}

function redactedElements(project: Project, edition: Edition): Promise<InheritedRedaction[]> {
  const byEdition = known.get(project) ?? new Map<string, Promise<InheritedRedaction[]>>();
  known.set(project, byEdition);
  const fromLock = async (chapter: Chapter): Promise<InheritedRedaction[]> =>
    toInherited(chapter, edition, await lockedEntry(project, { chapter, edition }));
  const redacting = project.chapters.filter((chapter) => shotRedactions(chapter).length > 0);
  const all = byEdition.get(edition.name) ?? Promise.all(redacting.map(fromLock)).then((each) => each.flat());
  byEdition.set(edition.name, all);
  return all;
}

/** The elements that other chapters redact, by their locks and by what this command has replayed. */
export async function inheritedRedactions(
  project: Project,
  edition: Edition,
  chapter?: Chapter,
): Promise<InheritedRedaction[]> {
  return (await redactedElements(project, edition)).filter(({ from }) => from !== chapter?.id);
}

export async function noteRedactedElements(
  project: Project,
  chapter: Chapter,
  edition: Edition,
  record: ChapterRecord,
): Promise<void> {
  const all = await redactedElements(project, edition);
  const isNew = (each: InheritedRedaction): boolean => !all.some((old) => isDeepStrictEqual(old, each));
  all.push(...toInherited(chapter, edition, record).filter(isNew));
}

/** For each element in the manual's `redact`, a chapter in whose lock it matches: its replay shows whether it still does. */
export async function chaptersMatchingRedactions(project: Project, edition: Edition): Promise<Chapter[]> {
  let open = (project.manual.redact ?? []).filter((redaction) => namedBy(redaction));
  const chosen: Chapter[] = [];
  for (const chapter of project.chapters.filter(
    (each) => belongsTo(each, edition) && !each.needs && !each.alone,
  )) {
    const locked = open.length > 0 ? await lockedEntry(project, { chapter, edition }) : undefined;
    const firstWrite = Math.min(...(locked?.writes ?? []).flatMap(({ steps }) => steps));
    const steps = (locked?.steps ?? []).filter(({ number }) => number < firstWrite);
    const left = open.filter((redaction) => routesRedacting(redaction, edition, { steps }).length === 0);
    if (left.length < open.length) chosen.push(chapter);
    open = left;
  }
  return chosen;
}
