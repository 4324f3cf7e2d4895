import { createHash } from "node:crypto";
import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";

/** Content that is too large to keep in memory. Each call gives it again, in pieces. */
export type Chunks = () => Iterable<Uint8Array | string>;
export type Content = Uint8Array | string | Chunks;

const CHUNK_BYTES = 4 * 1024 * 1024;

export function chunksIn(content: Content): Iterable<Uint8Array | string> {
  return typeof content === "function" ? content() : [content];
}

/** Text hashes the same with CRLF or a byte-order mark, which a checkout or an editor may add unasked. */
export function hashContent(content: Content): string {
  const [asBytes, asText] = [createHash("sha256"), createHash("sha256")];
  let isText = true;
  // A CR that ends a chunk waits for the next, which may begin with its LF.
  let held: string | undefined;
  for (const chunk of chunksIn(content)) {
    const bytes =
      typeof chunk === "string"
        ? Buffer.from(chunk)
        : Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    asBytes.update(bytes);
    isText &&= !bytes.includes(0);
    if (!isText) continue;
    const latin1 = bytes.toString("latin1");
    const text = (held === undefined ? latin1.replace(/^\xEF\xBB\xBF/, "") : held + latin1).replaceAll(
      "\r\n",
      "\n",
    );
    held = text.endsWith("\r") ? "\r" : "";
    asText.update(held ? text.slice(0, -1) : text, "latin1");
  }
  return (isText ? asText.update(held ?? "") : asBytes).digest("hex").slice(0, 24);
}

/** Undefined when there is no file to read. */
export function hashFile(path: string): string | undefined {
  try {
    return hashContent(statSync(path).size > CHUNK_BYTES ? () => readChunks(path) : readFileSync(path));
  } catch {
    return undefined;
  }
}

function* readChunks(path: string): Generator<Uint8Array> {
  const file = openSync(path, "r");
  const buffer = Buffer.alloc(CHUNK_BYTES);
  try {
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer))
      yield buffer.subarray(0, size);
  } finally {
    closeSync(file);
  }
}

/** The order of an object's keys does not count. */
export function hashValue(value: unknown): string {
  return hashContent(JSON.stringify([value], (_key, part) => (isMap(part) ? sortKeys(part) : part)));
}

export function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** By code unit, which unlike `localeCompare` is the same on every machine. */
export function sortKeys<Value>(map: Record<string, Value>): Record<string, Value> {
  return Object.fromEntries(Object.entries(map).sort(([a], [b]) => (a < b ? -1 : 1)));
}
