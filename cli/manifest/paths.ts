import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

/** With links followed, also for a path whose last parts do not exist yet. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
  }
}

export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Hidden files are where keys are kept: .env, .git, and the saved sign-ins in .manualwright. */
export function isOrdinaryFileIn(folder: string, path: string): boolean {
  const inside = relative(realPath(folder), realPath(path));
  return !isAbsolute(inside) && !/(^|[\\/])\./.test(inside);
}
