import type { Path } from "../manifest/project.js";
import type { Target } from "../manifest/schema/target.js";
import { closest } from "../manifest/suggest.js";
import { type LocalTarget, localTarget, namedBy } from "../manifest/targets.js";
import { writeTarget } from "../report/text.js";
import { type Point, shareIn } from "./boxes.js";
import { candidatesFor, listed } from "./candidates.js";
import { surroundingsOf } from "./eyes.js";
import { inReach, levelsOf } from "./levels.js";
import { aimAt, byFrame, counted, type Found, locate, measure } from "./locating.js";
import type { Aim } from "./page/pointer.js";
import { failStep, type Turn } from "./scene.js";
import type { Ref } from "./view.js";

/** A target with the place in its step that names it. */
export interface Wanted {
  slot: Path;
  target: LocalTarget;
}

export function wanted(turn: Turn, target: Target, slot: Path = []): Wanted {
  return { slot, target: localTarget(target, turn.edition) };
}

/** The step's own target, which `validate` has made sure of where the action needs one. */
export function ownTarget(turn: Turn): Wanted {
  return wanted(turn, namedBy(turn.planned.step) ?? { css: "body" });
}

export async function checkSelectors(turn: Turn, all: Wanted[]): Promise<void> {
  for (const { slot, target } of all) {
    for (const { css } of levelsOf(target)) {
      if (css === undefined || (await turn.view.call(turn.view.main, "isSelector", css))) continue;
      failStep(
        "TARGET_INVALID",
        `${JSON.stringify(css)} is not a CSS selector that the browser can read.`,
        slot,
      );
    }
  }
}

/** Waits until each target names exactly one element that a reader can see or scroll to. */
export async function resolveAll(turn: Turn, all: Wanted[]): Promise<Found[]> {
  const targets = all.map(({ target }) => target);
  await checkSelectors(turn, all);
  const single = (found: Found[][], index: number): boolean =>
    counted(found[index] ?? [], targets[index] ?? {}).length === 1;
  const found = await turn.time.until(
    () => locate(turn.view, targets),
    (each) => targets.every((_, index) => single(each, index)),
    targets,
  );
  for (const [index, one] of all.entries())
    if (!single(found, index)) await explain(turn, one, found[index] ?? []);
  return targets.flatMap((target, index) => counted(found[index] ?? [], target));
}

export async function resolve(turn: Turn, one: Wanted): Promise<Found> {
  const [found] = await resolveAll(turn, [one]);
  return found ?? explain(turn, one, []);
}

/** Fails with the real reason why a target does not name one element. */
export async function explain(turn: Turn, { slot, target }: Wanted, found: Found[]): Promise<never> {
  const { view, eyes } = turn;
  const name = writeTarget(target);
  const reachable = found.filter(inReach);
  if (reachable.length > 1 && !target.nth) {
    const candidates = (await eyes.describe(view, reachable.slice(0, 20))).map(listed);
    const message = `${name} matches ${reachable.length} visible elements. Use the narrower target of the one that you mean.`;
    failStep("TARGET_AMBIGUOUS", message, slot, { candidates });
  }
  const screen = await eyes.screen(view);
  const acting = !/^(screenshot|expect|waitFor|scroll)$/.test(turn.planned.step.action);
  const candidates = candidatesFor(target, screen.elements, acting);
  if (reachable.length > 0) {
    failStep(
      "TARGET_NOT_FOUND",
      `${name} asks for match ${target.nth}, and there are only ${reachable.length}.`,
      slot,
      { candidates },
    );
  }
  const covered = found.find(({ state }) => state === "covered");
  if (covered) {
    failStep(
      "TARGET_COVERED",
      `${name} is covered by ${covered.why}. Add a step that closes that first.`,
      slot,
      { candidates },
    );
  }
  if (found[0]) {
    const message = `${name} is in the page, but hidden: ${found[0].why}. A step that shows it may be missing.`;
    failStep("TARGET_HIDDEN", message, slot, { candidates });
  }
  const suggestion =
    target.testid &&
    closest(
      target.testid,
      candidates.slice(0, 1).flatMap(({ testid }) => testid ?? []),
    );
  const where =
    screen.dialog === undefined ? "on this screen" : `in the open dialog ${JSON.stringify(screen.dialog)}`;
  const popup =
    turn.views.popups().some((each) => each !== view) && "A popup is open: `switchTo` goes there.";
  const advice = suggestion
    ? `Did you mean "${suggestion}"?`
    : popup || "Its name may have changed, or a step that opens it may be missing.";
  failStep("TARGET_NOT_FOUND", `Nothing ${where} matches ${name}. ${advice}`, slot, {
    candidates,
    suggestion,
  });
}

