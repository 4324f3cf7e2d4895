import { headlineOf, pictureNote, picturesIn } from "../check/account.js";
import { type CheckOptions, checkManual } from "../check/index.js";
import { annotationsOf } from "../check/reports/github.js";
import { type ReportFiles, writeReports } from "../check/reports/index.js";
import type { Verdict } from "../check/verdict.js";
import { openProject } from "../manifest/load.js";
import { hasErrors } from "../report/problem.js";
import type { Command } from "./command.js";

interface Options extends Pick<CheckOptions, "ids" | "locale" | "variant" | "mode" | "workers">, ReportFiles {
  chapter?: string[];
  github?: boolean;
}

interface Result {
  upToDate: boolean;
  summary: string;
  chapters: { id: string; locale: string; variant?: string; status: Verdict["status"] }[];
  pictures: { compared: number; uncompared: number };
  reports: ReportFiles;
  annotations: string[];
}

export default {
  async execute(options, context) {
    const { cwd, signal, progress } = context;
    const ids = [...(options.ids ?? []), ...(options.chapter ?? [])];
    const { project, problems: invalid } = await openProject(context, ids);
    const exhibits = options.html !== undefined;
    const account = await checkManual(project, { ...options, ids, exhibits, signal, progress });
    const errors = invalid.filter(({ severity }) => severity === "error");
    account.findings.unshift(...errors.map((problem) => ({ problem, places: [] })));
    const problems = account.findings.map(({ problem }) => problem);
    const reports = await writeReports(account, options, cwd);
    const github = options.github ?? process.env.GITHUB_ACTIONS === "true";
    const result = {
      upToDate: !hasErrors(problems),
      summary: `${headlineOf(account)} ${pictureNote(account)}`,
      chapters: account.verdicts.map(({ run: { chapter, edition }, status }) => ({
        id: chapter.id,
        locale: edition.locale,
        variant: edition.variant,
        status,
      })),
      pictures: picturesIn(account),
      reports: reports.result,
      annotations: github ? annotationsOf(problems, project.root, process.env.GITHUB_WORKSPACE || cwd) : [],
    };
    return { result, problems: [...problems, ...reports.problems] };
  },
  describe: ({ annotations, summary, reports }) => [
    ...annotations,
    summary,
    ...Object.values(reports).map((file) => `Report: ${file}`),
  ],
} satisfies Command<Options, Result>;
