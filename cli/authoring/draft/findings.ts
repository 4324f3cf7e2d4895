import type { PageView } from "../../driver/targets/index.js";
import type { Writes } from "../../manifest/schema/chapter.js";

/** The screen of a replay after one recorded step. */
export interface ReplayedScreen {
  view: PageView;
  /** In the second replay. */
  again?: PageView;
  /** By the index of the step that filled it, the top and bottom of each field that is still there. */
  fields: Map<number, [top: number, bottom: number]>;
  /** Those of the user's `redact` and `hide` entries that match something, as JSON. */
  masks: Set<string>;
}

/** What the replays of a draft have shown so far. */
export class Findings {
  /** By the index of the recorded step. -1 is the screen before the first. */
  readonly screens = new Map<number, ReplayedScreen>();
  /** In place of the writes that were seen in the recording. `irregular` when no list fits every run. */
  writes?: Writes | "irregular";
  private readonly rejected = new Set<string>();

  /** Something that we added after a recorded step has failed: a step, or a part of a picture. */
  reject(after: number, addition: unknown): void {
    this.rejected.add(JSON.stringify([after, addition]));
  }

  accepts(after: number, addition: unknown): boolean {
    return !this.rejected.has(JSON.stringify([after, addition]));
  }
}
