import type { LocalTarget } from "../../manifest/targets.js";
import type { VisibilityState } from "../dom/visibility.js";

/** Whether a reader sees an element, or can scroll to it. */
export function isReachable({ state }: { state: VisibilityState }): boolean {
  return state === "visible" || state === "offscreen" || state === "underBar";
}

/** A target's levels, the outermost `within` first. */
export function targetChain(target: LocalTarget): LocalTarget[] {
  const { within, ...own } = target;
  return within ? [...targetChain(within), own] : [own];
}
