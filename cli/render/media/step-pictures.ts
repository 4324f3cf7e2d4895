import { toString as plainText } from "mdast-util-to-string";
import { fillsField, hasMedia, takesStepPicture } from "../../manifest/media.js";
import type { Chapter, Project } from "../../manifest/project.js";
import type { StepFrame } from "../../record/record.js";
import { fail } from "../../report/problem.js";
import { writeInstruction } from "../document/instruction.js";
import type { Voice } from "../document/sentence-writer.js";
import { type Figure, oneLine } from "../document/tree.js";
import { drawFrame } from "../picture.js";
import type { PerformedStep, ProcedureStep } from "../procedure/index.js";
import { phrase } from "../sentences/index.js";

export function stepPictureName(chapter: string, { number }: Pick<ProcedureStep, "number">): string {
  return `${chapter}-step-${String(number).padStart(2, "0")}`;
}

/** The control just before it is used, or the field just after it is filled. */
export function mainFrame({ step, record: { frames = [] } }: PerformedStep): StepFrame | undefined {
  return fillsField(step) ? frames.at(-1) : frames[0];
}

/** Of a menu path or a flow, the last control. */
export function picturedFrame({ sources }: Pick<ProcedureStep, "sources">): StepFrame | undefined {
  const optsOut = sources.some(({ step, via }) => (step.picture ?? via?.picture) === false);
  return optsOut
    ? undefined
    : sources
        .filter(takesStepPicture)
        .flatMap((each) => mainFrame(each) ?? [])
        .at(-1);
}

export async function buildStepFigures(
  project: Project,
  chapter: Chapter,
  steps: ProcedureStep[],
  voice: Voice,
): Promise<Map<ProcedureStep, Figure>> {
  const pictured = hasMedia(project.manual, chapter, "pictures") ? steps : [];
  const figures = pictured.map(async (step): Promise<[ProcedureStep, Figure][]> => {
    const frame = picturedFrame(step);
    if (!frame) return [];
    const name = stepPictureName(chapter.id, step);
    refuseTakenName(project, chapter, name);
    const picture = { ...(await drawFrame(project, frame)), name, scale: frame.scale };
    const subject = phrase(voice.sentences.step, { value: String(step.number) });
    const alt = oneLine(plainText(writeInstruction(step, voice)[0])) || subject;
    return [[step, { type: "figure", picture, alt, subject, legend: [], badges: [] }]];
  });
  return new Map((await Promise.all(figures)).flat());
}

function refuseTakenName({ chapters }: Project, { id }: Chapter, name: string): void {
  const taken = chapters
    .flatMap(({ plan }) => plan)
    .find(({ shot }) => shot?.toLowerCase() === name.toLowerCase());
  if (!taken) return;
  const message = `This picture and a step picture of "${id}" would both be ${name}.png. Give this one another \`name\`.`;
  fail("DUPLICATE_NAME", message, taken.origin.at());
}
