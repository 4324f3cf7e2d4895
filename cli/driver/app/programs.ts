import { statSync } from "node:fs";
import { resolve } from "node:path";

/** Where a shell would find a program. Windows also looks in the working directory, and adds the endings of PATHEXT. */
export function findProgram(
  name: string,
  { env = process.env, cwd = process.cwd(), platform = process.platform } = {},
): string | undefined {
  const windows = platform === "win32";
  const path = (env.PATH ?? env.Path ?? "").split(windows ? ";" : ":").filter(Boolean);
  const folders = /[\\/]/.test(name) ? [cwd] : windows ? [cwd, ...path] : path;
  const endings = windows ? (env.PATHEXT ?? ".COM;.EXE;.BAT;.CMD").toLowerCase().split(";") : [];
  return folders
    .flatMap((folder) => [...endings, ""].map((ending) => resolve(cwd, folder, name + ending)))
    .find(isFile);
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
