// Tells a translator's new work from an older file that would undo newer work.
import { statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import * as z from "zod/mini";
import { readFormat, writeJson } from "../record/format.js";
import { stateFolder, statePath } from "../record/store.js";
import { Failure } from "../report/problem.js";
import type { Wording } from "./catalogue.js";
import { revisionHash, type Translation } from "./po.js";

/** By locale and context: the file that the translation was last imported from, and each text that it gave. */
const imports = z.record(z.string(), z.object({ file: z.string(), texts: z.array(z.string()) }));
const format = { noun: "list of imports", version: 1, shape: z.object({ imports }) };
const FILE = "strings.json";

export interface Pair {
  wording: Wording;
  translation: Translation;
}

export class ImportHistory {
  private readonly imports: z.infer<typeof imports>;

  /** `file` is the PO file's absolute path. */
  constructor(
    private readonly root: string,
    private readonly locale: string,
    private readonly file: string,
  ) {
    this.imports = readImports(root);
  }

  /** Whether the manifest has a translation that this file's translator never saw. */
  isOutdated(pair: Pair): boolean {
    const { wording, translation } = pair;
    const [current, offered] = [revisionHash(wording.translation), revisionHash(translation.text)];
    if (translation.base === current) return false;
    if (translation.base === offered) return true;
    if (wording.translation === undefined) return false;
    // A file may be corrected and imported again, with no new export between.
    const { file, texts = [] } = this.imports[this.key(pair)] ?? {};
    if (file === this.file && texts.at(-1) === current) return texts.includes(offered);
    if (translation.base !== undefined) return true;
    return statSync(this.file).mtimeMs < statSync(resolve(this.root, wording.file)).mtimeMs;
  }

  async save(pairs: Pair[]): Promise<void> {
    if (pairs.length === 0) return;
    for (const pair of pairs) {
      const earlier = this.imports[this.key(pair)];
      const texts = earlier?.file === this.file ? earlier.texts : [];
      this.imports[this.key(pair)] = {
        file: this.file,
        texts: [...texts, revisionHash(pair.translation.text)],
      };
    }
    const content = writeJson({ formatVersion: format.version, imports: this.imports });
    await writeFile(join(await stateFolder(this.root), FILE), content);
  }

  private key({ translation }: Pair): string {
    return `${this.locale} ${translation.context}`;
  }
}

/** Without the list, more entries count as outdated, and nothing is lost. */
function readImports(root: string): z.infer<typeof imports> {
  try {
    return readFormat(root, statePath(root, FILE), format)?.imports ?? {};
  } catch (cause) {
    if (cause instanceof Failure) return {};
    throw cause;
  }
}
