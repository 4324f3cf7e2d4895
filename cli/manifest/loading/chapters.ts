import { command } from "../../report/next.js";
import type { Problem } from "../../report/problem.js";
import { checkChapterFile, checkProseOnly, type NamedChapter } from "../checks/chapter.js";
import type { DeclaredNames } from "../checks/known.js";
import { UniqueNames } from "../checks/names.js";
import { checkRemembered } from "../checks/variables.js";
import type { Listed } from "../folder.js";
import type { Chapter } from "../project.js";
import type { ChapterFile } from "../schema/chapter.js";
import { checkFile, validItems } from "../yaml/cursor.js";
import type { ReadText } from "../yaml/text-file.js";
import { type Flows, identifySteps, nameShots, type Plan, planList } from "./plan.js";
import { type ProseFile, readProse } from "./prose.js";

/** A chapter as far as it could be read. `chapter` can be trusted only when there is no error. */
export interface ChapterDraft {
  chapter: Chapter;
  needs: string[];
  flowFiles: Set<string>;
  problems: Problem[];
}

/** What a file name such as `20-camera-add` says. */
export function chapterNamed(stem: string): { id: string; order?: number } {
  const [, number, id = stem] = /^(\d+)[-_ ](.+)$/.exec(stem) ?? [];
  return { id, order: number ? Number(number) : undefined };
}

/** In the manual's order. */
export function readChapters(read: ReadText, files: Listed[]): NamedChapter[] {
  const chapters = files.map(({ file, stem }) => ({
    ...checkFile<ChapterFile>(read, file, "chapter"),
    ...chapterNamed(stem),
  }));
  return chapters.sort((a, b) => (a.order ?? Number.MAX_VALUE) - (b.order ?? Number.MAX_VALUE));
}

export function draftChapters(
  chapters: NamedChapter[],
  known: DeclaredNames,
  flows: Flows,
  prose: ProseFile[],
): ChapterDraft[] {
  const ids = new UniqueNames("chapter id");
  const shots = new UniqueNames("shot name");
  const earlier: Chapter[] = [];
  return chapters.map((named, index) => {
    const { id, order = 0, value, place } = named;
    const alone = ids.claim(id, place);
    if (alone) checkOrder(named, chapters[index - 1]);
    checkChapterFile(named, known);
    const planned = planList(value.steps, place.below("steps"), known, flows);
    const plan = { ...planned, steps: identifySteps(nameShots(planned.steps, id)) };
    // A copy of a chapter repeats its shot names too, which is the same mistake.
    if (alone) claimShots(named, plan, shots);
    const written = readProse(
      prose.filter((file) => file.id === id),
      known,
      plan.whole ? plan.steps : undefined,
    );
    if (value.steps === undefined && place.isValid())
      checkProseOnly(named, Object.keys(written.prose), known);
    const needs = validItems(value.needs, place.below("needs")).map(([need]) => need);
    const steps = value.steps ?? [];
    const chapter = { ...value, steps, id, order, origin: place, plan: plan.steps, prose: written.prose };
    checkRemembered({ ...chapter, needs }, place, earlier, plan.whole);
    earlier.push({ ...chapter, needs });
    return {
      chapter,
      needs,
      flowFiles: plan.flowFiles,
      problems: [...named.problems, ...written.problems].map((problem) => inChapter(problem, named)),
    };
  });
}

function checkOrder({ order, place }: NamedChapter, previous: NamedChapter | undefined): void {
  if (order === undefined || previous?.order !== order) return;
  place.warn(
    "CHAPTER_ORDER",
    `${previous.place.file} also has the number ${order}, and comes first by its name.`,
  );
}

function claimShots({ place }: NamedChapter, plan: Plan, shots: UniqueNames): void {
  for (const { shot, step, number, via } of plan.steps) {
    // A faulty step before it may have been a shot, which would shift the numbers of unnamed ones.
    if (shot === undefined || !(plan.whole || "name" in step)) continue;
    shots.claim(shot, place.below("steps", number - 1, via ? "flow" : "name"));
  }
}

function inChapter(problem: Problem, { id, order }: NamedChapter): Problem {
  const nameable = order !== undefined && !["INVALID_NAME", "CHAPTER_FILE_NAME"].includes(problem.code);
  return { ...problem, chapter: id, next: [nameable ? command("validate", id) : command("validate")] };
}
