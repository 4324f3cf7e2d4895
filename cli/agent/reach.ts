import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { OUR_VARIABLES } from "../authoring/draft/chapter-text.js";
import { appOrigins, appUrl, urlOrigin } from "../driver/app/index.js";
import { isKind } from "../manifest/actions/index.js";
import { isOrdinaryFileIn } from "../manifest/paths.js";
import type { Chapter, Origin, PlannedStep, Project } from "../manifest/project.js";
import type { Words } from "../manifest/schema/values.js";
import { findVariables, formatVariable, replaceVariables } from "../manifest/variables.js";
import { command } from "../report/next.js";
import { error, type Problem } from "../report/problem.js";
import { projectSecrets } from "../secrets/store.js";

/** What the steps that an agent writes may name. */
export interface Reach {
  project: Project;
  /** A second folder that files may lie in, and that their paths start at. */
  copy?: string;
  /** As they are written: `${NAME}` does not permit `${plain:NAME}`. */
  variables: Set<string>;
  /** Where a desktop app's window began, which the manifest does not say. */
  home?: string;
}

/** Steps, or a whole chapter. */
export type Work = Pick<Chapter, "plan"> & Partial<Chapter>;

/** Each as `${NAME}` or `${plain:NAME}`, whatever default follows the name. */
export function variablesIn(value: unknown): string[] {
  return findVariables(value).map(formatVariable);
}

/** Those that a person has already put in the project's steps. Headers and basic auth are not offered. */
export function listProjectVariables({ chapters, flows, signIns }: Project): string[] {
  const steps = [...Object.values(flows), ...Object.values(signIns)].flat().map(({ step }) => step);
  return variablesIn([steps, chapters.map((chapter) => [chapter.start, chapter.steps, chapter.given])]);
}

export function listNamedFiles({ plan, mocks = [], origin }: Work): { file: string; origin?: Origin }[] {
  const ofSteps = plan.flatMap(({ step, origin }) =>
    "file" in step ? allTranslations(step.file).map((file) => ({ file, origin })) : [],
  );
  return [...ofSteps, ...mocks.flatMap(({ file }) => (file === undefined ? [] : [{ file, origin }]))];
}

export function outOfReach(work: Work, reach: Reach): Problem[] {
  const { start, state = [], given = [], mocks, writes, origin } = work;
  const requests = [...state, ...given.map(({ request }) => request)];
  const addresses = [
    ...allTranslations(start),
    ...requests.map((request) => request.trim().split(/\s+/).at(-1) ?? ""),
  ];
  const refusals = [
    ...listNamedFiles(work).map(({ file, origin }) => refusal(fileFault(file, reach), origin)),
    refusal(
      variableFault([start, state, given, mocks, writes], reach) ?? addressFault(addresses, reach),
      origin,
    ),
    ...work.plan.map((planned) => refusal(stepFault(planned, reach), planned.origin, planned.number)),
  ];
  return refusals.filter((problem) => problem !== undefined);
}

function refusal(fault: string | undefined, origin?: Origin, step?: number): Problem | undefined {
  if (fault === undefined) return undefined;
  return error("OUT_OF_REACH", fault, { ...origin?.at(), step, next: [command("context")] });
}

function stepFault({ step }: PlannedStep, reach: Reach): string | undefined {
  return (
    variableFault(step, reach) ??
    addressFault(isKind(step, "navigate") && "url" in step ? allTranslations(step.url) : [], reach)
  );
}

function variableFault(value: unknown, { variables }: Reach): string | undefined {
  const unknown = variablesIn(value).find(
    (name) => !variables.has(name) && !name.startsWith("${var:") && !name.startsWith(`\${${OUR_VARIABLES}`),
  );
  return (
    unknown &&
    `${unknown} is not a variable that this project's steps use, so an agent may not read it. A person can permit a secret with --env NAME.`
  );
}

function addressFault(addresses: string[], reach: Reach): string | undefined {
  const foreign = addresses.find((address) => !isApp(address, reach));
  return foreign && `${foreign} is not part of the app. A person can add an origin under \`app.origins\`.`;
}

/** The browser's own guard sees only requests, and `file:`, `data:` or `javascript:` make none. */
function isApp(address: string, { project, home }: Reach): boolean {
  const base = home ?? (project.manual.app.url === undefined ? "app://window/" : appUrl(project));
  // An agent can type any text and remember it. Inside an http address it is encoded, and elsewhere it could lead anywhere.
  if (address.includes("${var:") && (address.startsWith("${var:") || !base.startsWith("http"))) return false;
  const whole = projectSecrets(project).expand(
    replaceVariables(address, ({ source, written }) => (source === "var" ? "remembered" : written)),
  );
  if (!URL.canParse(whole, base)) return false;
  const url = new URL(whole, base);
  if (url.protocol !== "file:")
    return [urlOrigin(base), ...appOrigins(project)].includes(urlOrigin(url.href));
  return (
    base.startsWith("file:") &&
    !url.host &&
    isOrdinaryFileIn(dirname(fileURLToPath(base)), fileURLToPath(url))
  );
}

function fileFault(file: string, { project, copy = project.root }: Reach): string | undefined {
  if ([project.root, copy].some((root) => isOrdinaryFileIn(root, resolve(copy, file)))) return undefined;
  return `${file} is outside the project, or is a hidden file. An agent may name only the project's ordinary files.`;
}

export function allTranslations(words: Words | string[] | undefined): string[] {
  return typeof words === "string" ? [words] : Object.values(words ?? {});
}
