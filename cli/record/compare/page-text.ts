import { type LockEntry, WORDING_VERSION } from "../lock-entry.js";

/** Numbered steps and all that is inside them, pictures, legends and front matter. */
const GENERATED = /^(\d+\. |\s|!\[|\||\([A-Z\d]+\) |---$|\w+: )/;

/**
 * A published page and the one that a run would write, as far as they can be compared. Another version words
 * its steps differently through no change in the app, so of its page only the author's own lines count.
 */
export function textsToCompare(published: string, now: string, locked: LockEntry): [string, string] {
  if (locked.wording === WORDING_VERSION) return [published, now];
  const written = published.split(/\r?\n/).filter((line) => !GENERATED.test(line));
  const lines = new Set(now.split("\n"));
  const join = (some: string[]): string => some.map((line) => `${line}\n`).join("");
  return [join(written), join(written.filter((line) => lines.has(line)))];
}
