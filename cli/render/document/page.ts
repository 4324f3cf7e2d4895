import type { BlockContent, Heading, List, Root } from "mdast";
import { isKind } from "../../manifest/actions/index.js";
import { belongsTo, type Edition, inLocale } from "../../manifest/edition.js";
import type { Chapter, PlannedStep, Project } from "../../manifest/project.js";
import { fillWording } from "../../manifest/wording/fill.js";
import type { ChapterRecord, StepRecord } from "../../record/record.js";
import { recordedStep } from "../../record/step-ids.js";
import { sentencesFor } from "../sentences/index.js";
import { entryOf } from "./contents.js";
import { figureOf } from "./figure.js";
import { showImages } from "./images.js";
import { instructionFor, said, type Voice } from "./instruction.js";
import { fillProse, nestHeadings } from "./prose.js";
import { rewrite, rootOf } from "./rewrite.js";
import { type Figure, linkedChapter, oneLine, type Page, text } from "./tree.js";
import { parseWording } from "./wording.js";

interface Performed extends PlannedStep {
  seen: StepRecord;
  figure?: Figure;
}

/** Joins what a run saw with what the author wrote. */
export async function pageOf(
  project: Project,
  written: Chapter,
  edition: Edition,
  record: ChapterRecord,
): Promise<Page> {
  const chapter = fillWording(written, project.manual, edition);
  const voice = { edition, sentences: sentencesFor(project.manual, edition.locale) };
  const performed: Performed[] = await Promise.all(
    chapter.plan.flatMap((planned) => {
      const seen = recordedStep(record, planned);
      return seen
        ? figureOf(project, planned, seen, voice, record.steps).then((figure) => ({
            ...planned,
            seen,
            figure,
          }))
        : [];
    }),
  );
  const entry = entryOf(project, written, edition);
  const body = bodyOf(chapter, entry.title, performed, voice);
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
    pictures: [...performed.flatMap(({ figure }) => figure?.picture ?? []), ...supplied],
  };
}

function bodyOf(chapter: Chapter, title: string, performed: Performed[], voice: Voice): Root {
  const prose = chapter.prose[voice.edition.locale];
  if (!prose) {
    const [intro = [], outcome = []] = [chapter.intro, chapter.outcome].map((words) =>
      parseWording(inLocale(words, voice.edition) ?? ""),
    );
    // The steps' subheadings are peers of the highest heading around them.
    const depths = [...intro, ...outcome].flatMap((node) => (node.type === "heading" ? node.depth : []));
    const depth = Math.min(6, ...depths) as Heading["depth"];
    return rootOf([...intro, ...procedure(performed, new Set(), voice, depth), ...outcome]);
  }
  const figures = new Map<string, Figure>();
  const legends = new Map<string, string>();
  for (const { step, figure } of performed) {
    if (figure) figures.set(figure.picture.name, figure);
    if (!isKind(step, "capture")) continue;
    for (const [index, { key }] of (step.annotate ?? []).entries()) {
      const legend = figure?.legend[index];
      if (key && legend && !legends.has(key)) legends.set(key, legend);
    }
  }
  return fillProse(prose.text, {
    title,
    figures,
    legends,
    // At the deepest level, subheadings nest under whichever heading of the prose comes before them.
    steps: (placed) => procedure(performed, placed, voice, 6),
  });
}

/** Pictures and notes sit inside the step that they follow, and the numbering goes on after a subheading. */
function procedure(
  performed: Performed[],
  placed: Set<Figure>,
  voice: Voice,
  depth: Heading["depth"],
): BlockContent[] {
  const body: BlockContent[] = [];
  let list: List | undefined;
  let count = 0;
  for (const current of performed) {
    const { step, figure } = current;
    const children = instructionAt(current, performed, voice);
    const heading = oneLine(inLocale(step.heading, voice.edition) ?? "");
    if (heading) {
      body.push({ type: "heading", depth, children: [text(heading)] });
      list = undefined;
    }
    if (children.length > 0) {
      count += 1;
      if (!list) {
        list = { type: "list", ordered: true, start: count, spread: true, children: [] };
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

/** A `use` with a `say` speaks once for its whole flow, and its {label} is the last one that the flow used. */
function instructionAt(current: Performed, performed: Performed[], voice: Voice): BlockContent[] {
  if (current.via?.say === undefined) return instructionFor(current.step, current.seen, voice);
  const flow = performed.filter(({ via, number }) => via === current.via && number === current.number);
  const { step, seen } = flow.findLast((other) => other.seen.screen) ?? current;
  return flow[0] === current ? said(current.via.say, step, seen, voice) : [];
}
