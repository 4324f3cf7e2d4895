import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import writeAtomically from "write-file-atomic";
import { z } from "zod";
import { isManual, listFolder, YAML } from "../../manifest/folder.js";
import { loadProject } from "../../manifest/load.js";
import { chapterNamed } from "../../manifest/loading/chapters.js";
import type { Project } from "../../manifest/project.js";
import { stableRequest } from "../../record/stable.js";
import { Failure, fail, type Problem } from "../../report/problem.js";
import { isOrdinaryFileIn } from "../reach.js";
import { readSteps } from "./batch.js";
import { chapterText, withoutSecrets } from "./chapter-text.js";
import type { LiveSession } from "./live-session.js";
import { givenSteps, tool } from "./tool.js";
import type { Workspace } from "./workspace.js";

const words = z.union([z.string(), z.looseObject({})]);

export const saveChapter = tool({
  name: "save_chapter",
  description:
    "Saves the steps taken so far, or the steps given, as manifest/NN-<id>.yaml, if it passes validate. Any other key of a chapter may be given too. Text is a string, or a map by locale.",
  gate: "files",
  readOnly: () => false,
  input: z.looseObject({
    id: z
      .string()
      .regex(/^[a-z0-9][a-z0-9-]*$/)
      .max(100),
    title: words,
    intro: words.optional(),
    outcome: words.optional(),
    steps: givenSteps.optional().describe("All the chapter's steps, in place of those taken."),
    order: z
      .number()
      .int()
      .min(0)
      .max(999_999)
      .optional()
      .describe("The number of a new file. Default: after the last."),
    overwrite: z.boolean().optional().describe("Replace the whole of the chapter that has this id."),
  }),
  async call({ id, order, overwrite, title, intro, outcome, steps, ...keys }, { workspace }) {
    const { project } = await workspace.openFiles();
    const { file, exists } = fileFor(project, id, order);
    if (exists && !overwrite)
      fail("CHAPTER_EXISTS", `${file} exists. Choose another id, or give overwrite: true.`, { file });
    const { steps: list, ...taken } =
      steps === undefined ? chapterFromSession(workspace.live) : { steps: readSteps(workspace, steps) };
    const secrets = workspace.knownSecrets();
    const whole = { title, intro, ...taken, ...keys, steps: list, outcome };
    const { chapter, problems } = withoutSecrets(whole, {
      id,
      secrets,
      variables: workspace.variables(project),
    });
    const text = chapterText(chapter);
    const warnings = await save(workspace, project, { id, file, exists, text });
    const ids = JSON.stringify({ ids: [id] });
    return {
      result: { id, file, text },
      problems: [...problems, ...warnings],
      lines: [`Saved ${file}:`, text],
      next: [`run ${ids}`, `review ${ids}`],
    };
  },
});

export function chapterFiles({ root }: Project): { id: string; order?: number; file: string }[] {
  const listed = listFolder(root, "manifest", YAML).filter((each) => !isManual(each));
  return listed.map(({ file, stem }) => ({ ...chapterNamed(stem), file }));
}

function fileFor(project: Project, id: string, order?: number): { file: string; exists: boolean } {
  const files = chapterFiles(project);
  const existing = files.find((each) => each.id.toLowerCase() === id)?.file;
  const last = Math.max(0, ...files.map((each) => each.order ?? 0));
  const file = existing ?? `manifest/${order ?? last - (last % 10) + 10}-${id}.yaml`;
  if (isOrdinaryFileIn(project.root, join(project.root, existing ?? "manifest")))
    return { file, exists: existing !== undefined };
  return fail("OUT_OF_REACH", `${file} leads out of the project, so it is not written.`, { file });
}

/** The session's steps as a chapter, with the writes that the app received. */
function chapterFromSession(live: LiveSession | undefined): { steps: unknown[] } & Record<string, unknown> {
  if (!live?.steps.length)
    fail(
      "CALL_INVALID",
      "No step has been taken since the last `probe` of a place. Take some with `act`, or give `steps`.",
    );
  const { start, chapter, session, steps } = live;
  const sent = session.window.network
    .traffic()
    .writes.filter(({ outcome }) => outcome !== "stopped")
    .map(stableRequest);
  const writes = [...new Set(sent)].map((request) => ({
    request,
    count: sent.filter((each) => each === request).length,
  }));
  const { needs, given, mocks } = chapter ?? {};
  return {
    start: chapter ? chapter.start : start.url,
    role: start.role,
    needs,
    given,
    writes: writes.length > 0 ? writes : "none",
    mocks,
    steps,
  };
}

interface Saving {
  id: string;
  file: string;
  exists: boolean;
  text: string;
}

/** Gives the chapter's warnings. With an error, the folder is left as it was. */
async function save(
  workspace: Workspace,
  before: Project,
  { id, file, exists, text }: Saving,
): Promise<Problem[]> {
  const path = join(before.root, file);
  // Only files that exist are loaded. This one stays empty until its text has passed.
  if (!exists) await writeFile(path, "", { flag: "wx" });
  try {
    const { project, problems } = await loadProject(before.root, { [file]: text });
    const isOurs = ({ chapter = "" }: Problem) =>
      chapter === id || (project?.broken.includes(chapter) && !before.broken.includes(chapter));
    const own = problems.filter(isOurs);
    const chapter = project?.chapters.find((each) => each.id === id);
    if (!chapter || own.some(({ severity }) => severity === "error")) {
      throw new Failure(...((own.length > 0 ? own : problems) as [Problem]));
    }
    workspace.requireInReach(before, chapter);
    await writeAtomically(path, text);
    return own;
  } catch (thrown) {
    if (!exists) await rm(path);
    throw thrown;
  }
}
