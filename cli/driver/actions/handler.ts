import type { Action, StepOf } from "../../manifest/schema/step.js";
import type { Target } from "../../manifest/schema/target.js";
import type { StepContext } from "../session/context.js";
import type { ResolvedTarget } from "../targets/resolve.js";

/** What `locate` found. A handler adds whatever its later phases need. */
export interface Located {
  /** The runner records these, and the screen around them, before `perform`. Absent when there is nothing to record. */
  targets?: ResolvedTarget[];
}

/** What one action does in the browser. The runner calls the phases in this order, and settles the page before `verify`. */
export interface ActionHandler<Name extends Action, Found extends Located = Located> {
  /** Waits for the step's elements. It may scroll, and may be called again, so it sends no input. */
  locate(context: StepContext, step: StepOf<Name>): Promise<Found>;
  /** Calls `context.act` before each input. `attempt` counts from 0. */
  perform?(context: StepContext, step: StepOf<Name>, found: Found, attempt: number): Promise<void>;
  /** Says what is wrong when the step did not have the effect that it claims. */
  verify?(
    context: StepContext,
    step: StepOf<Name>,
    found: Found,
    attempt: number,
  ): Promise<string | undefined>;
  /** How often `perform` is tried again after `verify` has failed. */
  retries?: number;
  /** The targets that must stay on screen while the previous step settles, such as a toast. Default: its own target. */
  watches?(step: StepOf<Name>): Target[];
  /** Leaves the list of a `<select>` open, as the pointer may be on its way there. */
  keepsSelectOpen?: boolean;
  /** The page is not settled before this step, whose time counts from the last input. */
  countsTime?: boolean;
}

/** For a step that names no element and records no screen. */
export async function locateNothing(): Promise<Located> {
  return {};
}
