import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import type { Project } from "../manifest/project.js";
import { command } from "../report/next.js";
import { Failure, fail } from "../report/problem.js";
import { createCatalogue, type Wording } from "./catalogue.js";
import { matchTranslations } from "./match.js";
import { readPo, revisionHash, writePo } from "./po.js";

export interface Exported {
  locale: string;
  strings: number;
  untranslated: number;
  file?: string;
  /** The PO text, when no file was named. */
  text?: string;
}

interface Destination {
  cwd: string;
  file?: string;
  force?: boolean;
}

export async function exportStrings(
  project: Project,
  locale: string,
  { cwd, file, force }: Destination,
): Promise<Exported> {
  const catalogue = createCatalogue(project, locale);
  const text = writePo(catalogue, locale);
  const untranslated = catalogue.filter(({ translation }) => !translation).length;
  const counts = { locale, strings: catalogue.length, untranslated };
  if (file === undefined) return { ...counts, text };
  const path = resolve(cwd, file);
  if (!force && existsSync(path) && hasUnimportedText(catalogue, cwd, file)) {
    fail(
      "STRINGS_NOT_IMPORTED",
      `${file} holds text that the manifests do not. Import it first, or overwrite it with --force.`,
      {
        file,
        next: [command("strings", "--import", file)],
      },
    );
  }
  await mkdir(dirname(path), { recursive: true });
  await writeFileAtomic(path, text);
  return { ...counts, file };
}

function hasUnimportedText(catalogue: Wording[], cwd: string, file: string): boolean {
  try {
    const { pairs, stale } = matchTranslations(catalogue, readPo(cwd, file).translations);
    const kept = new Set(catalogue.map(({ translation }) => translation));
    return (
      stale.some(({ text }) => !kept.has(text)) ||
      pairs.some(
        ({ wording, translation }) =>
          wording.translation !== translation.text && translation.base !== revisionHash(translation.text),
      )
    );
  } catch (thrown) {
    if (thrown instanceof Failure) return true;
    throw thrown;
  }
}
