import type { Edition } from "../../manifest/edition.js";
import type { LockEntry } from "../../record/lock.js";
import { type Job, type JobResult, jobName, jobScope } from "../../replay/job.js";
import type { Learning } from "../../replay/learn-secrets.js";
import { chaptersMatchingRedactions } from "../../replay/other-chapters.js";
import { rerunCommand } from "../../report/next.js";
import { error, type Problem } from "../../report/problem.js";
import { type Disclosed, disclose } from "../../secrets/disclose.js";
import { readsSecrets } from "../../secrets/rules.js";
import { LOCK_ENTRY, REPLAY } from "../../secrets/shapes.js";
import { sharedSecrets } from "../../secrets/shared.js";
import { withoutUnsafeParts } from "../failures.js";
import type { RunPlan } from "../plan.js";
import { countCovered, type Exposure, findExposure, holdsSecret } from "./exposure.js";
import { ManualEntries } from "./manual-entries.js";

/** A result that may be written. `exposed` says that it failed only for a secret that a second replay would know. */
export interface Cleared {
  result: Disclosed<JobResult>;
  exposed?: boolean;
}

/** Stands between a run's results and its files: one chapter may redact what another has already pictured. */
export class SecretGate {
  readonly entries: ManualEntries;
  private readonly awaited: Map<string, Job>;
  /** For each job that was found to expose a secret, how many it had covered. */
  private readonly firstTakes = new Map<string, number>();

  constructor(
    private readonly plan: RunPlan,
    jobs: Job[],
  ) {
    this.entries = new ManualEntries(plan);
    this.awaited = new Map(jobs.map((job) => [jobName(job), job]));
  }

  note(job: Job, result: Pick<JobResult, "record" | "failure">): void {
    this.awaited.delete(jobName(job));
    this.entries.note(result);
  }

  /** For a job that was published in this run, and is to run again for a secret that was learnt after it. */
  expectRetake(job: Job, covered: number): void {
    this.firstTakes.set(jobName(job), covered);
  }

  /** Whether a job that is still to come could change what `clear` makes of this result. */
  async mustWait(job: Job, result: JobResult): Promise<boolean> {
    const awaited = [...this.awaited.values()];
    if (awaited.length === 0) return false;
    if (awaited.some(({ chapter, edition }) => edition === job.edition && readsSecrets(chapter))) return true;
    if ((await this.entries.unmatched()).length > 0) return true;
    return (await this.entries.isNew(job, result)) && this.entries.canLapse();
  }

  /** The result without the secrets known now, which may be more than its own replay knew. */
  disclose({ chapter, edition }: Job, result: JobResult): Disclosed<JobResult> {
    const secrets = sharedSecrets(this.plan.project).secretsFor(edition, chapter);
    const { failure } = result;
    const safe =
      failure && holdsSecret(failure.text, secrets)
        ? { ...result, failure: { ...failure, png: undefined } }
        : result;
    return disclose(withoutUnsafeParts(safe), secrets, { ...REPLAY, verdict: "ours" });
  }

  /** What the replay of these jobs must first learn from the chapters that it leaves out. */
  async learningFor(jobs: Job[]): Promise<Learning> {
    const { project, options } = this.plan;
    const awaited = jobs.map(({ chapter }) => chapter);
    if (options.force) for (const chapter of awaited) sharedSecrets(project).forget(chapter);
    const added: Job[] = [];
    for (const job of jobs) if (await this.entries.isNew(job, {})) added.push(job);
    return {
      awaited,
      trustDigests: false,
      extraChapters: added[0] && (await chaptersMatchingRedactions(project, added[0].edition)),
    };
  }

  /** For the lock of a role's sign-in, whose last screen may show what a chapter redacts. */
  clearLock(edition: Edition, entry: LockEntry): Disclosed<LockEntry> {
    return disclose(entry, sharedSecrets(this.plan.project).secretsFor(edition), LOCK_ENTRY);
  }

  async clear(job: Job, seen: JobResult): Promise<Cleared> {
    const { project } = this.plan;
    const secrets = sharedSecrets(project).secretsFor(job.edition, job.chapter);
    const finish = (result: JobResult) => this.disclose(job, result);
    // Any word of a result that is withheld may be the secret.
    const withhold = (...problems: Problem[]) =>
      finish({
        record: seen.record,
        verdict: "failed",
        failure: {},
        problems: problems.map((problem) => ({ ...problem, ...jobScope(job) })),
      });
    const { record, verdict } = seen;
    if (!record) return { result: finish(seen) };
    if (verdict !== "passed") return { result: finish(seen) };
    if ((await this.entries.unmatched()).length > 0) return { result: withhold() };
    const lapse = (await this.entries.isNew(job, seen)) && (await this.entries.lapseProblem(job));
    if (lapse) return { result: withhold(lapse) };

    const exposure = await findExposure(project, job, record, secrets);
    const firstTake = this.firstTakes.get(jobName(job));
    // If a second take covers no more than the first, the app has made a new secret, which no chapter has redacted.
    if (!exposure && (firstTake === undefined || countCovered(record) > firstTake))
      return { result: finish(seen) };
    this.firstTakes.set(jobName(job), countCovered(record));
    return { result: withhold(exposureProblem(job, exposure)), exposed: firstTake === undefined };
  }
}

function exposureProblem(job: Job, { index, from }: Partial<Exposure> = {}): Problem {
  const planned = job.chapter.plan[index ?? -1];
  const whose = from === undefined ? "another chapter" : `"${from}"`;
  const advice =
    planned && !planned.shot
      ? "Add the element that shows it here, or a `pattern`, to `redact` in manual.yaml."
      : "Add the element that shows it here to this picture's `redact`, or give the secret a `pattern` in manual.yaml.";
  const message = `${planned ? "This picture" : "A picture of this chapter"} shows a secret that ${whose} redacts, and was taken before that was known. ${advice}`;
  const place = (planned ?? job.chapter).origin.at();
  return error("SECRET_VISIBLE", message, { ...place, step: planned?.number, next: [rerunCommand(job)] });
}
