import { elementToId } from "../dom/tree.js";
import type { StepMessage, Subject, UserAction } from "./messages.js";
import { send } from "./page/channel.js";

const PREFIX = Math.random().toString(36).slice(2);
const KEPT = 20;

export interface SentStep {
  key: string;
  action: UserAction["action"];
  element?: Element;
  subject?: Subject;
}

let count = 0;
let recent: SentStep[] = [];

/** Names a field in a way that no other frame or document does. */
export function fieldId(element: Element): string {
  return `${PREFIX} ${elementToId(element)}`;
}

/** Records a step, and gives its key. */
export function addStep(
  does: UserAction,
  on: { element?: Element; subject?: Subject } = {},
  details: Partial<Omit<StepMessage, "kind" | "does" | "subject">> = {},
): string {
  const { key = `${PREFIX} step ${++count}`, replaces = [] } = details;
  send({ kind: "step", does, subject: on.subject, ...details, key });
  const others = recent.filter((each) => each.key !== key && !replaces.includes(each.key));
  recent = [...others.slice(-KEPT), ...(details.cancels ? [] : [{ key, action: does.action, ...on }])];
  return key;
}

export function reviseStep(key: string, does: UserAction): void {
  send({ kind: "revise", key, does });
}

export function removeStep(key: string): void {
  send({ kind: "revise", key });
  recent = recent.filter((each) => each.key !== key);
}

/** The last steps of this document that all pass the test. */
export function trailingSteps(test: (step: SentStep) => boolean): SentStep[] {
  return recent.slice(recent.findLastIndex((each) => !test(each)) + 1);
}

export function lastStep(): SentStep | undefined {
  return recent.at(-1);
}
