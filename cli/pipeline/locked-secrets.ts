import { isDeepStrictEqual } from "node:util";
import { placed } from "../driver/placing.js";
import { type Replay, withoutWords } from "../driver/replay.js";
import type { Project } from "../manifest/project.js";
import { localTarget, namedBy } from "../manifest/targets.js";
import type { LockStep } from "../record/lock.js";
import type { Sighting, StepRecord } from "../record/record.js";
import { stable, stablePath } from "../record/stable.js";
import { command } from "../report/next.js";
import { error } from "../report/problem.js";
import { writeTarget } from "../report/text.js";
import { type Job, rerun } from "./job.js";
import { lockedEntry } from "./turns.js";

function covers(sightings: Sighting[], target: object): boolean {
  const wanted = stable(target);
  return sightings.some(
    (each) => each.slot.includes("redact") && isDeepStrictEqual(stable(each.target), wanted),
  );
}

/** Shots are numbered in order, so a name alone may have passed to a picture of something else. */
function isSamePicture(old: LockStep, { shot, route }: StepRecord): boolean {
  return shot !== undefined && old.shot?.name === shot.name && stablePath(old.route) === stablePath(route);
}

/**
 * An entry of manual.yaml's `redact` need not match on every screen. But where it covered something at the last
 * good run and covers nothing now, a rename has probably outrun it: the chapter fails, and its screen is withheld.
 */
export async function failIfLapsed(project: Project, job: Job, replay: Replay): Promise<Replay> {
  const entries = (project.manual.redact ?? []).flatMap((redaction, place) => {
    const named = namedBy(redaction);
    return named ? { target: localTarget(named, job.edition), slot: ["manual", "redact", place] } : [];
  });
  const locked = entries.length > 0 ? await lockedEntry(project, job) : undefined;
  for (const [index, step] of replay.record.steps.entries()) {
    const old = locked?.steps.find((each) => isSamePicture(each, step));
    const lapsed =
      old && entries.find(({ target }) => covers(old.sightings, target) && !covers(step.sightings, target));
    if (!lapsed) continue;
    const message = `${writeTarget(lapsed.target)} covered something in the picture ${step.shot?.name} at the last good run, and matches nothing there now, so the secret may be in the open. Correct this \`redact\` entry or, if the secret has left that screen, run with --force.`;
    const next = [command("repair", job.chapter.id), rerun(job, "--force")];
    const problem = error("REDACT_NO_MATCH", message, { next });
    return {
      record: replay.record,
      problems: [placed(problem, { project, ...job }, job.chapter.plan[index], lapsed.slot)],
      failure: { index, slot: lapsed.slot },
    };
  }
  return replay;
}

/**
 * A secret may be learnt only on a later screen than its first. A chapter that fails before that would show it in its
 * candidates and its failure picture, so these are withheld where the lock's screen has more redacted than this one.
 */
export async function withholdUnlearnt(project: Project, job: Job, replay: Replay): Promise<Replay> {
  const { screen, index = -1, slot } = replay.failure ?? {};
  const old = screen && (await lockedEntry(project, job))?.steps[index]?.screen;
  const redacted = (controls: { label: string }[]): number =>
    controls.filter(({ label }) => label.includes("[redacted]")).length;
  if (!old || redacted(old.controls) <= redacted(screen.elements.filter(({ control }) => control)))
    return replay;
  return { ...replay, problems: replay.problems.map(withoutWords), failure: { index, slot } };
}
