import type { OptionState } from "../../injected/input/lists.js";
import { inLocale } from "../../manifest/edition.js";
import { advice, closest } from "../../manifest/suggest.js";
import type { LocalTarget } from "../../manifest/targets.js";
import { writeTarget } from "../../report/text.js";
import { failStep, type StepContext } from "../session/context.js";
import { findMatches } from "../targets/locate.js";
import { ownTarget, resolveClickable } from "../targets/resolve.js";
import type { ElementRef } from "../window/page-bridge.js";
import { type Field, failUnsuitable, type LocatedField, locateField, rereadField } from "./fields.js";
import type { ActionHandler } from "./handler.js";
import { clickOn } from "./pointer.js";
import { significant } from "./text-match.js";

interface LocatedList extends LocatedField {
  option: string;
  /** For a list that the app draws: the option that was found, and what the closed list showed before. */
  drawn?: { option: ElementRef; was: OptionState; shown?: string };
}

export const select: ActionHandler<"select", LocatedList> = {
  async locate(context, step) {
    const option = context.secrets.expand(inLocale(step.option, context.edition));
    return { option, ...(await locateField(context, "list")) };
  },

  perform: (context, _step, list) =>
    list.field ? chooseNative(context, list, list.field) : chooseDrawn(context, list),

  async verify(context, _step, list) {
    const made = list.field ? await isChosenNative(context, list.field) : await isChosenDrawn(context, list);
    if (made) return undefined;
    return `${JSON.stringify(list.option)} was chosen in ${writeTarget(ownTarget(context).target)}, and the list does not keep it. A step that allows this choice may be missing.`;
  },

  // A click on the option that is chosen already takes it away in some lists, and a second click puts it back.
  retries: 1,
};

function failNoSuchOption(option: string, options: string[]): never {
  // An option that differs in a number is another choice, not a typing mistake.
  const digits = (text: string): string => text.replace(/\D/g, "");
  const suggestion = closest(
    option,
    options.filter((each) => digits(each) === digits(option)),
  );
  const message = `The list has no option ${JSON.stringify(option)}. ${advice(suggestion, options)}`;
  failStep("OPTION_NOT_FOUND", message, ["option"], { suggestion });
}

async function chooseNative(
  context: StepContext,
  { option, element }: LocatedList,
  first: Field,
): Promise<void> {
  const { bridge, time } = context;
  const field = (await rereadField(context, first)) ?? first;
  const choice = await time.until(
    () => bridge.call(field.frame, "findOption", field.id, option),
    ({ index }) => index >= 0,
  );
  if (choice.index < 0) failNoSuchOption(option, choice.options);
  await context.act({ ...field, box: element.box });
  context.record.value = await bridge.call(field.frame, "choose", field.id, choice.index);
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

async function findDrawnOption({ bridge }: StepContext, option: string): Promise<LocalTarget | undefined> {
  const targets = ["option", "menuitemradio", "menuitemcheckbox", "menuitem"].map((role) => ({
    role,
    name: option,
  }));
  const found = await Promise.all(targets.map((each) => findMatches(bridge, each)));
  return targets[found.findIndex(({ length }) => length > 0)];
}

async function chooseDrawn(context: StepContext, list: LocatedList): Promise<void> {
  const { bridge } = context;
  const { element, option } = list;
  const { expanded, shown } = await bridge.call(element.frame, "listState", element.id);
  // A click would close a list that is open.
  if (!expanded || !(await findDrawnOption(context, option)))
    await clickOn(context, await resolveClickable(context, ownTarget(context)));
  const target = await context.time.until(() => findDrawnOption(context, option), Boolean);
  if (!target) {
    const { elements } = await context.inspector.screen(bridge);
    const options = elements.filter(({ role }) => /^(option|menuitem)/.test(role)).map(({ label }) => label);
    if (options.length === 0) failUnsuitable(context, "a list");
    failNoSuchOption(option, options);
  }
  context.record.value = option;
  const found = await resolveClickable(context, { slot: ["option"], target });
  const was = await bridge.call(found.frame, "optionState", found.id);
  list.drawn = { option: found, was, shown };
  if (!(was.chosen && was.toggles)) await clickOn(context, found);
}

async function isChosenDrawn(
  { bridge }: StepContext,
  { element, option, drawn }: LocatedList,
): Promise<boolean> {
  if (!drawn || drawn.was.command) return true;
  const [now, { shown }] = await Promise.all([
    bridge.call(drawn.option.frame, "optionState", drawn.option.id),
    bridge.call(element.frame, "listState", element.id),
  ]);
  if (now.chosen !== undefined && now.toggles) return now.chosen;
  if (shown === undefined || drawn.shown === undefined) return true;
  const names = (text: string): boolean => significant(text).includes(significant(option));
  if (names(shown)) return true;
  if (names(drawn.shown)) return false;
  // A list may show its choice in other words, such as "+49" or "2 selected", or act on it and show nothing.
  return (
    shown !== drawn.shown ||
    !!drawn.was.chosen ||
    !!now.chosen ||
    bridge.call(element.frame, "actionChangedPage", element.id)
  );
}
