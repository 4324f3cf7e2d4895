import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Code } from "../../report/codes.js";
import { fail, type Position } from "../../report/problem.js";
import { limits } from "../limits.js";

/** Gives the text of a file of the project, or throws a Failure. */
export type ReadText = (file: string) => string;

/** A file's text as saved, with any byte-order mark. A Failure names the cause when it is not text. */
export function readText(root: string, file: string, maxBytes: number = limits.fileBytes): string {
  const refuse = (code: Code, reason: string, line = 1): never =>
    fail(code, `${file} ${reason}`, { file, line, column: 1 });
  const bytes = readBytes(resolve(root, file), maxBytes, refuse);
  if (bytes.includes(0) || ["fffe", "feff"].includes(bytes.toString("hex", 0, 2))) {
    refuse("FILE_UNREADABLE", "is saved as UTF-16, or is not text. Save it as UTF-8.");
  }
  const text = bytes.toString();
  if (isUtf8(bytes)) return text;
  const { line } = positionIn(file, text, text.indexOf("\ufffd"));
  return refuse("FILE_UNREADABLE", "is saved in an encoding other than UTF-8. Save it as UTF-8.", line);
}

function readBytes(path: string, maxBytes: number, refuse: (code: Code, reason: string) => never): Buffer {
  let size: number | undefined;
  try {
    const stats = statSync(path);
    size = stats.isFile() ? stats.size : undefined;
    if (size !== undefined && size <= maxBytes) return readFileSync(path);
  } catch (thrown) {
    return refuse("FILE_UNREADABLE", `cannot be read: ${(thrown as Error).message.split(",")[0]}.`);
  }
  if (size === undefined) return refuse("FILE_UNREADABLE", "is not a file.");
  return refuse("LIMIT_EXCEEDED", `has ${size} bytes, and the limit is ${maxBytes / 1024 / 1024} MiB.`);
}

/** The same text whichever system saved it. */
export function cleanText(text: string): string {
  return text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}

export function positionIn(file: string, text: string, offset: number): Position & { source: string } {
  const lines = text.slice(0, offset).split("\n");
  const column = (lines.at(-1)?.length ?? 0) + 1;
  const end = text.indexOf("\n", offset);
  return {
    file,
    line: lines.length,
    column,
    source: text.slice(offset - column + 1, end < 0 ? undefined : end),
  };
}
