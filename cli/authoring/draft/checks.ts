import type { Appearance, PageView } from "../../driver/targets/index.js";
import { targetChain } from "../../injected/targets/chain.js";
import { targetFault } from "../../manifest/checks/brittle-targets.js";
import type { Step } from "../../manifest/schema/step.js";
import { type LocalTarget, namedBy } from "../../manifest/targets.js";
import { wordsIn } from "../../manifest/words.js";
import { stablePath } from "../../record/stable.js";
import type { Sign } from "./outcome-sentence.js";
import type { RecordedStep } from "./recording.js";
import { areAlike, GAP, maskUnstable, stableParts } from "./stable-words.js";

/** A step that tells that an action has worked. */
export interface Check {
  step: Step;
  sign?: Sign;
  /** The dialog that shows it. */
  dialog?: LocalTarget;
  /** It looks like an error message. */
  error?: boolean;
}

/** The page before and after one action, in one run. */
export interface Change {
  before?: PageView;
  after: PageView;
}

export interface CheckScope {
  /** The recorded steps, up to the one that is checked. */
  steps: RecordedStep[];
  recorded?: Change;
  replayed?: Change;
  /** The page after the action in a later replay. */
  again?: PageView;
  locale: string;
  isSecret(text: string): boolean;
}

const IN_PROGRESS = /(…|\.\.\.)$/;
const LONGEST_QUOTE = 120;

/** `{ testid }` stands by itself in a step. */
export function naming(target: LocalTarget): { testid: string } | { target: LocalTarget } {
  return target.testid !== undefined && Object.keys(target).length === 1
    ? { testid: target.testid }
    : { target };
}

export function recordedTarget({ step }: RecordedStep): LocalTarget | undefined {
  return namedBy(step) as LocalTarget | undefined;
}

function enteredTexts({ step, password }: RecordedStep): string[] {
  if (password || step.action === "note") return [];
  const files = "file" in step ? [step.file].flat().map((file) => String(file).replace(/.*[/\\]/, "")) : [];
  const values = ["text" in step && step.text, "option" in step && step.option, step.answer, files].flat();
  return values.filter((value) => typeof value === "string").filter((value) => value.trim() !== "");
}

function targetWords(target: LocalTarget | undefined): string[] {
  const levels = target ? targetChain(target) : [];
  return levels.flatMap(({ name, label, text, hasText }) => name ?? label ?? text ?? hasText ?? []);
}

/** What the user typed, chose or clicked. */
export function givenWords(steps: RecordedStep[]): string[] {
  return steps.flatMap((each) => [...enteredTexts(each), ...targetWords(recordedTarget(each))]);
}

/**
 * What the action showed to the user and not to the replay, when that means that the replay has not done the task: it
 * met an error, or showed neither the user's message nor anything that came with it.
 */
export function missedByReplay({
  recorded,
  replayed,
}: Pick<CheckScope, "recorded" | "replayed">): Appearance[] {
  if (!recorded || !replayed) return [];
  // Between quick steps the page is not read, so what an earlier step brought may be among these.
  const seen = recorded.after.appeared.filter(
    ({ text }) => !IN_PROGRESS.test(text) && !replayed.before?.texts.includes(text),
  );
  const { texts, appeared } = replayed.after;
  const missed = seen.filter(
    ({ text }) => !texts.includes(text) && !appeared.some((each) => areAlike(each.text, text)),
  );
  const hasNewError = appeared.some(({ error }) => error) && !seen.some(({ error }) => error);
  const lacksMessage = missed.length === seen.length && missed.some(({ kind }) => kind === "message");
  return hasNewError || lacksMessage ? missed : [];
}

export function hasSelector(holder: object): boolean {
  return JSON.stringify(holder).includes('"css":');
}

/** The best first. Those that say what the action brought come before those that only say where the reader is. */
export function listChecks(scope: CheckScope): { telling: Check[]; weak: Check[] } {
  const { steps, recorded, replayed } = scope;
  const change = replayed ?? recorded;
  const last = steps.at(-1);
  if (!change || !last) return { telling: [], weak: [] };
  const entered = steps.flatMap(enteredTexts).filter(({ length }) => length > 1);
  const wrote = last.writes.length > 0;
  const moved = change.after.route !== last.route;
  const rank = ({ kind, text }: Appearance, { step, sign }: Check): number => {
    if (sign?.kind === "opens") return 0;
    if (kind === "message") return 1;
    // A field that shows what was just put in it tells less than what the app makes of that.
    const isOwnValue = !wrote && enteredTexts(last).includes(text);
    const isEcho = !isOwnValue && entered.some((value) => text.toLowerCase().includes(value.toLowerCase()));
    const own = isEcho ? 2 : { heading: 3, text: 5, row: 6, control: 7 }[kind];
    return own + (isOwnValue || hasSelector(step) ? 0.4 : 0);
  };
  const appeared = change.after.appeared
    .filter(({ text }) => !IN_PROGRESS.test(text) && !scope.isSecret(text))
    .flatMap((each) =>
      checkAppearance(each, change, moved, scope).map((check) => ({ check, rank: rank(each, check) })),
    );
  const gone = checkRemoval(change, scope).map((check) => ({ check, rank: wrote && !moved ? 2.5 : 8 }));
  const telling = [...appeared, ...gone].sort((a, b) => a.rank - b.rank).map(({ check }) => check);
  const weak = listWeakChecks(last, change).map((step) => ({ step, error: change.after.refused }));
  const isClean = (check: Check): boolean =>
    !wordsIn(check).some(({ words }) => scope.isSecret(String(words)));
  return { telling: telling.filter(isClean), weak: weak.filter(isClean) };
}

