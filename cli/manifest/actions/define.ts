import type { z } from "zod";
import type { SchemaParts } from "../schema/parts.js";

export type ActionKind =
  /** Works a control, and so may change the app. */
  | "operate"
  /** Moves the pointer, and changes nothing but what is shown. */
  | "point"
  /** Goes to another page or window. */
  | "navigate"
  /** Fails unless the screen is as it says. */
  | "check"
  /** Helps the steps after it, and proves nothing. */
  | "support"
  /** Takes a picture of the app. */
  | "capture"
  /** Adds a picture that the author supplies. */
  | "illustration"
  /** Adds the author's words between steps. */
  | "remark"
  /** Is replaced by other steps when the chapter is loaded. */
  | "include";

export interface ActionDefinition {
  name: string;
  /** Shown by editors and to agents. */
  description: string;
  kind: ActionKind;
  /** The step's own keys. A function, so that commands which only read definitions do not load zod. */
  schema(parts: SchemaParts): z.ZodRawShape;
  /** The keys that `--after name:first=second` fills. */
  shorthand: readonly [first: string, second?: string];
  /** Whether the step names an element with `testid` or `target`. `ifPresent` is skipped when that is not on screen. */
  element?: "required" | "optional" | "ifPresent";
  /** Further keys that name an element. */
  references?: readonly string[];
  /** The step puts a value from the manifest into the app, where it may be a secret: as text or as a choice. `state` is on or off. */
  entersValue?: "typed" | "chosen" | "state";
  /** The step downloads a file, and checks it. */
  downloads?: true;
  /** The built-in sentence that tells the reader to do it. Without one, the step gets no number. */
  sentence?: { key: string; placeholders: readonly ("label" | "value")[] };
}

export function defineAction<const Definition extends ActionDefinition>(definition: Definition): Definition {
  return definition;
}
