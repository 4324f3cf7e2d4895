import type { OptionState } from "../../injected/input/lists.js";
import { significant } from "../../injected/input/text-match.js";
import { advice, closestWord } from "../../manifest/suggest.js";
import type { LocalTarget } from "../../manifest/targets.js";
import { normalizeText } from "../../record/normalize-text.js";
import { failStep, type StepContext } from "../session/context.js";
import { findClickPoint, findMatches, type Match, measure } from "../targets/locate.js";
import { ownTarget, resolveClickable, scrollTo } from "../targets/resolve.js";
import type { ElementRef } from "../window/page-bridge.js";
import { failUnsuitable, readField } from "./fields.js";
import { type Clickable, clickOn } from "./pointer.js";

const OPTION_ROLES = ["option", "menuitemradio", "menuitemcheckbox", "menuitem"];
const MAX_PAGES = 200;

/** The option that was clicked, its state before, and what the closed list showed before. */
export interface DrawnChoice {
  option: ElementRef;
  was: OptionState;
  shown?: string;
}

export function failNoSuchOption(option: string, options: string[]): never {
  // An option that differs in a number is another choice, not a typing mistake.
  const digits = (text: string): string => text.replace(/\D/g, "");
  const suggestion = closestWord(
    option,
    options.filter((each) => digits(each) === digits(option)),
  );
  const message = `The list has no option ${JSON.stringify(option)}. ${advice(suggestion, options)}`;
  failStep("OPTION_NOT_FOUND", message, ["option"], { suggestion });
}

/** By its role, or else as words that appeared when the list opened. */
async function findOption(
  { bridge }: StepContext,
  { frame }: Match,
  option: string,
): Promise<LocalTarget | ElementRef | undefined> {
  const targets = OPTION_ROLES.map((role) => ({ role, name: option }));
  const found = await Promise.all(targets.map((each) => findMatches(bridge, each)));
  const target = targets[found.findIndex(({ length }) => length > 0)];
  if (target) return target;
  const drawn = await bridge.call(frame, "drawnOptions");
  const named = drawn.findLast(({ label }) => normalizeText(label) === normalizeText(option));
  if (named?.disabled)
    failStep("TARGET_DISABLED", `The option ${JSON.stringify(option)} is disabled.`, ["option"]);
  return named && { frame, id: named.id };
}

async function optionLabels({ bridge, inspector }: StepContext, { frame }: Match): Promise<string[]> {
  const { elements } = await inspector.screen(bridge);
  const labels = elements.filter(({ role }) => OPTION_ROLES.includes(role)).map(({ label }) => label);
  if (labels.length > 0) return labels;
  return [...new Set((await bridge.call(frame, "drawnOptions")).map(({ label }) => label))];
}

/** Waits for the option, then scrolls a virtual list, and last types its name into a list that searches. */
async function searchOption(
  context: StepContext,
  list: Match,
  option: string,
): Promise<LocalTarget | ElementRef> {
  const { bridge, time } = context;
  const query = () => findOption(context, list, option);
  let found = await time.until(query, Boolean);
  if (found) return found;
  const labels = await optionLabels(context, list);
  for (let page = 0; !found && page < MAX_PAGES; page++) {
    if (!(await bridge.call(list.frame, "scrollOptions", page === 0 ? "start" : "on")) && page > 0) break;
    time.restart(0);
    await time.settle();
    found = await query();
  }
  const search = found ? undefined : await readField(context, list, "text");
  if (search?.searches && !search.locked) {
    await context.act();
    await bridge.call(search.frame, "focus", search.id, "all");
    await bridge.page.keyboard.insertText(option);
    time.startTimeout(context.timeout);
    found = await time.until(query, Boolean);
  }
  if (found) return found;
  return labels.length === 0 ? failUnsuitable(context, "a list") : failNoSuchOption(option, labels);
}

async function locateOption(
  context: StepContext,
  list: Match,
  first: ElementRef,
  option: string,
): Promise<Clickable> {
  const { bridge, time } = context;
  let ref = first;
  let hitTest = await findClickPoint(bridge, ref, true);
  if ("blocker" in hitTest) {
    await scrollTo(context, ref, "nearest");
    time.restart(0);
    await time.settle();
    // A virtual list draws its options anew when it scrolls.
    const redrawn = await findOption(context, list, option);
    if (redrawn && "id" in redrawn) ref = redrawn;
    hitTest = await findClickPoint(bridge, ref, true);
  }
  const [match] = await measure(bridge, [ref]);
  if (match && "point" in hitTest) return { ...match, point: hitTest.point };
  const name = `The option ${JSON.stringify(option)}`;
  return "blocker" in hitTest
    ? failStep("TARGET_COVERED", `${name} is covered by ${hitTest.blocker}.`, ["option"])
    : failStep("TARGET_DISABLED", `${name} is disabled.`, ["option"]);
}

/** Chooses one option of a list that the app draws. Nothing when it is chosen already. */
export async function chooseDrawn(
  context: StepContext,
  list: Match,
  option: string,
): Promise<DrawnChoice | undefined> {
  const { bridge } = context;
  const { expanded, shown, chips } = await bridge.call(list.frame, "listState", list.id);
  // Some lists no longer offer what is chosen, and others take it away at a click.
  if (chips?.some((chip) => normalizeText(chip) === normalizeText(option))) return undefined;
  // For the later options of one step, the popup is still found by comparing with the page before it first opened.
  const continues = context.session.lastInput === context.planned;
  if (!continues) await bridge.call(list.frame, "beforeOpeningList", list.id);
  const open = await findOption(context, list, option);
  // A click would close a list that is open.
  const isOpen = open ? expanded || continues || "id" in open : false;
  const coversList = continues && expanded;
  if (!isOpen && !coversList) await clickOn(context, await resolveClickable(context, ownTarget(context)));
  const named = await searchOption(context, list, option);
  const found =
    "id" in named
      ? await locateOption(context, list, named, option)
      : await resolveClickable(context, { slot: ["option"], target: named });
  const was = await bridge.call(found.frame, "optionState", found.id);
  if (!(was.chosen && was.toggles)) await clickOn(context, found);
  return { option: found, was, shown };
}

/** The options that were clicked, and that the list does not hold now. */
export async function findUnchosen(
  { bridge }: StepContext,
  list: Match,
  choices: Map<string, DrawnChoice>,
): Promise<string[]> {
  const { shown } = await bridge.call(list.frame, "listState", list.id);
  const isChosen = async ([option, { was, shown: before, option: ref }]: [string, DrawnChoice]) => {
    if (was.command) return true;
    const now = await bridge.call(ref.frame, "optionState", ref.id);
    if (now.chosen !== undefined && now.toggles) return now.chosen;
    if (shown === undefined || before === undefined) return true;
    const names = (text: string, label = option): boolean => significant(text).includes(significant(label));
    if (names(shown)) return true;
    if (names(before)) return false;
    // A later option has taken its place, unless the list counts those that it has no room for, as in "+2".
    if ([...choices.keys()].some((other) => names(shown, other))) return /\+\s*\d|\d\s+\p{L}/u.test(shown);
    // A list may show its choice in other words, such as "+49" or "2 selected", or act on it and show nothing.
    return (
      shown !== before ||
      !!was.chosen ||
      !!now.chosen ||
      bridge.call(list.frame, "actionChangedPage", list.id)
    );
  };
  const chosen = await Promise.all([...choices].map(isChosen));
  return [...choices.keys()].filter((_, index) => !chosen[index]);
}
