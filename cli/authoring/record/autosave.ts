import { setTimeout as sleep } from "node:timers/promises";

/** Keys come faster than a draft is worth writing. */
const DELAY = 50;

/** Runs `write` soon after each change, and never twice at once. */
export class Autosave {
  private writing: Promise<void> = Promise.resolve();
  private isDue = false;
  private stopped = false;

  constructor(private readonly write: () => Promise<void>) {}

  schedule(): void {
    if (this.isDue || this.stopped) return;
    this.isDue = true;
    const run = async (): Promise<void> => {
      await sleep(DELAY);
      this.isDue = false;
      await this.write();
    };
    // The save at the end reports what keeps the file from being written.
    this.writing = this.writing.then(run).catch(() => {});
  }

  stop(): Promise<void> {
    this.stopped = true;
    return this.writing;
  }
}
