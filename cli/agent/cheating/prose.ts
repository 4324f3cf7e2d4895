import { visit } from "unist-util-visit";
import type { Chapter } from "../../manifest/project.js";
import { fillProse } from "../../render/document/prose.js";
import type { Figure } from "../../render/document/tree.js";
import { error, type Problem } from "../../report/problem.js";

const STEPS = "{{steps}}";

/** A prose file is the chapter's whole page, so it can drop steps and pictures with no change to the YAML. */
export function compareProse(earlier: Chapter | undefined, chapter: Chapter): Problem[] {
  return Object.entries(chapter.prose).flatMap(([locale, { file, text }]) => {
    const shown = shownBy(text, chapter);
    if (shown.includes(STEPS)) return [];
    const lost = shownBy(earlier?.prose[locale]?.text ?? STEPS, chapter).filter(
      (part) => !shown.includes(part),
    );
    const place = { file, line: 1, column: 1, chapter: chapter.id };
    return lost.map((part) => error("SHOT_WEAKENED", `This prose keeps ${part} from the reader.`, place));
  });
}

/** Asks the renderer, since a placeholder in a code block or a heading is not filled in. */
function shownBy(markdown: string, { plan }: Chapter): string[] {
  const names = plan.flatMap(({ shot }) => shot ?? []);
  const figures = new Map(names.map((name) => [name, { type: "figure", alt: name } as Figure]));
  const shown: string[] = [];
  const steps = () => {
    shown.push(STEPS);
    return [];
  };
  const page = fillProse(markdown, { title: "", figures, legends: new Map(), steps });
  visit(page, "figure", ({ alt }: Figure) => void shown.push(`{{screenshot:${alt}}}`));
  return shown;
}
