import type { Redaction } from "../schema/shot.js";
import type { Reference, Target } from "../schema/target.js";
import { namedBy } from "../targets.js";
import type { YamlCursor } from "../yaml/cursor.js";

const ways = ["testid", "role", "label", "placeholder", "text", "css"] as const;
const narrowing = ["name", "hasText", "within", "nth"] as const;

export interface ElementKeys {
  testid?: string;
  target?: Target;
  label?: unknown;
}

/** `needs` names the holder when it cannot do without an element. */
export function checkNaming({ testid, target, label }: ElementKeys, place: YamlCursor, needs?: string): void {
  if (testid !== undefined && target !== undefined) {
    place
      .below("target")
      .error("INVALID_TARGET", 'Name the element with "testid" or with "target", not both.');
  } else if (target !== undefined) checkTarget(target, place.below("target"));
  else if (testid === undefined && label !== undefined) {
    const message =
      'This "label" only corrects the name in the text. Name the element with target: { label: … }.';
    place.below("label").error("INVALID_TARGET", message);
  } else if (testid === undefined && needs) {
    place.error("INVALID_TARGET", `${needs} needs an element: add "testid" or "target".`);
  }
}

/** An annotation or a redaction names its element as a step does, or holds the keys of a target itself. */
export function checkEntryNaming(entry: Reference, place: YamlCursor, needs?: string): void {
  const bare = entry.target === undefined && namedBy(entry);
  if (bare) checkTarget(bare, place);
  else if (entry.target && entry.testid === undefined) checkReference({ ...entry, label: undefined }, place);
  else checkNaming(entry, place, needs);
}

export function checkReference(reference: Reference, place: YamlCursor): void {
  const beside = [...ways, ...narrowing].find((key) => reference[key] !== undefined);
  if (reference.target === undefined) checkTarget(reference, place);
  else if (beside)
    place.below(beside).error("INVALID_TARGET", `Move "${beside}" inside "target", or remove it.`);
  else checkTarget(reference.target, place.below("target"));
}

function checkTarget(target: Target, place: YamlCursor): void {
  const given = ways.filter((way) => target[way] !== undefined);
  if (given.length !== 1) {
    const hint = given.includes("role")
      ? 'A role takes its words in "name".'
      : "Narrow it with hasText, within or nth.";
    const found = given.length === 0 ? "none." : `${given.join(" and ")}. ${hint}`;
    place.error("INVALID_TARGET", `A target has exactly one of ${ways.join(", ")}. This has ${found}`);
  } else if (target.name !== undefined && target.role === undefined) {
    place
      .below("name")
      .error("INVALID_TARGET", `"name" goes with "role". Beside "${given[0]}", use "hasText".`);
  }
  if (target.within) checkTarget(target.within, place.below("within"));
}

export function checkRedaction(redaction: Redaction, place: YamlCursor): void {
  const { pattern, style, replace } = redaction;
  const kinds = [namedBy(redaction), redaction.value, pattern];
  if (kinds.filter((kind) => kind !== undefined).length !== 1) {
    place.error("INVALID_TARGET", "A redaction has exactly one of testid, target, value, pattern.");
  } else checkEntryNaming(redaction, place);
  if (pattern !== undefined) checkPattern(pattern, place.below("pattern"));
  if (replace !== undefined && style !== undefined && style !== "replace") {
    place.below("style").error("INVALID_VALUE", `"replace" shows other text, so "style" cannot be ${style}.`);
  }
}

function checkPattern(pattern: string, place: YamlCursor): void {
  try {
    new RegExp(pattern);
  } catch (thrown) {
    place.error("INVALID_VALUE", `${(thrown as Error).message}.`);
  }
}
