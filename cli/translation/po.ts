import { type GetTextTranslations, po } from "gettext-parser";
import { cleanText, readText } from "../manifest/yaml/text-file.js";
import { hashContent } from "../record/hash.js";
import { fail } from "../report/problem.js";
import type { Wording } from "./catalogue.js";

const FORMAT = 1;
const FORMAT_HEADER = "X-Manualwright-Format";
const MAX_BYTES = 32 * 1024 * 1024;

export interface Translation {
  context: string;
  source: string;
  text: string;
  /** Marked by the translator as needing work. */
  fuzzy: boolean;
  line: number;
  /** The `revisionHash` of the translation that was exported. Absent when the file has lost its comments. */
  base?: string;
}

/** Translation tools keep an entry's extracted comments, so one of them says what the translator started from. */
const BASE_COMMENT = /\bmanualwright-base: (\w+)/;

export function revisionHash(translation = ""): string {
  return hashContent(translation).slice(0, 8);
}

export function messageContext({ owner, key }: Wording): string {
  return `${owner}:${key}`;
}

export function writePo(catalogue: Wording[], locale: string): string {
  const entries = catalogue.map((wording) => {
    const { source, translation = "", hint, reference } = wording;
    const msgctxt = messageContext(wording);
    const extracted = [hint, `manualwright-base: ${revisionHash(translation)}`].filter(Boolean).join("\n");
    return [
      msgctxt,
      {
        [source]: { msgctxt, msgid: source, msgstr: [translation], comments: { extracted, reference } },
      },
    ];
  });
  const headers = {
    Language: locale,
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=utf-8",
    "Content-Transfer-Encoding": "8bit",
    [FORMAT_HEADER]: String(FORMAT),
  };
  const table = { charset: "utf-8", headers, translations: Object.fromEntries(entries) };
  return `${po.compile(table, { foldLength: 0 }).toString().trimEnd()}\n`;
}

/** `file` is as the user named it, from `cwd`. Entries that are not translated yet are left out. */
export function readPo(cwd: string, file: string): { language?: string; translations: Translation[] } {
  const text = cleanText(readText(cwd, file, MAX_BYTES));
  const { headers = {}, translations } = parse(file, text);
  if (Number(headers[FORMAT_HEADER]) > FORMAT) {
    fail(
      "STRINGS_INVALID",
      `${file} is in format ${headers[FORMAT_HEADER]}, from a newer manualwright. Upgrade to read it.`,
      { file },
    );
  }
  const entries = Object.values(translations).flatMap((bySource) => Object.values(bySource));
  if (!entries.some(({ msgctxt }) => msgctxt)) {
    fail("STRINGS_INVALID", `${file} has no entries from \`strings --export\`.`, { file });
  }
  const lines = new Map(text.split("\n").map((line, index) => [line.trim(), index + 1]));
  return {
    language: headers.Language?.trim() || undefined,
    translations: entries
      .filter(({ msgid, msgstr }) => msgid && msgstr[0])
      .map(({ msgctxt = "", msgid, msgstr, comments }) => ({
        context: msgctxt,
        source: msgid,
        text: msgstr[0] ?? "",
        fuzzy: /\bfuzzy\b/.test(comments?.flag ?? ""),
        line: lines.get(`msgctxt "${msgctxt}"`) ?? 1,
        base: BASE_COMMENT.exec(comments?.extracted ?? "")?.[1],
      })),
  };
}

function parse(file: string, text: string): GetTextTranslations {
  const refuse = (reason: string, line = 1) =>
    fail("STRINGS_INVALID", `${file} is not a valid PO file: ${reason}`, { file, line, column: 1 });
  // The parser reads past an unclosed quote, and would take the next entry for the rest of the text.
  const odd = text
    .split("\n")
    .findIndex((line) => !/^\s*(#.*|(msg\w+(\[\d+\])?\s*)?"[^"\\]*(\\.[^"\\]*)*"\s*)?$/s.test(line));
  if (odd >= 0)
    refuse('this line is neither a comment nor quoted text. A quote inside text is written \\".', odd + 1);
  try {
    return po.parse(text, { validation: true });
  } catch (thrown) {
    return refuse((thrown as Error).message);
  }
}
