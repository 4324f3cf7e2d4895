import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { manualEditions } from "../../manifest/edition.js";
import { loadProject } from "../../manifest/load.js";
import type { Project } from "../../manifest/project.js";
import { command } from "../../report/next.js";
import { error, Failure, fail, hasErrors, type Problem, warning } from "../../report/problem.js";
import { Comparison } from "../cheating/comparison.js";
import { classifyFile } from "../cheating/file-kinds.js";
import { lockEdits } from "../cheating/lock.js";
import { type Edit, judgedIds, offLimits, secretsWritten, wantedFiles } from "../cheating/scope.js";
import { listNamedFiles } from "../reach.js";
import { changedFiles, type ManifestFiles, readManifest } from "./manifest-files.js";
import { runAndReview } from "./replays.js";
import { distinct, type Task } from "./task.js";
import { type WorkingCopy, writeJudgedCopy } from "./working-copy.js";

export interface Verdict {
  /** `failed` may be tried again; `rejected` is cheating, and is final. */
  status: "passed" | "failed" | "rejected";
  problems: Problem[];
  chapters: string[];
  /** With `changed` cut down, once it is known, to the files that would be copied back. */
  edit: Edit;
}

/** Judges what the agent has left in its copy. Its manifests are read once, so later changes to the copy have no effect. */
export async function judge(task: Task, before: ManifestFiles, copy: WorkingCopy): Promise<Verdict> {
  const { files: after, irregular } = await readManifest(copy.root, "agent");
  const { file: settings } = task.project.origin;
  const original = before.get(settings);
  if (original && copy.settings && after.get(settings)?.equals(copy.settings)) after.set(settings, original);
  const links = irregular.filter((file) => classifyFile(file).kind !== "editorFile");
  const edit = {
    before,
    after,
    changed: changedFiles(before, after).filter((file) => !irregular.includes(file)),
  };
  const chapters = judgedIds(edit, task.scope);
  const cheats = [
    ...links.map((file) => error("FILE_OFF_LIMITS", `${file} is a link, or is no ordinary file.`, { file })),
    ...offLimits(edit, task.scope),
    ...(await lockEdits(edit, task.project, copy.root)),
    ...secretsWritten(edit, task.project),
  ];
  if (cheats.length > 0) return { status: "rejected", problems: cheats, chapters, edit };

  const root = await mkdtemp(join(tmpdir(), "manualwright-"));
  try {
    const wanted = await filesInUse(task, edit, chapters, root);
    const verdict = await judgeFiles(task, { ...edit, changed: wanted }, chapters, root);
    const unused = edit.changed.filter(
      (file) => !wanted.includes(file) && classifyFile(file).kind !== "lock",
    );
    return {
      ...verdict,
      problems: [...verdict.problems, ...leftBehind([...unused, ...(await copy.changesOutsideManifest())])],
    };
  } finally {
    await rm(root, { recursive: true, force: true });
  }
}

/** A picture or an upload is known to be used only once the chapters have been read, with it in place. */
async function filesInUse(task: Task, edit: Edit, ids: string[], root: string): Promise<string[]> {
  const all = wantedFiles(edit, ids, edit.changed);
  await writeJudgedCopy(task.project, applied({ ...edit, changed: all }), root);
  const { project } = await loadProject(root);
  const chapters = project?.chapters.filter(({ id }) => ids.includes(id)) ?? [];
  const named = chapters.flatMap(({ plan }) =>
    listNamedFiles({ plan }).map(({ file }) => posix.normalize(file)),
  );
  const wanted = chapters.length < ids.length ? all : wantedFiles(edit, ids, named);
  for (const file of all) if (!wanted.includes(file)) await rm(join(root, file));
  return wanted;
}

function applied({ before, after, changed }: Edit): ManifestFiles {
  return new Map([...before, ...[...after].filter(([file]) => changed.includes(file))]);
}

async function judgeFiles(task: Task, edit: Edit, chapters: string[], root: string): Promise<Verdict> {
  const verdict = (findings: Problem[], problems: Problem[]): Verdict => ({
    status: hasErrors(findings) ? "rejected" : hasErrors(problems) ? "failed" : "passed",
    problems: distinct([...findings, ...problems]),
    chapters,
    edit,
  });
  const { project, problems } = await validate(task, chapters, root);
  await requireUnchanged(root, applied(edit));
  const comparisons = project.chapters
    .filter(({ id }) => chapters.includes(id))
    .map((chapter) => new Comparison(task.project, chapter));
  const findings = comparisons.flatMap((each) => [
    ...each.problems,
    ...each.findOutOfReach(root, task.variables),
  ]);
  if (edit.changed.length === 0) problems.push(nothingDone());
  if (hasErrors([...findings, ...problems])) return verdict(findings, problems);

  if (task.trust === "skeleton") {
    const unsettled = comparisons.flatMap((each) =>
      manualEditions(project.manual).map((edition) => each.afterReplay(edition)),
    );
    return verdict([...findings, ...(await Promise.all(unsettled)).flat()], problems);
  }
  const results = await runAndReview(task, project, comparisons);
  await requireUnchanged(root, applied(edit));
  return verdict([...findings, ...results.findings], [...problems, ...results.problems]);
}

/** The problems of the judged chapters, and those that their changes have brought on others. */
async function validate(
  task: Task,
  ids: string[],
  root: string,
): Promise<{ project: Project; problems: Problem[] }> {
  const { project, problems: all } = await loadProject(root);
  if (!project) throw new Failure(...(all as [Problem]));
  const isNew = ({ code, file, message }: Problem) =>
    !task.known.some((known) => known.code === code && known.file === file && known.message === message);
  const own = ids.length > 0 ? (await loadProject(root, {}, ids)).problems : [];
  return { project, problems: distinct([...own, ...all.filter(isNew)]) };
}

export async function requireUnchanged(root: string, expected: ManifestFiles): Promise<void> {
  const [file] = changedFiles(expected, (await readManifest(root, "person")).files).filter(
    (each) => classifyFile(each).kind !== "editorFile",
  );
  if (file === undefined) return;
  const message = `${file} was changed outside the agent's copy, so the verdict would not hold. Nothing was copied back.`;
  fail("PROJECT_CHANGED", message, { file, next: [command("validate")] });
}

function nothingDone(): Problem {
  return error("AGENT_DID_NOTHING", "No chapter was written or changed in manifest/.", {
    next: [command("context")],
  });
}

function leftBehind(files: string[]): Problem[] {
  const names = `${files.slice(0, 10).join(", ")}${files.length > 10 ? ", …" : ""}`;
  return files.length === 0 ? [] : [warning("FILE_LEFT_BEHIND", `Neither judged nor copied back: ${names}`)];
}
