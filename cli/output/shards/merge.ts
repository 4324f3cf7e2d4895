import { dirname, resolve } from "node:path";
import { glob } from "tinyglobby";
import type { Where } from "../../manifest/folder.js";
import { openProject } from "../../manifest/load.js";
import type { Project } from "../../manifest/project.js";
import { stepsHash } from "../../record/inputs.js";
import { statePath } from "../../record/store.js";
import { type Job, type JobResult, jobName } from "../../replay/job.js";
import { noteRedactedElements } from "../../replay/other-chapters.js";
import { command, editionFlags } from "../../report/next.js";
import { fail, type Outcome, type Problem, warning } from "../../report/problem.js";
import { sharedSecrets } from "../../secrets/shared.js";
import { withProjectLock } from "../files/project-lock.js";
import { planRun, type RunPlan } from "../plan.js";
import { Publication } from "../publication.js";
import type { RunContext } from "../run.js";
import { SecretGate } from "../secrets/gate.js";
import { exposedJobs, withdrawExposed } from "../secrets/sweep.js";
import type { RunResult } from "../summary.js";
import { readJobResult, readShard, SHARD_FILE, type Shard } from "./shard.js";

export interface MergeOptions {
  /** Folders that hold shards, at any depth. Default: this project's own. */
  folders?: string[];
  force?: boolean;
  strict?: boolean;
}

/** Publishes what the shards of one run saw. Nothing is written unless all of them are there and fit the project. */
export async function mergeShards(
  { folders = [], force, strict }: MergeOptions,
  context: Where & RunContext,
): Promise<Outcome<RunResult>> {
  const opened = await openProject(context);
  const { project } = opened;
  const merge = async (): Promise<Outcome<RunResult>> => {
    const given = folders.map((folder) => resolve(context.cwd, folder));
    const shards = await findShards(project, given.length > 0 ? given : [statePath(project.root, "shards")]);
    const plan = planRun(opened, { ...requireOneRun(shards).selection, force, strict });
    return publishShards(plan, shards, context);
  };
  return withProjectLock(project.root, merge, context);
}

async function publishShards(
  plan: RunPlan,
  shards: Shard[],
  { signal, progress }: RunContext,
): Promise<Outcome<RunResult>> {
  const publication = new Publication(plan, progress);
  await publication.checkLocksAndCards();
  publication.problems.push(...otherSources(shards));
  const gate = new SecretGate(plan, []);
  for (const { secrets = {} } of shards) sharedSecrets(plan.project).merge(secrets);
  // Each result is read twice, so that a damaged one stops the merge early without all being held in memory.
  for (const job of publication.open) {
    const { jobResult } = findJobResult(plan.project, shards, job);
    gate.note(job, jobResult);
    if (jobResult.record)
      await noteRedactedElements(plan.project, job.chapter, job.edition, jobResult.record);
  }
  const unmatched = await gate.entries.unmatched();
  publication.problems.push(...unmatched);
  for (const job of publication.open) {
    signal.throwIfAborted();
    const { jobResult, shard } = findJobResult(plan.project, shards, job);
    await publication.publish(job, (await gate.clear(job, jobResult)).result, shard, {
      work: jobResult.record ? "replayed" : "none",
    });
  }
  for (const { role, edition: name, entry } of shards.flatMap((shard) => shard.signIns)) {
    const edition = plan.editions.find((each) => each.name === name);
    if (edition) await publication.lockSignIn(role, edition, gate.clearLock(edition, entry));
  }
  for (const problem of shards.flatMap((shard) => shard.problems)) {
    const key = ({ code, message, chapter, locale }: typeof problem): string =>
      JSON.stringify([code, message, chapter, locale]);
    if (!publication.problems.some((other) => key(other) === key(problem)))
      publication.problems.push(problem);
  }
  await withdrawExposed(plan, publication, await exposedJobs(plan, publication));
  if (unmatched.length === 0) await publication.finish();
  return publication.outcome();
}

async function findShards(project: Project, folders: string[]): Promise<Shard[]> {
  const shards: Shard[] = [];
  for (const cwd of folders) {
    const files = await glob(`**/${SHARD_FILE}`, {
      cwd,
      dot: true,
      absolute: true,
      ignore: ["**/node_modules/**"],
    });
    const message = `There is no shard in ${cwd}. Give a folder that holds what \`run --shard\` left in .manualwright/shards/.`;
    if (files.length === 0) fail("SHARD_MISSING", message, { next: [command("merge", "--help")] });
    shards.push(...files.sort().flatMap((file) => readShard(project, dirname(file)) ?? []));
  }
  return shards;
}

function requireOneRun(shards: Shard[]): Shard {
  const [first] = shards as [Shard, ...Shard[]];
  const differences = {
    total: "number of shards",
    selection: "choice of chapters or locales",
    revision: "revision of the app",
  };
  for (const [key, noun] of Object.entries(differences) as [keyof Shard, string][]) {
    const other = shards.find((shard) => JSON.stringify(shard[key]) !== JSON.stringify(first[key]));
    if (other) stale(other, `${first.folder} and ${other.folder} are not of one run: the ${noun} differs.`);
  }
  for (let index = 1; index <= first.total; index++) {
    if (shards.some((shard) => shard.index === index)) continue;
    fail("SHARD_MISSING", `Shard ${index}/${first.total} is missing.`, {
      next: [rerunShard({ ...first, index })],
    });
  }
  return first;
}

/** Only a warning, since `app.sources` may name a build, which need not have the same bytes on two machines. */
function otherSources([first, ...rest]: Shard[]): Problem[] {
  const other = rest.find(({ sources }) => sources !== first?.sources);
  if (!first || !other) return [];
  const message = `Shards ${first.index} and ${other.index} ran on other \`app.sources\`, so their pictures may show two versions of the app.`;
  return [warning("SHARD_STALE", message, { next: [first, other].map(rerunShard) })];
}

function findJobResult(project: Project, shards: Shard[], job: Job): { jobResult: JobResult; shard: Shard } {
  const holders = shards.filter((shard) => jobName(job) in shard.jobs);
  const hash = stepsHash(project, job.chapter, job.edition);
  const shard = holders.find(({ jobs }) => jobs[jobName(job)] === hash);
  const jobResult = shard && readJobResult(project, shard, job);
  if (shard && jobResult) return { jobResult, shard };
  if (holders[0] && !shard)
    stale(holders[0], `${jobName(job)} had other steps or settings when its shard ran.`);
  return fail("SHARD_STALE", `No shard holds ${jobName(job)}. Run the shards and merge them at one commit.`, {
    next: shards.map(rerunShard),
  });
}

function stale(shard: Shard, message: string): never {
  return fail("SHARD_STALE", message, { next: [rerunShard(shard)] });
}

function rerunShard({ index, total, selection }: Shard): string {
  return command("run", ...selection.ids, ...editionFlags(selection), "--shard", `${index}/${total}`);
}
