import type { Page } from "playwright";
import type { PageView } from "../../driver/targets/index.js";
import type { PickPurpose, StepMessage, Subject, UserAction } from "../../injected/recorder/messages.js";
import { definitionFor, isKind } from "../../manifest/actions/index.js";
import type { Step, StepOf } from "../../manifest/schema/step.js";
import type { LocalTarget } from "../../manifest/targets.js";
import type { Write } from "../../record/record.js";
import { naming } from "../draft/checks.js";
import type { RecordedStep } from "../draft/index.js";
import { namePattern } from "../draft/stable-words.js";

/** No message from a page leads to any other action, some of which read files. */
const USER_ACTIONS = /^(click|dblclick|rightclick|hover|check|uncheck|fill|type|press|select|drag|upload)$/;

/** Where a step was taken. */
export interface Place {
  route: string;
  origin: string;
  /** Absent in the main window. */
  popup?: Page;
}

export interface Entry extends Place, Pick<StepMessage, "field" | "before" | "password"> {
  key?: string;
  step: Step;
  subject?: Subject;
  writes: Write[];
  view?: PageView;
  /** The popup of the step before was still open. */
  leftPopup: boolean;
}

function toStep({ action, ...details }: UserAction, subject?: Subject): Step {
  if (!USER_ACTIONS.test(action)) throw new TypeError("A page named an action that no user takes.");
  return { action, ...(subject && naming(subject.target)), ...details } as Step;
}

function entersValue({ step }: Entry): boolean {
  return isKind(step, "operate") && definitionFor(step).entersValue !== undefined;
}

/** The steps so far, with the user's corrections worked in. */
export class StepList {
  readonly entries: Entry[] = [];
  readonly opening: { view?: PageView; writes: Write[] } = { writes: [] };
  private readonly marks: { step: StepOf<"screenshot">; purpose: PickPurpose; created: boolean }[] = [];
  /** The step under which the page set out for an address, which may turn out to be a download. */
  private readonly departures = new Map<string, Entry | undefined>();

  find(key: string): Entry | undefined {
    return this.entries.find((each) => each.key === key);
  }

  /** The last step that the app saw. */
  lastAction(): Entry | undefined {
    return this.entries.findLast(({ step }) => !isKind(step, "capture", "remark", "check"));
  }

  append(step: Step, place: Place): Entry {
    const leftPopup = this.entries.at(-1)?.popup?.isClosed() === false;
    const entry = { ...place, step, writes: [], leftPopup };
    this.entries.push(entry);
    return entry;
  }

  /** A step from a page. Gives its entry, unless it came to nothing. */
  add(message: StepMessage, place: Place): Entry | undefined {
    const { key, does, field, before, replaces = [], cancels } = message;
    const kept = this.entries.findLastIndex((each) => !replaces.includes(each.key ?? "")) + 1;
    const cancelled = cancels && this.entries.length - kept === replaces.length;
    const replaced = cancels && !cancelled ? [] : this.entries.splice(kept);
    const writes = replaced.flatMap((each) => each.writes);
    if (cancelled) {
      this.addWrites(writes);
      return undefined;
    }
    const earlier = this.findCorrected(message);
    // Another radio button of the same group is another element.
    const subject = earlier && does.action !== "check" ? earlier.subject : message.subject;
    const step = toStep(does, subject);
    const entry = earlier ?? Object.assign(this.append(step, place), { before });
    Object.assign(entry, { key, field, step, subject, view: undefined });
    entry.password ||= message.password;
    entry.writes.push(...writes);
    const isUnchanged =
      (does.action === "select" && does.option === "") ||
      (does.action === "fill" && does.text === "" && entry.before === "");
    if (isUnchanged) this.remove(entry);
    return isUnchanged ? undefined : entry;
  }

