import { readFileSync } from "node:fs";
import { relative, sep } from "node:path";
import * as z from "zod/mini";
import type { $ZodType } from "zod/v4/core";
import { command } from "../report/next.js";
import { fail } from "../report/problem.js";
import { type Content, isMap } from "./hash.js";

/** A kind of JSON file that we write and read back. */
export interface Format<Value> {
  /** As a message calls it, such as "lock". */
  noun: string;
  version: number;
  shape: $ZodType<Value>;
}

/** A file to write, or without `content` to remove. `path` is absolute. */
export interface Change {
  path: string;
  content?: Content;
}

/** A path as problems and results give it. */
export function fromRoot(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, "/");
}

/** Undefined when there is no such file. `remedy` is the command that makes a damaged one again. */
export function readFormat<Value>(
  root: string,
  path: string,
  { noun, version, shape }: Format<Value>,
  remedy: string = command("run", "--force"),
): Value | undefined {
  const text = readText(path);
  if (text === undefined) return undefined;
  const place = { file: fromRoot(root, path), line: 1, column: 1 };
  const data = parseJson(text);
  if (isMap(data) && Number(data.formatVersion) > version) {
    const message = `This ${noun} has format version ${data.formatVersion}, which is newer than the ${version} that this manualwright reads. Upgrade manualwright.`;
    fail("FORMAT_NEWER", message, { ...place, next: ["npm install manualwright@latest"] });
  }
  const parsed = z.safeParse(shape, data);
  if (parsed.success) return parsed.data;
  const lines = text.split(/\r?\n/);
  const mark = lines.findIndex((line) => /^(<{7}|={7}|>{7})( |$)/.test(line));
  if (mark < 0) fail("FILE_DAMAGED", `This ${noun} is damaged. Make it again.`, { ...place, next: [remedy] });
  const message = `This ${noun} holds merge-conflict marks. Take either side of the conflict, or make it again.`;
  return fail("MERGE_CONFLICT", message, { ...place, line: mark + 1, source: lines[mark], next: [remedy] });
}

function readText(path: string): string | undefined {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    return code === "ENOENT" || code === "ENOTDIR" ? undefined : "";
  }
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** In place and in document order. A reviver of `JSON.parse` does the same at several times the cost. */
export function replaceUnder(
  value: unknown,
  keys: string[],
  replace: (part: unknown, key: string) => unknown,
): void {
  if (!isNested(value)) return;
  for (const [key, part] of Object.entries(value)) {
    if (keys.includes(key)) Object.assign(value, { [key]: replace(part, key) });
    else replaceUnder(part, keys, replace);
  }
}

/** JSON for a diff: whatever is short, or is a map of plain values, takes one line. */
export function writeJson(value: unknown): string {
  return `${layOut(JSON.parse(JSON.stringify(value)), "")}\n`;
}

function layOut(value: unknown, indent: string): string {
  if (!isNested(value)) return JSON.stringify(value);
  const parts = Object.entries(value).map(
    ([key, part]) => (Array.isArray(value) ? "" : `${JSON.stringify(key)}: `) + layOut(part, `${indent}  `),
  );
  const line = Array.isArray(value)
    ? `[${parts.join(", ")}]`
    : `{ ${parts.join(", ")} }`.replace(/^{ +}/, "{}");
  const flat = !Object.values(value).some(isNested);
  const fits = line.length <= 100 && (flat || !Array.isArray(value));
  if (indent !== "" && !line.includes("\n") && (fits || (flat && isMap(value)))) return line;
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  return `${open}\n${parts.map((part) => `${indent}  ${part}`).join(",\n")}\n${indent}${close}`;
}

function isNested(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}
