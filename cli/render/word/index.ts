import {
  Document,
  Footer,
  Header,
  type ISectionOptions,
  Packer,
  PageNumber,
  Paragraph,
  StyleLevel,
  TableOfContents,
  TextRun,
} from "docx";
import { estimatePageNumbersWith } from "docx/layout";
import type { Chunks } from "../../record/hash.js";
import type { Book } from "../document/book.js";
import { text } from "../document/tree.js";
import { paperLayout, startsPage } from "../paper.js";
import { writeBlocks, writeParagraph } from "./blocks.js";
import { imageRun } from "./figure.js";
import { createNumbering, type Numbering } from "./numbering.js";
import { repack } from "./repack.js";
import { TWIPS_PER_POINT } from "./styles.js";
import { documentLook } from "./template.js";

const LOGO_ROOM = { width: 200, height: 56 };

export async function writeWord(book: Book): Promise<Chunks> {
  const { width, height, margin, indent } = paperLayout(book.project);
  const twips = (points: number) => Math.round(points * TWIPS_PER_POINT);
  const page = {
    size: { width: twips(width), height: twips(height) },
    margin: {
      top: twips(margin.top),
      bottom: twips(margin.bottom),
      left: twips(margin.side),
      right: twips(margin.side),
    },
  };
  const numbering = createNumbering(book, twips(indent));
  const children = [...contents(book), ...chapters(book, numbering, twips(indent))];
  const document = new Document({
    title: book.title,
    creator: "manualwright",
    lastModifiedBy: "manualwright",
    ...(await documentLook(book)),
    numbering: { config: numbering.definitions() },
    // Otherwise the contents are empty until the reader agrees to update the document's fields.
    pageNumbers: estimatePageNumbersWith({ guess: true }),
    sections: [
      { properties: { page }, children: cover(book) },
      { properties: { page }, ...runningLines(book), children },
    ],
  });
  return repack(await Packer.toBuffer(document), book);
}

function cover(book: Book): Paragraph[] {
  const { logo, title, version } = book;
  const lines = [
    writeParagraph(book, [text(title)], { style: "Title" }),
    writeParagraph(book, [text(version ?? "")], { style: "Subtitle" }),
  ];
  if (!logo) return lines;
  const factor = Math.min(LOGO_ROOM.width / logo.width, LOGO_ROOM.height / logo.height);
  const image = imageRun(
    logo.png,
    { width: logo.width * factor, height: logo.height * factor },
    { name: "logo", description: title },
  );
  return [
    new Paragraph({
      style: "Picture",
      bidirectional: book.direction === "rtl" || undefined,
      children: [image],
    }),
    ...lines,
  ];
}

function runningLines(book: Book): Pick<ISectionOptions, "headers" | "footers"> {
  const title = writeParagraph(book, [text([book.title, book.version].filter(Boolean).join(" · "))], {
    style: "Header",
  });
  const number = new Paragraph({
    style: "Footer",
    alignment: "right",
    children: [new TextRun({ children: [PageNumber.CURRENT] })],
  });
  return {
    headers: { default: new Header({ children: [title] }) },
    footers: { default: new Footer({ children: [number] }) },
  };
}

/** Chapters are Heading 1 with or without sections, so sections borrow the third style of the contents. */
function contents(book: Book): ISectionOptions["children"] {
  const title = book.sentences.contents;
  return [
    writeParagraph(book, [text(title)], { style: "TOCHeading" }),
    new TableOfContents(title, {
      hyperlink: true,
      headingStyleRange: "1-2",
      stylesWithLevels: [new StyleLevel("Section", 3)],
    }),
  ];
}

function chapters(book: Book, numbering: Numbering, step: number): ISectionOptions["children"] {
  return book.pages.flatMap((page, index) => {
    const previous = book.pages[index - 1];
    const section = page.section === previous?.section ? undefined : page.section;
    const atTop = { spacing: { before: 0 } };
    const opening = startsPage(book.project, page, previous) ? { ...atTop, pageBreakBefore: true } : {};
    const title = { style: "Heading1", numbering: numbering.chapters, ...(section ? atTop : opening) };
    return [
      ...(section ? [writeParagraph(book, [text(section)], { style: "Section", ...opening })] : []),
      writeParagraph(book, [text(page.title)], title, page.anchor),
      ...writeBlocks(page.body.children, { book, numbering, left: 0, step }),
    ];
  });
}
