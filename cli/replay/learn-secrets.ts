import pLimit from "p-limit";
import type { Replay } from "../driver/index.js";
import { isKind } from "../manifest/actions/index.js";
import { belongsTo, type Edition, roleIn } from "../manifest/edition.js";
import type { Chapter, Project } from "../manifest/project.js";
import { logVerbose } from "../report/verbose.js";
import type { KnownSecret } from "../secrets/finder.js";
import { readsSecrets } from "../secrets/rules.js";
import { sharedSecrets } from "../secrets/shared.js";
import { projectSecrets } from "../secrets/store.js";
import type { Job } from "./job.js";
import { noteRedactedElements } from "./other-chapters.js";
import type { Runtime } from "./runtime.js";

const MAX_CONCURRENT = 3;

/** A replay that sends no write and keeps no picture. It ends at the first write, with what it has learnt by then. */
export const READ_ONLY = { policy: "none", pictures: false, concurrent: true } as const;

const replayed = new WeakMap<Project, Set<string>>();

export interface Learning {
  /** Chapters to leave out, since the caller replays them itself and waits for them. */
  awaited: Chapter[];
  /**
   * Nothing will be published, so the stored digests are enough for chapters whose secrets do not change between
   * runs.
   */
  trustDigests: boolean;
  /** Further chapters to replay. */
  extraChapters?: Chapter[];
}

/** Replays the chapters whose `redact` reads a secret from the screen, so that other chapters and `probe` know it. */
export async function learnSecrets(
  { project, host, limits }: Runtime,
  edition: Edition,
  { awaited, trustDigests, extraChapters = [] }: Learning,
  replay: (job: Job) => Promise<Replay>,
): Promise<Replay[]> {
  // A desktop app has one window, which may be the user's own.
  if (host.single) return [];
  const done = replayed.get(project) ?? new Set<string>();
  replayed.set(project, done);
  const key = ({ id }: Chapter): string => `${id} ${edition.name}`;
  const isKnown = (chapter: Chapter): boolean =>
    trustDigests && (done.has(key(chapter)) || sharedSecrets(project).isSteady(chapter));
  const onlyLooks = (chapter: Chapter): boolean =>
    roleIn(project.manual, edition, chapter) === undefined &&
    !chapter.plan.some(({ step }) => isKind(step, "operate", "support"));
  const chapters = project.chapters
    .filter((chapter) => limits?.steps !== false || onlyLooks(chapter))
    .filter(
      (chapter) =>
        belongsTo(chapter, edition) && !chapter.alone && !awaited.some(({ id }) => id === chapter.id),
    )
    .filter((chapter) => extraChapters.includes(chapter) || (readsSecrets(chapter) && !isKnown(chapter)));
  // Each role signs in once, for the first chapter that has it.
  const limit = pLimit(project.manual.roles ? 1 : MAX_CONCURRENT);
  const learn = (chapter: Chapter): Promise<Replay> => {
    done.add(key(chapter));
    logVerbose(() => `[${key(chapter)}] replaying without writes, to learn what it redacts`);
    return replay({ chapter, edition });
  };
  return Promise.all(chapters.map((chapter) => limit(learn, chapter)));
}

/** Passes what a replay has redacted on to the chapters that run after it. */
export async function shareFindings(
  project: Project,
  { chapter, edition }: Job,
  { record, problems }: Replay,
  findings: KnownSecret[],
): Promise<void> {
  // What the manifests and the environment give is known without a digest, and a real password should have none.
  const declared = projectSecrets(project).list();
  const found = findings.filter(({ text = "" }) => !declared.includes(text));
  const keep = !problems.some(({ code }) => code === "REDACT_NO_MATCH");
  sharedSecrets(project).share(chapter, found, { keep });
  await noteRedactedElements(project, chapter, edition, record);
}
