import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import writeAtomically from "write-file-atomic";
import type { Project } from "../../manifest/project.js";
import { type Problem, warning } from "../../report/problem.js";
import { chapterFiles, findChapterFile } from "./chapter-file.js";

/** The file of a draft. It replaces no text but its own: when someone else writes there, the draft moves. */
export class DraftFile {
  /** Absent while nothing is on disk. */
  file?: string;
  readonly problems: Problem[] = [];
  /** What we last wrote or read there. */
  text?: string;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly project: Project,
    public id: string,
    /** The chapter that is continued, as it was. */
    private original?: { file: string; text: string },
  ) {
    this.file = original?.file;
    this.text = original?.text;
  }

  /** Without a text, the folder is put back as it was. Writes happen in the order of the calls. */
  write(text: string | undefined): Promise<void> {
    const written = this.queue.then(() => this.replace(text ?? this.original?.text));
    this.queue = written.catch(() => {});
    return written;
  }

  private async replace(text: string | undefined): Promise<void> {
    if (this.file !== undefined) await this.giveUpIfTaken(this.file);
    if (text === this.text) return;
    if (this.file === undefined) await this.create(text ?? "");
    else if (text !== undefined) await writeAtomically(this.path(this.file), text);
    else {
      await rm(this.path(this.file));
      this.file = undefined;
    }
    this.text = text;
  }

  private async giveUpIfTaken(file: string): Promise<void> {
    const onDisk = await readFile(this.path(file), "utf8").catch(() => undefined);
    const hasTwin = chapterFiles(this.project).some((each) => each.id === this.id && each.file !== file);
    if (onDisk === this.text && (!hasTwin || this.original)) return;
    if (onDisk === this.text) await rm(this.path(file));
    this.file = this.text = this.original = undefined;
  }

  private async create(text: string): Promise<void> {
    const wanted = this.id;
    let taken: string | undefined;
    for (let count = 2; this.file === undefined; count++) {
      const { file, exists } = findChapterFile(this.project, this.id);
      const created =
        !exists && (await writeFile(this.path(file), text, { flag: "wx" }).then(() => true, ignoreExisting));
      if (created) this.file = file;
      else [taken, this.id] = [taken ?? file, `${wanted}-${count}`];
    }
    if (taken === undefined) return;
    const message = `${taken} was written by someone else meanwhile, and is left as it is. The recording is in ${this.file}.`;
    this.problems.push(warning("CHAPTER_EXISTS", message, { file: this.file }));
  }

  private path(file: string): string {
    return join(this.project.root, file);
  }
}

function ignoreExisting(thrown: NodeJS.ErrnoException): false {
  if (thrown.code === "EEXIST") return false;
  throw thrown;
}
