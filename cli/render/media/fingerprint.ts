import { resolve } from "node:path";
import { hashContent, hashFile, hashValue } from "../../record/hash.js";
import { stableText } from "../../record/stable.js";
import type { MediaDefinition } from "./formats.js";
import type { Storyboard } from "./storyboard.js";

/** What a chapter's files were made from. `words` is the same for two runs that differ only in pixels, dates and ids. */
export interface Fingerprint {
  all: string;
  words: string;
}

export function fingerprint({ key }: MediaDefinition, story: Storyboard): Fingerprint {
  const { project, edition, title, start, steps, outcome, frames } = story;
  const { theme, sentences, testIdAttribute } = project.manual;
  const told = steps.map(({ sentence, notes, sources }) => [
    sentence,
    key === "video" || notes,
    key === "tour" && sources.map(({ record }) => record.snapshots.map(({ target }) => target)),
  ]);
  const words = JSON.stringify([title, start, told, outcome]);
  const font = theme?.font && [theme.font, hashFile(resolve(project.root, theme.font))];
  const shown = frames.map(({ png, moment, box, point, goal }) => [
    png && hashContent(png),
    moment,
    box,
    point,
    goal,
  ]);
  const settings = [theme?.accent, font, sentences?.[edition.locale], testIdAttribute];
  return {
    all: hashValue([words, settings, key === "tour" || shown]),
    words: hashValue([stableText(words), settings]),
  };
}
