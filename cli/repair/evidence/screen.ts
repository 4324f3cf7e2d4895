import type { LockControl, LockScreen } from "../../record/lock.js";
import type { Fingerprint } from "../../record/record.js";
import { rewording, sameWords } from "./wording.js";

/** A screen as the lock holds it, so that the last good run and the present can be compared. */
export interface ScreenState extends LockScreen {
  route: string;
}

export interface ElementOnScreen {
  element: Fingerprint;
  screen: ScreenState;
}

/** The statements that are true. */
export function trueStatements(statements: Record<string, boolean>): string[] {
  return Object.keys(statements).filter((statement) => statements[statement]);
}

/** Whether two controls may be one control in two releases: a change keeps the test id, or the sense of the label. */
export function isSameControl(one: LockControl, other: LockControl): boolean {
  if (one.testid !== undefined && one.testid === other.testid) return true;
  if (one.label === "" || other.label === "") return one.label === other.label && one.role === other.role;
  return ["same", "synonym"].includes(rewording(one.label, other.label));
}

/** Where an element stands among the controls of its screen; -1 when it is not a control. */
export function controlIndex({ element, screen }: ElementOnScreen): number {
  const { role, label, testid, item } = element;
  return screen.controls.findIndex(
    (each) => each.role === role && each.label === label && each.testid === testid && each.item === item,
  );
}

/** As `controlIndex`, but the wrapper of a field, or the text inside a button, stands for that control. */
export function ownerIndex(located: ElementOnScreen): number {
  const { role, label, item } = located.element;
  const own = controlIndex(located);
  if (own >= 0 || !["generic", "combobox"].includes(role) || label === "") return own;
  const { controls } = located.screen;
  const inRow = controls.findIndex((each) => sameWords(each.label, label) && each.item === item);
  return inRow >= 0 ? inRow : controls.findIndex((each) => each.label === label);
}
