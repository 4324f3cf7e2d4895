import { manualEditions } from "../../manifest/edition.js";
import { createJobs, type Job, jobName } from "../../replay/job.js";
import type { Problem } from "../../report/problem.js";
import { sharedSecrets } from "../../secrets/shared.js";
import { commit } from "../files/commit.js";
import { publishIndex } from "../index-output.js";
import type { RunPlan } from "../plan.js";
import type { Publication } from "../publication.js";
import { findExposedOutput, withdrawChapter, withdrawFailureFiles } from "./withdraw.js";

/** The jobs whose files hold a secret. Nothing is read unless there is a secret that the last search did not know. */
export async function exposedJobs({ project }: RunPlan, publication: Publication): Promise<Job[]> {
  const shared = sharedSecrets(project);
  return shared.state === shared.withdrawn ? [] : findExposedOutput(project, publication.covered);
}

/** Ends a run or a merge: removes every file that holds a secret, in any chapter and edition, and keeps the digests. */
export async function withdrawExposed(
  plan: RunPlan,
  publication: Publication,
  exposed: Job[],
): Promise<void> {
  const { project, options } = plan;
  const { force = false } = options;
  const shared = sharedSecrets(project);
  for (const job of exposed) {
    const verdict = publication.verdict(job);
    const problems = await withdrawChapter(project, job, { force, failed: verdict === "failed" });
    // A chapter that has lost its page has not passed.
    const graded = (problem: Problem): Problem =>
      verdict === "passed" && problem.chapter ? { ...problem, severity: "error" } : problem;
    publication.problems.push(
      ...problems.map(graded),
      ...(await publishIndex(project, job.edition, force)).problems,
    );
    if (verdict === "passed") publication.settle(job, "failed", { work: "none" });
  }
  const earlier = createJobs(project.chapters, manualEditions(project.manual)).filter(
    (job) => !publication.jobs.some((each) => jobName(each) === jobName(job)),
  );
  if (shared.state !== shared.withdrawn && shared.state) withdrawFailureFiles(project, earlier);
  shared.withdrawn = shared.state;
  commit(project.root, [shared.change()]);
}
