import { BorderStyle, type IParagraphStyleOptions, type IStylesOptions, ShadingType } from "docx";
import { readableOn } from "../colour.js";
import type { Book } from "../document/book.js";
import { eastAsianFonts, themeFamilies } from "../fonts.js";

export const TWIPS_PER_POINT = 20;
const SOFT_INK = "56606E";
export const RULE = { style: BorderStyle.SINGLE, size: 4, color: "DDE1E6" };

export const calloutColours = {
  note: { ink: "175CD3", fill: "EFF5FF" },
  tip: { ink: "067647", fill: "EDFAF2" },
  warning: { ink: "A34207", fill: "FFF7E8" },
};

export function accentInk(book: Book): string {
  return readableOn("#ffffff", book.accent).slice(1);
}

export function documentLanguage({ edition: { locale }, direction }: Book) {
  return {
    value: locale,
    eastAsia: eastAsianFonts(locale).length > 0 ? regional(locale) : undefined,
    bidirectional: direction === "rtl" ? locale : undefined,
  };
}

/** Run sizes are in half points, and spacing is in twips. */
export function documentStyles(book: Book): IStylesOptions {
  const latin = themeFamilies(book.project)[0] ?? "Arial";
  const [eastAsia] = eastAsianFonts(book.edition.locale);
  const language = documentLanguage(book);
  const heading = (level: number, size: number) => ({
    run: { size, bold: true, color: "1C222B" },
    paragraph: {
      keepNext: true,
      keepLines: true,
      outlineLevel: level - 1,
      spacing: { before: 280, after: 100 },
    },
  });
  const chapter = heading(1, 38);
  return {
    default: {
      document: {
        run: {
          font: { ascii: latin, hAnsi: latin, cs: latin, eastAsia },
          size: 20,
          color: "1C222B",
          language,
        },
        paragraph: { spacing: { after: 130, line: 276, lineRule: "auto" } },
      },
      title: {
        run: { size: 64, bold: true },
        paragraph: {
          spacing: { before: 3000, after: 360 },
          border: { bottom: { ...RULE, size: 24, space: 18, color: book.accent.slice(1) } },
        },
      },
      heading1: {
        ...chapter,
        paragraph: {
          ...chapter.paragraph,
          spacing: { before: 560, after: 240 },
          border: { bottom: { ...RULE, space: 6 } },
        },
      },
      heading2: heading(2, 28),
      heading3: heading(3, 23),
      heading4: heading(4, 20),
      heading5: heading(5, 20),
      heading6: heading(6, 20),
      caption: {
        run: { size: 18, color: SOFT_INK, italics: false },
        paragraph: { keepLines: true, spacing: { after: 100 } },
      },
      hyperlink: { run: { color: accentInk(book), underline: {} } },
    },
    paragraphStyles: [...ownStyles(book), ...calloutStyles(book)].map((style) => ({
      basedOn: "Normal",
      quickFormat: true,
      ...style,
    })),
  };
}

/** Word knows East Asian languages by region: zh-TW, not zh-Hant. */
function regional(locale: string): string {
  const { language, region } = new Intl.Locale(locale).maximize();
  return `${language}-${region}`;
}

function ownStyles(book: Book): IParagraphStyleOptions[] {
  // Word writes the lines of the contents itself, so their direction has to be in their styles.
  const directed = { bidirectional: book.direction === "rtl" || undefined };
  const margin = { run: { size: 17, color: SOFT_INK }, paragraph: { spacing: { after: 0 } } };
  return [
    { id: "Subtitle", name: "Subtitle", run: { size: 26, color: SOFT_INK } },
    {
      id: "TOCHeading",
      name: "TOC Heading",
      run: { size: 38, bold: true },
      paragraph: { spacing: { after: 300 } },
    },
    { id: "TOC1", name: "toc 1", paragraph: { ...directed, spacing: { before: 60, after: 80 } } },
    { id: "TOC2", name: "toc 2", paragraph: { ...directed, indent: { left: 760 }, spacing: { after: 60 } } },
    {
      id: "TOC3",
      name: "toc 3",
      run: { bold: true, color: accentInk(book) },
      paragraph: { ...directed, keepNext: true, spacing: { before: 240, after: 60 } },
    },
    {
      id: "Section",
      name: "Section",
      run: { size: 19, bold: true, color: accentInk(book) },
      paragraph: { keepNext: true, spacing: { before: 560, after: 60 } },
    },
    { id: "ListNumber", name: "List Number" },
    { id: "ListBullet", name: "List Bullet", paragraph: { spacing: { after: 70 } } },
    {
      id: "Picture",
      name: "Picture",
      paragraph: { keepNext: true, spacing: { before: 80, after: 90, line: 240, lineRule: "auto" } },
    },
    {
      id: "Legend",
      name: "Legend",
      run: { size: 19 },
      paragraph: { keepLines: true, spacing: { after: 50 } },
    },
    { id: "Quote", name: "Quote", run: { color: SOFT_INK } },
    {
      id: "Code",
      name: "Code",
      run: { font: "Courier New", size: 19 },
      paragraph: { shading: { type: ShadingType.CLEAR, fill: "EEF0F3" } },
    },
    { id: "Header", name: "header", ...margin },
    { id: "Footer", name: "footer", ...margin },
  ];
}

function calloutStyles(book: Book): IParagraphStyleOptions[] {
  return Object.entries(calloutColours).map(([kind, { ink, fill }]) => {
    const padding = { style: BorderStyle.SINGLE, size: 4, space: 5, color: fill };
    const bar = { style: BorderStyle.SINGLE, size: 18, space: 8, color: ink };
    const border = { top: padding, bottom: padding, [book.direction === "rtl" ? "right" : "left"]: bar };
    const paragraph = {
      keepLines: true,
      border,
      shading: { type: ShadingType.CLEAR, fill },
      spacing: { before: 200, after: 200 },
      contextualSpacing: true,
    };
    return { id: kind, name: kind.replace(/^./, (letter) => letter.toUpperCase()), paragraph };
  });
}
