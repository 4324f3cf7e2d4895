import { ImageRun, Paragraph, SimpleField } from "docx";
import { textDirection } from "../document/direction.js";
import type { Figure } from "../document/tree.js";
import type { Size } from "../marks/geometry.js";
import { printedFigure } from "../paper.js";
import type { BlockContext } from "./blocks.js";
import { picturePlaceholder } from "./repack.js";
import { textRuns } from "./runs.js";
import { accentInk, RULE } from "./styles.js";

const PIXELS_PER_POINT = 96 / 72;
const HAIRLINE_IN_EMUS = 6350;

export function imageRun(
  png: Uint8Array,
  points: Size,
  alt: { name: string; description: string },
  framed = false,
): ImageRun {
  return new ImageRun({
    type: "png",
    data: png,
    transformation: { width: points.width * PIXELS_PER_POINT, height: points.height * PIXELS_PER_POINT },
    altText: alt,
    outline: framed
      ? { type: "solidFill", solidFillType: "rgb", value: RULE.color, width: HAIRLINE_IN_EMUS }
      : undefined,
  });
}

/** Every paragraph but the last keeps with the next, so a page never breaks between a picture and its legend. */
export function figureParagraphs(
  figure: Figure,
  { book, numbering, left, step, keepNext }: BlockContext,
): Paragraph[] {
  const { picture, legend, subject } = figure;
  const direction = textDirection(legend.join(" ") || subject, book.direction);
  const common = { indent: { left }, bidirectional: direction === "rtl" || undefined };
  const ending = (last: boolean) => (last ? { spacing: { after: 260 }, keepNext } : { keepNext: true });
  const image = imageRun(
    picturePlaceholder(book, figure),
    printedFigure(book.project, figure),
    { name: picture.name, description: figure.alt },
    true,
  );
  const caption = [
    ...textRuns(`${book.sentences.figure} `, direction),
    new SimpleField("SEQ Figure \\* ARABIC", String(book.figureNumbers.get(figure))),
    ...textRuns(`\u2002${subject}`, direction),
  ];
  const above = [
    new Paragraph({ ...common, style: "Picture", keepNext: true, children: [image] }),
    new Paragraph({ ...common, ...ending(legend.length === 0), style: "Caption", children: caption }),
  ];
  if (legend.length === 0) return above;
  if (figure.legendInline) {
    const children = legend.flatMap((entry, index) => [
      ...textRuns(`${index > 0 ? "\u2003" : ""}(${figure.badges[index]})\u00a0`, direction, {
        bold: true,
        color: accentInk(book),
      }),
      ...textRuns(entry, direction),
    ]);
    return [...above, new Paragraph({ ...common, ...ending(true), style: "Legend", children })];
  }
  const badges = numbering.legend(left + step);
  return [
    ...above,
    ...legend.map(
      (entry, index) =>
        new Paragraph({
          ...ending(index === legend.length - 1),
          style: "Legend",
          bidirectional: common.bidirectional,
          numbering: badges,
          children: textRuns(entry, direction),
        }),
    ),
  ];
}
