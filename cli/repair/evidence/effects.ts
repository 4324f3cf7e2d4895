import { controlMatchers, diffElements } from "../../record/compare/screen-diff.js";
import type { LockControl } from "../../record/lock.js";
import { isSameControl, type ScreenState } from "./screen.js";
import { isSamePage } from "./surroundings.js";
import { isAlike, isOtherState, keepsSense, overlap, rewording, sameWords } from "./wording.js";

/** What a step did. */
export interface Effect {
  before: ScreenState;
  after: ScreenState;
  /** The label of the element that it acted on. */
  label: string;
  question?: string;
}

/** Positive points say that a step did what it did at the last good run. A reason quotes the lock only, as the screen may show a secret. */
export type EffectSignal = [reason: string, points: number];

/** With this many points, a likely candidate is taken. */
export const CONFIRMING = 4;
/** With this many, even a sure one is refused. */
export const REFUTING = -5;

export function totalPoints(signals: EffectSignal[]): number {
  return signals.reduce((total, [, points]) => total + points, 0);
}

/** Compares what a step changed with what it changed at the last good run. The rest of the screen does not count, nor do the extras of a `rebuilt` page. */
export function compareEffects(old: Effect, now: Effect, rebuilt = false): EffectSignal[] {
  const isReworded = (one: LockControl, other: LockControl): boolean =>
    rebuilt && isAlike(one.label, other.label);
  const matchers = [...controlMatchers, isSameControl, isReworded];
  // A dialog or a message often repeats the label of its button.
  const isSameText = (before: string, after: string): boolean =>
    keepsSense(rewording(before, after)) ||
    sameWords(
      before.toLowerCase().replace(old.label.toLowerCase(), () => now.label.toLowerCase()),
      after.toLowerCase(),
    );
  const moved = ({ before, after }: Effect): boolean => before.route !== after.route;
  const raised = ({ before, after }: Effect): string[] =>
    after.messages.filter((text) => !before.messages.includes(text));
  const arrived = isSamePage(old.after, now.after);

  const [title, newTitle] = [old.after.dialog, now.after.dialog];
  const opened = title !== undefined && title !== old.before.dialog;
  const opensNow = newTitle !== undefined && newTitle !== now.before.dialog;
  const sameTitle = opened && opensNow && title !== "" && keepsSense(rewording(title, newTitle));
  const otherTitle =
    opened &&
    opensNow &&
    title !== "" &&
    newTitle !== "" &&
    !isSameText(title, newTitle) &&
    overlap(title, newTitle) < (rebuilt ? 0.5 : 0.7);

  const due = findAppeared(old);
  const appeared = findAppeared(now);
  const { kept, left } = diffElements(due, appeared, matchers);
  // Any dialog has a button or two to close it, so under another title these prove nothing.
  const telling = kept.length >= (opened && !sameTitle ? 3 : 1) && kept.length * 4 >= appeared.length;
  const missing = left.filter((each) => !listLabelled(now.after).some((other) => isSameControl(each, other)));

  const wasRemoved = findRemoved(old);
  const removed = diffElements(wasRemoved, findRemoved(now), matchers).kept;
  // A toggle that now starts in its other state.
  const undone = [
    diffElements(due, findRemoved(now), controlMatchers),
    diffElements(wasRemoved, appeared, controlMatchers),
  ];

  // An old menu may have had no roles.
  const showedChoices = due.length > 1 && !opened && !moved(old);
  const opensMenu = !moved(now) && appeared.filter(({ role }) => role.startsWith("menuitem")).length > 1;

  const [said, says] = [raised(old), raised(now)];
  const sameMessage = said.some((text) => says.includes(text));
  const asked = old.question !== undefined && now.question !== undefined;
  const signals: [...EffectSignal, boolean][] = [
    ["leads to the same page", 4, moved(old) && moved(now) && arrived],
    [`it does not end on ${old.after.route}`, -3, (moved(old) || moved(now)) && !arrived],
    ["opens the same dialog", 4, sameTitle],
    [`it does not open the dialog "${title}"`, otherTitle ? -5 : -2, otherTitle || (opened && !opensNow)],
    ["it opens a dialog, and the old element did not", -3, !opened && opensNow],
    ["it opens a menu, and the old element did not", -9, opensMenu && !showedChoices],
    ["asks the same question", 4, asked && old.question === now.question],
    [`it does not ask "${old.question}"`, -9, asked && !isSameText(old.question ?? "", now.question ?? "")],
    [
      "brings up the same controls",
      4,
      telling && (kept.length > missing.length || (rebuilt && kept.length > Math.max(2, missing.length / 2))),
    ],
    [`it does not bring up "${missing[0]?.label}"`, -3, missing.length > 0 && missing.length === due.length],
    [
      "it brings up things that the old element did not",
      -1,
      !rebuilt && due.length === 0 && appeared.length > 1,
    ],
    ["takes away the same controls", 4, removed.length > 2 && removed.length * 2 > wasRemoved.length],
    [
      "it does the opposite of what the old element did",
      -9,
      kept.length + removed.length === 0 && undone.some((diff) => diff.kept.length > diff.left.length),
    ],
    ["shows the same message", 4, sameMessage],
    [
      `it does not say "${said[0]}"`,
      -4,
      said.length > 0 && says.length > 0 && !said.some((text) => says.some((each) => isSameText(text, each))),
    ],
    ["it shows a message that the old element did not", -1, !rebuilt && said.length === 0 && says.length > 0],
  ];
  return signals.flatMap(([reason, points, holds]) => (holds ? [[reason, points]] : []));
}

/** Whether the lock shows anything that the step did, by which a candidate could be tested. */
export function isObservable(effect: Effect): boolean {
  return totalPoints(compareEffects(effect, effect)) >= CONFIRMING;
}

function listLabelled({ controls, headings }: ScreenState): LockControl[] {
  return [...controls, ...headings.map((label) => ({ role: "heading", label }))].filter(
    ({ label }) => label !== "",
  );
}

/** When a dialog closes, the page behind it comes back whichever button closed it. */
function findAppeared({ before, after, label }: Effect): LockControl[] {
  if (before.dialog !== undefined && after.dialog === undefined && before.route === after.route) return [];
  const { appeared } = diffElements(listLabelled(before), listLabelled(after), controlMatchers);
  return appeared.filter(
    (each) => each.role === "heading" || !(each.label === label || isOtherState(each.label, label)),
  );
}

/** A menu or a dialog goes whichever of its controls is clicked, so only a control that stays can be told by what it removes. */
function findRemoved({ before, after, label }: Effect): LockControl[] {
  const count = ({ controls }: ScreenState): number =>
    controls.filter((each) => each.label === label || isOtherState(each.label, label)).length;
  if (before.dialog !== after.dialog || before.route !== after.route || count(after) < count(before))
    return [];
  return diffElements(listLabelled(before), listLabelled(after), controlMatchers).left;
}
