import { neededChapters } from "../../manifest/select.js";
import { type Job, type JobResult, jobName } from "../../replay/job.js";
import type { Disclosed } from "../../secrets/disclose.js";
import type { RunPlan } from "../plan.js";
import type { Progress } from "../publication.js";
import type { SecretGate } from "./gate.js";

type Publish = (result: Disclosed<JobResult>) => Promise<void>;

/** Keeps results back, in their order, until the gate can judge them. One that exposes a secret is set aside to run again. */
export class HeldResults {
  readonly retakes: Job[] = [];
  private readonly queue: { job: Job; result: JobResult; publish: Publish }[] = [];
  private readonly writers = new Set<string>();

  constructor(
    private readonly plan: RunPlan,
    private readonly gate: SecretGate,
    private readonly progress: Progress,
  ) {}

  /** Call it for each chapter that has run, also as another's need. */
  noteWrites(job: Job, { record }: JobResult): void {
    const sent = record?.traffic.writes.some(({ outcome }) => outcome !== "stopped");
    if (sent || record?.health?.socketSends || job.chapter.alone) this.writers.add(jobName(job));
  }

  /** Whether running a job again would repeat no write, or the app is reset first. */
  canRepeat({ chapter, edition }: Job): boolean {
    const { project } = this.plan;
    const wrote = [chapter, ...neededChapters(project, [chapter])].some((each) =>
      this.writers.has(jobName({ chapter: each, edition })),
    );
    return !wrote || project.manual.app.reset !== undefined;
  }

  async add(job: Job, result: JobResult, publish: Publish): Promise<void> {
    this.gate.note(job, result);
    this.queue.push({ job, result, publish });
    await this.release();
    if (this.queue.length > 0) this.progress(`${jobName(job)} waits for the secrets of later chapters`);
  }

  /** With `all`, no more results will come. */
  async release({ all = false } = {}): Promise<void> {
    for (let [next] = this.queue; next; [next] = this.queue) {
      const { job, result, publish } = next;
      if (!all && (await this.gate.mustWait(job, result))) return;
      this.queue.shift();
      const cleared = await this.gate.clear(job, result);
      if (cleared.exposed && this.canRepeat(job)) this.retakes.push(job);
      else await publish(cleared.result);
    }
  }
}
