import { resolve } from "node:path";
import { isKind } from "../manifest/actions/index.js";
import { appEdition, type Edition, inLocale, roleIn } from "../manifest/edition.js";
import { frameLevel, type MediaKey, takesStepPicture } from "../manifest/media.js";
import type { Chapter, PlannedStep, Project } from "../manifest/project.js";
import type { Words } from "../manifest/schema/values.js";
import { namedBy } from "../manifest/targets.js";
import { hashFile, hashValue, isMap } from "./hash.js";

/** All that a Record depends on in the manifests. Wording is not part of it. */
export function stepsHash(project: Project, chapter: Chapter, edition: Edition): string {
  return hashValue([stepInputs(project, chapter, edition), settingInputs(project, chapter, edition)]);
}

/** A hash of any part of the manifests, with its files by their content. */
export function hashInputs(value: unknown, project: Project, edition: Edition): string {
  return hashValue(resolveInputs(value, project, edition));
}

// Each of these lists what it leaves out, so that a new key counts until someone says that it is wording.

export function stepInputs(project: Project, chapter: Chapter, edition: Edition): unknown {
  const { title, section, intro, outcome, prose, order, origin, variants, steps, plan, ...run } = chapter;
  const level = frameLevel(project.manual, chapter);
  const frames = level === "steps" ? plan.map(takesStepPicture) : level;
  return resolveInputs(
    { ...withoutMediaKeys(run), frames, plan: plan.map(withoutWording) },
    project,
    edition,
  );
}

export function settingInputs(project: Project, chapter: Chapter, edition: Edition): unknown {
  const { title, version, theme, sentences, variables, snippets, coverage, review, output, ...run } =
    project.manual;
  const { app, locales, variants, roles, screen, colorScheme, ...rest } = withoutMediaKeys(run);
  const role = roleIn(project.manual, edition, chapter) ?? "";
  const signIn = [role, project.signIns[role]?.map(withoutWording), roles?.[role]?.verify];
  const variant = { ...variants?.[edition.variant ?? ""], title: undefined, variables: undefined };
  return resolveInputs({ ...rest, variant, signIn, edition, publicUrl: app.publicUrl }, project, edition);
}

/** They count only by the frames that they make a run take. */
function withoutMediaKeys<Holder extends Partial<Record<MediaKey, unknown>>>(
  holder: Holder,
): Omit<Holder, MediaKey> {
  const { pictures, video, walkthrough, tour, ...rest } = holder;
  return rest;
}

export function withoutWording({ step, number, shot }: PlannedStep): unknown {
  if (isKind(step, "remark", "illustration")) return { action: step.action, number };
  const bare = { ...step, number, say: undefined, heading: undefined, picture: undefined, label: undefined };
  if (!isKind(step, "capture")) return bare;
  const annotate = step.annotate?.map(({ key, legend, arrow, ...named }) =>
    named.target || named.testid ? { ...named, label: undefined } : namedBy(named),
  );
  return { ...bare, name: shot, annotate, caption: undefined };
}

const WORDS = new Set(
  "start url text option value name label placeholder hasText replace answer contains clipboard dialogText pattern".split(
    " ",
  ),
);

/** With the words of one locale, so that a translator's edit leaves the others fresh, and with files by content. */
function resolveInputs(value: unknown, project: Project, edition: Edition, key = ""): unknown {
  if (key === "json" || key === "input" || key === "given") return value;
  if (key === "file" && typeof value === "string") return [value, hashFile(resolve(project.root, value))];
  if (Array.isArray(value)) return value.map((item) => resolveInputs(item, project, edition, key));
  if (!isMap(value)) return value;
  if (WORDS.has(key)) return inLocale(value as Words, appEdition(edition));
  const holdsWords = key === "storage" || key === "cookies";
  return Object.fromEntries(
    Object.entries(value).map(([name, part]) => [
      name,
      resolveInputs(part, project, edition, holdsWords ? "text" : name),
    ]),
  );
}
