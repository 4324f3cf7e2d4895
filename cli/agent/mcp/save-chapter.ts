import { z } from "zod";
import { CHAPTER_ID, findChapterFile, saveChapterFile } from "../../authoring/draft/chapter-file.js";
import { chapterText, withoutSecrets } from "../../authoring/draft/chapter-text.js";
import { listWrites } from "../../authoring/draft/writes.js";
import { fail } from "../../report/problem.js";
import { readSteps } from "./batch.js";
import type { LiveSession } from "./live-session.js";
import { givenSteps, tool } from "./tool.js";

const words = z.union([z.string(), z.looseObject({})]);

export const saveChapter = tool({
  name: "save_chapter",
  description:
    "Saves the steps taken so far, or the steps given, as manifest/NN-<id>.yaml, if it passes validate. Any other key of a chapter may be given too. Text is a string, or a map by locale.",
  gate: "files",
  readOnly: () => false,
  input: z.looseObject({
    id: z.string().regex(CHAPTER_ID).max(100),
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
    const { file, exists } = findChapterFile(project, id, order);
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
    const warnings = await saveChapterFile(project, { id, file, exists, text }, (saved) =>
      workspace.requireInReach(project, saved),
    );
    const ids = JSON.stringify({ ids: [id] });
    return {
      result: { id, file, text },
      problems: [...problems, ...warnings],
      lines: [`Saved ${file}:`, text],
      next: [`run ${ids}`, `review ${ids}`],
    };
  },
});

/** The session's steps as a chapter, with the writes that the app received. */
function chapterFromSession(live: LiveSession | undefined): { steps: unknown[] } & Record<string, unknown> {
  if (!live?.steps.length)
    fail(
      "CALL_INVALID",
      "No step has been taken since the last `probe` of a place. Take some with `act`, or give `steps`.",
    );
  const { start, chapter, session, steps } = live;
  const { needs, given, mocks } = chapter ?? {};
  return {
    start: chapter ? chapter.start : start.url,
    role: start.role,
    needs,
    given,
    writes: listWrites(session.window.network.traffic().writes),
    mocks,
    steps,
  };
}
