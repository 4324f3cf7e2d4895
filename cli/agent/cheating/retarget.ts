import { isDeepStrictEqual } from "node:util";
import { distance } from "fastest-levenshtein";
import type { Edition } from "../../manifest/edition.js";
import type { Target } from "../../manifest/schema/target.js";
import { type LocalTarget, localTarget } from "../../manifest/targets.js";
import { writeTarget } from "../../report/text.js";

/**
 * How a target was changed: `spelling` by a slip of the keyboard, `narrower` by further conditions, `looser` to
 * one that more elements satisfy, `other` to what may be any element.
 */
export type Retargeting = "same" | "spelling" | "narrower" | "looser" | "other";

export function retargeting(
  before: Target | undefined,
  after: Target | undefined,
  edition: Edition,
): Retargeting {
  if (!before) return after ? "narrower" : "same";
  if (!after) return "looser";
  const [was, now] = [localTarget(before, edition), localTarget(after, edition)];
  if (isDeepStrictEqual(was, now)) return "same";
  if (within(was, now)) return "narrower";
  if (within(now, was) || losesWords(was, now) || (now.css && !was.css)) return "looser";
  return isTypo(writeTarget(was), writeTarget(now)) ? "spelling" : "other";
}

function within(part: LocalTarget, whole: LocalTarget): boolean {
  const given = new Map(Object.entries(whole));
  return Object.entries(part).every(([key, value]) => isDeepStrictEqual(value, given.get(key)));
}

function losesWords(was: LocalTarget, now: LocalTarget): boolean {
  if (was.hasText !== undefined && was.hasText !== now.hasText)
    return was.hasText.includes(now.hasText ?? "");
  return Object.keys(now).join() === "role" && Object.keys(was).join() !== "role";
}

/** `row-1` and `row-2` are one letter apart, and are two elements. */
function isTypo(was: string, now: string): boolean {
  const digits = (text: string) => text.replace(/\D/g, "");
  return distance(was, now) <= 2 && digits(was) === digits(now);
}

export function quoted(target: Target | undefined, edition: Edition): string {
  return target ? writeTarget(localTarget(target, edition)) : "nothing";
}
