import { isKind } from "../../manifest/actions/index.js";
import { inLocale } from "../../manifest/edition.js";
import type { PlannedStep, Project } from "../../manifest/project.js";
import type { StepOf } from "../../manifest/schema/step.js";
import type { Shot, StepRecord } from "../../record/record.js";
import { badgeText } from "../marks/badges.js";
import { drawShot } from "../picture.js";
import { phrase, type Sentences } from "../sentences/index.js";
import { readImage } from "./images.js";
import type { Voice } from "./instruction.js";
import { repeatsLabel } from "./legend.js";
import { type Figure, oneLine } from "./tree.js";

/** The picture of a `screenshot` or `image` step. */
export async function figureOf(
  project: Project,
  planned: PlannedStep,
  seen: StepRecord,
  voice: Voice,
  steps: StepRecord[],
): Promise<Figure | undefined> {
  const { step, origin, shot: name } = planned;
  if (!isKind(step, "illustration", "capture") || name === undefined) return undefined;
  const caption = oneLine(inLocale(step.caption, voice.edition) ?? "") || undefined;
  if (isKind(step, "illustration")) {
    const drawn = await readImage(project, inLocale(step.file, voice.edition), origin.at("file"));
    const alt = caption ?? voice.sentences.altUntitled;
    return {
      type: "figure",
      picture: { ...drawn, name },
      alt,
      caption,
      subject: caption ?? "",
      legend: [],
      badges: [],
    };
  }
  if (!seen.shot) return undefined;
  const legend = legendOf(step, seen, voice);
  const picture = { ...(await drawShot(project, step, seen.shot)), name, scale: seen.shot.scale };
  const badges = legend.map((_, index) => badgeText(project.manual, index));
  const legendInline = seen.shot.marks.every(
    ({ label }, index) =>
      step.annotate?.[index]?.legend === undefined || repeatsLabel(legend[index] ?? "", label, steps),
  );
  const subject = caption ?? subjectOf(seen.shot, voice.sentences);
  return {
    type: "figure",
    picture,
    alt: withMarks(subject, legend, badges, voice.sentences),
    caption,
    subject,
    legend,
    badges,
    legendInline,
  };
}

function legendOf(step: StepOf<"screenshot">, seen: StepRecord, { edition, sentences }: Voice): string[] {
  return (seen.shot?.marks ?? []).map(
    ({ label }, index) =>
      oneLine(inLocale(step.annotate?.[index]?.legend, edition) ?? label) || sentences.unnamedItem,
  );
}

function subjectOf(shot: Shot, sentences: Sentences): string {
  const dialog = oneLine(shot.dialog ?? "");
  if (dialog) return phrase(sentences.altDialog, { label: dialog });
  const label = oneLine(shot.headings[0] ?? shot.title);
  return label ? phrase(sentences.altScreen, { label }) : sentences.altUntitled;
}

function withMarks(subject: string, legend: string[], badges: string[], sentences: Sentences): string {
  if (legend.length === 0) return subject;
  const unstopped = (words: string) => words.replace(/[.。]$/, "");
  const value = legend
    .map((entry, index) => `(${badges[index]}) ${unstopped(entry)}`)
    .join(sentences.listSeparator);
  return phrase(sentences.altMarked, { label: unstopped(subject), value });
}
