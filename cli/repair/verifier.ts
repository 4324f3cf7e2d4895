import { definitionFor, isKind } from "../manifest/actions/index.js";
import type { PlannedStep } from "../manifest/project.js";
import type { Step } from "../manifest/schema/step.js";
import { namedBy } from "../manifest/targets.js";
import { stableText } from "../record/stable.js";
import { openerKey } from "./edits/draft.js";
import {
  CONFIRMING,
  compareEffects,
  type Effect,
  type EffectSignal,
  isObservable,
  REFUTING,
  totalPoints,
} from "./evidence/effects.js";
import type { LockedElement, ScreenState } from "./evidence/screen.js";
import { keepsSense } from "./evidence/wording.js";
import { type Finding, positionKey } from "./inspect.js";
import { type Refusal, refuseUnsure } from "./refusal.js";
import { draftStepAt, type ScriptContext } from "./script.js";
import type { Match } from "./search/find.js";
import type { Sandbox } from "./search/sandbox.js";
import type { GateMode, KnownWrite } from "./write-gate.js";

/** A repaired site in a replay. `screen` is the one on which its step acts. */
export interface Repaired extends Finding {
  index: number;
  old: LockedElement;
  match: Match;
  screen: ScreenState;
  /** The points of its effect, once that has been judged. */
  effect?: number;
}

/** A repaired step that has to do what it did at the last good run. */
interface Trial {
  repair: Repaired;
  /** The step on whose screen the outcome is due. */
  due: number;
  old?: Effect;
  question?: string;
  writes: KnownWrite[];
  /** The author's own check of the outcome, which does not hold before the step. */
  check?: Step;
}

/** Judges the repaired steps of one replay by their effects. */
export class Verifier {
  private readonly repairs: Repaired[] = [];
  private trials: Trial[] = [];
  /** A repair may have lost what a field held, which only a later write shows. */
  private watchesFields = false;

  constructor(
    private readonly context: ScriptContext,
    private readonly sandbox: Sandbox,
  ) {}

  /** Call before the step acts. Throws a Refusal when acting could not show a likely candidate right. */
  async add(repair: Repaired): Promise<void> {
    const { index, old, match } = repair;
    const { history } = this.context;
    this.repairs.push(repair);
    this.note(repair, match.evidence.reasons);
    if (old.use !== "act") return;
    const [past, next] = [history?.stepAt(index), history?.nextScreen(index)];
    const trial: Trial = {
      repair,
      due: next?.index ?? 0,
      old: next && {
        before: old.screen,
        after: next.screen,
        label: old.element.label,
        question: past?.question,
      },
      writes: this.sandbox.gate.dueAt(past?.number ?? -1).filter(({ sent }) => !sent),
    };
    const obstacle = this.isEstablished(repair) ? undefined : await this.prepareTest(trial);
    if (obstacle) throw this.refuse(repair, [obstacle]);
    this.trials.push(trial);
  }

  /** Sets the gate's terms for step `index`. Only a repaired step is held to the lock's writes. */
  gateModeAt(index: number): GateMode {
    const own = this.trials
      .map(({ repair }) => repair)
      .filter((repair) => repair.index === index && !repair.accepted);
    const likely = own.some(({ match }) => match.evidence.grade === "likely");
    const weak = own.some(
      ({ opener, match: { evidence } }) =>
        opener || (evidence.sameIds.length === 0 && evidence.wording !== "same"),
    );
    const { step } = this.stepAt(index);
    const { gate } = this.sandbox;
    if (own.length > 0 || isKind(step, "operate", "navigate")) {
      gate.strictFields = { added: likely, missing: likely || weak || this.watchesFields };
      gate.allowsMoved = !likely && (!weak || own.every(({ match }) => match.evidence.rebuilt));
    }
    this.watchesFields ||=
      weak && (definitionFor(step).entersValue !== undefined || own.some(({ opener }) => opener));
    return own.length > 0 ? "known" : "open";
  }

  noteQuestion(index: number, question: string | undefined): void {
    for (const trial of this.trials)
      if (trial.repair.index === index) trial.question = question && stableText(question);
  }

  /** Judges the trials that are due before step `index`, so that no step builds on a wrong one. */
  async judgeDue(index: number, screens: ScreenState[]): Promise<void> {
    const due = this.trials.filter((trial) => trial.due <= index);
    this.trials = this.trials.filter((trial) => !due.includes(trial));
    for (const trial of due) {
      const { repair } = trial;
      const signals = await this.weighEffect(trial, screens);
      const reasons = (sign: number): string[] =>
        signals.flatMap(([reason, points]) => (points * sign > 0 ? reason : []));
      const points = totalPoints(signals);
      if (points >= CONFIRMING) this.context.proved.add(renameKey(repair));
      if (!repair.accepted && (points <= REFUTING || !this.isEstablished(repair))) {
        const sent = trial.writes.flatMap(({ sent, request }) =>
          sent ? `trying it has sent ${request}` : [],
        );
        throw this.refuse(repair, [
          ...(reasons(-1).length > 0 ? reasons(-1) : ["nothing that followed shows it to be the same"]),
          ...sent,
        ]);
      }
      repair.effect = points;
      this.note(repair, reasons(1));
    }
  }

  /** The repair that answers for a write which the gate stops now. */
  get lastActed(): Repaired | undefined {
    return this.repairs.findLast(({ old }) => old.use === "act");
  }

  /** The repairs that were neither sure nor borne out by a step that acts. */
  refuseUnproved(): Refusal[] {
    return this.repairs
      .filter((repair) => !this.isEstablished(repair) && repair.old.use !== "act")
      .map((repair) => this.refuse(repair, ["no step acts on it, so nothing shows it to be the same"]));
  }

