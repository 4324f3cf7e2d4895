import { type INumberingOptions, type IRunStylePropertiesOptions, LevelFormat } from "docx";
import type { List } from "mdast";
import type { Book } from "../document/book.js";
import { accentInk } from "./styles.js";

/** Of a chapter's number, in twips. */
const DIGIT_WIDTH = 210;

type Definition = INumberingOptions["config"][number];

/** A list as a paragraph names it. Word starts counting again for each new instance. */
export interface Counter {
  reference: string;
  level: number;
  instance: number;
}

/** The lists of one document. `left` is where the text of an item begins, in twips. */
export function createNumbering(book: Book, hanging: number) {
  const definitions = new Map<string, Definition>();
  let instance = 0;
  const counter = (
    reference: string,
    level: Partial<Definition["levels"][number]>,
    left: number,
    run: IRunStylePropertiesOptions,
  ): Counter => {
    const style = {
      run,
      paragraph: { indent: { left, hanging: reference === "chapters" ? left : hanging } },
    };
    definitions.set(reference, {
      reference,
      levels: [{ level: 0, format: LevelFormat.DECIMAL, ...level, style }],
    });
    return { reference, level: 0, instance: ++instance };
  };
  const accent = { bold: true, color: accentInk(book) };
  const badges =
    book.project.manual.theme?.badges === "numbers" ? LevelFormat.DECIMAL : LevelFormat.UPPER_LETTER;
  return {
    chapters: counter(
      "chapters",
      { text: "%1" },
      hanging + DIGIT_WIDTH * (String(book.pages.length).length - 1),
      accent,
    ),
    legend: (left: number) => counter(`legend-${left}`, { format: badges, text: "(%1)" }, left, accent),
    list: ({ ordered, start }: List, left: number) =>
      ordered
        ? counter(`steps-${left}-${start ?? 1}`, { text: "%1.", start: start ?? 1 }, left, { bold: true })
        : counter(`bullets-${left}`, { format: LevelFormat.BULLET, text: "•" }, left, {}),
    definitions: () => [...definitions.values()],
  };
}

export type Numbering = ReturnType<typeof createNumbering>;
