import { mkdir, readFile, rm, rmdir, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { escapePath, glob } from "tinyglobby";
import { isOrdinaryFileIn } from "../../manifest/paths.js";
import type { Step, StepOf } from "../../manifest/schema/step.js";

/** Bytes of files that the page hands over for one upload. */
export const MAX_UPLOAD = 32 * 1024 * 1024;
const FOLDER = "manifest/files";

function plainName(name: string): string {
  return name.replace(/[/\\:*?"<>|\p{Cc}]|^\./gu, "_");
}

function setFiles(step: StepOf<"upload">, files: string[]): void {
  step.file = files.length > 1 ? files : (files[0] ?? step.file);
}

/** Keeps the files that the user uploads in the project, so that a replay has them. It overwrites none. */
export class Uploads {
  private readonly copies: string[] = [];
  private readonly filled = new Set<string>();

  constructor(private readonly root: string) {}

  /** A page gives names only. Until their content has come, they stand for files in our folder. */
  expect(step: Step): void {
    if (step.action === "upload")
      setFiles(
        step,
        [step.file].flat().map((name) => `${FOLDER}/${plainName(name)}`),
      );
  }

  async fill(step: Step | undefined, contents: { name: string; base64: string }[]): Promise<void> {
    if (step?.action !== "upload") return;
    const files: string[] = [];
    for (const { name, base64 } of contents) files.push(await this.keep(name, Buffer.from(base64, "base64")));
    setFiles(step, files);
    for (const file of files) this.filled.add(file);
  }

  /** The path of a file of the project with this name and content. Without content, the name decides. */
  private async keep(name: string, bytes?: Buffer): Promise<string> {
    const ignore = ["**/node_modules/**", "output/**"];
    const namesakes = await glob(`**/${escapePath(plainName(name))}`, {
      cwd: this.root,
      ignore,
      deep: 4,
      followSymbolicLinks: false,
    });
    for (const file of namesakes.sort())
      if (!bytes || bytes.equals(await readFile(join(this.root, file)))) return file;
    let file = `${FOLDER}/${plainName(name)}`;
    for (let copy = 2; namesakes.includes(file); copy++) file = `${FOLDER}/${copy}/${plainName(name)}`;
    const path = join(this.root, file);
    if (!bytes) return file;
    await mkdir(dirname(path), { recursive: true });
    if (!isOrdinaryFileIn(this.root, dirname(path))) return file;
    await writeFile(path, bytes, { flag: "wx" });
    this.copies.push(file);
    return file;
  }

  /**
   * Looks in the project for a file that was too large to hand over, or whose page left at once. Removes the copies
   * for steps that were undone.
   */
  async conclude(steps: Step[]): Promise<void> {
    const uploads = steps.filter((step) => step.action === "upload");
    for (const step of uploads.filter((each) => ![each.file].flat().every((file) => this.filled.has(file))))
      setFiles(step, await Promise.all([step.file].flat().map((file) => this.keep(basename(file)))));
    const used = uploads.flatMap(({ file }) => file);
    for (const file of this.copies.filter((each) => !used.includes(each))) {
      await rm(join(this.root, file), { force: true });
      await rmdir(dirname(join(this.root, file))).catch(() => {});
    }
  }
}