  /** The keys of the fixes that this replay has proved, when it got as far as step `failed`. */
  conclude(failed?: number): string[] {
    const plan = this.context.script.plan.map(({ step }) => step);
    const isProved = (repair: Repaired): boolean => {
      if (!this.isEstablished(repair)) return false;
      if (failed === undefined || repair.old.use !== "act")
        return failed === undefined || repair.index <= failed;
      if (repair.effect === undefined) return false;
      const checked = plan.slice(repair.index + 1, failed).some((step) => isKind(step, "check"));
      // With no effect to speak for it, a repair may itself be why the check after it fails.
      return checked || repair.effect >= CONFIRMING || (repair.effect >= 0 && !isKind(plan[failed], "check"));
    };
    const proved = this.repairs.filter(isProved);
    for (const { site, match, screen, accepted } of proved)
      this.context.proved.add(`${accepted ? "accepted " : ""}${positionKey(site, match.info, screen)}`);
    return proved.flatMap((repair) => this.fixKeys(repair));
  }

  refuse(repair: Repaired, objections: string[]): Refusal {
    repair.match.evidence.objections.push(...objections);
    const refusal = refuseUnsure(
      this.context,
      this.stepAt(repair.index),
      repair,
      `is broken, and the best candidate did not pass the test: ${objections.join("; ")}.`,
    );
    // A picture must not point at a control that a click has shown to be another.
    const alike = this.repairs.filter((each) => renameKey(each) === renameKey(repair));
    refusal.blamed.push(...alike.flatMap((each) => this.fixKeys(each)));
    return refusal;
  }

  /** Gives what stands in the way of testing a likely candidate. */
  private async prepareTest(trial: Trial): Promise<string | undefined> {
    const { old, match } = trial.repair;
    const { wording } = match.evidence;
    const close = keepsSense(wording) && old.element.label !== "";
    // The gate cannot stop a write that it does not see.
    const undoable = this.context.draft.original.manual.app.reset !== undefined;
    if (!this.sandbox.seesAllWrites && !undoable && !close && wording !== "longer")
      return "a click on it could send a write that the guard does not see, and there is no `app.reset`";
    const isList = old.element.role === "combobox" || old.element.attributes["aria-haspopup"] === "listbox";
    if (isList && !close) return "two lists may offer the same choices";
    const step = trial.due > 0 ? draftStepAt(this.context, trial.due)?.repaired.step : undefined;
    if (step && checksWords(step) && !(await this.sandbox.attempt(step, 0))) trial.check = step;
    const testable =
      (trial.writes.length > 0 && wording !== "variant") ||
      trial.check ||
      (trial.old && isObservable(trial.old));
    return testable ? undefined : "the lock shows no effect of the step by which to test it";
  }

  /** `screens` are those seen while the next step waited; the outcome may be on any of them. */
  private async weighEffect(
    { repair, old, question, writes, check }: Trial,
    screens: ScreenState[],
  ): Promise<EffectSignal[]> {
    const now = { before: repair.screen, label: repair.match.info.label, question };
    const [signals = []] = (
      old ? screens.map((after) => compareEffects(old, { ...now, after }, repair.match.evidence.rebuilt)) : []
    ).sort((a, b) => totalPoints(b) - totalPoints(a));
    // Values are not kept, so the variants of one action, such as "Export CSV" and "Export PDF", send the same write.
    const telling = repair.match.evidence.wording !== "variant";
    // The lock counts a flow as one step, so a later step of the flow may be the one that writes.
    const { plan } = this.context.script;
    const endsFlow = plan[repair.index + 1]?.number !== plan[repair.index]?.number;
    const [sent, unsent] = [writes.find((write) => write.sent), writes.find((write) => !write.sent)];
    if (sent) signals.push([`sends the same ${sent.request}`, telling ? 4 : 0]);
    else if (unsent && endsFlow) signals.push([`it does not send ${unsent.request}`, -20]);
    if (check)
      signals.push(
        (await this.sandbox.attempt(check)) ? ["makes the next check pass", 4] : ["the next check fails", -4],
      );
    return signals;
  }

  private isEstablished(repair: Repaired): boolean {
    const { proved } = this.context;
    const { site, match, screen } = repair;
    return (
      match.evidence.grade === "sure" ||
      proved.has(renameKey(repair)) ||
      proved.has(positionKey(site, match.info, screen))
    );
  }

  private fixKeys({ site, index }: Repaired): string[] {
    return [site.key, openerKey(this.stepAt(index).origin)];
  }

  private note(repair: Repaired, evidence: string[]): void {
    for (const key of this.fixKeys(repair)) this.context.draft.note(key, evidence);
  }

  private stepAt(index: number): PlannedStep {
    return this.context.script.plan[index] as PlannedStep;
  }
}

/** The same for every step that names the same old element and finds the same new one. */
function renameKey({ old, match }: Repaired): string {
  const both = [old.element, match.info.fingerprint];
  return JSON.stringify(
    both.map(({ role, label, testid, heading, attributes, classes }) => [
      role,
      label,
      testid,
      heading,
      attributes.id,
      label || classes,
    ]),
  );
}

/** That some toast is showing says nothing of which action was done; its words do. */
function checksWords(step: Step): boolean {
  const { text, name, hasText } = namedBy(step) ?? {};
  return (
    isKind(step, "check") &&
    !("state" in step) &&
    ("text" in step || "value" in step || "url" in step || (text ?? name ?? hasText) !== undefined)
  );
}
