import { inLocale } from "../../manifest/edition.js";
import { writeTarget } from "../../report/text.js";
import { failStep, type StepContext } from "../session/context.js";
import { ownTarget } from "../targets/resolve.js";
import { chooseDrawn, type DrawnChoice, failNoSuchOption, findUnchosen } from "./drawn-list.js";
import { type Field, type LocatedField, locateField, rereadField } from "./fields.js";
import type { ActionHandler } from "./handler.js";

interface LocatedList extends LocatedField {
  options: string[];
  /** For a list that the app draws. */
  choices: Map<string, DrawnChoice>;
}

export const select: ActionHandler<"select", LocatedList> = {
  async locate(context, step) {
    const written = [step.option].flat().map((each) => inLocale(each, context.edition));
    const options = [...new Set(written.map((each) => context.secrets.expand(each)))];
    return { options, choices: new Map(), ...(await locateField(context, "list")) };
  },

  async perform(context, _step, list, attempt) {
    const { element, field, options, choices } = list;
    if (field) return chooseNative(context, list, field);
    for (const option of attempt === 0 ? options : await findUnchosen(context, element, choices)) {
      if (choices.size > 0) await context.time.settle();
      const choice = await chooseDrawn(context, element, option);
      if (choice) choices.set(option, choice);
    }
    recordLabels(context, options);
  },

  async verify(context, _step, { element, field, options, choices }) {
    const lost = field
      ? (await isChosenNative(context, field)) || options
      : await findUnchosen(context, element, choices);
    if (lost === true || lost.length === 0) return undefined;
    const cause =
      options.length > 1 && !field
        ? "It may take only one option."
        : "A step that allows this choice may be missing.";
    return `${JSON.stringify(lost.join(", "))} was chosen in ${writeTarget(ownTarget(context).target)}, and the list does not keep it. ${cause}`;
  },

  // A click on the option that is chosen already takes it away in some lists, and a second click puts it back.
  retries: 1,
};

function recordLabels({ record }: StepContext, labels: string[]): void {
  record.value = labels.join(", ");
  if (labels.length > 1) record.values = labels;
}

/** A `<select>`, or a field with a `<datalist>`. The browser draws the list of either outside the page. */
async function chooseNative(
  context: StepContext,
  { options, element }: LocatedList,
  first: Field,
): Promise<void> {
  const { bridge, time } = context;
  const field = (await rereadField(context, first)) ?? first;
  const indexes: number[] = [];
  for (const option of options) {
    const query = () => bridge.call(field.frame, "findOption", field.id, option);
    let choice = await query();
    if (choice.index < 0 && choice.suggests) {
      // Many apps fill a datalist from what has been typed so far.
      await context.act({ ...field, box: element.box });
      await bridge.call(field.frame, "focus", field.id, "all");
      await bridge.page.keyboard.insertText(option);
    }
    choice = await time.until(query, ({ index }) => index >= 0);
    if (options.length > 1 && !choice.multiple) {
      const message = `${writeTarget(ownTarget(context).target)} takes one option, and the step gives ${options.length}.`;
      failStep("TARGET_UNSUITABLE", message, ["option"]);
    }
    if (choice.index < 0) failNoSuchOption(option, choice.options);
    indexes.push(choice.index);
  }
  await context.act({ ...field, box: element.box });
  recordLabels(context, await bridge.call(field.frame, "choose", field.id, indexes));
}

async function isChosenNative(context: StepContext, field: Field): Promise<boolean> {
  const now = await rereadField(context, field);
  if (!now) return true;
  if (now.value === context.record.value) context.entered.keep(context, field, now);
  // A list of commands, such as "Jump to…", goes back to its prompt once it has acted.
  return (
    now.value === context.record.value ||
    (now.prompting && (await context.bridge.call(now.frame, "actionChangedPage")))
  );
}