function checkAppearance(
  seen: Appearance,
  { before, after }: Change,
  moved: boolean,
  scope: CheckScope,
): Check[] {
  const { kind, text, target, holder, unique, dialog, error } = seen;
  const { steps, recorded, again, locale } = scope;
  const others = [recorded?.after, again].flatMap((view) =>
    view && !view.texts.includes(text) ? view.appeared : [],
  );
  const other = others.find((each) => each.kind === kind && areAlike(each.text, text))?.text;
  const stability = { locale, given: givenWords(steps) };
  const masked = maskUnstable(text, { ...stability, other });
  const isWhole = masked === text && text.length <= LONGEST_QUOTE && /[\p{L}\p{N}]/u.test(text);
  // Words that were a part of the screen before would be found although the action had failed.
  const isNew = (part: string): boolean => !before?.texts.some((each) => each.includes(part));
  const part = (isWhole ? [text] : stableParts(masked).map(shorten)).find(isNew);
  const saysIt = isWhole && (target.name ?? target.text ?? target.hasText) === text;
  const ways: [LocalTarget, string?][] = [];
  if (part && unique && holder.testid && kind !== "heading") ways.push([holder, part]);
  if (saysIt) ways.push([target]);
  if (part && unique) ways.push([holder, part]);
  if (isWhole && !saysIt) ways.push([target, text]);
  if (part && !unique && !holder.name && !holder.hasText) ways.push([{ ...holder, hasText: part }]);
  const lasting = ways.filter(
    ([way]) =>
      !targetFault(way) && targetWords(way).every((words) => maskUnstable(words, stability) === words),
  );
  const [way, words] = lasting.find(([each]) => !hasSelector(each)) ?? lasting[0] ?? [];
  if (!way) return [];
  const isTitle =
    kind === "heading" && isWhole && text === after.appeared.find((each) => each.kind === kind)?.text;
  const opens = isTitle && (moved || !!dialog) && !steps.at(-1)?.writes.length;
  const sign: Sign = {
    kind: kind === "message" ? "message" : opens ? "opens" : "shows",
    words: quote(masked),
  };
  return [
    { step: { action: "expect", ...naming(way), text: words }, sign, dialog, error: error || after.refused },
  ];
}

/** A masked text as a sentence quotes it. */
export function quote(masked: string): string {
  if (masked.length > LONGEST_QUOTE) return `${shorten(masked)} ${GAP}`;
  return masked.replace(/\s*[([（]…[)\]）]$/, "");
}

function shorten(text: string): string {
  return text.length > LONGEST_QUOTE ? text.slice(0, LONGEST_QUOTE / 2).replace(/\s+\S*$/, "") : text;
}

/** The row or card that the user worked on has left the screen. */
function checkRemoval({ before, after }: Change, { steps }: CheckScope): Check[] {
  const levels = steps.flatMap((each) => targetChain(recordedTarget(each) ?? {}));
  const items = levels.flatMap(({ role, name, hasText }) => hasText ?? (role === "row" && name ? name : []));
  return [...new Set(items)]
    .filter((text) => before?.texts.includes(text) && !after.texts.includes(text))
    .map((text) => ({
      step: { action: "waitFor", target: { text }, state: "hidden" },
      sign: { kind: "gone", words: text },
    }));
}

function listWeakChecks(last: RecordedStep, { before, after }: Change): Step[] {
  const { step, route, form, label, password } = last;
  const target = recordedTarget(last);
  const own = target && naming(target);
  const address: Step = { action: "expect", url: stablePath(after.route) };
  const hasLeft = !!label && !!before?.texts.includes(label) && !after.texts.includes(label);
  const checks: (Step | false | undefined)[] = [
    after.route !== route && address,
    form && hasLeft && { action: "waitFor", ...naming(form), state: "hidden" },
    own && step.action === "fill" && !password && { action: "expect", ...own, value: step.text },
    own && step.action === "check" && { action: "expect", ...own, value: "true" },
    own && step.action === "uncheck" && { action: "expect", ...own, value: "false" },
    own && step.action === "select" && { action: "expect", ...own, text: [step.option].flat().at(-1) },
    own && hasLeft && { action: "waitFor", ...own, state: "hidden" },
    address,
  ];
  return checks.filter((check) => !!check);
}
