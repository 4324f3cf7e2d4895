import type { Edition } from "../manifest/edition.js";
import type { Project } from "../manifest/project.js";
import { selectEditions } from "../manifest/select.js";
import { type LocalTarget, localTarget, referredBy } from "../manifest/targets.js";
import { readSubjects } from "../output/subjects.js";
import { groupBy } from "../report/group-by.js";
import { command } from "../report/next.js";
import { error, type Outcome, type Problem, warning } from "../report/problem.js";
import { plural } from "../report/text.js";
import { readDisclosedExplorations } from "../secrets/explored.js";
import { ignores } from "./ignore.js";
import { createClassifier } from "./kinds.js";
import { type ControlUsage, listControls, listControlUsage } from "./usage.js";

export interface CoverageOptions {
  locale?: string;
  variant?: string;
  min?: number;
  /** False leaves out the screens that only `explore` has seen. */
  explored?: boolean;
}

export interface CoverageRatio {
  covered: number;
  total: number;
  /** Rounded down to one decimal, so that 100 means all. */
  percent: number;
}

export interface ScreenCoverage extends CoverageRatio {
  route: string;
  title: string;
  dialog?: string;
  uncovered: { testid?: string; target: LocalTarget; role: string; label: string }[];
}

export interface Coverage extends CoverageRatio {
  ignored: number;
  screens: ScreenCoverage[];
}

type ShownControl = ControlUsage["shown"][number];

function toRatio(covered: number, total: number): CoverageRatio {
  return { covered, total, percent: total === 0 ? 100 : Math.floor((covered * 1000) / total) / 10 };
}

/** A control that is on many screens counts once, on the first. */
function computeCoverage({ shown, used }: ControlUsage, ignore: LocalTarget[]): Coverage {
  const classify = createClassifier(shown);
  const covered = new Set(used.map(classify));
  const kinds = groupBy(shown, classify);
  const isIgnored = (control: ShownControl) => ignore.some((entry) => ignores(entry, control));
  const counted = kinds.filter((kind) => !kind.some(isIgnored)).map(([first]) => first);
  const byScreen = groupBy(counted, ({ route, dialog }) => JSON.stringify([route, dialog]));
  const screens = byScreen.map((controls) => {
    const [{ route, title, dialog }] = controls;
    const uncovered = controls
      .filter((control) => !covered.has(classify(control)))
      .map(({ testid, target, role, label }) => ({ testid, target, role, label }));
    const share = toRatio(controls.length - uncovered.length, controls.length);
    return { route, title, dialog, ...share, uncovered };
  });
  const sum = screens.reduce((count, screen) => count + screen.covered, 0);
  return { ...toRatio(sum, counted.length), ignored: kinds.length - counted.length, screens };
}

function unusedEntries(project: Project, ignore: LocalTarget[], shown: ShownControl[]): Problem[] {
  const message = "No control that the run saw matches this entry. Correct or remove it.";
  return ignore.flatMap((entry, index) =>
    shown.some((control) => ignores(entry, control))
      ? []
      : [warning("IGNORE_UNUSED", message, project.origin.at("coverage", "ignore", index))],
  );
}

function belowMinimum(project: Project, { covered, total, percent }: CoverageRatio, min = 0): Problem[] {
  const short = Math.ceil((min * total) / 100) - covered;
  if (short <= 0) return [];
  const message = `The manual covers ${percent}% of the controls, and --min asks for ${min}%. Use or annotate ${plural(short, "more control")}, or list those that need no words under \`coverage.ignore\`.`;
  const details = { ...project.origin.at("coverage"), next: [command("coverage")] };
  return [error("COVERAGE_BELOW_MINIMUM", message, details)];
}

/** Labels differ by language, so one locale is measured, with all of its variants. */
export async function measureCoverage(
  project: Project,
  options: CoverageOptions,
): Promise<Outcome<Coverage>> {
  const all = selectEditions(project, options) as [Edition, ...Edition[]];
  const editions = all.filter(({ locale }) => locale === all[0].locale);
  const problems: Problem[] = [];
  const usage: ControlUsage = { shown: [], used: [] };
  for await (const subject of readSubjects(project, project.chapters, editions, {
    pictures: false,
    problems,
  })) {
    const { shown, used } = listControlUsage(subject);
    usage.shown.push(...shown);
    usage.used.push(...used);
  }
  const explorations = options.explored === false ? [] : readDisclosedExplorations(project);
  for (const { screens } of explorations.filter(({ locale }) => locale === all[0].locale))
    usage.shown.push(...screens.flatMap((screen) => listControls(screen, screen.route)));
  const ignore = (project.manual.coverage?.ignore ?? []).map((entry) =>
    localTarget(referredBy(entry), all[0]),
  );
  const result = computeCoverage(usage, ignore);
  if (problems.length > 0) return { result, problems };
  const unused = unusedEntries(project, ignore, usage.shown);
  return { result, problems: [...unused, ...belowMinimum(project, result, options.min)] };
}
