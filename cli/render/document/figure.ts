import { isKind } from "../../manifest/actions/index.js";
import { inLocale } from "../../manifest/edition.js";
import type { PlannedStep, Project } from "../../manifest/project.js";
import type { StepOf } from "../../manifest/schema/step.js";
import type { ScreenNames } from "../../record/description.js";
import type { Shot, StepRecord } from "../../record/record.js";
import { badgeText } from "../marks/badges.js";
import { drawShot } from "../picture.js";
import { controlAt, markName } from "../procedure/index.js";
import { phrase, type Sentences } from "../sentences/index.js";
import { readImage } from "./images.js";
import { repeatsLabel } from "./legend.js";
import { controlNoun, type Voice } from "./sentence-writer.js";
import { type Figure, oneLine } from "./tree.js";

/** The picture of a `screenshot` or `image` step. */
export async function buildFigure(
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
  const legend = writeLegend(step, seen, voice);
  const picture = { ...(await drawShot(project, step, seen.shot)), name, scale: seen.shot.scale };
  const badges = legend.map((_, index) => badgeText(project.manual, index));
  const legendInline = seen.shot.marks.every(
    (_, index) =>
      step.annotate?.[index]?.legend === undefined ||
      repeatsLabel(legend[index] ?? "", markName(seen, index), steps),
  );
  const subject = caption ?? describeScreen(seen.shot, seen.names, voice.sentences);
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

function writeLegend(step: StepOf<"screenshot">, seen: StepRecord, voice: Voice): string[] {
  return (seen.shot?.marks ?? []).map(
    (_, index) =>
      oneLine(inLocale(step.annotate?.[index]?.legend, voice.edition) ?? markName(seen, index)) ||
      controlNoun(controlAt(seen, "annotate", index), voice),
  );
}

function describeScreen(shot: Shot, names: ScreenNames | undefined, sentences: Sentences): string {
  const dialog = oneLine((names ? names.dialog : shot.dialog) ?? "");
  if (dialog) return phrase(sentences.altDialog, { label: dialog });
  const label = oneLine(names?.screen ?? shot.headings[0] ?? shot.title);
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
