import { error, type Problem, warning } from "../../report/problem.js";
import { isKind } from "../actions/index.js";
import type { PlannedStep } from "../project.js";
import { advice, closestWord } from "../suggest.js";
import { findPlaceholders, SNIPPET_PREFIX } from "../wording/placeholders.js";
import { positionIn } from "../yaml/text-file.js";
import type { DeclaredNames } from "./known.js";
import { chapterLinks } from "./markdown.js";

/** `plan` is absent when the chapter's steps have errors, so that its pictures are not all known. */
export function proseProblems(
  file: string,
  text: string,
  { chapters, variables = [], snippets = [] }: Pick<DeclaredNames, "chapters" | "variables" | "snippets">,
  plan?: PlannedStep[],
): Problem[] {
  const unknown = (what: string, offset: number, name: string, choices: string[], note = "") => {
    if (choices.includes(name)) return [];
    const suggestion =
      choices.find((choice) => choice === SNIPPET_PREFIX + name) ?? closestOfKind(name, choices);
    const details = { ...positionIn(file, text, offset), suggestion };
    return [
      error("UNKNOWN_REFERENCE", `${what} leads nowhere. ${note}${advice(suggestion, choices)}`, details),
    ];
  };
  const links = chapterLinks(text).flatMap(({ id, offset }) =>
    unknown(`The link to "${id}"`, offset, id, chapters),
  );
  if (!plan) return links;
  const cited = findPlaceholders(text, true).filter(({ inCode }) => !inCode);
  const choices = [
    ...chapterPlaceholders(plan),
    ...variables,
    ...snippets.map((name) => SNIPPET_PREFIX + name),
  ];
  const loose = cited.flatMap(({ name, offset }) => {
    const unnamed = plan.some(({ shot }) => name === `screenshot:${shot}`);
    return unknown(
      `{{${name}}}`,
      offset,
      name,
      choices,
      unnamed ? 'Only a shot with a "name" can be cited. ' : "",
    );
  });
  const shown = [...cited.map(({ name }) => name), ...loose.map(({ suggestion }) => suggestion)];
  const unshown = plan.filter(
    ({ shot }) => shot && !shown.includes("steps") && !shown.includes(`screenshot:${shot}`),
  );
  const warnings = unshown.map(({ shot, step }) => {
    const remedy =
      "name" in step
        ? `Add {{screenshot:${shot}}} or {{steps}}.`
        : 'Add {{steps}}, or give it a "name" and cite it.';
    return warning(
      "SHOT_NOT_SHOWN",
      `The prose never shows the picture "${shot}". ${remedy}`,
      positionIn(file, text, 0),
    );
  });
  return [...links, ...loose, ...warnings];
}

/** A long start in common, such as `screenshot:`, must not make unlike names look alike. */
function closestOfKind(name: string, choices: string[]): string | undefined {
  const [kind] = /^(screenshot:|snippet:|legend\.)/.exec(name) ?? [""];
  const names = choices
    .filter((choice) => choice.startsWith(kind))
    .map((choice) => choice.slice(kind.length));
  const found = closestWord(name.slice(kind.length), names);
  return found && kind + found;
}

function chapterPlaceholders(plan: PlannedStep[]): string[] {
  const names = plan.flatMap(({ step }) => ("name" in step ? [`screenshot:${step.name}`] : []));
  const annotations = plan.flatMap(({ step }) => (isKind(step, "capture") ? (step.annotate ?? []) : []));
  return [
    "steps",
    ...names,
    ...annotations.flatMap(({ key }) => (key === undefined ? [] : [`legend.${key}`])),
  ];
}
