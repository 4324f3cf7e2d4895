import type { Edition } from "../manifest/edition.js";
import type { Project } from "../manifest/project.js";
import { selectEditions } from "../manifest/select.js";
import { type LocalTarget, localTarget, referredBy } from "../manifest/targets.js";
import { readSubjects } from "../output/subjects.js";
import { groupBy } from "../report/group-by.js";
import { command } from "../report/next.js";
import { error, type Outcome, type Problem, warning } from "../report/problem.js";
import { plural } from "../report/text.js";
import { ignores } from "./ignore.js";
import { kindsAmong } from "./kinds.js";
import { type Survey, surveyOf } from "./survey.js";

export interface CoverageOptions {
  locale?: string;
  variant?: string;
  min?: number;
}

export interface Share {
  covered: number;
  total: number;
  /** Rounded down to one decimal, so that 100 means all. */
  percent: number;
}

export interface ScreenCoverage extends Share {
  route: string;
  title: string;
  dialog?: string;
  uncovered: { testid?: string; target: LocalTarget; role: string; label: string }[];
}

export interface Coverage extends Share {
  ignored: number;
  screens: ScreenCoverage[];
}

type Seen = Survey["seen"][number];

function shareOf(covered: number, total: number): Share {
  return { covered, total, percent: total === 0 ? 100 : Math.floor((covered * 1000) / total) / 10 };
}

/** A control that is on many screens counts once, on the first. */
function tally({ seen, used }: Survey, ignore: LocalTarget[]): Coverage {
  const kindOf = kindsAmong(seen);
  const covered = new Set(used.map(kindOf));
  const kinds = groupBy(seen, kindOf);
  const isIgnored = (control: Seen) => ignore.some((entry) => ignores(entry, control));
  const counted = kinds.filter((kind) => !kind.some(isIgnored)).map(([first]) => first);
  const byScreen = groupBy(counted, ({ route, dialog }) => JSON.stringify([route, dialog]));
  const screens = byScreen.map((controls) => {
    const [{ route, title, dialog }] = controls;
    const uncovered = controls
      .filter((control) => !covered.has(kindOf(control)))
      .map(({ testid, target, role, label }) => ({ testid, target, role, label }));
    const share = shareOf(controls.length - uncovered.length, controls.length);
    return { route, title, dialog, ...share, uncovered };
  });
  const sum = screens.reduce((count, screen) => count + screen.covered, 0);
  return { ...shareOf(sum, counted.length), ignored: kinds.length - counted.length, screens };
}

function unusedEntries(project: Project, ignore: LocalTarget[], seen: Seen[]): Problem[] {
  const message = "No control that the run saw matches this entry. Correct or remove it.";
  return ignore.flatMap((entry, index) =>
    seen.some((control) => ignores(entry, control))
      ? []
      : [warning("IGNORE_UNUSED", message, project.origin.at("coverage", "ignore", index))],
  );
}

function belowMinimum(project: Project, { covered, total, percent }: Share, min = 0): Problem[] {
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
  const survey: Survey = { seen: [], used: [] };
  for await (const subject of readSubjects(project, project.chapters, editions, {
    pictures: false,
    problems,
  })) {
    const { seen, used } = surveyOf(subject);
    survey.seen.push(...seen);
    survey.used.push(...used);
  }
  const ignore = (project.manual.coverage?.ignore ?? []).map((entry) =>
    localTarget(referredBy(entry), all[0]),
  );
  const result = tally(survey, ignore);
  if (problems.length > 0) return { result, problems };
  const unused = unusedEntries(project, ignore, survey.seen);
  return { result, problems: [...unused, ...belowMinimum(project, result, options.min)] };
}