  /** The earlier step whose value this one changes. Steps in other fields may lie between, if they sent nothing. */
  private findCorrected({ key, field, does, before }: StepMessage): Entry | undefined {
    if (field === undefined) return undefined;
    const run = this.entries.slice(this.entries.findLastIndex((each) => !entersValue(each)) + 1);
    const earlier = run.findLast((each) => each.field === field);
    if (!earlier || earlier.key === key) return earlier;
    const { step } = earlier;
    const between = run.slice(run.indexOf(earlier) + 1);
    if (step.action !== does.action || step.action === "type") return undefined;
    if (step.action !== "fill")
      return between.length === 0 && earlier.writes.length === 0 ? earlier : undefined;
    // A field that the app has emptied or refilled since then is another field to the reader.
    if (between.length === 0) return before === "" && step.text !== "" ? undefined : earlier;
    const isSame = before === undefined || before === step.text;
    return isSame && between.every(({ writes }) => writes.length === 0) ? earlier : undefined;
  }

  revise(key: string, does?: UserAction): void {
    const entry = this.find(key);
    if (entry && does) entry.step = { ...entry.step, ...toStep(does, entry.subject) } as Step;
    else if (entry) this.remove(entry);
  }

  retarget(entry: Entry, target: LocalTarget): void {
    const { action, testid: _testid, target: _target, ...details } = entry.step as StepOf<"click">;
    // In place, since an upload's files may be on their way into this step.
    for (const key of Object.keys(entry.step)) Reflect.deleteProperty(entry.step, key);
    Object.assign(entry.step, { action, ...naming(target), ...details });
    if (entry.subject) entry.subject = { ...entry.subject, target };
  }

  /** What the page sent still belongs to the chapter, since it was no answer to this step. */
  private remove(entry: Entry): void {
    const index = this.entries.indexOf(entry);
    this.entries.splice(index, 1);
    (this.entries[index - 1] ?? this.opening).writes.push(...entry.writes);
  }

  addWrites(writes: Write[]): void {
    (this.lastAction() ?? this.opening).writes.push(...writes);
  }

  /** One answer serves all native dialogs of a step, and an alert takes either. */
  addAnswer({
    accepted,
    answer,
    password,
  }: {
    accepted: boolean;
    answer?: string;
    password?: boolean;
  }): void {
    const entry = this.lastAction();
    if (!entry) return;
    entry.step.dialog = accepted && entry.step.dialog !== "dismiss" ? "accept" : "dismiss";
    if (answer !== undefined) entry.step.answer = answer;
    entry.password ||= password;
  }

  noteDeparture(url: string): void {
    this.departures.set(url, this.lastAction());
  }

  addDownload(url: string, name: string): void {
    const entry = this.departures.get(url) ?? this.lastAction();
    if (entry?.step.action !== "click" || entry.step.at) return;
    const { modifiers: _modifiers, ...step } = entry.step;
    entry.step = { ...step, action: "download", name: namePattern(name) };
  }

  /** Adds to the picture that is the last step, or to a new one. Gives the entry that it made there. */
  mark(purpose: PickPurpose, target: LocalTarget, place: Place): LocalTarget {
    const last = this.entries.at(-1);
    const open = last?.step.action === "screenshot" && last.popup === place.popup ? last.step : undefined;
    const step = open ?? { action: "screenshot" };
    if (!open) this.append(step, place);
    const marked = step[purpose] ?? [];
    if (marked.some((each) => JSON.stringify(each) === JSON.stringify(target))) return target;
    step[purpose] = [...marked, target];
    this.marks.push({ step, purpose, created: !open });
    return target;
  }

  /** Takes back the last step, or the last annotation or redaction of it. */
  undo(): void {
    const mark = this.marks.at(-1)?.step === this.entries.at(-1)?.step ? this.marks.pop() : undefined;
    if (!mark || mark.created) this.entries.pop();
    else if (mark.step[mark.purpose]?.length === 1) delete mark.step[mark.purpose];
    else mark.step[mark.purpose]?.pop();
  }

  /** With a `switchTo` wherever the window changes. After a popup has closed, a replay is in the main window. */
  toRecordedSteps(): RecordedStep[] {
    return this.entries.flatMap(
      ({ step, route, writes, view, password, subject, popup, leftPopup }, index) => {
        const own = { step, route, writes, view, password, label: subject?.label, form: subject?.form };
        const switches = popup !== this.entries[index - 1]?.popup && (popup !== undefined || leftPopup);
        const switchTo: Step = { action: "switchTo", window: popup ? "popup" : "main" };
        return switches ? [{ step: switchTo, route, writes: [] }, own] : [own];
      },
    );
  }
}
