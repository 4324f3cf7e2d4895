import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { command } from "../../report/next.js";
import { fail } from "../../report/problem.js";
import { type Change, fromRoot, readFormat, replaceUnder } from "../format.js";
import { hashContent, isMap } from "../hash.js";

const FILE = "record.json";
const format = {
  noun: "Record",
  version: 1,
  shape: z
    .object({ checksum: z.string(), content: z.unknown() })
    .check(z.refine(({ checksum, content }) => checksum === hashContent(JSON.stringify(content ?? null)))),
};

/** The files of a folder that holds one value as JSON, and each picture in it as a PNG named by its hash. */
export function packJsonFolder(folder: string, value: object): Change[] {
  const files = new Map<string, Uint8Array | string>();
  // The holder is replaced, as a Buffer turns itself into a long list of numbers before a replacer sees it.
  const text = JSON.stringify(value, (_key, part) => {
    if (!isMap(part) || !(part.png instanceof Uint8Array)) return part;
    const hash = hashContent(part.png);
    files.set(`${hash}.png`, part.png);
    return { ...part, png: { $png: hash } };
  });
  files.set(
    FILE,
    `{"formatVersion":${format.version},"checksum":"${hashContent(text)}","content":${text}}\n`,
  );
  const names = new Set([...files.keys(), ...(existsSync(folder) ? readdirSync(folder) : [])]);
  return [...names].map((name) => ({ path: join(folder, name), content: files.get(name) }));
}

/** Undefined when there is none; a Failure when it is damaged or newer. */
export function unpackJsonFolder<Value>(root: string, folder: string, pictures: boolean): Value | undefined {
  const stored = readFormat(root, join(folder, FILE), format, command("run"));
  replaceUnder(stored?.content, ["png"], (part) => {
    if (!isMap(part) || !/^[\da-f]+$/.test(String(part.$png))) return part;
    return pictures ? readPicture(root, folder, String(part.$png)) : undefined;
  });
  return stored?.content as Value | undefined;
}

function readPicture(root: string, folder: string, hash: string): Uint8Array {
  const path = join(folder, `${hash}.png`);
  const png = existsSync(path) ? readFileSync(path) : undefined;
  if (png && hashContent(png) === hash) return png;
  const details = { file: fromRoot(root, path), next: [command("run")] };
  return fail("FILE_DAMAGED", "This picture of a Record is damaged. Make it again.", details);
}
