import stringWidth from "string-width";
import type { Project } from "../manifest/project.js";
import type { Entry, Figure } from "./document/tree.js";
import type { Size } from "./marks/geometry.js";

/** A page of the PDF and Word files, in points. */
export interface Paper extends Size {
  margin: { side: number; top: number; bottom: number };
  /** How far a numbered step's text and pictures stand from the margin. */
  indent: number;
}

const sizes = { A4: { width: 595.3, height: 841.9 }, Letter: { width: 612, height: 792 } };

/** Under the screen's 0.75, so that text in a small picture is no larger than the text around it. */
const POINTS_PER_CSS_PIXEL = 0.5;

/** Kept free on a picture's page for a heading, the step and the caption. */
const ROOM_FOR_TEXT = 150;

export function paperLayout({ manual }: Project): Paper {
  return { ...sizes[manual.theme?.paper ?? "A4"], margin: { side: 60, top: 70, bottom: 60 }, indent: 26 };
}

/** Whether a chapter starts a page. The first always does; the others run on unless `theme.newPage` says otherwise. */
export function startsPage({ manual }: Project, chapter: Entry, previous: Entry | undefined): boolean {
  const unit = manual.theme?.newPage;
  return !previous || unit === "chapter" || (unit === "section" && chapter.section !== previous.section);
}

/**
 * The size in points at which a picture of `size` CSS pixels is printed. `legendHeight` is in points; a long
 * legend leaves the picture at least a third of the page.
 */
export function printedSize(project: Project, size: Size, legendHeight = 0): Size {
  const { width, height, margin, indent } = paperLayout(project);
  const pageRoom = height - margin.top - margin.bottom;
  const room = Math.max(pageRoom / 3, pageRoom - ROOM_FOR_TEXT - legendHeight);
  const factor = Math.min(
    POINTS_PER_CSS_PIXEL,
    (width - 2 * margin.side - indent) / size.width,
    room / size.height,
  );
  return { width: size.width * factor, height: size.height * factor };
}

const LEGEND_LINE = { height: 20, letters: 75 };

export function printedFigure(project: Project, { picture, legend }: Figure): Size {
  const lines = legend.reduce((sum, entry) => sum + Math.ceil(stringWidth(entry) / LEGEND_LINE.letters), 0);
  const size = { width: picture.width / picture.scale, height: picture.height / picture.scale };
  return printedSize(project, size, lines * LEGEND_LINE.height);
}
