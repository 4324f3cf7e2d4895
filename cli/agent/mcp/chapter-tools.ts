import { z } from "zod";
import { isInside, realPath } from "../../manifest/paths.js";
import type { Project } from "../../manifest/project.js";
import { neededChapters, selectChapters, selectEditions } from "../../manifest/select.js";
import { validateProject } from "../../manifest/validate.js";
import { outputPath } from "../../output/files/ledger.js";
import { runInRuntime } from "../../output/run.js";
import { describeRun } from "../../output/summary.js";
import { fail, hasErrors, type Problem } from "../../report/problem.js";
import { plural } from "../../report/text.js";
import { reviewManual } from "../../review/manual.js";
import { requireRunnable } from "./live-session.js";
import { chapterIds, chosenIds, tool } from "./tool.js";
import type { Workspace } from "./workspace.js";

const editions = { locale: z.string().optional(), variant: z.string().optional() };

/** The first chapter at fault is where to look next. */
function suggestNextCalls(problems: Problem[], otherwise: string[]): string[] {
  if (!hasErrors(problems)) return otherwise;
  const { chapter, step } = problems.find(({ severity }) => severity === "error") ?? {};
  if (chapter === undefined) return ["context"];
  const before = step === undefined ? [] : [`probe ${JSON.stringify({ chapter, step: step - 1 })}`];
  return [...before, `read_chapter ${JSON.stringify({ id: chapter })}`];
}

function suggestRun({ options }: Workspace, ids: string[]): string[] {
  return options.gates.includes("files") ? [`run ${JSON.stringify({ ids })}`] : ["probe"];
}

export const validate = tool({
  name: "validate",
  description: "Checks the manifests, without the app.",
  readOnly: () => true,
  input: z.strictObject({ ...chapterIds, strict: z.boolean().optional() }),
  async call(options, { workspace }) {
    const { result, problems } = await validateProject(workspace.options.where, options);
    const lines = result.valid ? [`No errors in ${plural(result.chapters.length, "chapter")}.`] : [];
    return {
      result,
      problems,
      lines,
      next: suggestNextCalls(problems, suggestRun(workspace, chosenIds(options))),
    };
  },
});

export const review = tool({
  name: "review",
  description:
    "Judges chapters as an editor would, from their last run. Each finding says how to correct it.",
  readOnly: () => true,
  input: z.strictObject({ ...chapterIds, ...editions }),
  async call(options, { workspace }) {
    const ids = chosenIds(options);
    const { project, errors } = await openChapters(workspace, ids);
    const { result, problems: findings } = await reviewManual(project, { ...options, ids });
    const problems = [...errors, ...findings];
    const lines = result.chapters.map(({ id, passed }) => `${passed ? "passed" : "failed"} ${id}`);
    return { result, problems, lines, next: suggestNextCalls(problems, ["context"]) };
  },
});

export const run = tool({
  name: "run",
  description:
    "Replays chapters, after those that they need, and writes their pages and pictures. Without the write gate, a chapter that changes the app's data fails.",
  gate: "files",
  readOnly: () => false,
  input: z.strictObject({ ...chapterIds, ...editions }),
  async call(options, { workspace, progress }) {
    const ids = chosenIds(options);
    const { project, errors } = await openChapters(workspace, ids);
    const chapters = selectChapters(project, ids);
    const wanted = { chapters, editions: selectEditions(project, options), progress };
    requireOutputInside(project);
    const runtime = await workspace.runtime(project);
    requireRunnable(workspace, project, [...neededChapters(project, chapters), ...chapters]);
    if (runtime.host.single) await workspace.closeLiveSession();
    const { result, problems: faults } = await runInRuntime(runtime, wanted);
    const problems = [...errors, ...faults];
    return {
      result,
      problems,
      lines: describeRun(result),
      next: suggestNextCalls(problems, [`review ${JSON.stringify({ ids })}`]),
    };
  },
});

async function openChapters(
  workspace: Workspace,
  ids: string[],
): Promise<{ project: Project; errors: Problem[] }> {
  const { project, problems } = await workspace.openFiles(ids);
  return { project, errors: problems.filter(({ severity }) => severity === "error") };
}

function requireOutputInside(project: Project): void {
  if (isInside(realPath(outputPath(project)), realPath(project.root))) return;
  fail(
    "OUT_OF_REACH",
    "`output` is outside the project, and this server writes only inside it.",
    project.origin.at("output"),
  );
}
