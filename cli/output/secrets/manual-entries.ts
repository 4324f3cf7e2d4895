import { manualEditions } from "../../manifest/edition.js";
import { listFolder } from "../../manifest/folder.js";
import { frameLevel } from "../../manifest/media.js";
import type { Project } from "../../manifest/project.js";
import type { Redaction } from "../../manifest/schema/shot.js";
import { namedBy } from "../../manifest/targets.js";
import { isSamePicture, readLock } from "../../record/lock.js";
import type { Job, JobResult } from "../../replay/job.js";
import { routesRedacting } from "../../replay/other-chapters.js";
import { lockedEntry } from "../../replay/tasks.js";
import { command, rerunCommand } from "../../report/next.js";
import { error, type Problem } from "../../report/problem.js";
import { writeTarget } from "../../report/text.js";
import { redactionId } from "../../secrets/rules.js";
import { chosenIds, type RunPlan } from "../plan.js";

interface Entry {
  redaction: Redaction;
  place: number;
  matched: boolean;
}

/** Follows the elements in the manual's `redact` through one run. None need match on every screen, so only all screens tell. */
export class ManualEntries {
  private readonly entries: Entry[];
  private readonly isWhole: boolean;
  private lapse: number | undefined;
  private readonly lockedIn = new Map<Entry, Promise<string[]>>();

  constructor(private readonly plan: RunPlan) {
    const { project, options } = plan;
    this.entries = (project.manual.redact ?? []).flatMap((redaction, place) =>
      namedBy(redaction) ? { redaction, place, matched: false } : [],
    );
    const variants = new Set(manualEditions(project.manual).map(({ variant }) => variant));
    const allVariants = new Set(plan.editions.map(({ variant }) => variant)).size === variants.size;
    this.isWhole =
      chosenIds(options).length === 0 &&
      plan.chapters.length === project.chapters.length &&
      allVariants &&
      !plan.share;
  }

  note({ record, failure }: Pick<JobResult, "record" | "failure">): void {
    for (const entry of this.entries)
      entry.matched ||= record?.redactions?.matched.includes(redactionId(entry.redaction)) ?? false;
    const [holder, key, place] = failure?.slot ?? [];
    if (holder === "manual" && key === "redact") this.lapse ??= Number(place);
  }

  /** One for each entry that has matched nowhere so far, now or in a lock. No page may be published while there is one. */
  async unmatched(): Promise<Problem[]> {
    const problems: Problem[] = [];
    for (const entry of this.isWhole ? this.required() : []) {
      if ((await this.locks(entry)).length > 0) continue;
      const message = `${this.name(entry.place)} matches nothing in any chapter that ran, so the secret that it stands for may be in the open, and nothing was published. Correct this \`redact\` entry, or add \`optional: true\` if no chapter shows that element.`;
      problems.push(
        error("REDACT_NO_MATCH", message, {
          ...this.plan.project.origin.at("redact", entry.place),
          next: [command("probe", "--all")],
        }),
      );
    }
    return problems;
  }

  /** Whether a job's lock lacks one of its pictures, so that it cannot tell by itself that an entry has lapsed. */
  async isNew(job: Job, { record }: Pick<JobResult, "record">): Promise<boolean> {
    if (this.entries.length === 0 || this.plan.options.force) return false;
    const locked = await lockedEntry(this.plan.project, job);
    if (frameLevel(this.plan.project.manual, job.chapter) && !locked?.framesRedacted) return true;
    if (!record)
      return (
        !locked ||
        job.chapter.plan.some(({ shot }) => shot && !locked.steps.some((old) => old.shot?.name === shot))
      );
    return record.steps.some((step) => step.shot && !locked?.steps.some((old) => isSamePicture(old, step)));
  }

  /** Whether a lock has an entry matching, which can therefore lapse. */
  async canLapse(): Promise<boolean> {
    return (await Promise.all(this.entries.map((entry) => this.locks(entry)))).flat().length > 0;
  }

  /** For a new picture, once every chapter has run. */
  async lapseProblem(job: Job): Promise<Problem | undefined> {
    const { project } = this.plan;
    let place = this.lapse;
    for (const entry of this.required()) {
      // A renamed chapter leaves its lock behind, and no replay is compared with that.
      const orphaned = (await this.locks(entry)).some(
        (id) => !project.chapters.some((chapter) => chapter.id === id),
      );
      if (orphaned) place ??= entry.place;
    }
    if (place === undefined) return undefined;
    const message = `${this.name(place)} no longer matches where it did at the last good run, and "${job.chapter.id}" has a new picture that may show its secret. Correct this \`redact\` entry or, if the secret has left the app, run with --force.`;
    return error("REDACT_NO_MATCH", message, {
      ...project.origin.at("redact", place),
      next: [rerunCommand(job, "--force")],
    });
  }

  private required(): Entry[] {
    return this.entries.filter(({ matched, redaction }) => !matched && !redaction.optional);
  }

  private name(place: number): string {
    return writeTarget(namedBy(this.plan.project.manual.redact?.[place] ?? {}) ?? {});
  }

  /** Read once, before this run has replaced any. */
  private locks(entry: Entry): Promise<string[]> {
    const ids = this.lockedIn.get(entry) ?? locksMatching(this.plan.project, entry.redaction);
    this.lockedIn.set(entry, ids);
    return ids;
  }
}

async function locksMatching(project: Project, redaction: Redaction): Promise<string[]> {
  const ids: string[] = [];
  const editions = manualEditions(project.manual);
  for (const { stem } of listFolder(project.root, "manifest/lock", /\.json$/)) {
    const lock = await readLock(project, stem).catch(() => undefined);
    const matches = editions.some((edition) => {
      const entry = lock?.editions[edition.name];
      return (
        routesRedacting(redaction, edition, entry).length > 0 ||
        entry?.framesRedacted?.includes(redactionId(redaction))
      );
    });
    if (matches) ids.push(stem);
  }
  return ids;
}
