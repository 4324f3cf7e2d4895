import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";

/** What the last project's `.env` has put into the environment. */
const loaded = new Map<string, string>();

/** Adds the variables of the project's `.env` that are not set already, in place of those that it added before. */
export function loadEnvFile(root: string): void {
  for (const [name, value] of loaded) if (process.env[name] === value) delete process.env[name];
  loaded.clear();
  for (const [name, value] of Object.entries(parseEnv(readEnvFile(join(root, ".env"))))) {
    if (name in process.env || !/^[A-Za-z_]\w*$/.test(name)) continue;
    process.env[name] = String(value);
    loaded.set(name, String(value));
  }
}

export function isFromEnvFile(name: string): boolean {
  return loaded.has(name);
}

function readEnvFile(path: string): string {
  try {
    // A Python environment is often a folder of this name.
    if (!statSync(path).isFile()) return "";
    const bytes = readFileSync(path);
    // Windows PowerShell's `>` writes UTF-16.
    const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
    return text.replaceAll("\r\n", "\n");
  } catch {
    return "";
  }
}
