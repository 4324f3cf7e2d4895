import { inEdition, inStep } from "../manifest/positions.js";
import type { Project } from "../manifest/project.js";
import type { Annotation } from "../manifest/schema/shot.js";
import { namedBy } from "../manifest/targets.js";
import { fillText } from "../manifest/wording/fill.js";
import type { Subject } from "../output/subjects.js";
import { badgeText } from "../render/marks/badges.js";
import { buildProcedure, markName } from "../render/procedure/index.js";
import { error, type Problem, warning } from "../report/problem.js";
import { listPictures } from "./shots.js";

/** Words that name a kind of control or point at one, and so fit every badge of every picture. */
const filler = new RegExp(
  `^(?:${[
    "a|an|the|this|that|it|is|here|there|click|press|tap|see|above|below",
    "button|field|input|box|checkbox|textbox|icon|link|element|item|control|thing|label|text|legend|description",
    "todo|tbd|fixme|xxx|placeholder|lorem|ipsum",
    "按鈕|按钮|欄位|字段|圖示|图标|這裡|这里|按這裡|点击这里|ボタン|アイコン|ここ|ここをクリック",
  ].join("|")})$`,
);

function splitWords(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

function withoutFiller(text: string): string {
  return splitWords(text)
    .filter((word) => !filler.test(word))
    .join(" ");
}

function findLegendFault(
  annotation: Annotation,
  legend?: string,
  label?: string,
): [typeof error, string] | undefined {
  if (legend === undefined) {
    if (label === undefined || splitWords(label).length > 0) return undefined;
    return [error, "has no legend, and its element has no words on screen to stand in for one"];
  }
  if (legend !== label && !/\p{L}/u.test(withoutFiller(legend))) {
    return [error, `has the legend “${legend}”, which says nothing`];
  }
  if (legend === namedBy(annotation)?.testid && /[-_]/.test(legend)) {
    return [error, `has the test id “${legend}” for a legend`];
  }
  if (label !== undefined && withoutFiller(legend) === withoutFiller(label)) {
    return [warning, `has the legend “${legend}”, which only repeats the label on screen`];
  }
  return undefined;
}

export function reviewLegends({ manual }: Project, subject: Subject): Problem[] {
  const { chapter, edition, record } = subject;
  const performed = record ? buildProcedure(manual, chapter, edition, record).performed : [];
  return listPictures(subject).flatMap(({ planned, step, shot }) =>
    (step.annotate ?? []).flatMap((annotation, index) => {
      const legend =
        annotation.legend === undefined ? undefined : fillText(annotation.legend, manual, edition);
      const recorded = performed.find(({ id }) => id === planned.id)?.record;
      const verdict = findLegendFault(annotation, legend, shot && recorded && markName(recorded, index));
      if (!verdict) return [];
      const [problem, fault] = verdict;
      const message = `Badge ${badgeText(manual, index)} of ${planned.shot} ${fault}. Write a \`legend\` that tells the reader what it is for.`;
      const place = inStep(chapter, planned, "annotate", index, "legend", edition.locale);
      return [problem("REVIEW_EMPTY_LEGEND", message, { ...place, ...inEdition(edition) })];
    }),
  );
}
