import type { BlockContent } from "mdast";
import { isKind } from "../../manifest/actions/index.js";
import { type Edition, inLocale } from "../../manifest/edition.js";
import type { Chapter, Project } from "../../manifest/project.js";
import { fillWording } from "../../manifest/wording/fill.js";
import type { ChapterRecord, StepFrame } from "../../record/record.js";
import { accentColour } from "../colour.js";
import { contentsEntry } from "../document/contents.js";
import { type Direction, localeDirection } from "../document/direction.js";
import { writeInstruction, writeStart } from "../document/instruction.js";
import { createRoot } from "../document/rewrite.js";
import { parseWording } from "../document/wording.js";
import { buildProcedure, type PerformedStep } from "../procedure/index.js";
import { languageFor, type Sentences, sentencesFor } from "../sentences/index.js";
import { toRuns } from "./runs.js";
import type { Note, TextRun } from "./text.js";

export interface StoryStep {
  number: number;
  sentence: TextRun[];
  notes: Note[];
  sources: PerformedStep[];
  /** The screen once the step, and the checks that follow it, were done. */
  result?: StepFrame;
}

/** One chapter in one edition, as a video, a walkthrough or a tour tells it. */
export interface Storyboard {
  project: Project;
  edition: Edition;
  id: string;
  title: string;
  direction: Direction;
  accent: string;
  sentences: Sentences;
  /** Where the reader is before the first step. */
  start: TextRun[];
  steps: StoryStep[];
  outcome: TextRun[];
  /** Every frame of the chapter, in order. */
  frames: StepFrame[];
}

export function buildStoryboard(
  project: Project,
  written: Chapter,
  edition: Edition,
  record: ChapterRecord,
): Storyboard {
  const { manual } = project;
  const { locale } = edition;
  const chapter = fillWording(written, manual, edition);
  const sentences = sentencesFor(manual, locale);
  const voice = { edition, sentences, language: languageFor(manual, locale) };
  const { start, steps, performed } = buildProcedure(manual, chapter, edition, record);
  const runs = (blocks: BlockContent[]): TextRun[] => toRuns(createRoot(blocks));
  const toNote = ({ step }: PerformedStep): Note[] => {
    if (!isKind(step, "remark")) return [];
    const kind = step.kind ?? "note";
    return [{ kind, title: sentences[kind], text: runs(parseWording(inLocale(step.text, edition))) }];
  };
  const starts = steps.map(({ sources }) => performed.findIndex((each) => sources.includes(each)));
  return {
    project,
    edition,
    id: chapter.id,
    title: contentsEntry(project, written, edition).title,
    direction: localeDirection(locale),
    accent: accentColour(manual),
    sentences,
    start: runs(writeStart(start, voice)),
    steps: steps.map((step, index) => ({
      number: step.number,
      sentence: runs(writeInstruction(step, voice)),
      notes: performed.slice(index === 0 ? 0 : starts[index], starts[index + 1]).flatMap(toNote),
      sources: step.sources,
      result: findResult(performed.slice(starts[index], starts[index + 1]), step.sources),
    })),
    outcome: runs(parseWording(inLocale(chapter.outcome, edition) ?? "")),
    frames: performed.flatMap(({ record }) => record.frames ?? []),
  };
}

/** What a step without a sentence does afterwards is not this step's result. */
function findResult(following: PerformedStep[], sources: PerformedStep[]): StepFrame | undefined {
  const end = following.findIndex(
    (each) => !sources.includes(each) && isKind(each.step, "operate", "navigate"),
  );
  return following
    .slice(0, end < 0 ? undefined : end)
    .flatMap(({ record }) => record.frames ?? [])
    .at(-1);
}

/** What closes a video, a walkthrough or a tour. */
export function closingWords({ outcome, sentences }: Storyboard): TextRun[] {
  return outcome.length > 0 ? outcome : [{ text: sentences.finished }];
}
