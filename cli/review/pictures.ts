import { isKind } from "../manifest/actions/index.js";
import { inLocale } from "../manifest/edition.js";
import { inEdition, inStep } from "../manifest/positions.js";
import type { Project } from "../manifest/project.js";
import type { Subject } from "../output/subjects.js";
import type { Shot } from "../record/record.js";
import { printedSize } from "../render/paper.js";
import { probeCommand } from "../report/next.js";
import { error, type Problem, warning } from "../report/problem.js";
import { listPictures, type Picture } from "./shots.js";

const maxBadges = 8;
const smallestPoints = 6;
/** Below this, print is a grey line. */
const illegiblePoints = 3.3;
/**
 * An app's ordinary text in the default window. No page is wide enough to print it at `smallestPoints`, but a
 * reader takes such a picture as an overview, and can enlarge it in every format.
 */
const ordinary = { textSize: 11, window: { width: 1600, height: 900 } };

export function reviewPictures(project: Project, subject: Subject): Problem[] {
  return listPictures(subject).flatMap((picture) => [
    ...tooManyBadges(subject, picture),
    ...indicators(subject, picture),
    ...smallPrint(project, subject, picture),
  ]);
}

function tooManyBadges({ chapter }: Subject, { planned, step }: Picture): Problem[] {
  const count = step.annotate?.length ?? 0;
  if (count <= maxBadges) return [];
  const message = `Picture ${planned.shot} has ${count} badges, and a reader can follow ${maxBadges}. Split it into pictures that each \`clip\` one part of the screen.`;
  return [error("REVIEW_TOO_MANY_BADGES", message, inStep(chapter, planned, "annotate"))];
}

/** A chapter may be about an error or a progress bar: then it points at it, or expects its very words. */
function isMeant({ chapter, edition }: Subject, { planned }: Picture, shot: Shot, label: string): boolean {
  const earlier = chapter.plan.slice(0, chapter.plan.indexOf(planned));
  const expected = earlier.flatMap(({ step }) =>
    isKind(step, "check")
      ? [
          inLocale(
            ("text" in step ? step.text : undefined) ?? step.target?.text ?? step.target?.hasText,
            edition,
          ),
        ]
      : [],
  );
  return (
    shot.marks.some((mark) => mark.label === label) || expected.some((text) => text && label.includes(text))
  );
}

function indicators(subject: Subject, picture: Picture): Problem[] {
  const { chapter, edition } = subject;
  const { planned, shot } = picture;
  if (!shot) return [];
  const next = [probeCommand(subject, planned.number, "--all")];
  const details = { ...inStep(chapter, planned), ...inEdition(edition), next };
  const stray = shot.indicators.filter(({ label }) => !isMeant(subject, picture, shot, label));
  const busy = stray.find(({ kind }) => kind === "busy");
  const fault = stray.find(({ kind }) => kind === "error");
  const quoted = (label: string) => (label ? ` (“${label}”)` : "");
  const problems: Problem[] = [];
  if (busy) {
    const message = `Picture ${shot.name} shows a spinner or a skeleton${quoted(busy.label)}. Add a \`waitFor\` for the content before it, or annotate the spinner if the picture is about it.`;
    problems.push(error("REVIEW_SPINNER", message, details));
  }
  if (fault) {
    const message = `Picture ${shot.name} shows an error${quoted(fault.label)}. Correct the steps or the data that cause it; if the picture is about this error, annotate it or \`expect\` its \`text\`.`;
    problems.push(error("REVIEW_ERROR_SHOWN", message, details));
  }
  return problems;
}

function smallPrint(project: Project, { chapter, edition }: Subject, { planned, shot }: Picture): Problem[] {
  if (!shot?.textSize) return [];
  const points = (shot.textSize * printedSize(project, shot.crop).width) / shot.crop.width;
  const windowScale = printedSize(project, ordinary.window).width / ordinary.window.width;
  const isOrdinary = shot.textSize >= ordinary.textSize && points / shot.textSize >= windowScale - 1e-6;
  if (points >= smallestPoints || isOrdinary) return [];
  const message = `The text in picture ${shot.name} would print at ${Math.floor(points * 10) / 10} pt, below ${smallestPoints} pt. ${largerPrint(project, shot.textSize)}`;
  const problem = points < illegiblePoints ? error : warning;
  return [problem("REVIEW_SMALL_PRINT", message, { ...inStep(chapter, planned), ...inEdition(edition) })];
}

function largerPrint(project: Project, textSize: number): string {
  if (printedSize(project, { width: textSize, height: textSize }).height < smallestPoints) {
    return `At ${textSize} px it is too small in any picture: enlarge it in the app, or show a part with larger text.`;
  }
  const endless = 1e6;
  const widest = printedSize(project, { width: endless, height: 1 }).width;
  const tallest = printedSize(project, { width: 1, height: endless }).height;
  const size = [widest, tallest].map((side) => Math.floor((side * textSize) / smallestPoints)).join(" × ");
  return `\`clip\` it to the part that matters, at most ${size} px, or use a smaller \`screen\`.`;
}
