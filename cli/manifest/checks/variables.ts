import type { Chapter, Path, PlannedStep } from "../project.js";
import { neededChapters } from "../select.js";
import { advice, closestWord } from "../suggest.js";
import { findVariables, type Variable } from "../variables.js";
import type { YamlCursor } from "../yaml/cursor.js";

/** The author's own text, which is published as it is written. */
const WORDING = ["say", "heading", "caption", "legend"];

function* variablesAt(value: unknown, path: Path = []): Generator<[Variable, Path]> {
  if (typeof value === "string") for (const variable of findVariables(value)) yield [variable, path];
  else if (typeof value === "object" && value !== null)
    for (const [key, inner] of Object.entries(value))
      yield* variablesAt(inner, [...path, Array.isArray(value) ? Number(key) : key]);
}

/** Settings are read before any step has run. */
export function checkNoStepVariables(settings: object, place: YamlCursor): void {
  for (const [{ source, written }, path] of variablesAt(settings)) {
    if (source !== "var" && source !== "totp") continue;
    place
      .below(...path)
      .error("INVALID_VALUE", `${written} can be used in steps and in \`given\`, and not here.`);
  }
}

function rememberedBy(plan: PlannedStep[]): string[] {
  return plan.flatMap(({ step }) => ("as" in step ? step.as : []));
}

/** Each `${var:NAME}` must follow a `remember`, in this chapter or in one that it needs. A faulty step may have been one. */
export function checkRemembered(
  chapter: Chapter,
  place: YamlCursor,
  earlier: Chapter[],
  whole: boolean,
): void {
  const needs = neededChapters({ chapters: earlier }, [chapter]);
  const names = new Set(needs.flatMap(({ plan }) => rememberedBy(plan)));
  const check = (holder: object, at: (path: Path) => YamlCursor): void => {
    for (const [{ source, name, fallback, written }, path] of variablesAt(holder)) {
      if (source !== "var") continue;
      if (path.some((key) => WORDING.includes(String(key)))) {
        const message = `${written} is not filled in here, as this text is published as written. In \`say\`, {value} is what the step entered.`;
        at(path).error("INVALID_VALUE", message);
      } else if (!names.has(name) && fallback === undefined) {
        const owner = earlier.findLast(({ plan }) => rememberedBy(plan).includes(name));
        if (!owner && !whole) continue;
        const suggestion = owner ? undefined : closestWord(name, [...names]);
        const hint = owner
          ? `Add "${owner.id}" to \`needs\`.`
          : suggestion
            ? advice(suggestion, [])
            : `Add a step such as { action: remember, testid: …, as: ${name} } before it.`;
        at(path).error("UNKNOWN_REFERENCE", `Nothing has been remembered as "${name}" here. ${hint}`, {
          suggestion,
        });
      }
    }
  };
  const { start, given, writes, mocks, state } = chapter;
  checkNoStepVariables({ writes, mocks, state }, place);
  check({ start, given }, (path) => place.below(...path));
  for (const planned of chapter.plan) {
    const { step, number, via } = planned;
    check(step, (path) => place.below("steps", number - 1, ...(via ? ["flow"] : path)));
    for (const name of rememberedBy([planned])) names.add(name);
  }
}
