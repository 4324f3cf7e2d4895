import { summarizeScreen } from "../../driver/index.js";
import { type LockControl, type LockScreen, toLockScreen } from "../../record/lock.js";
import type { ElementInfo, Fingerprint, Screen } from "../../record/record.js";
import { stableFingerprint, stablePath } from "../../record/stable.js";
import { sameWords } from "./wording.js";

/** A screen in the lock's terms, so that the past and the present can be compared. */
export interface View extends LockScreen {
  route: string;
}

/** An element, and the screen that it was on. */
export interface Scene {
  element: Fingerprint;
  view: View;
  /** Its target picked it from among others by `hasText` or `nth`, so its test id is not its alone. */
  picked?: boolean;
}

export function viewOf(screen: Screen, route: string): View {
  return { ...toLockScreen(summarizeScreen(screen)), route: stablePath(route) };
}

export function sceneOf(seen: ElementInfo, view: View): Scene {
  return { element: stableFingerprint(seen.fingerprint), view };
}

/** Whether two controls could be one control at two times: a change keeps either the test id or the words. */
export function alike(one: LockControl, other: LockControl): boolean {
  if (one.testid !== undefined && one.testid === other.testid) return true;
  return one.role === other.role && sameWords(one.label, other.label);
}

/** Where an element stands among the controls of its screen; -1 when it is not a control. */
export function placeIn({ element, view }: Scene): number {
  const { role, label, testid, item } = element;
  return view.controls.findIndex(
    (each) => each.role === role && each.label === label && each.testid === testid && each.item === item,
  );
}

/** As `placeIn`, but the wrapper of a field, or the text inside a button, stands for that control. */
export function slotOf(scene: Scene): number {
  const { role, label, item } = scene.element;
  const own = placeIn(scene);
  if (own >= 0 || role !== "generic" || label === "") return own;
  const named = (each: LockControl): boolean => each.label === label;
  const { controls } = scene.view;
  const inRow = controls.findIndex((each) => named(each) && each.item === item);
  return inRow >= 0 ? inRow : controls.findIndex(named);
}
