import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "./document/tree.js";

/** A temporary folder that holds a manual's pictures during a build, so that memory does not. */
export class PictureFolder {
  private path: string | undefined;
  private count = 0;

  /** From now on each use of a picture's `png` reads its file. Where the folder cannot be written, nothing changes. */
  keep({ pictures }: Page): void {
    for (const picture of pictures) {
      const file = this.write(picture.png);
      if (file) Object.defineProperty(picture, "png", { enumerable: true, get: () => readFileSync(file) });
    }
  }

  remove(): void {
    if (this.path) rmSync(this.path, { recursive: true, force: true });
    this.path = undefined;
  }

  private write(png: Uint8Array): string | undefined {
    try {
      this.path ??= mkdtempSync(join(tmpdir(), "manualwright-pictures-"));
      const file = join(this.path, `${++this.count}.png`);
      writeFileSync(file, png);
      return file;
    } catch {
      return undefined;
    }
  }
}