export function isInView({ state, box, shown, bar }: Found): boolean {
  return state === "seen" && !bar && shareIn(box, shown) > 0.98;
}

export async function scrollTo(turn: Turn, ref: Ref, block: ScrollLogicalPosition = "center"): Promise<void> {
  await turn.view.call(ref.frame, "scrollTo", ref.id, block);
  await turn.time.tick(0);
}

/** Scrolls only as far as it must: a scroll can close a menu, and changes the next picture. */
async function aimWithScrolling(turn: Turn, found: Found, enabled: boolean, at?: Point): Promise<Aim> {
  let aim: Aim =
    found.state === "seen" ? await aimAt(turn.view, found, enabled, at) : { blocker: found.why ?? "" };
  for (const block of ["center", "end", "start"] as const) {
    const [now] = "blocker" in aim ? await measure(turn.view, [found]) : [];
    if (!now || isInView(now)) break;
    await scrollTo(turn, found, block);
    aim = await aimAt(turn.view, found, enabled, at);
  }
  return aim;
}

/** Waits until the pointer can reach the one element that a target names. */
export async function reach(
  turn: Turn,
  one: Wanted,
  { enabled = true, at }: { enabled?: boolean; at?: Point } = {},
): Promise<Found & { point: Point }> {
  await checkSelectors(turn, [one]);
  const look = async (): Promise<{ all: Found[]; found?: Found; aim?: Aim }> => {
    const [all = []] = await locate(turn.view, [one.target]);
    const [found, twin] = counted(all, one.target);
    return found && !twin ? { all, found, aim: await aimWithScrolling(turn, found, enabled, at) } : { all };
  };
  const { all, found, aim } = await turn.time.until(look, (each) => !!each.aim && "point" in each.aim, [
    one.target,
  ]);
  if (!found || !aim) return explain(turn, one, all);
  if ("point" in aim) return { ...found, point: aim.point };
  return "blocker" in aim ? failBlocked(turn, one, aim.blocker) : failDisabled(turn, one);
}

async function failBlocked(turn: Turn, { slot, target }: Wanted, blocker: string): Promise<never> {
  const candidates = candidatesFor(target, (await turn.eyes.screen(turn.view)).elements);
  const message = `${writeTarget(target)} is covered by ${blocker}, which would take the click. Add a step that closes that first.`;
  failStep("TARGET_COVERED", message, slot, { candidates });
}

/** The candidates are the fields that may be keeping it disabled: empty and invalid ones first. */
export async function failDisabled(turn: Turn, { slot, target }: Wanted): Promise<never> {
  const { elements } = await turn.eyes.screen(turn.view);
  const fields = elements.filter(
    ({ role, states }) =>
      /textbox|combobox|checkbox|radio|switch|spinbutton/.test(role) && !states.includes("disabled"),
  );
  const need = ({ value, states, role }: (typeof fields)[number]): number =>
    (value || states.includes("checked") ? 0 : 4) +
    (states.some((state) => /required|invalid/.test(state)) ? 2 : 0) +
    Number(role === "textbox");
  const candidates = fields
    .sort((a, b) => need(b) - need(a))
    .slice(0, 5)
    .map(listed);
  const advice = candidates.length > 0 ? " A step that fills in one of these fields may be missing." : "";
  failStep("TARGET_DISABLED", `${writeTarget(target)} is disabled.${advice}`, slot, { candidates });
}

/** Writes down the screen and what each target named, and gives their labels. */
export async function sight(
  turn: Turn,
  named: (Wanted & { found: Ref; matches?: number })[],
): Promise<string[]> {
  const { view, record } = turn;
  const looking = record.screen ?? turn.eyes.screen(view).then(surroundingsOf);
  // The look tells the page of the secrets, which it has to know before it shortens a label.
  if (!turn.redactor.idle) await looking;
  const refs = named.map(({ found }) => found);
  const [screen, sightings] = await Promise.all([
    looking,
    byFrame(refs, (frame, ids) => view.call(frame, "sightings", ids)),
  ]);
  record.screen = screen;
  for (const [index, { slot, target, matches }] of named.entries()) {
    const sighting = sightings[index];
    if (sighting) record.sightings.push({ slot, target, ...sighting, matches });
    if (slot.length === 0) record.label = sighting?.label;
  }
  return sightings.map(({ label }) => label);
}
