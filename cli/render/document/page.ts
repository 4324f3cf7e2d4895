import type { BlockContent, List, Root } from "mdast";
import { isKind } from "../../manifest/actions/index.js";
import { belongsTo, type Edition, inLocale } from "../../manifest/edition.js";
import type { Chapter, PlannedStep, Project } from "../../manifest/project.js";
import type { ChapterRecord, StepRecord } from "../../record/record.js";
import { sentencesFor } from "../sentences/index.js";
import { entryOf } from "./contents.js";
import { figureOf } from "./figure.js";
import { showImages } from "./images.js";
import { instructionFor, said, type Voice } from "./instruction.js";
import { fillProse, nestHeadings } from "./prose.js";
import { rewrite, rootOf } from "./rewrite.js";
import { type Figure, linkedChapter, type Page } from "./tree.js";
import { parseWording } from "./wording.js";

interface Performed extends PlannedStep {
  seen: StepRecord;
  figure?: Figure;
}

/** Joins what a run saw with what the author wrote. `record.steps` lines up with `chapter.plan`. */
export async function pageOf(
  project: Project,
  chapter: Chapter,
  edition: Edition,
  record: ChapterRecord,
): Promise<Page> {
  const voice = { edition, sentences: sentencesFor(project.manual, edition.locale) };
  const performed: Performed[] = await Promise.all(
    chapter.plan.flatMap((planned, index) => {
      const seen = record.steps[index];
      return seen
        ? figureOf(project, planned, seen, voice).then((figure) => ({ ...planned, seen, figure }))
        : [];
    }),
  );
  const entry = entryOf(chapter, edition);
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
    return rootOf([...intro, ...procedure(performed, new Set(), voice), ...outcome]);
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
    steps: (placed) => procedure(performed, placed, voice),
  });
}

/** Pictures and notes sit inside the step that they follow, so that one list numbers the whole chapter. */
function procedure(performed: Performed[], placed: Set<Figure>, voice: Voice): BlockContent[] {
  const opening: BlockContent[] = [];
  const list: List = { type: "list", ordered: true, start: 1, spread: true, children: [] };
  for (const current of performed) {
    const { step, figure } = current;
    const children = instructionAt(current, performed, voice);
    if (children.length > 0) list.children.push({ type: "listItem", spread: true, children });
    const blocks = list.children.at(-1)?.children ?? opening;
    if (figure && !placed.has(figure)) blocks.push(figure);
    if (isKind(step, "remark")) {
      blocks.push({
        type: "callout",
        kind: step.kind ?? "note",
        children: parseWording(inLocale(step.text, voice.edition)),
      });
    }
  }
  return list.children.length > 0 ? [...opening, list] : opening;
}

/** A `use` with a `say` speaks once for its whole flow, and its {label} is the last one that the flow used. */
function instructionAt(current: Performed, performed: Performed[], voice: Voice): BlockContent[] {
  if (current.via?.say === undefined) return instructionFor(current.step, current.seen, voice);
  const flow = performed.filter(({ via, number }) => via === current.via && number === current.number);
  const { step, seen } = flow.findLast((other) => other.seen.screen) ?? current;
  return flow[0] === current ? said(current.via.say, step, seen, voice) : [];
}
