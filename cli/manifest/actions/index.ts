import type { Reference } from "../schema/target.js";
import { checkActions } from "./checks.js";
import { contentActions } from "./content.js";
import type { ActionDefinition, ActionKind } from "./define.js";
import { fieldActions } from "./fields.js";
import { navigationActions, windowActions } from "./navigation.js";
import { pointerActions } from "./pointer.js";

export type { ActionKind };

/** The only list of actions. */
export const actions = [
  ...navigationActions,
  ...pointerActions,
  ...fieldActions,
  ...checkActions,
  ...windowActions,
  ...contentActions,
];

export type DefinedAction = (typeof actions)[number];
export type Action = DefinedAction["name"];
export type ActionWith<Traits> = Extract<DefinedAction, Traits>["name"];

const byName = new Map<string, ActionDefinition>(actions.map((action) => [action.name, action]));

/** For a step, or for what a Record or a lock keeps of one. */
export function definitionFor({ action }: { action: Action }): ActionDefinition {
  return byName.get(action) as ActionDefinition;
}

type Narrowed<Holder, Name> = Holder extends { action: infer Own }
  ? Extract<Own, Name> extends never
    ? never
    : Holder & { action: Name }
  : never;

export function isKind<Holder extends { action: Action }, Kind extends ActionKind>(
  holder: Holder | undefined,
  ...kinds: Kind[]
): holder is Narrowed<Holder, ActionWith<{ kind: Kind }>> {
  // A lock or an unchecked step may name an action that this version does not have.
  const kind = holder && byName.get(holder.action)?.kind;
  return kinds.some((each) => each === kind);
}

export function typesText<Holder extends { action: Action }>(
  holder: Holder,
): holder is Narrowed<Holder, ActionWith<{ entersValue: "typed" }>> {
  return definitionFor(holder).entersValue === "typed";
}

export function downloadsFile<Holder extends { action: Action }>(
  holder: Holder,
): holder is Narrowed<Holder, ActionWith<{ downloads: true }>> {
  return definitionFor(holder).downloads === true;
}

/** Whether a value in a manifest, which may be any part of it, is a step whose `text` is Markdown for the reader. */
export function isRemark(value: object): boolean {
  return "action" in value && isKind(value as { action: Action }, "remark");
}

/** The elements that a step names besides its own, such as where a drag ends. */
export function referencesIn(step: { action: Action }): [key: string, reference: Reference][] {
  return (definitionFor(step).references ?? []).flatMap((key): [string, Reference][] => {
    const reference: Reference | undefined = Reflect.get(step, key);
    return reference ? [[key, reference]] : [];
  });
}
