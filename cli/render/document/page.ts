import type { BlockContent, Heading, List, Root } from "mdast";
import { isKind } from "../../manifest/actions/index.js";
import { belongsTo, type Edition, inLocale } from "../../manifest/edition.js";
import type { Chapter, Project } from "../../manifest/project.js";
import { fillWording } from "../../manifest/wording/fill.js";
import type { ChapterRecord } from "../../record/record.js";
import { buildStepFigures } from "../media/step-pictures.js";
import {
  buildProcedure,
  type PerformedStep,
  type Procedure,
  type ProcedureStep,
} from "../procedure/index.js";
import { languageFor, sentencesFor } from "../sentences/index.js";
import { contentsEntry } from "./contents.js";
import { buildFigure } from "./figure.js";
import { nameIcons } from "./icons.js";
import { showImages } from "./images.js";
import { writeInstruction, writeStart } from "./instruction.js";
import { fillProse, nestHeadings } from "./prose.js";
import { createRoot, rewrite } from "./rewrite.js";
import type { Voice } from "./sentence-writer.js";
import { type Figure, linkedChapter, oneLine, type Page, text } from "./tree.js";
import { parseWording } from "./wording.js";

interface Illustrated extends Procedure {
  figures: Map<PerformedStep, Figure>;
  stepFigures: Map<ProcedureStep, Figure>;
}

/** Joins what a run saw with what the author wrote. */
export async function buildPage(
  project: Project,
  written: Chapter,
  edition: Edition,
  record: ChapterRecord,
): Promise<Page> {
  const chapter = fillWording(written, project.manual, edition);
  const { manual } = project;
  const { locale } = edition;
  const voice = { edition, sentences: sentencesFor(manual, locale), language: languageFor(manual, locale) };
  const procedure = buildProcedure(manual, chapter, edition, record);
  const drawn = await Promise.all(
    procedure.performed.map(async (each): Promise<[PerformedStep, Figure][]> => {
      const figure = await buildFigure(project, each, each.record, voice, record.steps);
      return figure ? [[each, figure]] : [];
    }),
  );
  const figures = new Map(drawn.flat());
  const stepFigures = await buildStepFigures(project, chapter, procedure.steps, voice);
  const entry = contentsEntry(project, written, edition);
  const body = buildBody(chapter, entry.title, { ...procedure, figures, stepFigures }, voice);
  const file = chapter.prose[edition.locale]?.file ?? chapter.origin.file;
  const supplied = await showImages(project, body, { chapter: chapter.id, file });
  nestHeadings(body);
  rewrite(body, (node) => {
    if (node.type !== "link") return undefined;
    const id = linkedChapter(node.url);
    const leadsNowhere =
      id && !project.chapters.some((other) => other.id === id && belongsTo(other, edition));
    return leadsNowhere ? node.children : undefined;
  });
  return {
    ...entry,
    body,
    pictures: [...[...figures.values(), ...stepFigures.values()].map(({ picture }) => picture), ...supplied],
    icons: await nameIcons(body, chapter.id),
  };
}

function buildBody(chapter: Chapter, title: string, procedure: Illustrated, voice: Voice): Root {
  const prose = chapter.prose[voice.edition.locale];
  if (!prose) {
    const [intro = [], outcome = []] = [chapter.intro, chapter.outcome].map((words) =>
      parseWording(inLocale(words, voice.edition) ?? ""),
    );
    // The steps' subheadings are peers of the highest heading around them.
    const depths = [...intro, ...outcome].flatMap((node) => (node.type === "heading" ? node.depth : []));
    const depth = Math.min(6, ...depths) as Heading["depth"];
    return createRoot([...intro, ...procedureBlocks(procedure, new Set(), voice, depth), ...outcome]);
  }
  const figures = new Map<string, Figure>();
  const legends = new Map<string, string>();
  for (const [{ step }, figure] of procedure.figures) {
    figures.set(figure.picture.name, figure);
    if (!isKind(step, "capture")) continue;
    for (const [index, { key }] of (step.annotate ?? []).entries()) {
      const legend = figure.legend[index];
      if (key && legend && !legends.has(key)) legends.set(key, legend);
    }
  }
  return fillProse(prose.text, {
    title,
    figures,
    legends,
    // At the deepest level, subheadings nest under whichever heading of the prose comes before them.
    steps: (placed) => procedureBlocks(procedure, placed, voice, 6),
  });
}

/** Pictures and notes sit inside the step that they follow, and the numbering goes on after a subheading. */
function procedureBlocks(
  { start, steps, performed, figures, stepFigures }: Illustrated,
  placed: Set<Figure>,
  voice: Voice,
  depth: Heading["depth"],
): BlockContent[] {
  const body = writeStart(start, voice);
  let list: List | undefined;
  for (const current of performed) {
    const { step } = current;
    const figure = figures.get(current);
    const numbered = steps.find(({ sources }) => sources[0] === current);
    const heading = oneLine(inLocale(step.heading, voice.edition) ?? "");
    if (heading) {
      body.push({ type: "heading", depth, children: [text(heading)] });
      list = undefined;
    }
    if (numbered) {
      const stepFigure = stepFigures.get(numbered);
      const children = [...writeInstruction(numbered, voice), ...(stepFigure ? [stepFigure] : [])];
      if (!list) {
        list = { type: "list", ordered: true, start: numbered.number, spread: true, children: [] };
        body.push(list);
      }
      list.children.push({ type: "listItem", spread: true, children, data: { step } });
    }
    const blocks = list?.children.at(-1)?.children ?? body;
    if (figure && !placed.has(figure)) blocks.push(figure);
    if (isKind(step, "remark")) {
      blocks.push({
        type: "callout",
        kind: step.kind ?? "note",
        children: parseWording(inLocale(step.text, voice.edition)),
      });
    }
  }
  return body;
}
