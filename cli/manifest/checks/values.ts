import { existsSync, statSync } from "node:fs";
import { posix, resolve } from "node:path";
import { listFolder } from "../folder.js";
import { limits } from "../limits.js";
import type { Mock } from "../schema/values.js";
import { advice, closestWord } from "../suggest.js";
import { validItems, type YamlCursor } from "../yaml/cursor.js";

const methods = ["GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"];

export function checkFileExists(file: string, place: YamlCursor, root: string): boolean {
  const path = resolve(root, file);
  if (existsSync(path) && statSync(path).isFile()) return true;
  const beside = listFolder(root, posix.dirname(file)).map((entry) => posix.normalize(entry.file));
  const inManifest = `manifest/${file}`;
  const suggestion = existsSync(resolve(root, inManifest))
    ? inManifest
    : closestWord(
        file,
        beside.filter((each) => each !== file),
      );
  const hint = suggestion === undefined ? "Paths start at the project folder." : advice(suggestion, []);
  place.error("FILE_MISSING", `There is no file "${file}". ${hint}`, { suggestion });
  return false;
}

export function checkPictureFile(file: string, place: YamlCursor, root: string): void {
  if (!checkFileExists(file, place, root) || statSync(resolve(root, file)).size <= limits.pictureBytes)
    return;
  place.error(
    "LIMIT_EXCEEDED",
    `"${file}" is over the limit of ${limits.pictureBytes / 1024 / 1024} MiB for a picture.`,
  );
}

export function checkRequest(pattern: string, place: YamlCursor): void {
  const [, method, address = ""] = /^(?:(\S+)\s+)?(\S+)$/.exec(pattern.trim()) ?? [];
  if (method !== undefined && method !== "*" && !methods.includes(method.toUpperCase())) {
    const suggestion = closestWord(method, methods);
    place.error("INVALID_VALUE", `There is no method "${method}". ${advice(suggestion, methods)}`, {
      suggestion,
    });
  } else if (!/^(\/|\*|https?:\/\/|\$\{)/i.test(address)) {
    const form = "a method, then a path from / or a whole URL, such as POST /api/items/*";
    place.error("INVALID_VALUE", `"${pattern}" is not a request pattern. Write ${form}.`);
  }
}

export function checkMocks(mocks: Mock[] | undefined, list: YamlCursor, root: string): void {
  for (const [{ request, json, file }, place] of validItems(mocks, list)) {
    checkRequest(request, place.below("request"));
    if (file === undefined) continue;
    if (json === undefined) checkFileExists(file, place.below("file"), root);
    else place.below("file").error("INVALID_VALUE", 'A mock answers with "json" or with "file", not both.');
  }
}
