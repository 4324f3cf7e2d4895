import type { PlannedStep } from "../manifest/project.js";
import { stableText } from "../record/stable.js";
import { openerKey } from "./edits/draft.js";
import type { View } from "./evidence/view.js";
import type { Playback, Setting } from "./playback.js";
import { type Refusal, unsure } from "./refusal.js";
import { type Claim, renameOf, standOf, Trial } from "./trial.js";

/** The claims of one walk through a script, and what has become of them. */
export class Proof {
  private readonly claims: Claim[] = [];
  private trials: Trial[] = [];

  /** `confirmed` holds the renames that a trial has borne out, in this script or an earlier one. */
  constructor(
    private readonly setting: Setting,
    private readonly playback: Playback,
    private readonly confirmed: Set<string>,
  ) {}

  /** Call before the step acts. */
  async claim(claim: Claim): Promise<void> {
    this.claims.push(claim);
    this.note(claim, claim.match.evidence.reasons);
    this.playback.budget.strict = true;
    if (claim.subject.site.use !== "act") return;
    const { anchors, wording } = claim.match.evidence;
    const { barred } = this.playback.budget;
    barred.added ||= claim.match.evidence.grade === "likely";
    barred.missing ||=
      barred.added || claim.subject.opening !== undefined || (anchors.length === 0 && wording !== "same");
    const trial = new Trial(this.setting, this.playback, claim);
    if (!this.holds(claim) && !(await trial.canTell())) {
      throw this.doubt(claim, ["the lock shows no effect of the step by which to test it"]);
    }
    this.trials.push(trial);
  }

  asked(index: number, question: string | undefined): void {
    for (const trial of this.trials)
      if (trial.claim.index === index) trial.question = question && stableText(question);
  }

  /** Judges the trials whose outcome is due before step `index`, so that nothing is built on a wrong step. */
  async settle(index: number, pages: View[]): Promise<void> {
    const due = this.trials.filter((trial) => (trial.due ?? 0) <= index);
    this.trials = this.trials.filter((trial) => !due.includes(trial));
    for (const trial of due) {
      const { claim } = trial;
      const { matches, differences } = await trial.judge(pages);
      if (differences.length > 0)
        throw this.doubt(claim, [...differences, ...trial.sent.map((each) => `trying it has sent ${each}`)]);
      if (matches.length > 0) this.confirmed.add(renameOf(claim));
      if (!this.holds(claim)) throw this.doubt(claim, ["nothing that followed shows it to be the same"]);
      this.note(claim, matches);
    }
  }

  /** The claim whose step has acted and is still to be judged. */
  get open(): Claim | undefined {
    return this.trials.at(-1)?.claim;
  }

  conclude(): void {
    const weak = this.claims.find((claim) => !this.holds(claim));
    if (weak) throw this.doubt(weak, ["no step acts on it, so nothing shows it to be the same"]);
    const [unsent] = this.playback.budget.unsent();
    const last = this.claims.findLast(({ subject }) => subject.site.use === "act");
    if (last && unsent && this.setting.history?.whole)
      throw this.doubt(last, [`${unsent} is never sent after it`]);
    for (const claim of this.claims) this.setting.proved.add(standOf(claim));
  }

  doubt(claim: Claim, objections: string[]): Refusal {
    claim.match.evidence.objections.push(...objections);
    const why = "is broken, and the best candidate did not pass the test.";
    return unsure(this.setting, this.stepOf(claim), claim.subject, why, claim.candidates);
  }

  private holds(claim: Claim): boolean {
    const borneOut = this.confirmed.has(renameOf(claim)) || this.setting.proved.has(standOf(claim));
    return claim.match.evidence.grade === "sure" || borneOut;
  }

  private note(claim: Claim, evidence: string[]): void {
    for (const key of [claim.subject.site.key, openerKey(this.stepOf(claim).origin)])
      this.setting.draft.note(key, evidence);
  }

  private stepOf({ index }: Claim): PlannedStep {
    return this.setting.script.plan[index] as PlannedStep;
  }
}
