import { isDeepStrictEqual } from "node:util";
import { significant } from "../../injected/input/text-match.js";
import type { PlannedStep } from "../../manifest/project.js";
import type { LocalTarget } from "../../manifest/targets.js";
import { writeTarget } from "../../report/text.js";
import { type Field, rereadField } from "../actions/fields.js";
import { ownTarget } from "../targets/resolve.js";
import { PageGoneError } from "../window/page-bridge.js";
import { failStep, type StepContext } from "./context.js";

interface Entry {
  planned: PlannedStep;
  target: LocalTarget;
  before: Field;
  after: Field;
  /** How many writes had been sent when it was entered. */
  writes: number;
  /** The step during which the app emptied it. */
  emptiedBy?: PlannedStep;
}

function content({ toggles, checked, value }: Field): string {
  return toggles ? String(checked) : value;
}

/** What steps have entered into a form that has not been sent yet. The app may draw the form again, empty. */
export class EnteredValues {
  private entries: Entry[] = [];

  keep(context: StepContext, before: Field, after: Field): void {
    const { target } = ownTarget(context);
    const isSame = (entry: Entry): boolean =>
      entry.after.id === after.id || isDeepStrictEqual(entry.target, target);
    const writes = context.network.guard.writes.length;
    const entry = { planned: context.planned, target, before, after, writes };
    this.entries = [...this.entries.filter((each) => !isSame(each)), entry];
  }

  /** The steps whose values the app threw away while nobody touched the page. A person would enter them again. */
  async findLost(context: StepContext): Promise<PlannedStep[]> {
    const lost = await this.emptied(
      context,
      this.entries.filter(({ emptiedBy }) => !emptiedBy),
    );
    return lost.map(({ planned }) => planned);
  }

  /** Fails before a form is sent without a value that one of its other fields took away: it would for a reader too. */
  async requireComplete(context: StepContext): Promise<void> {
    const [entry] = await this.emptied(
      context,
      this.entries.filter(({ emptiedBy }) => emptiedBy),
    );
    if (!entry) return;
    const { planned, target, emptiedBy } = entry;
    const message = `The form would be sent without what step ${planned.number} entered in ${writeTarget(target)}: the app emptied that field during step ${emptiedBy?.number}. Enter it after that step.`;
    failStep("ACTION_FAILED", message);
  }

  /** Around a step that may send the form. Fails when the app put another value in a field as it was left. */
  async requireUnchanged(context: StepContext, when: "before" | "after"): Promise<void> {
    for (const { planned, target, after } of this.entries) {
      const { frame, id, kind, searches } = after;
      if (kind !== "text" || searches || frame.isDetached() || frame.page() !== context.bridge.page) continue;
      const left = await context.bridge
        .call(frame, "replacedValue", id, when === "before")
        .catch((thrown: unknown) => (thrown instanceof PageGoneError ? undefined : Promise.reject(thrown)));
      if (left === undefined) continue;
      // A part of a secret is not recognised as one.
      const isSecret = after.password || context.secrets.shownIn(after.value);
      const shown = isSecret ? "something else" : JSON.stringify(left.slice(0, 200));
      const message = `The app changed what step ${planned.number} entered in ${writeTarget(target)} to ${shown} when the field was left. Enter a value that it accepts. To show the change on purpose, press Tab and \`expect\` the new \`value\`.`;
      failStep("ACTION_FAILED", message);
    }
  }

  /** After a step that worked a control or left the page. Any step but an entry may have sent or closed the form. */
  async afterInput(context: StepContext, entersValue: boolean): Promise<void> {
    if (!entersValue) this.entries = [];
    const earlier = this.entries.filter(
      ({ planned, emptiedBy }) => planned !== context.planned && !emptiedBy,
    );
    for (const entry of await this.emptied(context, earlier)) {
      // One radio button unchecks another, and a choice ends a search.
      if (entry.after.toggles || entry.after.searches) this.forget(entry.target);
      else entry.emptiedBy = context.planned;
    }
  }

  /** For a field that the chapter checks by itself. */
  forget(target: LocalTarget): void {
    this.entries = this.entries.filter((entry) => !isDeepStrictEqual(entry.target, target));
  }

  private async emptied(context: StepContext, entries: Entry[]): Promise<Entry[]> {
    const isEmptied = async ({ target, before, after, writes }: Entry): Promise<boolean> => {
      const now = await rereadField(context, after, target);
      if (!now || now.locked || now.tabs !== after.tabs || content(now) === content(after)) return false;
      if (content(now) !== content(before) && content(now) !== "") return false;
      // The app may have taken the value: sent it, or made a chip or a row of it.
      if (context.network.guard.writes.length > writes) return false;
      if (after.kind !== "text") return true;
      return !significant(await context.bridge.call(now.frame, "read")).includes(significant(after.value));
    };
    const emptied = await Promise.all(entries.map(isEmptied));
    return entries.filter((_, index) => emptied[index]);
  }
}
