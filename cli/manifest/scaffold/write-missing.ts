import { appendFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

export interface Written {
  written: string[];
  /** Files that were there already with other content, and so are the user's own. */
  kept: string[];
}

/** Writes those of the files, given by path from `root`, that are not there yet. */
export async function writeMissing(root: string, files: Record<string, string>): Promise<Written> {
  const outcome: Written = { written: [], kept: [] };
  for (const [file, text] of Object.entries(files)) {
    const path = join(root, file);
    if (await create(path, text)) outcome.written.push(file);
    else if ((await readFile(path, "utf8").catch(() => undefined)) !== text) outcome.kept.push(file);
  }
  return outcome;
}

/** Adds `.env` to the project's `.gitignore`, unless a line there names it already. */
export async function ignoreEnvFile(root: string): Promise<Written> {
  const path = join(root, ".gitignore");
  const text = await readFile(path, "utf8").catch(() => "");
  if (/^\uFEFF?(!?\/?|\*\*\/)\*?\.env\*?\s*$/m.test(text)) return { written: [], kept: [] };
  const end = text.includes("\r\n") ? "\r\n" : "\n";
  await appendFile(path, `${/(^|\n)$/.test(text) ? "" : end}.env${end}`);
  return { written: [".gitignore"], kept: [] };
}

async function create(path: string, text: string): Promise<boolean> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text, { flag: "wx" });
    return true;
  } catch (thrown) {
    const { code } = thrown as NodeJS.ErrnoException;
    if (code === "EEXIST" || code === "ENOTDIR") return false;
    throw thrown;
  }
}
