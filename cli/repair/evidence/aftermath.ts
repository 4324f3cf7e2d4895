import type { LockControl } from "../../record/lock.js";
import { holding } from "./objections.js";
import { alike, type View } from "./view.js";
import { rewording, sameWords } from "./wording.js";

/** What a step did. */
export interface Effect {
  before: View;
  after: View;
  /** The screen before a menu was opened for the step. What the menu held may go again with it. */
  closed?: View;
  /** The label of the element that it acted on. */
  label: string;
  question?: string;
}

export interface Comparison {
  /** What happened just as at the last good run, and would not have happened without the step. */
  matches: string[];
  /** These quote the lock only: what is on the screen now may be a secret that nothing hides yet. */
  differences: string[];
}

/** Compares what a mended step did with what it did at the last good run. `lenient` lets a message be reworded, and one more control appear. */
export function compareEffects(old: Effect, now: Effect, lenient: boolean): Comparison {
  const same = (before: string, after: string): boolean =>
    ["same", "synonym"].includes(rewording(before, after)) ||
    sameWords(
      before.toLowerCase().replace(old.label.toLowerCase(), () => now.label.toLowerCase()),
      after.toLowerCase(),
    );
  const parts = [
    page(old, now),
    dialog(old, now, same),
    contents(old, now, same, lenient),
    messages(old, now, lenient),
  ];
  return {
    matches: parts.flatMap(({ matches }) => matches),
    differences: parts.flatMap(({ differences }) => differences),
  };
}

/** Whether the lock shows anything that the step did, by which a candidate could be put to the test. */
export function leavesTrace(effect: Effect): boolean {
  return compareEffects(effect, effect, false).matches.length > 0;
}

type Same = (before: string, after: string) => boolean;

const moved = ({ before, after }: Effect): boolean => before.route !== after.route;

function page(old: Effect, now: Effect): Comparison {
  const arrived = old.after.route === now.after.route;
  return {
    matches: holding({ "leads to the same page": moved(old) && moved(now) && arrived }),
    differences: holding({
      [`it does not end on ${old.after.route}`]: (moved(old) || moved(now)) && !arrived,
    }),
  };
}

function dialog(old: Effect, now: Effect, same: Same): Comparison {
  const [title, newTitle] = [old.after.dialog, now.after.dialog];
  const opened = title !== undefined && title !== old.before.dialog;
  const asked = old.question !== undefined && now.question !== undefined;
  return {
    matches: holding({
      "opens the same dialog": opened && title !== "" && title === newTitle && now.before.dialog !== newTitle,
      "asks the same question": asked && old.question === now.question,
    }),
    differences: holding({
      [`it does not lead to the dialog "${title}"`]:
        title !== undefined && (newTitle === undefined || (opened && !same(title, newTitle))),
      "a dialog is open afterwards, and none was before": title === undefined && newTitle !== undefined,
      [`it does not ask "${old.question}"`]: asked && !same(old.question ?? "", now.question ?? ""),
    }),
  };
}

/** The controls and headings of a screen. */
function thingsIn({ controls, headings }: View): LockControl[] {
  return [...controls, ...headings.map((label) => ({ role: "heading", label }))];
}

function contents(old: Effect, now: Effect, same: Same, lenient: boolean): Comparison {
  const has = (view: View, thing: LockControl): boolean =>
    thingsIn(view).some(
      (each) =>
        (alike(each, thing) ||
          (each.role === thing.role && (same(thing.label, each.label) || same(each.label, thing.label)))) &&
        (each.item === thing.item || !repeats(view, each)),
    );
  const others = ({ label }: Effect, view: View): LockControl[] =>
    thingsIn(view).filter((thing) => thing.role === "heading" || thing.label !== label);
  const due = others(old, old.after).filter((thing) => !has(old.before, thing));
  const came = due.filter((thing) => has(now.after, thing));
  const stray = others(now, now.after).filter((thing) => !has(now.before, thing) && !has(old.after, thing));
  const lost = others(now, now.before).filter(
    (thing) => !has(now.after, thing) && has(old.after, thing) && has(now.closed ?? now.before, thing),
  );
  const leaving = others(old, old.before).filter((thing) => !has(old.after, thing) && has(now.before, thing));
  const stayed = leaving.filter((thing) => has(now.after, thing));
  const heading = (thing: LockControl): boolean => thing.role === "heading";
  const missing = due.filter((thing) => !came.includes(thing));
  // Any dialog has a button or two to close it, so when its title differs these prove nothing.
  const enough = old.after.dialog === now.after.dialog ? 1 : 4;
  const caused = came.filter((thing) => !has(now.before, thing));
  return {
    matches: holding({
      "brings up the same controls":
        caused.length >= enough && missing.length * 4 <= came.length && stray.length <= came.length / 2,
    }),
    differences: holding({
      [`it does not bring up "${(missing.find(heading) ?? missing[0])?.label}"`]:
        missing.length > came.length || (missing.some(heading) && stray.some(heading)),
      "it brings up things that the old element did not":
        due.length === 0 && (stray.length > Number(lenient) || stray.some(heading)),
      "it takes away things that the old element left": lost.length > 0 && lost.length >= leaving.length,
      [`it leaves "${stayed[0]?.label}" on the screen`]: stayed.length * 2 > leaving.length,
    }),
  };
}

function repeats({ controls }: View, thing: LockControl): boolean {
  return controls.some(
    (each) => each.item !== thing.item && each.role === thing.role && each.label === thing.label,
  );
}

function messages(old: Effect, now: Effect, lenient: boolean): Comparison {
  const raised = ({ before, after }: Effect): string[] =>
    after.messages.filter((text) => !before.messages.includes(text));
  const [due, shown] = [raised(old), raised(now)];
  const same = due.some((text) => shown.includes(text));
  const reworded = lenient && due.some((text) => shown.some((each) => rewording(text, each) !== "contrary"));
  return {
    matches: holding({ "shows the same message": same }),
    differences: holding({
      [`it does not say "${due[0]}"`]: due.length > 0 && !same && !reworded && (shown.length > 0 || !lenient),
      "it shows a message that the old element did not": due.length === 0 && shown.length > 0 && !lenient,
    }),
  };
}
