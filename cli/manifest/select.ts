import { command } from "../report/next.js";
import { fail } from "../report/problem.js";
import { type Edition, manualEditions, manualLocales } from "./edition.js";
import type { Chapter, Project } from "./project.js";
import { advice, closestWord } from "./suggest.js";

/** Fails when the command line names something that the manual does not have. */
export function requireAmong(noun: string, name: string, names: string[]): void {
  if (names.includes(name)) return;
  const suggestion =
    closestWord(name, names) ?? names.find((each) => name.replace(/\.ya?ml$/i, "").endsWith(`-${each}`));
  const message = `The manual has no ${noun} "${name}". ${advice(suggestion, names)}`;
  fail("NOT_IN_MANUAL", message, { suggestion, next: [command("validate")] });
}

/** In the manual's order; all of them without `ids`. A broken chapter is known, but not given. */
export function selectChapters(project: Project, ids: string[] = []): Chapter[] {
  const known = [...project.chapters.map(({ id }) => id), ...project.broken];
  for (const id of ids) requireAmong("chapter", id, known);
  return project.chapters.filter(({ id }) => ids.length === 0 || ids.includes(id));
}

/** The chapters that these need, directly or not, in the manual's order. */
export function neededChapters(project: Pick<Project, "chapters">, chapters: Chapter[]): Chapter[] {
  const needed = new Set(chapters.flatMap(({ needs = [] }) => needs));
  for (const { id, needs = [] } of project.chapters.toReversed()) {
    if (needed.has(id)) for (const need of needs) needed.add(need);
  }
  return project.chapters.filter(({ id }) => needed.has(id));
}

/** `variant: "default"` picks the editions without a variant. */
export function selectEditions(
  { manual }: Project,
  wanted: { locale?: string; variant?: string },
): Edition[] {
  const locale = pick("locale", wanted.locale, manualLocales(manual));
  const variant = pick("variant", wanted.variant, ["default", ...Object.keys(manual.variants ?? {})]);
  return manualEditions(manual).filter(
    (edition) =>
      (locale ?? edition.locale) === edition.locale &&
      (variant === undefined || variant === (edition.variant ?? "default")),
  );
}

function pick(noun: string, name: string | undefined, names: string[]): string | undefined {
  if (name === undefined) return undefined;
  const found = names.find((each) => each.toLowerCase() === name.toLowerCase()) ?? name;
  requireAmong(noun, found, names);
  return found;
}
