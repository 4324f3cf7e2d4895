import type { Edition } from "../manifest/edition.js";
import type { Job, JobResult } from "./job.js";
import type { RunListener } from "./passes.js";

/** The editions that show the app in one language and one variant look the same, so one replay serves them all. */
export function groupByReplay(jobs: Job[]): Map<Job, Edition[]> {
  const key = ({ chapter, edition }: Job): string =>
    JSON.stringify([chapter.id, edition.appLocale ?? edition.locale, edition.variant]);
  const leaders = new Map<string, Job>();
  for (const job of jobs) if (!leaders.has(key(job)) || !job.edition.appLocale) leaders.set(key(job), job);
  const groups = new Map(
    jobs.filter((job) => leaders.get(key(job)) === job).map((job) => [job, [] as Edition[]]),
  );
  for (const job of jobs) {
    const leader = leaders.get(key(job)) ?? job;
    if (leader !== job) groups.get(leader)?.push(job.edition);
  }
  return groups;
}

/** A replay's result as that of an edition that it serves. */
function forEdition<Result extends JobResult>(result: Result, { locale }: Edition): Result {
  const problems = result.problems.map((problem) => (problem.locale ? { ...problem, locale } : problem));
  return { ...result, problems, record: result.record && { ...result.record, locale } };
}

/** Tells `listener` of each replay once for every edition that it serves. Its warnings are given once. */
export function sharingListener(listener: RunListener, groups: Map<Job, Edition[]>): RunListener {
  const served = (edition: Edition, id?: string): Edition[] =>
    [...groups].flatMap(([job, others]) =>
      job.edition === edition && (id ?? job.chapter.id) === job.chapter.id ? others : [],
    );
  return {
    ...listener,
    async jobFinished(task, result) {
      await listener.jobFinished(task, forEdition(result, task.edition));
      const errors = result.problems.filter(({ severity }) => severity === "error");
      for (const edition of served(task.edition, task.id))
        await listener.jobFinished(
          { ...task, edition },
          forEdition({ ...result, problems: errors }, edition),
        );
    },
    async signedIn(signIn, edition) {
      for (const each of new Set([edition, ...served(edition)])) await listener.signedIn?.(signIn, each);
    },
  };
}
