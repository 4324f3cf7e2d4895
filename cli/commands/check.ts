import type { ChapterCheck } from "../check/chapter-check.js";
import { type CheckOptions, checkManual } from "../check/index.js";
import { toAnnotations } from "../check/reports/github.js";
import { type ReportFiles, writeReports } from "../check/reports/index.js";
import {
  type ChapterSummary,
  countPictures,
  headline,
  pictureNote,
  summarizeChapters,
} from "../check/summary.js";
import { openProject } from "../manifest/load.js";
import { forCaller } from "../report/caller.js";
import { hasErrors, type Problem } from "../report/problem.js";
import { printable } from "../report/text.js";
import type { Command } from "./command.js";

interface Options extends Pick<CheckOptions, "ids" | "locale" | "variant" | "mode" | "workers">, ReportFiles {
  chapter?: string[];
  github?: boolean;
}

interface Result {
  upToDate: boolean;
  summary: string;
  /** One for each chapter, the most pressing first. */
  overview: ChapterSummary[];
  chapters: {
    id: string;
    locale: string;
    variant?: string;
    status: ChapterCheck["status"];
    kind?: ChapterCheck["kind"];
  }[];
  pictures: { compared: number; uncompared: number };
  reports: ReportFiles;
  annotations: string[];
}

const MAX_FOLDED = 2;

export default {
  async execute(options, context) {
    const { cwd, signal, progress } = context;
    const ids = [...(options.ids ?? []), ...(options.chapter ?? [])];
    const { project, problems: invalid } = await openProject(context, ids);
    const comparisons = options.html !== undefined;
    const checked = await checkManual(project, { ...options, ids, comparisons, signal, progress });
    const errors = invalid.filter(({ severity }) => severity === "error");
    checked.findings.unshift(...errors.map((problem) => ({ problem, kind: "broken" as const, places: [] })));
    const problems = checked.findings.map(({ problem }) => problem);
    // A report is read away from the terminal, so its commands have to run as they stand.
    const caller = { given: context.project, found: project.root };
    const findings = checked.findings.map((finding) => ({
      ...finding,
      problem: forCaller([finding.problem], caller)[0] as Problem,
    }));
    const reports = await writeReports({ ...checked, findings }, options, cwd);
    const github = options.github ?? process.env.GITHUB_ACTIONS === "true";
    const result = {
      upToDate: !hasErrors(problems),
      summary: `${headline(checked)} ${pictureNote(checked)}`,
      overview: summarizeChapters(checked),
      chapters: checked.checks.map(({ job: { chapter, edition }, status, kind }) => ({
        id: chapter.id,
        locale: edition.locale,
        variant: edition.variant,
        status,
        kind,
      })),
      pictures: countPictures(checked),
      reports: reports.result,
      annotations: github ? toAnnotations(problems, project.root, process.env.GITHUB_WORKSPACE || cwd) : [],
    };
    return { result, problems: [...problems, ...reports.problems] };
  },
  lead: ({ overview }) => {
    const width = Math.max(...overview.map(({ id }) => id.length));
    const lines = overview.flatMap(({ id, state, folded }) => [
      `${id.padEnd(width)}  ${state}`,
      ...folded.slice(0, MAX_FOLDED).map((message) => `  - ${printable(message)}`),
      ...(folded.length > MAX_FOLDED
        ? [`  - and ${folded.length - MAX_FOLDED} more, which --html shows`]
        : []),
    ]);
    return lines.length > 0 ? [...lines, ""] : [];
  },
  describe: ({ annotations, summary, reports }) => [
    ...annotations,
    summary,
    ...Object.values(reports).map((file) => `Report: ${file}`),
  ],
} satisfies Command<Options, Result>;
