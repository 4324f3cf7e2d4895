import type { Step } from "../manifest/schema/step.js";
import { namedBy } from "../manifest/targets.js";
import { type Comparison, compareEffects, type Effect, leavesTrace } from "./evidence/aftermath.js";
import { placeIn, sceneOf, type View } from "./evidence/view.js";
import type { Subject } from "./inspect.js";
import type { Playback, Setting } from "./playback.js";
import { movesOf } from "./script.js";
import type { Candidate, Sought } from "./search/choice.js";

/** That a mended site names the element that it named before. */
export interface Claim {
  index: number;
  subject: Subject & { sought: Sought };
  match: Candidate;
  candidates: Candidate[];
  /** The screen on which the step acts. */
  view: View;
}

/** The same for every step that names the same old element and finds the same new one. */
export function renameOf({ subject, match }: Claim): string {
  const pair = [subject.sought.old.element, match.seen.fingerprint];
  return JSON.stringify(pair.map(({ role, label, testid, heading }) => [role, label, testid, heading]));
}

/** The same for one site and one control in every locale, since it has none of the screen's words. */
export function standOf({ index, subject, match, view }: Claim): string {
  const place = placeIn(sceneOf(match.seen, view));
  const { tag, role, classes } = match.seen.fingerprint;
  const roles = view.controls.map((each) => each.role);
  return JSON.stringify([
    subject.site.key,
    index,
    place < 0 ? match.seen.label : place,
    tag,
    role,
    classes,
    roles,
  ]);
}

/** Puts a step that acts on a mended target to the test: it has to do what it did at the last good run. */
export class Trial {
  /** The step on whose screen the outcome is due; none when the lock does not say. */
  readonly due?: number;
  question?: string;
  private readonly old?: Effect;
  /** The lock's writes for this step that have not left yet. */
  private readonly writes: { request: string; sent: boolean }[];
  /** The author's own check of the outcome, which does not hold before the step. */
  private check?: Step;

  constructor(
    private readonly setting: Setting,
    private readonly playback: Playback,
    readonly claim: Claim,
  ) {
    const past = setting.history?.stepAt(claim.index);
    const next = setting.history?.nextView(claim.index);
    const { view: before, element } = claim.subject.sought.old;
    this.due = next?.index;
    this.old = next && { before, after: next.view, label: element.label, question: past?.question };
    this.writes = past ? playback.budget.at(past.number).filter(({ sent }) => !sent) : [];
  }

  /** Whether acting could show that a likely candidate is the right one. If not, it is not worth the risk. */
  async canTell(): Promise<boolean> {
    const { role, attributes } = this.claim.subject.sought.old.element;
    // Two lists may well offer the same choices.
    const list = role === "combobox" || attributes["aria-haspopup"] === "listbox";
    if (!this.playback.guarded || (list && !this.claim.match.evidence.close)) return false;
    const step = movesOf(this.setting.script, this.setting.draft)[this.due ?? -1]?.mended.step;
    if (step && checksWords(step) && !(await this.playback.attempt(step, 0))) this.check = step;
    const writes = this.writes.length > 0 && this.writeTells;
    return writes || this.check !== undefined || (this.old !== undefined && leavesTrace(this.old));
  }

  /** The lock's writes for this step that have left since it acted. */
  get sent(): string[] {
    return this.writes.filter(({ sent }) => sent).map(({ request }) => request);
  }

  /** `views` are the screens seen while the next step waited; the outcome may be on any of them. */
  async judge(pages: View[]): Promise<Comparison> {
    const wrote = this.sent.map((request) => `sends the same ${request}`);
    const unsent = this.endsItsFlow ? this.writes.filter(({ sent }) => !sent) : [];
    const { matches, differences } = this.compare(pages, wrote.length > 0);
    if (this.check && (await this.playback.attempt(this.check))) matches.push("makes the next check pass");
    return {
      matches: this.writeTells || matches.length > 0 ? [...wrote, ...matches] : [],
      differences: [...unsent.map(({ request }) => `it does not send ${request}`), ...differences],
    };
  }

  private compare(pages: View[], wrote: boolean): Comparison {
    const { old, question, claim } = this;
    const { grade, anchors, wording } = claim.match.evidence;
    const lenient = grade === "sure" && (wrote || anchors.length > 0 || wording === "synonym");
    const now = { before: claim.view, closed: claim.subject.closed, label: claim.match.seen.label, question };
    const [best] = (old ? pages.map((after) => compareEffects(old, { ...now, after }, lenient)) : []).sort(
      (a, b) => a.differences.length - b.differences.length || b.matches.length - a.matches.length,
    );
    return best ?? { matches: [], differences: [] };
  }

  /** A write is known by its method and path alone, and the variants of one deed often share those. */
  private get writeTells(): boolean {
    const { wording, grade } = this.claim.match.evidence;
    return wording !== "variant" || grade === "sure";
  }

  /** The lock counts a flow as one step, so a later step of the flow may be the one that writes. */
  private get endsItsFlow(): boolean {
    const { plan } = this.setting.script;
    return plan[this.claim.index + 1]?.number !== plan[this.claim.index]?.number;
  }
}

/** That some toast is showing says nothing of which deed was done; its words do. */
function checksWords(step: Step): boolean {
  if (step.action !== "expect") return false;
  const { text, name, hasText } = namedBy(step) ?? {};
  return [step.text, step.value, step.url, text, name, hasText].some((words) => words !== undefined);
}
