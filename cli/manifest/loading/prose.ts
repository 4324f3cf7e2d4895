import { error, Failure, type Problem, warning } from "../../report/problem.js";
import type { DeclaredNames } from "../checks/known.js";
import { proseProblems } from "../checks/prose.js";
import { meantLocale } from "../checks/words.js";
import { listFolder } from "../folder.js";
import type { Chapter, PlannedStep } from "../project.js";
import { advice, closestWord } from "../suggest.js";
import { cleanText } from "../yaml/text-file.js";

export interface ProseFile {
  file: string;
  locale: string;
  id: string;
}

/** The files in manifest/prose, and a problem for each that no chapter would ever use. */
export function listProse({ root, locales, chapters }: DeclaredNames): {
  files: ProseFile[];
  problems: Problem[];
} {
  const files = listFolder(root, "manifest/prose").flatMap(({ file: folder, stem: locale }) =>
    listFolder(root, folder, /\.(md|markdown)$/i).map(({ file, stem: id }) => ({ file, locale, id })),
  );
  const problems = files.flatMap(({ file, locale, id }) => {
    const position = { file, line: 1, column: 1 };
    if (locales && !locales.includes(locale)) {
      const suggestion = meantLocale(locale, locales);
      const message = `"${locale}" is not one of the manual's locales. ${advice(suggestion, locales)}`;
      return [(suggestion ? error : warning)("UNKNOWN_LOCALE", message, { ...position, suggestion })];
    }
    if (chapters.includes(id)) return [];
    const suggestion = closestWord(id.replace(/^\d+-/, ""), chapters);
    const message = `This prose is never used, as there is no chapter "${id}". ${advice(suggestion, chapters)}`;
    return [(suggestion ? error : warning)("UNKNOWN_REFERENCE", message, { ...position, suggestion })];
  });
  return { files, problems };
}

export function readProse(
  files: ProseFile[],
  known: DeclaredNames,
  plan?: PlannedStep[],
): { prose: Chapter["prose"]; problems: Problem[] } {
  const prose: Chapter["prose"] = {};
  const problems = files.flatMap(({ file, locale }) => {
    try {
      const text = cleanText(known.read(file));
      prose[locale] = { file, text };
      return proseProblems(file, text, known, plan).map((problem) => ({ ...problem, locale }));
    } catch (thrown) {
      if (thrown instanceof Failure) return thrown.problems;
      throw thrown;
    }
  });
  return { prose, problems };
}
