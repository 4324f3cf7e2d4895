import { join } from "node:path";
import { startApp } from "../../driver/app/index.js";
import type { Where } from "../../manifest/folder.js";
import { loadProject, openProject } from "../../manifest/load.js";
import type { Project } from "../../manifest/project.js";
import { selectChapters } from "../../manifest/select.js";
import { commit } from "../../output/files/commit.js";
import { withProjectLock } from "../../output/files/project-lock.js";
import { command } from "../../report/next.js";
import { error, Failure, fail, type Outcome, type Problem } from "../../report/problem.js";
import { disclose } from "../../secrets/disclose.js";
import { PROBLEM } from "../../secrets/shapes.js";
import { projectSecrets } from "../../secrets/store.js";
import { classifyFile } from "../cheating/file-kinds.js";
import { type AttemptLimits, type Attempts, attemptTask } from "./attempts.js";
import { requireUnchanged, type Verdict } from "./gate.js";
import { createDiff, readManifest } from "./manifest-files.js";
import { withRepairs } from "./repairs.js";
import { runAndReview } from "./replays.js";
import type { Task, Trust } from "./task.js";

export interface AuthorOptions extends AttemptLimits {
  task?: string;
  fix?: boolean;
  trust: Trust;
  chapter?: string[];
  env?: string[];
}

export interface AuthorResult {
  /** `unneeded`: `--fix` found no chapter that fails. */
  verdict: Verdict["status"] | "unneeded";
  trust: Trust;
  attempts: number;
  chapters: string[];
  /** The files that were copied back. */
  written: string[];
  /** The last attempt's work as a unified diff, also when it was not copied back. */
  diff: string;
}

export async function author(
  caller: Where & Pick<Task, "signal" | "progress">,
  options: AuthorOptions,
): Promise<Outcome<AuthorResult>> {
  const { trust, fix = false, chapter: ids = [] } = options;
  if (!fix && !options.task?.trim()) {
    fail("USAGE", "Say what the chapter should explain, or give --fix.", {
      next: [command("author", "--help")],
    });
  }
  const { project, problems: known } = await openProject(caller);
  selectChapters(project, ids);
  const invalid = project.broken.filter((id) => ids.includes(id) || (fix && ids.length === 0));
  const forPerson = invalid.length === 0 ? [] : await needsPerson(project, invalid);
  const [refusal, ...reasons] = forPerson;
  if (refusal && ids.length > 0) throw new Failure(refusal, ...reasons);
  const before = (await readManifest(project.root, "person")).files;
  const variables = (options.env ?? []).map((name) => `\${${name}}`);
  const { signal, progress } = caller;
  const asked: Task = {
    project,
    known,
    request: options.task,
    trust,
    scope: { ids, mayAdd: !fix },
    variables,
    signal,
    progress,
  };
  // Started here and kept running, so that the gate never tests against an app that the agent started.
  const app = trust === "skeleton" ? undefined : await startApp(project, { signal });
  try {
    const { task, problems } = fix
      ? await findFailures(asked)
      : { task: asked, problems: await validateNamed(asked) };
    if (fix && task.scope.ids.length === 0) {
      return {
        result: {
          verdict: refusal ? "failed" : "unneeded",
          trust,
          attempts: 0,
          chapters: [],
          written: [],
          diff: "",
        },
        problems: [...forPerson, ...problems],
      };
    }
    const attempts = await attemptTask(task, options, before, problems);
    await requireUnchanged(project.root, before);
    return await conclude(task, { ...attempts, problems: [...forPerson, ...attempts.problems] });
  } finally {
    await app?.stop();
  }
}

/** The gate compares the agent's work with what a chapter said before, which an invalid file does not tell. */
async function needsPerson({ root }: Project, ids: string[]): Promise<Problem[]> {
  const message = `An agent is not given a chapter that fails \`validate\`, as nothing could tell what it removed. Correct ${ids.join(", ")} yourself first.`;
  const { problems } = await loadProject(root, {}, ids);
  const errors = problems.filter(({ severity }) => severity === "error");
  return [error("CHAPTER_INVALID", message, { next: [command("validate", ...ids)] }), ...errors];
}

async function validateNamed({ project, scope }: Task): Promise<Problem[]> {
  return scope.ids.length === 0 ? [] : (await loadProject(project.root, {}, scope.ids)).problems;
}

/** Narrows the task to the chapters that fail its gate. */
async function findFailures(task: Task): Promise<{ task: Task; problems: Problem[] }> {
  const { project, scope, trust } = task;
  const isAsked = (id: string) => scope.ids.length === 0 || scope.ids.includes(id);
  const submissions = selectChapters(project, scope.ids).map((chapter) => ({ chapter }));
  const ran =
    trust === "skeleton" || submissions.length === 0
      ? []
      : (await runAndReview(task, project, submissions)).problems;
  const problems = await withRepairs(
    task,
    ran.filter(({ severity }) => severity === "error"),
  );
  const failing = problems.flatMap(({ chapter }) => chapter ?? []).filter(isAsked);
  return { task: { ...task, scope: { ids: [...new Set(failing)], mayAdd: false } }, problems };
}

async function conclude(
  { project, trust, signal }: Task,
  { count, problems, verdict }: Attempts,
): Promise<Outcome<AuthorResult>> {
  const { before, after, changed } = verdict?.edit ?? { before: new Map(), after: new Map(), changed: [] };
  const written = verdict?.status === "passed" ? changed : [];
  const changes = written.map((file) => ({ path: join(project.root, file), content: after.get(file) }));
  if (changes.length > 0)
    await withProjectLock(project.root, async () => commit(project.root, changes), { signal });
  const secrets = projectSecrets(project);
  const diff = disclose(
    createDiff(
      before,
      after,
      changed.filter((file) => classifyFile(file).kind !== "lock"),
    ),
    secrets,
  );
  const withNext = (problem: Problem) =>
    problem.next.length > 0 || problem.severity === "warning"
      ? problem
      : { ...problem, next: [command("context")] };
  return {
    result: {
      verdict: verdict?.status ?? "failed",
      trust,
      attempts: count,
      chapters: verdict?.chapters ?? [],
      written,
      diff,
    },
    problems: disclose(problems.map(withNext), secrets, PROBLEM),
  };
}
