import { rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { listFolder } from "../../manifest/folder.js";
import type { Project } from "../../manifest/project.js";
import { readFormat, writeJson } from "../../record/format.js";
import { stepsHash } from "../../record/inputs.js";
import type { LockEntry } from "../../record/lock.js";
import { packJsonFolder, unpackJsonFolder } from "../../record/storage/json-folder.js";
import { statePath } from "../../record/store.js";
import { type Job, type JobResult, jobName } from "../../replay/job.js";
import { command } from "../../report/next.js";
import type { Problem } from "../../report/problem.js";
import type { Disclosed } from "../../secrets/disclose.js";
import { chapterDigests, sharedSecrets } from "../../secrets/shared.js";
import { commit } from "../files/commit.js";
import { chosenIds, type RunPlan, type Share } from "../plan.js";

export const SHARD_FILE = "shard.json";

const optionalText = z.optional(z.string());
const shape = z.object({
  index: z.number(),
  total: z.number(),
  /** What was asked of all the shards together. */
  selection: z.object({ ids: z.array(z.string()), locale: optionalText, variant: optionalText }),
  revision: optionalText,
  sources: z.string(),
  /** By the name of each job, the hash of its steps. */
  jobs: z.record(z.string(), z.string()),
  signIns: z.array(z.object({ role: z.string(), edition: z.string(), entry: z.custom<LockEntry>() })),
  /** So that `merge` can find one shard's secrets in another's pictures. */
  secrets: z.optional(chapterDigests),
  /** Those of no job of this shard. */
  problems: z.array(z.custom<Problem>()),
});
const format = { noun: "shard", version: 1, shape };

export type Shard = z.infer<typeof shape> & { folder: string };

/** Keeps all that one shard saw, so that `merge` can publish it exactly as a whole run would. */
export class ShardWriter {
  readonly folder: string;
  readonly signIns: Shard["signIns"] = [];
  private readonly jobs: Shard["jobs"] = {};

  constructor(
    private readonly plan: RunPlan,
    private readonly share: Share,
  ) {
    const { root } = plan.project;
    const name = `${share.index}-of-${share.total}`;
    this.folder = statePath(root, "shards", name);
    // Shards of another count belong to another run.
    for (const { file, stem } of listFolder(statePath(root), "shards")) {
      if (stem === name || !stem.endsWith(`-of-${share.total}`))
        rmSync(statePath(root, file), { recursive: true });
    }
  }

  add(
    job: Job,
    jobResult: Disclosed<JobResult>,
    steps = stepsHash(this.plan.project, job.chapter, job.edition),
  ): void {
    const { project } = this.plan;
    commit(project.root, packJsonFolder(resultFolder(this.folder, job), jobResult));
    this.jobs[jobName(job)] = steps;
  }

  /** Written last: a shard that was killed has none, and so counts as missing. */
  close(rest: Pick<Shard, "revision" | "sources" | "problems">): void {
    const { project, options } = this.plan;
    const selection = { ids: chosenIds(options), locale: options.locale, variant: options.variant };
    const shard = {
      formatVersion: format.version,
      ...this.share,
      selection,
      jobs: this.jobs,
      signIns: this.signIns,
      secrets: sharedSecrets(project).digests,
    };
    commit(project.root, [
      { path: join(this.folder, SHARD_FILE), content: writeJson({ ...shard, ...rest }) },
    ]);
  }
}

export function readShard(project: Project, folder: string): Shard | undefined {
  const shard = readFormat(project.root, join(folder, SHARD_FILE), format, command("run"));
  return shard && { ...shard, folder };
}

export function readJobResult(project: Project, shard: Shard, job: Job): JobResult | undefined {
  return unpackJsonFolder<JobResult>(project.root, resultFolder(shard.folder, job), true);
}

function resultFolder(shard: string, { chapter, edition }: Job): string {
  return join(shard, edition.name, chapter.id);
}
